// Follows each device to its supplier, up to the mains.
int supply_chain(mapping suppliers, string device)
{
  dyn_string seen;
  string current = device;
  while (current != "mains")
  {
    if (dynContains(seen, current) > 0)
    {
      if (dynlen(seen) >= 4) return 2;
      return 1;
    }
    if (!mappingHasKey(suppliers, current)) return 0;
    dynAppend(seen, current);
    current = suppliers[current];
  }
  if (dynlen(seen) < 5) return 3;
  if (seen[3] == "ups") return 5;
  return 4;
}
