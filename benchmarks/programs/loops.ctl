main()
{
  int sum = 0;
  for (int i = 0; i < 3000; i++)
  {
    for (int j = 0; j < 3000; j++)
    {
      if (j % 3 == 0) sum = (sum + i * j) % 1000003;
      else sum += 1;
    }
  }
  DebugN(sum);
}
