// Turns a resistance into a temperature by the Steinhart-Hart equation.
int thermistor(float ohms, float reference)
{
  if (!(ohms > 1.0 && ohms < 1000000.0)) return 0;
  float ln = log(ohms);
  float celsius = 1.0 / (0.001129 + 0.0002341 * ln + 0.00000008775 * ln * ln * ln) - 273.15;
  if (celsius > 36.99 && celsius < 37.01)
  {
    if (fabs(celsius - reference) < 0.001) return 4;
    return 3;
  }
  if (celsius < -40.0) return 2;
  return 1;
}
