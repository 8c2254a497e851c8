// Looks for ten alarms within a minute among rising times in seconds.
int alarm_flood(dyn_int times)
{
  for (int i = 1; i <= dynlen(times); i++)
  {
    if (times[i] < 1700000000 || times[i] > 2000000000) return 0;
    if (i > 1 && times[i] <= times[i - 1]) return 1;
  }
  if (dynlen(times) < 10) return 2;
  for (int i = 10; i <= dynlen(times); i++)
  {
    if (times[i] - times[i - 9] <= 60)
    {
      if (times[i - 9] - times[1] > 3600) return 5;
      return 4;
    }
  }
  return 3;
}
