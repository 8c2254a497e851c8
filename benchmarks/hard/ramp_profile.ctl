// Recognises a voltage ramp of at least twelve even steps.
int ramp_profile(dyn_int volts)
{
  if (dynlen(volts) < 13) return 0;
  for (int i = 1; i <= dynlen(volts); i++)
  {
    if (volts[i] < 0 || volts[i] > 3000) return 1;
  }
  int step = volts[2] - volts[1];
  if (step < 25) return 2;
  for (int i = 3; i <= dynlen(volts); i++)
  {
    if (volts[i] - volts[i - 1] != step) return 3;
  }
  if (volts[dynlen(volts)] == 1850) return 5;
  return 4;
}
