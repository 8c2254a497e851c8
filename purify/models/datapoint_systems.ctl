// The systems of a distributed project.
//
//   "system name", "system id"                  the local one: "System1:" and 1
//   "other systems"                             the names of the rest
//   "id of system Other:", "name of system 2"

#uses "semipure/world"

// Without an id, the local system.
string sp_getSystemName(mapping &world, int id = -1)
{
  if (id == -1 || id == sp_getSystemId(world))
    return sp_ask(world, "system name", "System1:");
  return sp_decide(world, "name of system " + id, sp_closed() || id <= 0 ? "" : "System" + id + ":");
}

int sp_getSystemId(mapping &world, string name = "")
{
  if (name == "" || name == sp_getSystemName(world))
    return sp_ask(world, "system id", 1);
  // A system is known only by its name with the colon.
  if (!patternMatch("*:", name))
    return -1;

  int known = dynlen(sp_noted(world, "remote systems", makeDynMixed()));
  int id = sp_decide(world, "id of system " + name, sp_closed() ? -1 : known + 2);
  if (id > 0 && dynContains(sp_noted(world, "remote systems", makeDynMixed()), name) < 1)
  {
    sp_note(world, "remote systems", name);
    world["name of system " + id] = name;
  }
  return id;
}

int sp_getSystemNames(mapping &world, dyn_mixed &arguments)
{
  dyn_string names = makeDynString(sp_getSystemName(world));
  dynAppend(names, sp_ask(world, "other systems", makeDynString()));
  // The lists keep what they hold.
  dyn_string allNames = arguments[1];
  dyn_uint ids = arguments[2];
  for (int i = 1; i <= dynlen(names); i++)
  {
    string bare = strrtrim(names[i], ":");
    dynAppend(allNames, bare);
    dynAppend(ids, sp_getSystemId(world, i == 1 || names[i] == "" ? "" : bare + ":"));
  }
  arguments[1] = allNames;
  arguments[2] = ids;
  return 0;
}
