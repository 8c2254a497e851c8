// Connections to datapoints, and waiting for values.
//
// In a closed world a callback is queued as a thread as soon as its value is written. In an open world it runs at the
// next delay(), with the values of that moment, provided that it was named by a string.
//
//   "connected work pump1.state"  effect: whether `work` is connected to these names
//   "wait expires pump1.state"    bool, for dpWaitForValue

#uses "semipure/world"
#uses "semipure/datapoints"
#uses "semipure/datapoint_lists"

// Reads `[object,] work` from the start of the arguments. Returns the position of the next one.
int sp_readWork(dyn_mixed &arguments, mapping &connection)
{
  // A twin passes `this` and functions by name.
  int type = getType(arguments[1]);
  bool onObject = type == STRING_VAR ? arguments[1] == "this" : type != FUNCTION_VAR;
  mixed work = sp_argument(arguments, onObject ? 2 : 1, "");
  connection["work"] = onObject ? sp_slice(arguments, 1, 2) : arguments[1];
  connection["label"] = getType(work) == STRING_VAR ? work : "function";
  return onObject ? 3 : 2;
}

// Reads `[object,] work, [userData,] [answer,] names...`.
mapping sp_readConnection(mapping &world, dyn_mixed &arguments, bool withUserData)
{
  mapping connection;
  int next = sp_readWork(arguments, connection);
  connection["leading"] = sp_slice(arguments, next, withUserData ? next : 0);
  if (withUserData)
    next++;
  int type = getType(sp_argument(arguments, next, ""));
  connection["answer"] = true;
  if (type == BOOL_VAR || type == INT_VAR)
    connection["answer"] = (bool)arguments[next++];
  connection["as lists"] = sp_isList(sp_argument(arguments, next, ""));

  dyn_string elements, attributes, watched;
  for (; next <= dynlen(arguments); next++)
  {
    dyn_string names = sp_isList(arguments[next]) ? arguments[next] : makeDynString(arguments[next]);
    for (int i = 1; i <= dynlen(names); i++)
    {
      string attribute;
      int count = dynlen(elements) + 1;
      elements[count] = sp_splitName(world, names[i], attribute);
      attributes[count] = attribute;
      watched[count] = elements[count] + attribute;
      connection["label"] += " " + watched[count];
    }
  }
  connection["elements"] = elements;
  connection["attributes"] = attributes;
  connection["watched"] = watched;
  return connection;
}

int sp_connect(mapping &world, mapping connection)
{
  dyn_string elements = connection["elements"];
  for (int i = 1; i <= dynlen(elements); i++)
  {
    if (!sp_dpAccessible(world, elements[i], "read"))
      return -1;
  }
  connection["id"] = sp_newHandle(world);
  world["connection " + connection["id"]] = connection;
  sp_note(world, "connections", connection["id"]);
  dyn_string watched = connection["watched"];
  for (int i = 1; i <= dynlen(watched); i++)
    sp_note(world, "watchers " + watched[i], connection["id"]);
  sp_effect(world, "connected " + sp_shorten(connection["label"], 120), true);
  if (connection["answer"])
    sp_trigger(world, connection["id"], watched);
  return sp_roundTrip(world, 0);
}

int sp_disconnect(mapping &world, mapping wanted)
{
  sp_clearLastError(world);
  // An open world may have connected before the test began.
  bool found = !sp_closed();
  dyn_int ids = sp_noted(world, "connections", makeDynInt());
  for (int i = 1; i <= dynlen(ids); i++)
  {
    mapping connection = sp_noted(world, "connection " + ids[i], makeMapping("label", ""));
    if (connection["label"] == wanted["label"] && sp_sameWork(connection, wanted))
    {
      mappingRemove(world, "connection " + ids[i]);
      found = true;
      break;
    }
  }
  if (!found)
    return sp_dpError(world, sp_INVALID_ARGUMENT, wanted["label"]);
  sp_effect(world, "connected " + sp_shorten(wanted["label"], 120), false);
  return 0;
}

bool sp_sameWork(mapping &one, mapping &other)
{
  return one["work"] == other["work"] && sp_describe(one["leading"]) == sp_describe(other["leading"]);
}

int sp_dpConnect(mapping &world, dyn_mixed &arguments)
{
  return sp_connect(world, sp_readConnection(world, arguments, false));
}

int sp_dpConnectUserData(mapping &world, dyn_mixed &arguments)
{
  return sp_connect(world, sp_readConnection(world, arguments, true));
}

int sp_dpDisconnect(mapping &world, dyn_mixed &arguments)
{
  return sp_disconnect(world, sp_readConnection(world, arguments, false));
}

int sp_dpDisconnectUserData(mapping &world, dyn_mixed &arguments)
{
  return sp_disconnect(world, sp_readConnection(world, arguments, true));
}

// Reads `[object,] work, answer, userData, query`. The elements are those that match now.
int sp_connectQuery(mapping &world, dyn_mixed &arguments, bool onlyChanged)
{
  mapping connection;
  int next = sp_readWork(arguments, connection);
  string query = sp_argument(arguments, next + 2, "");
  if (sp_ask(world, "query fails " + sp_shorten(query, 120), false))
    return sp_dpError(world, sp_UNEXPECTED_STATE, query);
  if (sp_closed() && !sp_isPlainQuery(query))
    return sp_dpError(world, sp_INVALID_ARGUMENT, "the model cannot evaluate " + query);

  connection["answer"] = (bool)sp_argument(arguments, next, true);
  connection["leading"] = sp_slice(arguments, next + 1, next + 1);
  connection["label"] += " query " + sp_describe(connection["leading"]);
  connection["columns"] = sp_queryAttributes(query);
  connection["only changed"] = onlyChanged;
  connection["elements"] = sp_queryElements(world, query);
  connection["watched"] = connection["elements"];
  return sp_connect(world, connection);
}

int sp_dpQueryConnectSingle(mapping &world, dyn_mixed &arguments)
{
  return sp_connectQuery(world, arguments, true);
}

int sp_dpQueryConnectAll(mapping &world, dyn_mixed &arguments)
{
  return sp_connectQuery(world, arguments, false);
}

int sp_dpQueryDisconnect(mapping &world, dyn_mixed &arguments)
{
  mapping connection;
  int next = sp_readWork(arguments, connection);
  connection["leading"] = sp_slice(arguments, next, next);
  connection["label"] += " query " + sp_describe(connection["leading"]);
  return sp_disconnect(world, connection);
}

// Ends the connections to a deleted datapoint. A query only loses its rows.
void sp_dpDropConnections(mapping &world, string datapoint)
{
  dyn_int ids = sp_noted(world, "connections", makeDynInt());
  dyn_mixed kept;
  for (int i = 1; i <= dynlen(ids); i++)
  {
    string key = "connection " + ids[i];
    if (!mappingHasKey(world, key))
      continue;
    dyn_string elements = world[key]["elements"];
    int before = dynlen(elements);
    for (int j = before; j >= 1; j--)
    {
      if (sp_datapointOf(elements[j]) == datapoint)
        dynRemove(elements, j);
    }
    world[key]["elements"] = elements;
    if (dynlen(elements) == before || mappingHasKey(world[key], "columns"))
      kept[dynlen(kept) + 1] = ids[i];
    else
      mappingRemove(world, key);
  }
  if (dynlen(ids) > 0)
    world["connections"] = kept;
}

// One write calls each connection once, however many of its names it changed.
void sp_dpNotify(mapping &world, dyn_string written)
{
  dyn_int ids;
  for (int i = 1; i <= dynlen(written); i++)
  {
    dyn_int watchers = sp_noted(world, "watchers " + written[i], makeDynInt());
    dynAppend(ids, watchers);
  }
  dynUnique(ids);
  dynSortAsc(ids);
  for (int i = 1; i <= dynlen(ids); i++)
    sp_trigger(world, ids[i], written);
}

void sp_trigger(mapping &world, int id, dyn_string changed)
{
  if (mappingHasKey(world, "written for " + id))
    world["written for " + id] = true;
  else if (sp_closed())
    sp_deliver(world, id, changed);
  else
    sp_note(world, "pending", makeDynMixed(id, changed));
}

// Runs the callbacks that were due when the script began to wait.
void sp_runCallbacks(mapping &world)
{
  if (!mappingHasKey(world, "pending") || mappingHasKey(world, "in callback"))
    return;
  dyn_mixed pending = world["pending"];
  mappingRemove(world, "pending");
  world["in callback"] = true;
  for (int i = 1; i <= dynlen(pending); i++)
    sp_deliver(world, pending[i][1], pending[i][2]);
  mappingRemove(world, "in callback");
}

void sp_deliver(mapping &world, int id, dyn_string changed)
{
  if (!mappingHasKey(world, "connection " + id))
    return;
  mapping connection = world["connection " + id];
  if (!sp_closed() && getType(connection["work"]) != STRING_VAR)
    return;

  dyn_mixed arguments = connection["leading"];
  dyn_string elements = connection["elements"];
  if (!mappingHasKey(connection, "columns"))
    sp_appendValues(world, connection, arguments);
  else
  {
    if (connection["only changed"])
      elements = dynIntersect(elements, changed);
    arguments[2] = sp_queryTable(world, elements, connection["columns"]);
  }
  sp_callback(connection["work"], arguments);
}

// Appends a name and a value for each attribute, or one list of names and one of values.
void sp_appendValues(mapping &world, mapping &connection, dyn_mixed &arguments)
{
  dyn_string elements = connection["elements"];
  dyn_string attributes = connection["attributes"];
  dyn_string names;
  dyn_anytype values;
  anytype unknown;
  for (int i = 1; i <= dynlen(elements); i++)
  {
    string attribute = attributes[i] == "" ? ":_online.._value" : attributes[i];
    strreplace(attribute, ":_original.", ":_online.");
    names[i] = sp_fullElementName(world, elements[i]) + attribute;
    values[i] = sp_dpValue(world, elements[i], attributes[i], unknown);
    if (!connection["as lists"])
    {
      arguments[dynlen(arguments) + 1] = names[i];
      arguments[dynlen(arguments) + 1] = values[i];
    }
  }
  if (connection["as lists"])
  {
    arguments[dynlen(arguments) + 1] = names;
    arguments[dynlen(arguments) + 1] = values;
  }
}

// Reads `names, conditions, returned, values, timeout, expired` from `first` on.
// Unless the wait expires, the awaited values arrive.
int sp_waitForValues(mapping &world, dyn_mixed &arguments, int first)
{
  dyn_string names = arguments[first];
  dyn_anytype conditions = arguments[first + 1];
  dyn_string keys;
  for (int i = 1; i <= dynlen(names); i++)
  {
    string attribute;
    string element = sp_splitName(world, names[i], attribute);
    if (!sp_dpAccessible(world, element, "read"))
      return -1;
    keys[i] = element + attribute;
  }
  if (dynlen(keys) == 0)
    return sp_dpError(world, sp_INVALID_ARGUMENT, "nothing to wait for");

  bool expired;
  if (sp_closed())
    expired = !sp_awaitWrite(world, keys, conditions, sp_argument(arguments, first + 4, 0));
  else
    expired = sp_ask(world, "wait expires " + keys[1], false);
  if (dynlen(arguments) >= first + 5)
    arguments[first + 5] = expired;
  if (expired)
    return 0;

  for (int i = 1; i <= dynlen(keys) && i <= dynlen(conditions) && !sp_closed(); i++)
    world["value " + keys[i]] = conditions[i];
  mixed values = arguments[first + 3];
  if (!sp_dpReadList(world, arguments[first + 2], values))
    return -1;
  arguments[first + 3] = values;
  return 0;
}

// Lets the other threads of a closed world run until a write fulfils the conditions. No timeout means an hour.
bool sp_awaitWrite(mapping &world, dyn_string keys, dyn_anytype conditions, float timeout)
{
  int id = sp_newHandle(world);
  sp_note(world, "connections", id);
  for (int i = 1; i <= dynlen(keys); i++)
    sp_note(world, "watchers " + keys[i], id);

  time deadline = sp_now() + (timeout > 0 ? timeout : 3600);
  while (sp_now() < deadline)
  {
    world["written for " + id] = false;
    sp_pause(0, 10);
    bool fulfilled = world["written for " + id];
    for (int i = 1; i <= dynlen(keys) && i <= dynlen(conditions); i++)
      fulfilled = fulfilled && sp_noted(world, "value " + keys[i], sp_blank(conditions[i])) == conditions[i];
    if (fulfilled)
      return true;
  }
  return false;
}

int sp_dpWaitForValue(mapping &world, dyn_mixed &arguments)
{
  return sp_waitForValues(world, arguments, 1);
}

int sp_dpSetAndWaitForValue(mapping &world, dyn_mixed &arguments)
{
  dyn_mixed pair = sp_slice(arguments, 1, 2);
  return sp_dpWritePairs(world, pair, 1) == 0 ? sp_waitForValues(world, arguments, 3) : -1;
}
