// Values as the action log shows them: whole, and the same on every platform.

#uses "semipure/world"
#uses "semipure/actions"

const dyn_string sp_BLANKS = makeDynString("[]", "{}", "\"\"", "0", "false", "nothing", "(time)0", "(char)0",
                                           "(bit32)0", "(blob)\"\"");

// The pattern that starts the entry, with the values after it in place of its marks: %v shows any value,
// %n a name, and %t a text that is worded already.
string sp_worded(dyn_mixed &entry)
{
  dyn_string pieces = strsplit(entry[1], "%");
  string text = pieces[1];
  for (int i = 2; i <= dynlen(pieces); i++)
  {
    string mark = substr(pieces[i], 0, 1);
    text += mark == "v" ? sp_show(entry[i]) : mark == "n" ? sp_escaped(entry[i]) : (string)entry[i];
    if (strlen(pieces[i]) > 1)
      text += substr(pieces[i], 1);
  }
  return text;
}

string sp_escaped(string text)
{
  strreplace(text, "\\", "\\\\");
  strreplace(text, "\"", "\\\"");
  return text;
}

string sp_show(mixed value)
{
  string text;
  switch (getType(value))
  {
    case STRING_VAR:
    case LANGSTRING_VAR:
      return "\"" + sp_escaped(value) + "\"";
    case BOOL_VAR:
      return value ? "true" : "false";
    case INT_VAR:
    case UINT_VAR:
    case LONG_VAR:
    case ULONG_VAR:
      return (string)value;
    case FLOAT_VAR:
      return sp_showFloat(value);
    case CHAR_VAR:
      return "(char)" + (unsigned)value;
    case BIT32_VAR:
      return "(bit32)" + (unsigned)value;
    case TIME_VAR:
      sprintf(text, "(time)%.15g", (float)value);
      return text;
    case BLOB_VAR:
      return "(blob)\"" + (string)value + "\"";
    case ERRCLASS_VAR:
      return sp_showError(value);
    case MAPPING_VAR:
      return sp_showMapping(value);
    case ANYTYPE_VAR:
    case MIXED_VAR:
      return "nothing";
  }
  if (sp_isList(value))
    return "[" + sp_showArguments(value, "") + "]";
  return sp_showDecoded(value);
}

// JSON is the one portable way into objects, vectors, enums and functions. It puts a simple value in a list.
string sp_showDecoded(mixed value)
{
  string json = jsonEncode(value);
  if (json == "[null]")
    return "nullptr";
  mixed decoded = jsonDecode(json);
  if (!sp_isList(decoded) || strpos(getTypeName(value), "vector") == 0)
    return sp_show(decoded);
  string text = sp_show(decoded[1]);
  // A twin points at a function's entry for callbacks.
  if (getType(value) == FUNCTION_VAR)
    strreplace(text, "_entry\"", "\"");
  return text;
}

// Twelve digits leave room for a platform that rounds otherwise. A whole number is exact.
string sp_showFloat(float number)
{
  string text;
  sprintf(text, number == floor(number) ? "%.17g" : "%.12g", number + 0.0);
  return text;
}

// An argument that may be written and holds nothing is an output, and shows as "_".
string sp_showArguments(mixed arguments, string access)
{
  string text;
  for (int i = 1; i <= dynlen(arguments); i++)
  {
    string shown = sp_show(arguments[i]);
    if (i <= strlen(access) && substr(access, i - 1, 1) == "w" && dynContains(sp_BLANKS, shown) > 0)
      shown = "_";
    text += i > 1 ? ", " + shown : shown;
  }
  return text;
}

// The entries are sorted, since CTRL leaves their order open.
string sp_showMapping(mapping entries)
{
  dyn_string pairs;
  for (int i = 1; i <= mappinglen(entries); i++)
    pairs[i] = sp_show(mappingGetKey(entries, i)) + ": " + sp_show(mappingGetValue(entries, i));
  pairs = sp_sorted(pairs);
  string text;
  for (int i = 1; i <= dynlen(pairs); i++)
    text += i > 1 ? ", " + pairs[i] : pairs[i];
  return "{" + text + "}";
}

// The text from the catalogue differs between installations, so only the notes after it are shown.
string sp_showError(errClass error)
{
  string catalogue = getErrorCatalog(error);
  int priority = getErrorPriority(error);
  int type = getErrorType(error);
  int code = getErrorCode(error);
  string notes = getErrorText(error);
  string start = getErrorText(makeError(catalogue, priority, type, code));
  if (notes == start)
    notes = "";
  else if (start != "" && strpos(notes, start + ", ") == 0)
    notes = substr(notes, strlen(start) + 2);
  return "makeError(" + sp_showArguments(makeDynMixed(catalogue, priority, type, code, notes), "") + ")";
}

// Lets a test name the fields of a derived class through a pointer to its base.
mixed sp_derived(mixed object)
{
  return object;
}
