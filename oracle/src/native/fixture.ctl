// The datapoints and the file that the probes of the models make for themselves.

string sp_file()
{
  return PROJ_PATH + DATA_REL_PATH + "sp_probe.txt";
}

void sp_removeFixture()
{
  if (dpExists("sp_probe"))
    dpDelete("sp_probe");
  if (dpExists("sp_probe_2"))
    dpDelete("sp_probe_2");
  if (dynlen(dpTypes("sp_Probe")) > 0)
    dpTypeDelete("sp_Probe");
  if (isfile(sp_file()))
    remove(sp_file());
}

void sp_makeFixture()
{
  sp_removeFixture();
  dyn_dyn_string names;
  dyn_dyn_int types;
  names[1] = makeDynString("sp_Probe");
  types[1] = makeDynInt(DPEL_STRUCT);
  names[2] = makeDynString("", "count");
  types[2] = makeDynInt(0, DPEL_INT);
  names[3] = makeDynString("", "on");
  types[3] = makeDynInt(0, DPEL_BOOL);
  names[4] = makeDynString("", "text");
  types[4] = makeDynInt(0, DPEL_STRING);
  dpTypeCreate(names, types);
  dpCreate("sp_probe", "sp_Probe");
  file f = fopen(sp_file(), "wb");
  fputs("one\ntwo\n", f);
  fclose(f);
}

int sp_errors()
{
  return dynlen(getLastError());
}

int sp_countNow()
{
  int count;
  dpGet("sp_probe.count", count);
  return count;
}

// The name of the system differs between projects.
dyn_string sp_local(dyn_string names)
{
  for (int i = 1; i <= dynlen(names); i++)
    strreplace(names[i], getSystemName(), "");
  return names;
}

void sp_work(string name, int value)
{
}
