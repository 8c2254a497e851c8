// Copying and renaming datapoints.

#uses "semipure/world"
#uses "semipure/datapoints"
#uses "semipure/datapoint_types"

// The error codes of dpCopy() and dpCopyOriginal().
const int sp_NO_SOURCE = -1;
const int sp_EMPTY_TARGET = -2;
const int sp_WRITING_FAILED = -5;
const int sp_CREATION_FAILED = -8;
const int sp_TARGET_EXISTS = -9;
const int sp_NO_TARGET = -10;
const int sp_WRONG_TYPE = -11;
const int sp_SAME_DATAPOINT = -12;

// Copies the keys of a datapoint that match `pattern`.
void sp_copyKeys(mapping &world, string source, string target, string pattern)
{
  dyn_string keys = sp_matching(pattern, sp_keysOfDatapoint(world, source));
  for (int i = 1; i <= dynlen(keys); i++)
  {
    int start = strpos(keys[i], " ") + 1;
    sp_effect(world, substr(keys[i], 0, start) + target + substr(keys[i], start + strlen(source)), world[keys[i]]);
  }
}

bool sp_dpCreateLike(mapping &world, string source, string target)
{
  if (!sp_dpAccessible(world, source))
    return false;
  sp_addDatapoint(world, target, sp_dpTypeName(world, source));
  return !mappingHasKey(world, "last error");
}

int sp_copyResult(int error)
{
  if (error != 0)
    sp_went("error " + error);
  return error;
}

// What is wrong with the names of a copy, or 0.
int sp_copyError(mapping &world, string source, string target)
{
  if (!sp_dpAccessible(world, source))
    return sp_NO_SOURCE;
  if (target == "")
    return sp_EMPTY_TARGET;
  return source == target ? sp_SAME_DATAPOINT : 0;
}

// Copies the configs and the texts, and of the values only those of elements with "para" in their path.
void sp_dpCopy(mapping &world, dyn_mixed &arguments)
{
  string source = sp_elementOf(world, arguments[1]);
  string target = sp_elementOf(world, arguments[2]);
  sp_act("copy datapoint %n to %n%t", source, target, dynlen(arguments) > 3 ? " for driver " + arguments[4] : "");
  int error = sp_copyError(world, source, target);
  if (error == 0 && !sp_dpCreateLike(world, source, target))
    error = sp_noted(world, "exists " + target, false) ? sp_TARGET_EXISTS : sp_CREATION_FAILED;
  dyn_string copied = makeDynString("value *:_*", "value *.*para*", "description *", "unit *", "format *");
  for (int i = 1; i <= dynlen(copied) && error == 0; i++)
    sp_copyKeys(world, source, target, copied[i]);
  arguments[3] = sp_copyResult(error);
}

void sp_dpCopyOriginal(mapping &world, dyn_mixed &arguments)
{
  string source = sp_elementOf(world, arguments[1]);
  string target = sp_elementOf(world, arguments[2]);
  sp_act("copy the values of %n to %n", source, target);
  int error = sp_copyError(world, source, target);
  if (error == 0 && !sp_dpAccessible(world, target, "write"))
    error = sp_elementExists(world, target) ? sp_WRITING_FAILED : sp_NO_TARGET;
  if (error == 0 && sp_dpTypeName(world, source) != sp_dpTypeName(world, target))
    error = sp_WRONG_TYPE;
  if (error == 0)
  {
    sp_effect(world, "values of " + target + " copied from", source);
    sp_copyKeys(world, source, target, "value *");
  }
  arguments[3] = sp_copyResult(error);
}

int sp_dpRename(mapping &world, string oldName, string newName)
{
  string source = sp_elementOf(world, oldName);
  string target = sp_elementOf(world, newName);
  sp_act("rename datapoint %n to %n", source, target);
  if (!sp_dpCreateLike(world, source, target))
    return -1;
  sp_copyKeys(world, source, target, "*");
  return sp_removeDatapoint(world, source);
}
