main()
{
  int sum = 0;
  int seed = 1;
  for (int pass = 0; pass < 150; pass++)
  {
    dyn_int sorted;
    for (int i = 1; i <= 500; i++)
    {
      seed = (seed * 1021 + 7) % 65521;
      dynAppend(sorted, seed);
      int j = i;
      while (j > 1 && sorted[j - 1] > seed)
      {
        sorted[j] = sorted[j - 1];
        j--;
      }
      sorted[j] = seed;
    }
    sum += sorted[250];
  }
  DebugN(sum);
}
