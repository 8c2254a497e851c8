// Takes apart a name of the form system:device/path.element.
int element_name(string name)
{
  int colon = strpos(name, ":");
  if (colon < 1) return 0;
  if (substr(name, 0, 5) != "dist_") return 1;
  string rest = substr(name, colon + 1);
  int dot = strpos(rest, ".");
  if (dot < 1) return 2;
  dyn_string path = strsplit(substr(rest, 0, dot), "/");
  if (dynlen(path) != 4) return 3;
  if (path[1] != "CAEN" || strpos(path[4], "channel") != 0) return 4;
  if (substr(rest, dot + 1) == "actual.vMon") return 6;
  return 5;
}
