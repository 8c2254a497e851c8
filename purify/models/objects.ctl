// Objects of classes that nothing defines, objects that are called back, and pointers to functions.

#uses "semipure/world"

// Every function_ptr that a twin has made from the name of a function.
global dyn_mixed sp_functionPointers;
// The object that the call under way connects, if any, and whether a twin has only a copy of it.
global dyn_mixed sp_receivers;

// The constructor of an unknown class, as a variable or a derived class runs it.
mixed sp_construct(mapping &world, string name, string access, dyn_mixed &arguments)
{
  // It is an action, but no effect: stored tests assert the list of effects without it.
  dyn_string effects = sp_noted(world, "effects", makeDynString());
  sp_call(world, "new " + name, 0, access, arguments);
  world["effects"] = effects;
  return sp_nothing();
}

// `new` of an unknown class. The objects are called "Valve", "Valve#2" and so on, which tells their calls apart.
string sp_new(mapping &world, string name, string access, dyn_mixed &arguments)
{
  sp_construct(world, name, access, arguments);
  int count = sp_noted(world, "objects " + name, 0) + 1;
  world["objects " + name] = count;
  return count == 1 ? name : name + "#" + count;
}

// An object that only the outside can have made is known by the name of its variable, or of the function that gave it.
string sp_collaborator(mixed object, string name)
{
  return name;
}

// Notes the object whose method is being connected. CTRL cannot point at a variable, so a twin notes a copy.
// It makes up for that in sp_adopt and sp_delayIn.
mixed sp_receiver(mixed object)
{
  dynClear(sp_receivers);
  sp_receivers[1] = object;
  sp_receivers[2] = true;
  return object;
}

mixed sp_sharedReceiver(mixed pointer)
{
  dynClear(sp_receivers);
  sp_receivers[1] = pointer;
  sp_receivers[2] = false;
  return pointer;
}

int sp_connectionCount()
{
  return dynlen(sp_noted(sp_datapoints, "connections", makeDynMixed()));
}

// Puts a new object in place of the copies that its constructor has connected, which follow the first `earlier` ones.
mixed sp_adopt(int earlier, mixed pointer)
{
  for (int i = earlier + 1; i <= sp_connectionCount(); i++)
  {
    string key = "connection " + sp_datapoints["connections"][i];
    mapping connection = sp_noted(sp_datapoints, key, makeMapping());
    if (sp_noted(connection, "is copy", false))
    {
      mappingRemove(connection, "receiver");
      connection["receiver"] = pointer;
      connection["is copy"] = false;
      sp_datapoints[key] = connection;
    }
  }
  return pointer;
}

string sp_this(mixed object)
{
  sp_receiver(object);
  return "this";
}

// A callback has a thread of its own, so its exception does not reach the script that waits.
void sp_callMethod(mixed &object, mixed method, dyn_mixed a)
{
  string name = method;
  try
  {
    switch (dynlen(a))
    {
      case 2: callFunction(object, name, a[1], a[2]); break;
      case 3: callFunction(object, name, a[1], a[2], a[3]); break;
      case 4: callFunction(object, name, a[1], a[2], a[3], a[4]); break;
      case 5: callFunction(object, name, a[1], a[2], a[3], a[4], a[5]); break;
      case 6: callFunction(object, name, a[1], a[2], a[3], a[4], a[5], a[6]); break;
      case 7: callFunction(object, name, a[1], a[2], a[3], a[4], a[5], a[6], a[7]); break;
      case 8: callFunction(object, name, a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]); break;
    }
  }
  catch
  {
  }
}

bool sp_isKnownPointer(function_ptr pointer)
{
  for (int i = 1; i <= dynlen(sp_functionPointers); i++)
  {
    if (sp_functionPointers[i] == pointer)
      return true;
  }
  return false;
}

function_ptr sp_pointer(function_ptr pointer)
{
  if (!sp_isKnownPointer(pointer))
    sp_functionPointers[dynlen(sp_functionPointers) + 1] = pointer;
  return pointer;
}

// A twin calls through a pointer only after this. One that was made in any other way could lead to a live built-in.
function_ptr sp_checkedPointer(function_ptr pointer)
{
  if (pointer != nullptr && !sp_isKnownPointer(pointer))
    sp_untranslated();
  return pointer;
}
