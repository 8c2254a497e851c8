// Open files. A `file` is a number, and 0 is none. A number that no fopen() gave out stands for the file "stream N".

#uses "semipure/world"
#uses "semipure/files"

const string sp_WHITE_SPACE = " \t\r\n";

int sp_fopen(mapping &world, string path, string mode)
{
  path = sp_path(path);
  string first = substr(mode, 0, 1);
  bool onlyReads = first == "r" && strpos(mode, "+") < 0;
  if (!onlyReads)
    sp_act("open file %v in mode %v", path, mode);
  bool opened;
  if (first == "r")
    opened = sp_isPlainFile(world, path);
  else if (first == "a" && sp_pathExists(world, path, false))
    opened = sp_isPlainFile(world, path) && sp_mayWrite(world, path);
  else if (first == "w" || first == "a")
    opened = sp_makeFile(world, path, "");
  if (!opened)
    return 0;

  int stream = sp_newHandle(world);
  sp_openStream(world, stream, path, mode);
  if (onlyReads && sp_isLogging())
    dynAppend(sp_reading, path);
  return stream;
}

void sp_openStream(mapping &world, int stream, string path, string mode)
{
  world["stream " + stream] = makeMapping("path", path, "mode", mode, "position", 0, "ended", false);
  sp_effect(world, "open " + path, true);
}

// Whether the stream is open in one of the modes that `letters` lists.
bool sp_streamAllows(mapping &world, int stream, string letters = "rwa")
{
  string key = "stream " + stream;
  if (!mappingHasKey(world, key))
  {
    if (stream == 0 || (sp_closed() && stream != stdin && stream != stdout && stream != stderr))
      return false;
    if (sp_closed())
      world["text " + key] = "";
    sp_openStream(world, stream, key, "a+");
  }
  return patternMatch("*[" + letters + "]*", world[key]["mode"]);
}

string sp_pathOfStream(mapping &world, int stream)
{
  return world["stream " + stream]["path"];
}

int sp_fclose(mapping &world, int stream)
{
  if (!sp_streamAllows(world, stream))
    return EOF;
  string path = sp_pathOfStream(world, stream);
  int position = sp_streamAllows(world, stream, "wa+") ? 0 : dynContains(sp_reading, path);
  if (position > 0)
    dynRemove(sp_reading, position);
  else
    sp_act("close file %v", path);
  world["stream " + stream]["mode"] = "";
  sp_effect(world, "open " + path, false);
  return 0;
}

int sp_fflush(mapping &world, int stream)
{
  if (!sp_streamAllows(world, stream))
    return EOF;
  sp_act("flush file %v", sp_pathOfStream(world, stream));
  return 0;
}

int sp_ferror(mapping &world, int stream)
{
  return sp_streamAllows(world, stream) ? 0 : -1;
}

// As in C, the end is noted by the read that runs into it.
int sp_feof(mapping &world, int stream)
{
  return !sp_streamAllows(world, stream, "r+") || world["stream " + stream]["ended"];
}

// What is left to read.
string sp_unread(mapping &world, int stream)
{
  string text = sp_text(world, world["stream " + stream]["path"]);
  int position = world["stream " + stream]["position"];
  if (position == 0)
    return text;
  return position < strlen(text) ? substr(text, position) : "";
}

// Reads up to `count` bytes.
string sp_take(mapping &world, int stream, int count)
{
  string text = sp_unread(world, stream);
  if (count > strlen(text))
    world["stream " + stream]["ended"] = true;
  else if (count < strlen(text))
    text = substr(text, 0, count);
  world["stream " + stream]["position"] += strlen(text);
  return text;
}

int sp_fgets(mapping &world, dyn_mixed &arguments)
{
  int count = arguments[2];
  int stream = arguments[3];
  if (!sp_streamAllows(world, stream, "r+") || count < 1)
    return 0;
  int newline = strpos(sp_unread(world, stream), "\n");
  arguments[1] = sp_take(world, stream, newline >= 0 && newline < count ? newline + 1 : count);
  return strlen(arguments[1]);
}

// Scans one conversion at a time, since a script cannot pass a list as arguments.
int sp_fscanf(mapping &world, dyn_mixed &arguments)
{
  int stream = arguments[1];
  if (!sp_streamAllows(world, stream, "r+"))
    return EOF;
  dyn_string pieces = strsplit(arguments[2], "%");
  if (dynlen(pieces) > 0 && !sp_takeLiteral(world, stream, pieces[1]))
    return sp_unread(world, stream) == "" ? EOF : 0;
  int read = 0;
  for (int i = 2; i <= dynlen(pieces) && read + 3 <= dynlen(arguments); i++)
  {
    string kind = strltrim(pieces[i], "*0123456789lh");
    int length = strlen(pieces[i]) - strlen(kind) + (strpos(kind, "[") == 0 ? strpos(kind, "]") + 1 : 1);
    string literal = length < strlen(pieces[i]) ? substr(pieces[i], length) : "";
    string word = sp_takeWord(world, stream, sp_fieldEnds(kind, literal));
    if (word == "")
      return read == 0 ? EOF : read;
    if (strpos(pieces[i], "*") != 0)
    {
      anytype value = arguments[read + 3];
      if (sscanf(word, "%" + substr(pieces[i], 0, length), value) < 1)
        break;
      arguments[read + 3] = value;
      read++;
    }
    if (!sp_takeLiteral(world, stream, literal))
      break;
  }
  return read;
}

// The characters that end the field of a conversion which `literal` follows in the format.
string sp_fieldEnds(string kind, string literal)
{
  if (strpos(kind, "[^") == 0 && strpos(kind, "]") > 2)
    return substr(kind, 2, strpos(kind, "]") - 2);
  string next = literal == "" || strpos(kind, "s") == 0 ? "" : substr(literal, 0, 1);
  return (strpos(kind, "[") == 0 ? "\n" : sp_WHITE_SPACE) + next;
}

// Reads the ordinary characters of a format. White space there stands for any amount of it.
bool sp_takeLiteral(mapping &world, int stream, string literal)
{
  for (int i = 0; i < strlen(literal); i++)
  {
    string text = sp_unread(world, stream);
    string rest = strltrim(text, sp_WHITE_SPACE);
    string wanted = strltrim(substr(literal, i, 1), sp_WHITE_SPACE);
    sp_take(world, stream, strlen(text) - strlen(rest) + (rest == "" ? 1 : 0));
    if (wanted != "" && strpos(rest, wanted) != 0)
      return false;
    sp_take(world, stream, strlen(wanted));
  }
  return true;
}

string sp_takeWord(mapping &world, int stream, string separators)
{
  string text = sp_unread(world, stream);
  string rest = strltrim(text, separators);
  sp_take(world, stream, strlen(text) - strlen(rest));
  int end = strtok(rest, separators);
  return sp_take(world, stream, end < 0 ? strlen(rest) + 1 : end);
}

int sp_fputs(mapping &world, string added, int stream)
{
  if (!sp_streamAllows(world, stream, "wa+"))
    return EOF;
  mapping state = world["stream " + stream];
  string text = sp_text(world, state["path"]);
  int start = strpos(state["mode"], "a") == 0 ? strlen(text) : state["position"];
  int end = start + strlen(added);
  sp_act(start == strlen(text) ? "write %v to file %v" : "write %v to file %v at byte %v", added, state["path"], start);
  if (start >= strlen(text))
    text += added;
  else
    text = substr(text, 0, start) + added + (end < strlen(text) ? substr(text, end) : "");
  sp_setText(world, state["path"], text);
  world["stream " + stream]["position"] = end;
  return strlen(added);
}

// Formats one conversion at a time, since a script cannot pass a list as arguments.
int sp_fprintf(mapping &world, dyn_mixed &arguments)
{
  string format = arguments[2];
  string text;
  int next = 3;
  for (int percent = strpos(format, "%"); percent >= 0; percent = strpos(format, "%"))
  {
    int end = percent + 1;
    while (end < strlen(format) - 1 && strpos("-+ #.0123456789lh", substr(format, end, 1)) >= 0)
      end++;
    string piece = substr(format, 0, percent) + "%";
    if (substr(format, end, 1) != "%" && end < strlen(format) && next <= dynlen(arguments))
      sprintf(piece, substr(format, 0, end + 1), arguments[next++]);
    text += piece;
    format = end + 1 < strlen(format) ? substr(format, end + 1) : "";
  }
  return sp_fputs(world, text + format, arguments[1]);
}

int sp_fprintfPL(mapping &world, dyn_mixed &arguments)
{
  return sp_fprintf(world, arguments);
}

int sp_fprintfUL(mapping &world, dyn_mixed &arguments)
{
  return sp_fprintf(world, arguments);
}

int sp_fread(mapping &world, dyn_mixed &arguments)
{
  int stream = arguments[1];
  if (!sp_streamAllows(world, stream, "r+"))
    return EOF;
  int count = sp_argument(arguments, 3, -1);
  string text = sp_take(world, stream, count >= 0 ? count : strlen(sp_unread(world, stream)) + 1);
  blob bytes;
  blobAppendValue(bytes, text, strlen(text));
  arguments[2] = bytes;
  return strlen(text);
}

int sp_fwrite(mapping &world, int stream, blob bytes, int count = -1)
{
  string text;
  blobGetValue(bytes, 0, text, count >= 0 && count < bloblen(bytes) ? count : bloblen(bytes));
  return sp_fputs(world, text, stream);
}

int sp_blobRead(mapping &world, dyn_mixed &arguments)
{
  dyn_mixed reordered = makeDynMixed(arguments[3], arguments[1], arguments[2] > 0 ? arguments[2] : -1);
  int count = sp_fread(world, reordered);
  arguments[1] = reordered[2];
  return count;
}

int sp_blobWrite(mapping &world, blob bytes, int stream)
{
  return sp_fwrite(world, stream, bytes);
}

long sp_ftell(mapping &world, int stream)
{
  return sp_streamAllows(world, stream) ? world["stream " + stream]["position"] : -1;
}

int sp_fseek(mapping &world, int stream, int offset, int whence)
{
  if (!sp_streamAllows(world, stream))
    return EOF;
  string key = "stream " + stream;
  if (whence == SEEK_CUR)
    offset += world[key]["position"];
  else if (whence == SEEK_END)
    offset += strlen(sp_text(world, world[key]["path"]));
  if (offset < 0)
    return EOF;
  world[key]["position"] = offset;
  world[key]["ended"] = false;
  return 0;
}

long sp_rewind(mapping &world, int stream)
{
  return sp_fseek(world, stream, 0, SEEK_SET);
}
