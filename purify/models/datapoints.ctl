// Datapoints: names, existence, values and errors.
//
// Keys use one spelling of a name: no local system, no trailing dot, no `:_online.._value`. Another attribute
// follows a colon, with `_online` and `_offline` written as `_original`.
//
//   "exists pump1", "exists pump1.state"    bool, true in an open world
//   "value pump1.state"                     the value; also "value pump1.state:_alert_hdl.._active"
//   "read fails pump1", "write fails pump1" bool, for a datapoint that exists and still gives an error
//   "system name", "system id"              "System1:" and 1

#uses "semipure/world"
#uses "semipure/datapoint_types"
#uses "semipure/datapoint_lists"
#uses "semipure/datapoint_texts"
#uses "semipure/datapoint_callbacks"

const int sp_DOES_NOT_EXIST = 71;
const int sp_UNEXPECTED_STATE = 54;
const int sp_INVALID_ARGUMENT = 76;

const string sp_CONFIGS = " _address _alert _alert_class _alert_hdl _archive _auth _cmd_conv _common _connect _corr"
                          + " _default _distrib _dp_fct _general _lock _logger _msg_conv _offline _online _original"
                          + " _pv_range _smooth _u_range ";

// Returns the element that `name` addresses. `attribute` becomes "" for its value, or such as ":_archive.._type".
string sp_splitName(mapping &world, string name, string &attribute)
{
  attribute = "";
  int colon = strpos(name, ":");
  if (colon >= 0)
  {
    string prefix;
    if (sp_startsWithSystem(name, colon))
    {
      prefix = substr(name, 0, colon + 1);
      name = substr(name, colon + 1);
      colon = strpos(name, ":");
      if (prefix == sp_getSystemName(world))
        prefix = "";
    }
    if (colon >= 0)
    {
      attribute = substr(name, colon);
      name = substr(name, 0, colon);
      strreplace(attribute, ":_online.", ":_original.");
      strreplace(attribute, ":_offline.", ":_original.");
      if (attribute == ":_original.._value" || attribute == ":")
        attribute = "";
    }
    if (name != "")
      name = prefix + name;
  }
  return strrtrim(name, ".");
}

// Tells `sys:_Internal.element` from `pump1:_original.._value`.
bool sp_startsWithSystem(string name, int colon)
{
  int dot = strpos(name, ".");
  if (dot >= 0 && dot < colon)
    return false;
  string rest = substr(name, colon + 1);
  return strpos(rest, ":") >= 0 || strpos(sp_CONFIGS, " " + sp_datapointOf(rest) + " ") < 0;
}

string sp_elementOf(mapping &world, string name)
{
  string attribute;
  return sp_splitName(world, name, attribute);
}

string sp_datapointOf(string element)
{
  int dot = strpos(element, ".");
  return dot < 0 ? element : substr(element, 0, dot);
}

// "state.on" of "pump1.state.on".
string sp_pathOf(string element)
{
  int dot = strpos(element, ".");
  return dot < 0 ? "" : substr(element, dot + 1);
}

// The name as WinCC OA reports it, with its system.
string sp_fullName(mapping &world, string element)
{
  return strpos(element, ":") < 0 ? sp_getSystemName(world) + element : element;
}

// The same, with the dot that marks a datapoint's root element.
string sp_fullElementName(mapping &world, string element)
{
  return sp_fullName(world, element) + (strpos(element, ".") < 0 ? "." : "");
}

bool sp_elementExists(mapping &world, string element)
{
  string datapoint = sp_datapointOf(element);
  if (datapoint == "")
    return false;
  if (!sp_decide(world, "exists " + datapoint, !sp_closed()))
    return false;
  if (datapoint == element)
    return true;
  if (mappingHasKey(world, "layout " + datapoint))
    return sp_typeOfElement(world, element) > 0;
  return sp_ask(world, "exists " + element, true);
}

// Leaves an error for getLastError() and returns -1.
int sp_dpError(mapping &world, int code, string name)
{
  dyn_errClass errors;
  errors[1] = makeError("", PRIO_SEVERE, ERR_PARAM, code, name);
  world["last error"] = errors;
  return -1;
}

// Starts a call on an element: clears the last error, or sets it if there is no such element.
bool sp_dpFound(mapping &world, string element)
{
  mappingRemove(world, "last error");
  if (sp_elementExists(world, element))
    return true;
  sp_dpError(world, sp_DOES_NOT_EXIST, element);
  return false;
}

// sp_dpFound for a call that can also fail by itself. `access` is "read" or "write".
bool sp_dpAccessible(mapping &world, string element, string access)
{
  if (!sp_dpFound(world, element))
    return false;
  if (!sp_ask(world, access + " fails " + sp_datapointOf(element), false))
    return true;
  sp_dpError(world, sp_UNEXPECTED_STATE, element);
  return false;
}

dyn_errClass sp_getLastError(mapping &world)
{
  dyn_errClass none;
  return sp_noted(world, "last error", none);
}

void sp_clearLastError(mapping &world)
{
  mappingRemove(world, "last error");
}

bool sp_dpExists(mapping &world, string name)
{
  string element = sp_elementOf(world, name);
  // A system or a config alone is a valid identifier too.
  if (element == "")
    return strpos(name, ":") >= 0;
  return sp_elementExists(world, element);
}

// The value of an existing element's attribute. `blank` is what an open world assumes.
mixed sp_dpValue(mapping &world, string element, string attribute, mixed blank)
{
  string key = "value " + element + attribute;
  if (attribute == "" && mappingHasKey(world, "layout " + sp_datapointOf(element)))
    blank = sp_blankOfType(sp_typeOfElement(world, element));
  if (sp_closed())
    return sp_noted(world, key, blank);
  return sp_observe(world, key, blank);
}

// Reads one name or a list of names into `value`, whose type tells what to assume.
bool sp_dpRead(mapping &world, mixed name, mixed &value)
{
  if (getType(name) != STRING_VAR && sp_isList(name))
    return sp_dpReadList(world, name, value);
  string attribute;
  string element = sp_splitName(world, name, attribute);
  if (!sp_dpAccessible(world, element, "read"))
    return false;
  value = sp_dpValue(world, element, attribute, sp_blank(value));
  return true;
}

bool sp_dpReadList(mapping &world, dyn_string names, mixed &values)
{
  dyn_anytype all;
  for (int i = 1; i <= dynlen(names); i++)
  {
    mixed value = sp_blankElement(values);
    if (!sp_dpRead(world, names[i], value))
      return false;
    all[i] = value;
  }
  values = all;
  return true;
}

// Reads the pairs of name and variable that start at `first`.
int sp_dpReadPairs(mapping &world, dyn_mixed &arguments, int first)
{
  for (int i = first; i < dynlen(arguments); i += 2)
  {
    mixed value = arguments[i + 1];
    if (!sp_dpRead(world, arguments[i], value))
      return -1;
    arguments[i + 1] = value;
  }
  return 0;
}

// Ends a call that waits for the event manager's answer. In a closed world, other threads and callbacks run meanwhile.
int sp_roundTrip(mapping &world, int status)
{
  if (!sp_closed())
    return status;
  dyn_errClass errors = sp_getLastError(world);
  delay(0, 1);
  sp_clearLastError(world);
  if (dynlen(errors) > 0)
    world["last error"] = errors;
  return status;
}

int sp_dpGet(mapping &world, dyn_mixed &arguments)
{
  return sp_roundTrip(world, sp_dpReadPairs(world, arguments, 1));
}

int sp_dpGetCache(mapping &world, dyn_mixed &arguments)
{
  return sp_dpReadPairs(world, arguments, 1);
}

int sp_dpGetMaxAge(mapping &world, dyn_mixed &arguments)
{
  return sp_dpReadPairs(world, arguments, 2);
}

// The model keeps no history, so every moment has the current value.
int sp_dpGetAsynch(mapping &world, dyn_mixed &arguments)
{
  return sp_dpReadPairs(world, arguments, 2);
}

// Writes all the pairs of name and value that start at `first`, or none of them.
int sp_dpWritePairs(mapping &world, dyn_mixed &arguments, int first)
{
  if (first < dynlen(arguments) && getType(arguments[first]) != STRING_VAR && sp_isList(arguments[first]))
    return sp_dpWriteLists(world, arguments, first);

  dyn_string elements, attributes, written;
  for (int i = first; i < dynlen(arguments); i += 2)
  {
    string attribute;
    string element = sp_splitName(world, arguments[i], attribute);
    if (!sp_dpAccessible(world, element, "write"))
      return -1;
    dynAppend(elements, element);
    dynAppend(attributes, attribute);
  }
  for (int i = 1; i <= dynlen(elements); i++)
  {
    // Of two values for one attribute, the first counts.
    if (dynContains(written, elements[i] + attributes[i]) > 0)
      continue;
    dynAppend(written, elements[i] + attributes[i]);
    sp_dpStore(world, elements[i], attributes[i], arguments[first + 2 * i - 1]);
  }
  if (mappingHasKey(world, "connections"))
    sp_dpNotify(world, written);
  return 0;
}

int sp_dpWriteLists(mapping &world, dyn_mixed &arguments, int first)
{
  dyn_mixed pairs;
  for (int i = first; i < dynlen(arguments); i += 2)
  {
    dyn_string names = arguments[i];
    mixed values = arguments[i + 1];
    if (!sp_isList(values) || dynlen(values) != dynlen(names))
      return sp_dpError(world, sp_INVALID_ARGUMENT, "as many values as names are needed");
    for (int j = 1; j <= dynlen(names); j++)
    {
      pairs[dynlen(pairs) + 1] = names[j];
      pairs[dynlen(pairs) + 1] = values[j];
    }
  }
  return sp_dpWritePairs(world, pairs, 1);
}

void sp_dpStore(mapping &world, string element, string attribute, mixed value)
{
  if (attribute == "" && mappingHasKey(world, "layout " + sp_datapointOf(element)))
  {
    // An anytype keeps the type of its first value, so the second assignment converts.
    anytype converted = sp_blankOfType(sp_typeOfElement(world, element));
    converted = value;
    value = converted;
    if (sp_closed())
      world["value " + element + ":_original.._stime"] = sp_now();
  }
  sp_effect(world, "value " + element + attribute, value);
}

int sp_dpSet(mapping &world, dyn_mixed &arguments)
{
  return sp_dpWritePairs(world, arguments, 1);
}

int sp_dpSetWait(mapping &world, dyn_mixed &arguments)
{
  return sp_roundTrip(world, sp_dpWritePairs(world, arguments, 1));
}

int sp_dpSetCache(mapping &world, dyn_mixed &arguments)
{
  return sp_dpWritePairs(world, arguments, 1);
}

int sp_dpSetTimed(mapping &world, dyn_mixed &arguments)
{
  if (sp_dpWritePairs(world, arguments, 2) != 0)
    return -1;
  for (int i = 2; i < dynlen(arguments); i += 2)
  {
    dyn_string names = arguments[i];
    for (int j = 1; j <= dynlen(names); j++)
      sp_effect(world, "value " + sp_elementOf(world, names[j]) + ":_original.._stime", (time)arguments[1]);
  }
  return 0;
}

int sp_dpSetTimedWait(mapping &world, dyn_mixed &arguments)
{
  return sp_roundTrip(world, sp_dpSetTimed(world, arguments));
}

void sp_dpActivateAlert(mapping &world, dyn_mixed &arguments)
{
  arguments[2] = sp_dpSwitchAlert(world, arguments[1], true);
}

void sp_dpDeactivateAlert(mapping &world, dyn_mixed &arguments)
{
  arguments[2] = sp_dpSwitchAlert(world, arguments[1], false);
}

bool sp_dpSwitchAlert(mapping &world, string element, bool active)
{
  dyn_mixed pair = makeDynMixed(element + ":_alert_hdl.._active", active);
  return sp_dpWritePairs(world, pair, 1) == 0;
}

// Without an id, the local system.
string sp_getSystemName(mapping &world, int id = -1)
{
  if (id == -1 || id == sp_getSystemId(world))
    return sp_ask(world, "system name", "System1:");
  return sp_decide(world, "name of system " + id, sp_closed() || id <= 0 ? "" : "System" + id + ":");
}

int sp_getSystemId(mapping &world, string name = "")
{
  if (name != "")
    name = strrtrim(name, ":") + ":";
  if (name == "" || name == sp_getSystemName(world))
    return sp_ask(world, "system id", 1);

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
  dyn_uint ids;
  for (int i = 1; i <= dynlen(names); i++)
  {
    ids[i] = sp_getSystemId(world, names[i]);
    names[i] = strrtrim(names[i], ":");
  }
  arguments[1] = names;
  arguments[2] = ids;
  return 0;
}
