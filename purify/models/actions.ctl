// The action log: what a call does to the outside, in order, with the waits between.
//
// The models note each request as it is made, whether or not it succeeds. sp_actions() words the log for a test:
//
//   set drive.reset = true
//   wait 1 s
//   call fwAlertConfig_set("pump1.flow", [10, 20], _)

#uses "semipure/world"
#uses "semipure/action_text"
#uses "semipure/reading_calls"

// Each entry is a pattern for sp_worded, and its values.
global dyn_mixed sp_log;
// The properties of shapes that were set since the last wait.
global mapping sp_shown;
// The files that are open for reading. Reading is no action, but leaving a file open is.
global dyn_string sp_reading;

// These take an object to call its methods later, and not for what it holds.
const string sp_WIRING_BUILTINS = " alertConnect alertDisconnect classConnect classConnectUserData classDisconnect"
                                  + " classDisconnectUserData startThread sysConnect sysConnectUserData sysDisconnect"
                                  + " sysDisconnectUserData timedFunc uiConnect uiConnectUserData uiDisconnect ";

// Inside semipure this is false where no test looks: in a closed world, and in a search.
bool sp_isLogging()
{
  return true;
}

void sp_forgetActions()
{
  dynClear(sp_log);
  mappingClear(sp_shown);
  dynClear(sp_reading);
}

// See sp_worded for the pattern.
void sp_act(string pattern, mixed first = 0, mixed second = 0, mixed third = 0)
{
  if (sp_isLogging())
    sp_log[dynlen(sp_log) + 1] = makeDynMixed(pattern, first, second, third);
}

// `access` has a "w" for each argument that the function may write.
void sp_actCall(string name, dyn_mixed arguments, string access = "")
{
  if (!sp_isLogging() || sp_onlyReads(name))
    return;
  bool isWiring = sp_isListed(sp_WIRING_BUILTINS, name);
  for (int i = 1; i <= dynlen(arguments); i++)
    arguments[i] = isWiring && getType(arguments[i]) == CLASS_VAR ? sp_brief(arguments[i]) : sp_snapshot(arguments[i]);
  sp_act("call", name, arguments, access);
}

// An object's fields as they are now, since the script may change them later.
mixed sp_snapshot(mixed value)
{
  if (getType(value) == CLASS_VAR && sp_isLogging())
    return jsonDecode(jsonEncode(value));
  return value;
}

// Tells an object from others by the texts in its own fields, which mostly name what it stands for.
string sp_brief(mixed object)
{
  if (!sp_isLogging())
    return "";
  mixed fields = jsonDecode(jsonEncode(object));
  dyn_string texts;
  for (int i = 1; getType(fields) == MAPPING_VAR && i <= mappinglen(fields); i++)
  {
    mixed field = mappingGetValue(fields, i);
    if (getType(field) == STRING_VAR && field != "")
      dynAppend(texts, field);
  }
  texts = sp_sorted(texts);
  string brief = "object";
  for (int i = 1; i <= dynlen(texts); i++)
    brief += " " + texts[i];
  return brief;
}

void sp_actShow(string property, mixed value)
{
  if (sp_isLogging())
    sp_shown[property] = value;
}

// The operator sees a panel only while its script waits, so the properties count as they stand then.
void sp_beginWait()
{
  if (mappinglen(sp_shown) == 0)
    return;
  sp_act("show", sp_shown);
  mappingClear(sp_shown);
}

// The log, with what counts at the end of a call.
dyn_mixed sp_wholeLog()
{
  dyn_mixed log = sp_log;
  if (mappinglen(sp_shown) > 0)
    log[dynlen(log) + 1] = makeDynMixed("show", sp_shown, 0, 0);
  for (int i = 1; i <= dynlen(sp_reading); i++)
    log[dynlen(log) + 1] = makeDynMixed("leave file %v open", sp_reading[i], 0, 0);
  return log;
}

// The log in words. Waits with nothing between them are one wait.
dyn_string sp_actions()
{
  dyn_mixed log = sp_wholeLog();
  dyn_string lines;
  mapping standing;
  float waited = 0;
  for (int i = 1; i <= dynlen(log); i++)
  {
    dyn_mixed entry = log[i];
    if (entry[1] == "wait")
    {
      waited += entry[2];
      continue;
    }
    dyn_string added = sp_linesOf(entry, standing);
    if (waited > 0 && dynlen(added) > 0)
    {
      dynAppend(lines, "wait " + sp_show(waited) + " s");
      waited = 0;
    }
    dynAppend(lines, added);
  }
  if (waited > 0)
    dynAppend(lines, "wait " + sp_show(waited) + " s");
  return lines;
}

// `standing` holds the properties that earlier lines have shown.
dyn_string sp_linesOf(dyn_mixed &entry, mapping &standing)
{
  string pattern = entry[1];
  if (pattern == "call")
    return makeDynString("call " + sp_escaped(entry[2]) + "(" + sp_showArguments(entry[3], entry[4]) + ")");
  if (pattern != "set" && pattern != "show")
    return makeDynString(sp_worded(entry));

  mapping pairs = entry[2];
  dyn_string names = sp_sorted(mappingKeys(pairs));
  dyn_string lines;
  for (int i = 1; i <= dynlen(names); i++)
  {
    // A property has its indices in quotes already.
    string pair = (pattern == "set" ? sp_escaped(names[i]) : names[i]) + " = " + sp_show(pairs[names[i]]);
    if (pattern == "set")
      dynAppend(lines, i == 1 ? "set " + pair + entry[3] : "and " + pair);
    else if (sp_noted(standing, names[i], "") != pair)
    {
      dynAppend(lines, "show " + pair);
      standing[names[i]] = pair;
    }
  }
  return lines;
}

dyn_string sp_sorted(dyn_string lines)
{
  dynSortAsc(lines);
  return lines;
}

// The lines that a test expects, with each "repeat the last 2 lines 9 times" written out.
dyn_string sp_unfolded(dyn_string folded)
{
  dyn_string lines;
  for (int i = 1; i <= dynlen(folded); i++)
  {
    if (strpos(folded[i], "repeat the last ") != 0)
    {
      dynAppend(lines, folded[i]);
      continue;
    }
    dyn_string words = strsplit(folded[i], " ");
    int length = words[4] == "line" ? 1 : (int)words[4];
    for (int left = length * (int)words[dynlen(words) - 1]; left > 0; left--)
    {
      string line = lines[dynlen(lines) - length + 1];
      dynAppend(lines, line);
    }
  }
  return lines;
}
