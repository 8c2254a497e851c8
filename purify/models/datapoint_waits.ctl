// Waiting for the values of datapoints.
//
//   "wait expires pump1.state"  bool

#uses "semipure/world"
#uses "semipure/datapoints"

// Reads `names, conditions, returned, values, timeout, expired` from `first` on.
// Unless the wait expires, the awaited values arrive.
int sp_waitForValues(mapping &world, dyn_mixed &arguments, int first)
{
  dyn_string names = arguments[first];
  dyn_anytype conditions = arguments[first + 1];
  sp_beginWait();
  sp_act("await %v = %v for up to %v s", names, conditions, (float)sp_argument(arguments, first + 4, 0));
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
    return sp_refusal("the wait expires", 0);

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
  sp_actSet(world, pair, 1, "");
  return sp_dpWritePairs(world, pair, 1) == 0 ? sp_waitForValues(world, arguments, 3) : -1;
}
