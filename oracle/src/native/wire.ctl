// Results go to the log in short numbered pieces of plain ASCII, so that prefixes, encodings and cut lines do no harm.

string sp_wireJob;
string sp_wireText;

const dyn_int sp_WIRE_LISTS = makeDynInt(
  DYN_STRING_VAR, DYN_ANYTYPE_VAR, DYN_MIXED_VAR, DYN_INT_VAR, DYN_FLOAT_VAR, DYN_BOOL_VAR, DYN_UINT_VAR,
  DYN_LONG_VAR, DYN_ULONG_VAR, DYN_CHAR_VAR, DYN_BIT32_VAR, DYN_BIT64_VAR, DYN_TIME_VAR, DYN_LANGSTRING_VAR,
  DYN_BLOB_VAR, DYN_ERRCLASS_VAR, DYN_MAPPING_VAR, DYN_DYN_STRING_VAR, DYN_DYN_ANYTYPE_VAR, DYN_DYN_MIXED_VAR,
  DYN_DYN_INT_VAR, DYN_DYN_FLOAT_VAR, DYN_DYN_BOOL_VAR, DYN_DYN_UINT_VAR, DYN_DYN_CHAR_VAR, DYN_DYN_BIT32_VAR,
  DYN_DYN_TIME_VAR, DYN_DYN_LANGSTRING_VAR, DYN_DYN_ERRCLASS_VAR, DYN_ATIME_VAR);
const dyn_string sp_WIRE_LIST_NAMES = makeDynString(
  "string", "anytype", "mixed", "int", "float", "bool", "uint",
  "long", "ulong", "char", "bit32", "bit64", "time", "langString",
  "blob", "errClass", "mapping", "dyn_string", "dyn_anytype", "dyn_mixed",
  "dyn_int", "dyn_float", "dyn_bool", "dyn_uint", "dyn_char", "dyn_bit32",
  "dyn_time", "dyn_langString", "dyn_errClass", "atime");

void sp_wireSend(string key, string text)
{
  int length = strlen(text);
  if (length == 0)
    DebugN("@sp " + key + " 0 0  @" + key);
  for (int start = 0; start < length; start += 64)
  {
    string piece = substr(text, start, length - start > 64 ? 64 : length - start);
    DebugN("@sp " + key + " " + start + " " + length + " " + piece + " @" + key);
  }
}

// A string literal, with ` for its quotes and ~ for its backslashes.
string sp_wireQuote(string text)
{
  string quoted = "`";
  for (int i = 0; i < strlen(text); i++)
  {
    int code = (int)text[i] & 255;
    if ((code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 44 && code <= 58) || code == 95)
      quoted += substr(text, i, 1);
    else
      quoted += "~" + (code >> 6) + ((code >> 3) & 7) + (code & 7);
  }
  return quoted + "`";
}

// A CTRL expression for the value, or ? if there is none.
string sp_wireShow(mixed value)
{
  int type = getType(value);
  string text;
  switch (type)
  {
    case STRING_VAR: return sp_wireQuote(value);
    case BOOL_VAR: return value ? "true" : "false";
    case INT_VAR: return "(int)" + value + "L";
    case UINT_VAR: return (string)value + "u";
    case LONG_VAR: return "(long)" + value + "L";
    case ULONG_VAR: return (string)value + "UL";
    case CHAR_VAR: return "(char)" + ((int)value & 255);
    case BIT32_VAR: return "(bit32)" + (uint)value + "u";
    case BIT64_VAR: return "(bit64)" + (ulong)value + "UL";
    case LANGSTRING_VAR: return "(langString)" + sp_wireQuote(value);
    case BLOB_VAR: return "(blob)" + sp_wireQuote(value);
    case ANYTYPE_VAR:
    case MIXED_VAR: return "sp_nothing()";
    case FLOAT_VAR:
      sprintf(text, "%.16e", value);
      return text;
    case TIME_VAR:
      sprintf(text, "(time)(%.3f)", (float)value);
      return text;
    case ATIME_VAR:
      text = sp_wireShow((time)value) + "," + getACount(value) + "," + sp_wireQuote(getAIdentifier(value));
      return "makeATime(" + text + ")";
    case ERRCLASS_VAR:
      text = sp_wireQuote(getErrorCatalog(value)) + "," + getErrorPriority(value) + "," + getErrorType(value);
      return "makeError(" + text + "," + getErrorCode(value) + ")";
    case MAPPING_VAR:
      for (int i = 1; i <= mappinglen(value); i++)
        text += (i > 1 ? "," : "") + sp_wireShow(mappingGetKey(value, i)) + "," + sp_wireShow(mappingGetValue(value, i));
      return "makeMapping(" + text + ")";
  }
  for (int kind = 1; kind <= dynlen(sp_WIRE_LISTS); kind++)
  {
    if (sp_WIRE_LISTS[kind] != type)
      continue;
    for (int item = 1; item <= dynlen(value); item++)
      text += (item > 1 ? "," : "") + sp_wireShow(value[item]);
    return "(dyn_" + sp_WIRE_LIST_NAMES[kind] + ")makeDynAnytype(" + text + ")";
  }
  return "?";
}

// Adds a value to the answer of the current job.
void sp_put(mixed value)
{
  sp_wireText += sp_wireShow(value) + ";";
}

void sp_wireHello()
{
  sp_wireSend("hello", sp_wireQuote(VERSION) + ";" + sp_wireQuote(VERSION_PLATFORM) + ";");
}

void sp_wireBegin(string job)
{
  sp_wireJob = job;
  sp_wireText = "";
  sp_wireSend("begin", job);
}

void sp_wireAbsent()
{
  sp_wireText += "_;";
}

void sp_wireThrew()
{
  sp_wireText += "!;";
}

void sp_wireEnd()
{
  sp_wireSend(sp_wireJob, sp_wireText);
}
