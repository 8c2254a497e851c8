// The state of the outside world, and the primitives that every model is built on.
//
// A test calls sp_reset(), arranges what matters to it by name, and calls a twin:
//
//   sp_reset();
//   sp_datapoints["value pump1.state"] = 3;
//   sp_datapoints["exists pump2"] = false;
//
// Whatever it does not arrange takes the common, successful course.

#uses "semipure/actions"
#uses "semipure/calls"

global mapping sp_datapoints;
global mapping sp_files;
global mapping sp_clock;
global mapping sp_ui;
global mapping sp_sql;
global mapping sp_system;
global mapping sp_external;

const dyn_int sp_LIST_TYPES = makeDynInt(
  DYN_STRING_VAR, DYN_ANYTYPE_VAR, DYN_MIXED_VAR, DYN_INT_VAR, DYN_FLOAT_VAR, DYN_BOOL_VAR, DYN_UINT_VAR,
  DYN_LONG_VAR, DYN_ULONG_VAR, DYN_CHAR_VAR, DYN_BIT32_VAR, DYN_BIT64_VAR, DYN_TIME_VAR, DYN_ATIME_VAR,
  DYN_LANGSTRING_VAR, DYN_BLOB_VAR, DYN_ERRCLASS_VAR, DYN_MAPPING_VAR, DYN_DPIDENTIFIER_VAR, DYN_DYN_STRING_VAR,
  DYN_DYN_ANYTYPE_VAR, DYN_DYN_MIXED_VAR, DYN_DYN_INT_VAR, DYN_DYN_FLOAT_VAR, DYN_DYN_BOOL_VAR, DYN_DYN_UINT_VAR,
  DYN_DYN_LONG_VAR, DYN_DYN_ULONG_VAR, DYN_DYN_CHAR_VAR, DYN_DYN_BIT32_VAR, DYN_DYN_BIT64_VAR, DYN_DYN_TIME_VAR,
  DYN_DYN_ATIME_VAR, DYN_DYN_LANGSTRING_VAR, DYN_DYN_BLOB_VAR, DYN_DYN_ERRCLASS_VAR, DYN_DYN_MAPPING_VAR,
  DYN_DYN_DPIDENTIFIER_VAR);

const string sp_START_OF_A_TEST = "semipure starts a test";

void sp_reset()
{
  mappingClear(sp_datapoints);
  mappingClear(sp_files);
  mappingClear(sp_clock);
  mappingClear(sp_ui);
  mappingClear(sp_sql);
  mappingClear(sp_system);
  mappingClear(sp_external);
  sp_forgetEffects();
  // Nothing clears the last exception, so one that sp_lastException knows takes the place of an earlier test's.
  try
  {
    throw(makeError("", PRIO_SEVERE, ERR_IMPL, 54, sp_START_OF_A_TEST));
  }
  catch
  {
  }
}

// Takes what getLastException() gives outside a catch. Until the test has caught one, that is the test's choice.
dyn_errClass sp_lastException(dyn_errClass last)
{
  if (dynlen(last) > 0 && strpos(getErrorText(last), sp_START_OF_A_TEST) < 0)
    return last;
  dyn_errClass none;
  return sp_ask(sp_system, "last exception", none);
}

// Starts the action log and the lists of effects afresh, so that a test does not assert those of its own arrangement.
void sp_forgetEffects()
{
  sp_datapoints["effects"] = makeDynString();
  sp_files["effects"] = makeDynString();
  sp_clock["effects"] = makeDynString();
  sp_ui["effects"] = makeDynString();
  sp_sql["effects"] = makeDynString();
  sp_system["effects"] = makeDynString();
  sp_external["effects"] = makeDynString();
  sp_forgetActions();
}

// What the test arranged under `key`, or else the fallback. During exploration this is where inputs come from.
mixed sp_ask(mapping &world, string key, mixed fallback)
{
  if (mappingHasKey(world, key))
    return world[key];
  return fallback;
}

// Whether nothing exists until it is created, as under `semipure exec`.
bool sp_closed()
{
  return false;
}

// The virtual clock of a closed world.
time sp_now()
{
  time epoch;
  return epoch;
}

// Lets the other threads of a closed world run. A generated test has none.
void sp_pause(int seconds, int milliseconds)
{
}

// Calls the user's function `name`, through the entry that its twin library has for callbacks.
// In a closed world the calls of one connection take turns.
void sp_callback(mixed name, dyn_mixed arguments, int connection = 0)
{
  string entry = name + "_entry";
  if (!isFunctionDefined(entry))
    return;
  dyn_mixed a = arguments;
  switch (dynlen(a))
  {
    case 0: callFunction(entry); break;
    case 1: callFunction(entry, a[1]); break;
    case 2: callFunction(entry, a[1], a[2]); break;
    case 3: callFunction(entry, a[1], a[2], a[3]); break;
    case 4: callFunction(entry, a[1], a[2], a[3], a[4]); break;
    case 5: callFunction(entry, a[1], a[2], a[3], a[4], a[5]); break;
    case 6: callFunction(entry, a[1], a[2], a[3], a[4], a[5], a[6]); break;
    case 7: callFunction(entry, a[1], a[2], a[3], a[4], a[5], a[6], a[7]); break;
    case 8: callFunction(entry, a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]); break;
  }
}

// Tells which way a model goes, where its result does not. Each way is a class of its own, with its own evidence.
void sp_went(string way)
{
}

// An anytype that holds nothing, which has no literal.
mixed sp_nothing()
{
  anytype nothing;
  return nothing;
}

// Stands in a twin for code that could not be purified.
mixed sp_untranslated()
{
  throw(makeError("", PRIO_SEVERE, ERR_IMPL, 54, "semipure could not purify this code"));
  return 0;
}

// Changes the state of the outside. world["effects"] lists the changed keys in the order of their first change.
void sp_effect(mapping &world, string key, mixed value)
{
  world[key] = value;
  if (!mappingHasKey(world, "effects"))
    world["effects"] = makeDynString(key);
  else if (dynContains(world["effects"], key) < 1)
    dynAppend(world["effects"], key);
}

// Counts an event as an effect, and returns how often it has happened.
int sp_count(mapping &world, string key)
{
  int count = 1;
  if (mappingHasKey(world, key))
    count += world[key];
  sp_effect(world, key, count);
  return count;
}

// Like sp_ask, but the first answer stays, whatever fallback a later question brings.
mixed sp_decide(mapping &world, string key, mixed fallback)
{
  mixed answer = sp_ask(world, key, fallback);
  world[key] = answer;
  return answer;
}

// Like sp_decide, for what others may change while the script waits. When the script looks again after a delay(),
// it sees `key + " later"`, unless it wrote the key itself. This is what lets a polling loop end.
mixed sp_observe(mapping &world, string key, mixed fallback)
{
  mixed answer = sp_ask(world, key, fallback);
  string firstSeen = "first seen " + key;
  int waits = mappingHasKey(sp_clock, "waits") ? sp_clock["waits"] : 0;
  if (!mappingHasKey(world, firstSeen))
    world[firstSeen] = waits;
  else if (world[firstSeen] < waits && dynContains(sp_noted(world, "effects", makeDynString()), key) < 1)
    answer = sp_decide(world, key + " later", answer);
  world[key] = answer;
  return answer;
}

// A model's own bookkeeping, which is never an input.
mixed sp_noted(mapping &world, string key, mixed fallback)
{
  if (mappingHasKey(world, key))
    return world[key];
  return fallback;
}

void sp_note(mapping &world, string list, mixed item)
{
  dyn_mixed items = sp_noted(world, list, makeDynMixed());
  items[dynlen(items) + 1] = item;
  world[list] = items;
}

// Hands out 1, 2, 3... for files, connections and the like.
int sp_newHandle(mapping &world)
{
  int handle = sp_noted(world, "handles", 0) + 1;
  world["handles"] = handle;
  return handle;
}

// What follows `prefix` in each key that starts with it, sorted.
dyn_string sp_keysAfter(mapping &world, string prefix)
{
  dyn_string keys = mappingKeys(world);
  dyn_string rests;
  for (int i = 1; i <= dynlen(keys); i++)
  {
    if (strpos(keys[i], prefix) == 0)
      dynAppend(rests, substr(keys[i], strlen(prefix)));
  }
  dynSortAsc(rests);
  return rests;
}

// dynPatternMatch(), which not every installation has without a library.
dyn_string sp_matching(string pattern, dyn_string texts)
{
  dyn_string matches;
  for (int i = 1; i <= dynlen(texts); i++)
  {
    if (patternMatch(pattern, texts[i]))
      matches[dynlen(matches) + 1] = texts[i];
  }
  return matches;
}

// The whole text of a query or a command, for the key that starts with `start`. A test that arranged the key with
// the text cut at `limit` still finds it.
string sp_keyText(mapping &world, string start, string text, int limit)
{
  string cut = sp_shorten(text, limit);
  return mappingHasKey(world, start + cut) ? cut : text;
}

mixed sp_askAbout(mapping &world, string start, string text, int limit, mixed fallback)
{
  return sp_ask(world, start + sp_keyText(world, start, text, limit), fallback);
}

// A value as it appears in a key: short, and the same on every platform.
string sp_describe(mixed value)
{
  switch (getType(value))
  {
    case STRING_VAR:
    case LANGSTRING_VAR:
      return "\"" + sp_shorten(value, 60) + "\"";
    case BOOL_VAR:
      return value ? "true" : "false";
    case INT_VAR:
    case UINT_VAR:
    case FLOAT_VAR:
    case LONG_VAR:
    case ULONG_VAR:
      return (string)value;
    case CHAR_VAR:
    case BIT32_VAR:
      return (string)(unsigned)value;
    case TIME_VAR:
      return (string)period(value);
    case MAPPING_VAR:
      return "{" + mappinglen(value) + "}";
  }
  if (!sp_isList(value))
    return "?";

  string items;
  for (int i = 1; i <= dynlen(value); i++)
    items += (i > 1 ? ", " : "") + sp_describe(value[i]);
  return "[" + sp_shorten(items, 60) + "]";
}

// Cuts a long text, and ends it with a checksum so that different texts stay different.
string sp_shorten(string text, int limit)
{
  if (strlen(text) <= limit)
    return text;
  return uniSubStr(text, 0, limit - 10) + "...#" + substr(cryptoHash(text, "MD5"), 0, 6);
}

bool sp_isList(mixed value)
{
  return dynContains(sp_LIST_TYPES, getType(value)) > 0;
}

// What a new variable of this value's type holds.
mixed sp_blank(mixed value)
{
  switch (getType(value))
  {
    case STRING_VAR: return "";
    case INT_VAR: return 0;
    case BOOL_VAR: return false;
    case FLOAT_VAR: return 0.0;
    case UINT_VAR: return (unsigned)0;
    case CHAR_VAR: return (char)0;
    case BIT32_VAR: return (bit32)0;
    case TIME_VAR: return (time)0;
    case LANGSTRING_VAR: return (langString)"";
  }
  if (sp_isList(value))
    dynClear(value);
  return value;
}

// What a new element of this list holds.
mixed sp_blankElement(mixed list)
{
  switch (getType(list))
  {
    case DYN_STRING_VAR: return "";
    case DYN_INT_VAR: return 0;
    case DYN_UINT_VAR: return (unsigned)0;
    case DYN_BOOL_VAR: return false;
    case DYN_FLOAT_VAR: return 0.0;
    case DYN_TIME_VAR: return (time)0;
    case DYN_DYN_STRING_VAR: return makeDynString();
  }
  return sp_nothing();
}

// The argument at `position`, or the default of an optional one.
mixed sp_argument(dyn_mixed &arguments, int position, mixed otherwise)
{
  if (position <= dynlen(arguments))
    return arguments[position];
  return otherwise;
}

// The arguments from `first` to `last`.
dyn_mixed sp_slice(dyn_mixed &arguments, int first, int last)
{
  dyn_mixed part;
  for (int i = first; i <= last && i <= dynlen(arguments); i++)
    part[i - first + 1] = arguments[i];
  return part;
}
