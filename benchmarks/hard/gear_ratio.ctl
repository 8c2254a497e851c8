// Classifies two gears by their product and greatest common divisor.
int gear_ratio(int driver, int driven)
{
  if (driver < 2 || driven < 2 || driver > 40000 || driven > 40000) return 0;
  if (driver * driven == 1022117) return 1;
  int divisor = driver;
  int rest = driven;
  int steps = 0;
  while (rest != 0)
  {
    int next = divisor % rest;
    divisor = rest;
    rest = next;
    steps++;
  }
  if (steps >= 17) return 2;
  if (divisor == 97 && steps >= 5) return 3;
  return 4;
}
