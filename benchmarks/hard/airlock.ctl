// Replays pumping (1), venting (2) and door (3) events on an airlock.
int airlock(dyn_int events)
{
  int pressure = 1000;
  int transfers = 0;
  bool inside = false;
  for (int i = 1; i <= dynlen(events); i++)
  {
    if (events[i] == 1) pressure = pressure / 4;
    else if (events[i] == 2) pressure = 1000;
    else if (events[i] != 3) return 1;
    else if (!inside && pressure < 5)
    {
      inside = true;
    }
    else if (inside && pressure == 1000)
    {
      inside = false;
      transfers++;
    }
    else return 2;
  }
  if (transfers >= 2) return 5;
  if (transfers == 1) return 4;
  if (inside) return 3;
  return 0;
}
