main()
{
  int sum = 0;
  for (int i = 0; i < 1000000; i++)
  {
    string name = "dist_1:crate/board" + (i % 16) + "/channel" + i + ".actual";
    string device = substr(name, strpos(name, ":") + 1);
    strreplace(device, "board", "b");
    dyn_string parts = strsplit(device, "/");
    sum += strlen(strtoupper(parts[3])) + strlen(parts[2]);
  }
  DebugN(sum);
}
