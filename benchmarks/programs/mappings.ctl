main()
{
  mapping counts;
  for (int i = 0; i < 3000000; i++)
  {
    string key = "pump" + (i % 5003);
    if (mappingHasKey(counts, key)) counts[key] += i % 7;
    else counts[key] = 1;
  }
  DebugN(mappinglen(counts) * counts["pump42"]);
}
