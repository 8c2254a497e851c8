// Datapoints: names, existence, values and errors.
//
// Keys use one spelling of a name: no local system, no trailing dot, no `:_online.._value`. Another attribute
// follows a colon, with `_online` and `_offline` written as `_original`.
//
//   "exists pump1", "exists pump1.state"    bool, true in an open world
//   "value pump1.state"                     the value; also "value pump1.state:_alert_hdl.._active"
//   "read fails pump1", "write fails pump1" bool, for a datapoint that exists and still gives an error

#uses "semipure/world"
#uses "semipure/datapoint_systems"
#uses "semipure/datapoint_types"
#uses "semipure/datapoint_lists"
#uses "semipure/datapoint_queries"
#uses "semipure/datapoint_copies"
#uses "semipure/datapoint_texts"
#uses "semipure/datapoint_writes"
#uses "semipure/datapoint_waits"
#uses "semipure/datapoint_callbacks"
#uses "semipure/datapoint_details"
#uses "semipure/datapoint_timers"
#uses "semipure/datapoint_alerts"
#uses "semipure/datapoint_alert_calls"

const int sp_DOES_NOT_EXIST = 71;
const int sp_UNEXPECTED_STATE = 54;
const int sp_INVALID_ARGUMENT = 76;
const int sp_SYNTAX_ERROR = 81;

const string sp_ILLEGAL = " ,;*?[]{}$";
const string sp_CONFIGS = " _address _alert _alert_class _alert_hdl _archive _auth _cmd_conv _common _connect _corr"
                          + " _default _distrib _dp_fct _general _lock _logger _msg_conv _offline _online _original"
                          + " _pv_range _smooth _u_range ";

// Returns the element that `name` addresses. `attribute` becomes "" for its value, or such as ":_archive.._type".
// An illegal attribute addresses nothing, unless the name may be a pattern.
string sp_splitName(mapping &world, string name, string &attribute, bool mayBePattern = false)
{
  attribute = "";
  if (sp_closed() && strpos(name, "@") == 0)
    name = sp_withoutAlias(world, name);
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
      name = mayBePattern || strtok(attribute, sp_ILLEGAL) < 0 ? substr(name, 0, colon) : "";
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

// Puts the element in place of the "@alias" that a name starts with.
string sp_withoutAlias(mapping &world, string name)
{
  int end = strpos(name + ":", ":");
  return sp_dpAliasToName(world, substr(name, 1, end - 1)) + substr(name, end);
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
  return sp_splitName(world, name, attribute, true);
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

// With an `access` of "read" or "write", that must also be possible. Returns an error code, or 0.
// Nearly every call comes through here, which is why it calls so few helpers.
int sp_checkElement(mapping &world, string element, string access)
{
  int dot = strpos(element, ".");
  string datapoint = dot < 0 ? element : substr(element, 0, dot);
  string key = "exists " + datapoint;
  if (datapoint == "")
  {
    // The question tells the search that a name is illegal.
    sp_ask(world, key, false);
    return sp_refusal("a name is missing", sp_DOES_NOT_EXIST);
  }
  bool exists = sp_ask(world, key, !sp_closed());
  world[key] = exists;
  if (!exists)
    return sp_refusal("a name is missing", sp_DOES_NOT_EXIST);
  if (dot >= 0)
  {
    if (mappingHasKey(world, "layout " + datapoint))
      exists = sp_typeOfElement(world, element) > 0;
    else
      exists = sp_ask(world, "exists " + element, true);
    if (!exists)
      return sp_refusal("a name is missing", sp_DOES_NOT_EXIST);
  }
  if (access != "" && sp_ask(world, access + " fails " + datapoint, false))
    return sp_refusal("the access is refused", sp_UNEXPECTED_STATE);
  return 0;
}

int sp_refusal(string way, int code)
{
  sp_went(way);
  return code;
}

bool sp_elementExists(mapping &world, string element)
{
  return sp_checkElement(world, element, "") == 0;
}

// Leaves an error for getLastError() and returns -1.
int sp_dpError(mapping &world, int code, string name)
{
  dyn_errClass errors;
  errors[1] = makeError("", PRIO_SEVERE, ERR_PARAM, code, name);
  world["last error"] = errors;
  return -1;
}

// Starts a call on an element: clears the last error, or sets it if the element cannot be used.
bool sp_dpAccessible(mapping &world, string element, string access = "")
{
  int code = sp_checkElement(world, element, access);
  if (code == 0)
    mappingRemove(world, "last error");
  else
    sp_dpError(world, code, element);
  return code == 0;
}

// The errors are given out once.
dyn_errClass sp_getLastError(mapping &world)
{
  dyn_errClass errors;
  errors = sp_noted(world, "last error", errors);
  sp_clearLastError(world);
  return errors;
}

int sp_clearLastError(mapping &world)
{
  mappingRemove(world, "last error");
  return 0;
}

bool sp_dpExists(mapping &world, string name)
{
  string attribute;
  string element = sp_splitName(world, name, attribute);
  // A system or a config alone is a valid identifier too.
  if (element == "")
    return strpos(name, ":") >= 0 && strtok(name, sp_ILLEGAL) < 0;
  return sp_checkElement(world, element, "") == 0;
}

// The chosen parts of `system:datapoint.element:config.detail.attribute`, or "" if there is no such datapoint.
string sp_dpSubStr(mapping &world, string name, int parts)
{
  string owner;
  string rest = name;
  int colon = strpos(rest, ":");
  if (colon >= 0 && sp_startsWithSystem(rest, colon))
  {
    owner = substr(rest, 0, colon + 1);
    rest = substr(rest, colon + 1);
    colon = strpos(rest, ":");
  }
  string element = colon < 0 ? rest : substr(rest, 0, colon);
  bool isSystemAlone = owner != "" && rest == "";
  if (!isSystemAlone && !sp_dpAccessible(world, sp_elementOf(world, name)))
    return "";

  string datapoint = sp_datapointOf(element);
  string text;
  if (parts & DPSUB_SYS)
    text = owner != "" ? owner : sp_getSystemName(world);
  if (parts & DPSUB_DP)
    text += datapoint;
  if ((parts & DPSUB_DP_EL & ~DPSUB_DP) && element != datapoint)
    text += substr(element, strlen(datapoint));
  if (colon < 0 || !(parts & DPSUB_CONF))
    return text;

  dyn_string levels = strsplit(substr(rest, colon + 1), ".");
  dyn_int masks = makeDynInt(DPSUB_CONF, DPSUB_CONF_DET, DPSUB_CONF_DET_ATT);
  for (int i = 1; i <= dynlen(levels) && i <= 3 && (parts & masks[i]) == masks[i]; i++)
    text += (i > 1 ? "." : ":") + levels[i];
  return text;
}

// Whether a defined type says what this attribute holds.
bool sp_hasLayoutValue(mapping &world, string element, string attribute)
{
  return attribute == "" && mappingHasKey(world, "layout " + sp_datapointOf(element));
}

// The value of an existing element's attribute. `blank` is what an open world assumes.
mixed sp_dpValue(mapping &world, string element, string attribute, mixed blank)
{
  if (attribute != "")
    sp_went("a config");
  string key = "value " + element + attribute;
  if (mappingHasKey(world, "has layouts") && sp_hasLayoutValue(world, element, attribute))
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
  if (sp_closed() && attribute != "" && !sp_isListed(sp_CONFIGS, sp_datapointOf(substr(attribute, 1))))
    return sp_dpError(world, sp_DOES_NOT_EXIST, name) == 0;
  value = sp_dpValue(world, element, attribute, sp_blank(value));
  return true;
}

bool sp_dpReadList(mapping &world, dyn_string names, mixed &values)
{
  sp_went("lists");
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
  sp_pause(0, 1);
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
