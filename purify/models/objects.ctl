// Objects of classes that nothing defines, and pointers to functions.

#uses "semipure/world"

// Every function_ptr that a twin has made from the name of a function.
global dyn_mixed sp_functionPointers;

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
