// Simulates twelve steps of a PI controller on a first-order plant.
int control_loop(float gain, float reset)
{
  if (!(gain > 0.0 && gain < 50.0 && reset > 0.0 && reset < 50.0)) return 0;
  float level = 0.0;
  float integral = 0.0;
  float peak = 0.0;
  for (int i = 0; i < 12; i++)
  {
    float error = 100.0 - level;
    integral += error;
    level += 0.1 * (gain * error + reset * integral - level);
    if (level > peak) peak = level;
  }
  if (peak > 1000.0) return 1;
  if (fabs(level - 100.0) > 0.05) return 2;
  if (peak > 104.0 && peak < 105.0) return 4;
  return 3;
}
