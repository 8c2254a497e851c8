// A sensor is stuck if twenty samples sit at full scale.
int stuck_sensor(dyn_int samples)
{
  int saturated = 0;
  for (int i = 1; i <= dynlen(samples); i++)
  {
    if (samples[i] == 4095) saturated++;
  }
  if (saturated == 0) return 0;
  if (saturated < 20) return 1;
  if (saturated == dynlen(samples)) return 2;
  return 3;
}
