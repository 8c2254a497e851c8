// Configuration files: the paCfg functions.
//
//   "entry /project/config/config [ui] key"  the values of that key, one for each line that sets it
//
// A file that the script wrote is read and changed as text. Of any other, an open world knows only the entries.

#uses "semipure/world"
#uses "semipure/files"

string sp_entryKey(string path, string section, string key)
{
  return "entry " + path + " [" + section + "] " + key;
}

// The numbers of the lines that set `key` in `section`. `sectionEnd` becomes that of the section's last line, or 0.
dyn_int sp_entryLines(dyn_string lines, string section, string key, int &sectionEnd)
{
  dyn_int numbers;
  bool inside = false;
  sectionEnd = 0;
  for (int i = 1; i <= dynlen(lines); i++)
  {
    string line = sp_trim(lines[i]);
    if (strpos(line, "[") == 0)
      inside = strpos(line, "[" + section + "]") == 0;
    if (inside && line != "")
      sectionEnd = i;
    if (inside && strpos(line, "=") > 0 && sp_trim(substr(line, 0, strpos(line, "="))) == key)
      dynAppend(numbers, i);
  }
  return numbers;
}

string sp_trim(string text, string characters = " \t\r")
{
  return strltrim(strrtrim(text, characters), characters);
}

string sp_entryValue(string line)
{
  return sp_trim(sp_trim(substr(line, strpos(line, "=") + 1)), "\"");
}

dyn_string sp_entryValues(mapping &world, string path, string section, string key, dyn_string assumed)
{
  dyn_string values;
  path = sp_path(path);
  if (!sp_isPlainFile(world, path))
    return values;
  if (!mappingHasKey(world, "made " + path))
    return sp_decide(world, sp_entryKey(path, section, key), assumed);

  dyn_string lines = strsplit(sp_text(world, path), "\n");
  int sectionEnd;
  dyn_int numbers = sp_entryLines(lines, section, key, sectionEnd);
  for (int i = 1; i <= dynlen(numbers); i++)
    values[i] = sp_entryValue(lines[numbers[i]]);
  return values;
}

// Of several files, the last one that has the entry counts.
dyn_string sp_readEntry(mapping &world, dyn_mixed &arguments, dyn_string assumed)
{
  dyn_string paths = arguments[1];
  dyn_string values;
  for (int i = dynlen(paths); i >= 1 && dynlen(values) == 0; i--)
    values = sp_entryValues(world, paths[i], arguments[2], arguments[3], assumed);
  return values;
}

int sp_paCfgReadValue(mapping &world, dyn_mixed &arguments)
{
  bool isList = sp_isList(arguments[3]);
  dyn_string keys = isList ? arguments[3] : makeDynString(arguments[3]);
  dyn_string found;
  for (int i = 1; i <= dynlen(keys); i++)
  {
    dyn_mixed one = makeDynMixed(arguments[1], arguments[2], keys[i]);
    dyn_string values = sp_readEntry(world, one, makeDynString("1"));
    if (dynlen(values) == 0)
      return -1;
    found[i] = values[dynlen(values)];
  }
  if (isList)
    arguments[4] = found;
  else
    arguments[4] = found[1];
  return 0;
}

mixed sp_paCfgReadValueDflt(mapping &world, dyn_mixed &arguments)
{
  anytype value = arguments[4];
  dyn_string values = sp_readEntry(world, arguments, makeDynString());
  if (dynlen(values) > 0)
    value = values[dynlen(values)];
  if (dynlen(arguments) > 4)
    arguments[5] = dynlen(values) == 0;
  return value;
}

int sp_paCfgReadValueList(mapping &world, dyn_mixed &arguments)
{
  dyn_string values = sp_readEntry(world, arguments, makeDynString("1"));
  string separator = sp_argument(arguments, 5, "");
  dyn_string parts;
  for (int i = 1; i <= dynlen(values) && separator != ""; i++)
  {
    dyn_string pieces = strsplit(values[i], separator);
    for (int j = 1; j <= dynlen(pieces); j++)
      dynAppend(parts, sp_trim(pieces[j], " \t\""));
  }
  arguments[4] = separator == "" ? values : parts;
  return dynlen(values) > 0 ? 0 : -1;
}

// Adds `added` to an entry, after removing its first line with the value `removed`, where "*" is any value.
int sp_changeEntry(mapping &world, dyn_mixed &arguments, dyn_string removed, dyn_string added)
{
  string path = sp_path(arguments[1]);
  string section = arguments[2];
  string key = arguments[3];
  if (!sp_isPlainFile(world, path) || !sp_mayWrite(world, path))
    return -1;

  dyn_string values = sp_entryValues(world, path, section, key, removed);
  int position = 0;
  if (dynlen(removed) > 0 && dynlen(values) > 0)
    position = removed[1] == "*" ? 1 : dynContains(values, removed[1]);
  if (position < 1 && dynlen(added) == 0)
    return -1;
  if (mappingHasKey(world, "made " + path))
  {
    sp_setText(world, path, sp_changedText(sp_text(world, path), section, key, position, added));
    return 0;
  }
  if (position > 0)
    dynRemove(values, position);
  dynAppend(values, added);
  sp_effect(world, sp_entryKey(path, section, key), values);
  return 0;
}

string sp_changedText(string text, string section, string key, int removed, dyn_string added)
{
  dyn_string lines = strsplit(text, "\n");
  int sectionEnd;
  dyn_int numbers = sp_entryLines(lines, section, key, sectionEnd);
  if (sectionEnd == 0)
  {
    dynAppend(lines, "[" + section + "]");
    sectionEnd = dynlen(lines);
  }
  for (int i = 1; i <= dynlen(added); i++)
    dynInsertAt(lines, key + " = \"" + added[i] + "\"", sectionEnd + i);
  if (removed > 0)
    dynRemove(lines, numbers[removed]);

  string changed;
  for (int i = 1; i <= dynlen(lines); i++)
    changed += lines[i] + "\n";
  return changed;
}

int sp_paCfgInsertValue(mapping &world, dyn_mixed &arguments)
{
  sp_actCall("paCfgInsertValue", arguments);
  return sp_changeEntry(world, arguments, makeDynString(), arguments[4]);
}

int sp_paCfgSetValue(mapping &world, dyn_mixed &arguments)
{
  sp_actCall("paCfgSetValue", arguments);
  return sp_changeEntry(world, arguments, makeDynString("*"), arguments[4]);
}

int sp_paCfgDeleteValue(mapping &world, dyn_mixed &arguments)
{
  sp_actCall("paCfgDeleteValue", arguments);
  return sp_changeEntry(world, arguments, makeDynString(sp_argument(arguments, 4, "*")), makeDynString());
}
