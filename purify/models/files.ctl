// Files and folders. A path in a key has forward slashes, and none doubled or at its end.
//
//   "exists /data/a.txt"       bool, true in an open world
//   "folder /data"             bool: whether it is a folder; the first call that asks gets what it expects
//   "text /data/a.txt"         the content
//   "write fails /data/a.txt"  bool
//   "names /data/*.txt"        the names that match, besides those that the script has met
//   "modified /data/a.txt"     time

#uses "semipure/world"
#uses "semipure/file_streams"
#uses "semipure/file_changes"
#uses "semipure/file_configs"

const string sp_TEMPORARY_FOLDER = "/tmp";

// In a closed world a relative path starts at the project.
string sp_path(string path)
{
  strreplace(path, "\\", "/");
  if (sp_closed() && sp_isRelative(path))
    path = PROJ_PATH + path + "/";
  while (strreplace(path, "//", "/") + strreplace(path, "/./", "/") > 0)
  {
  }
  if (strpos(path, "./") == 0)
    path = substr(path, 2);
  return path == "/" ? path : strrtrim(path, "/");
}

bool sp_isRelative(string path)
{
  return strpos(path, "/") != 0 && strpos(path, "\\") != 0 && !patternMatch("?:*", path);
}

// "" for a path with no folder in it.
string sp_parent(string path)
{
  int slash = strlen(path) - 1;
  while (slash >= 0 && substr(path, slash, 1) != "/")
    slash--;
  return slash > 0 ? substr(path, 0, slash) : "";
}

string sp_lastName(string path)
{
  return strltrim(substr(path, strlen(sp_parent(path))), "/");
}

// A closed world starts with the temporary folder and an empty project.
bool sp_isInitialFolder(string path)
{
  dyn_string folders = makeDynString(CONFIG_REL_PATH, DATA_REL_PATH, LIBS_REL_PATH, LOG_REL_PATH, PANELS_REL_PATH,
                                     PICTURES_REL_PATH, MSG_REL_PATH, DPLIST_REL_PATH, BIN_REL_PATH);
  for (int i = 1; i <= dynlen(folders); i++)
  {
    if (strpos(PROJ_PATH + folders[i], path + "/") == 0)
      return true;
  }
  return path == sp_TEMPORARY_FOLDER || path == "/" || path == ".";
}

// Whether a folder above is missing or new, so that it holds only what the script put there.
bool sp_isInSealedFolder(mapping &world, string path)
{
  for (string folder = sp_parent(path); folder != ""; folder = sp_parent(folder))
  {
    if (mappingHasKey(world, "sealed " + folder))
      return true;
  }
  return false;
}

// `expected` is what an open world assumes of a path that nothing has asked about yet.
bool sp_pathExists(mapping &world, string path, bool expected = true)
{
  if (path == "")
    return false;
  if (sp_closed() && sp_isInitialFolder(path))
  {
    world["folder " + path] = true;
    return true;
  }
  if (sp_closed() || (sp_isInSealedFolder(world, path) && !mappingHasKey(world, "made " + path)))
    return mappingHasKey(world, "made " + path);
  if (sp_observe(world, "exists " + path, expected))
    return true;
  if (expected)
    world["sealed " + path] = true;
  return false;
}

bool sp_isFolder(mapping &world, string path)
{
  if (!sp_pathExists(world, path))
    return false;
  return sp_decide(world, "folder " + path, true);
}

bool sp_isPlainFile(mapping &world, string path)
{
  if (!sp_pathExists(world, path))
    return false;
  return !sp_decide(world, "folder " + path, false);
}

mixed sp_text(mapping &world, string path)
{
  return sp_decide(world, "text " + path, "text");
}

bool sp_mayWrite(mapping &world, string path)
{
  if (path == "" || (sp_parent(path) != "" && !sp_isFolder(world, sp_parent(path))))
    return false;
  return !sp_ask(world, "write fails " + path, false);
}

void sp_setText(mapping &world, string path, string text)
{
  sp_effect(world, "text " + path, text);
  if (sp_closed())
    world["modified " + path] = sp_now();
}

bool sp_makeFile(mapping &world, string path, string text)
{
  if (!sp_mayWrite(world, path) || (sp_pathExists(world, path, false) && !sp_isPlainFile(world, path)))
    return false;
  sp_effect(world, "exists " + path, true);
  world["made " + path] = true;
  world["folder " + path] = false;
  sp_setText(world, path, text);
  return true;
}

// Removes a file, or a folder with all in it.
void sp_erase(mapping &world, string path)
{
  dyn_string inner = sp_keysAfter(world, "made " + path + "/");
  for (int i = 1; i <= dynlen(inner); i++)
  {
    mappingRemove(world, "made " + path + "/" + inner[i]);
    sp_effect(world, "exists " + path + "/" + inner[i], false);
  }
  mappingRemove(world, "made " + path);
  sp_effect(world, "exists " + path, false);
  world["sealed " + path] = true;
}

bool sp_isfile(mapping &world, string path)
{
  return sp_isPlainFile(world, sp_path(path));
}

bool sp_isFile(mapping &world, string path)
{
  return sp_isfile(world, path);
}

bool sp_isdir(mapping &world, string path)
{
  return sp_isFolder(world, sp_path(path));
}

int sp_isDirectory(mapping &world, string path)
{
  return sp_isdir(world, path);
}

int sp_access(mapping &world, string path, int mode)
{
  path = sp_path(path);
  if (!sp_pathExists(world, path))
    return -1;
  // One of the kinds of access asked for is enough.
  if (mode == W_OK && sp_ask(world, "write fails " + path, false))
    return -1;
  return 0;
}

long sp_getFileSize(mapping &world, string path)
{
  return sp_isfile(world, path) ? strlen(sp_text(world, sp_path(path))) : -1;
}

string sp_getFileCryptoHash(mapping &world, string path, string algorithm = "MD5")
{
  return sp_isfile(world, path) ? cryptoHash(sp_text(world, sp_path(path)), algorithm) : "";
}

time sp_getFileModificationTime(mapping &world, string path)
{
  if (!sp_pathExists(world, sp_path(path)))
    return (time)0;
  return sp_ask(world, "modified " + sp_path(path), (time)1600000000);
}

bool sp_fileToString(mapping &world, dyn_mixed &arguments)
{
  string path = sp_path(arguments[1]);
  if (sp_closed() && sp_isRelative(arguments[1]) && sp_isfile(world, SCRIPTS_REL_PATH + arguments[1]))
    path = sp_path(SCRIPTS_REL_PATH + arguments[1]);
  if (!sp_isPlainFile(world, path))
    return false;
  arguments[2] = sp_text(world, path);
  return true;
}

// The names in a folder that the script has met and that exist.
dyn_string sp_knownNames(mapping &world, string folder)
{
  string prefix = folder == "." ? "" : strrtrim(folder, "/") + "/";
  dyn_string names = sp_keysAfter(world, "exists " + prefix);
  for (int i = dynlen(names); i >= 1; i--)
  {
    if (strpos(names[i], "/") >= 0 || !world["exists " + prefix + names[i]]
        || !sp_pathExists(world, prefix + names[i]))
      dynRemove(names, i);
  }
  return names;
}

// An open world assumes one file, and no folder, so that a walk down a tree ends.
dyn_string sp_getFileNames(mapping &world, string folder = ".", string pattern = "*", int filter = FILTER_FILES)
{
  dyn_string names;
  folder = sp_path(folder);
  if (!sp_isFolder(world, folder))
    return names;

  bool onlyFolders = filter == FILTER_DIRS;
  if (!sp_closed() && !sp_isInSealedFolder(world, folder + "/name"))
  {
    string example = pattern;
    strreplace(example, "*", "file");
    strreplace(example, "?", "1");
    dyn_string assumed = onlyFolders ? makeDynString() : makeDynString(example);
    names = sp_ask(world, (onlyFolders ? "folders " : "names ") + folder + "/" + pattern, assumed);
  }
  dyn_string known = sp_matching(pattern, sp_knownNames(world, folder));
  for (int i = 1; i <= dynlen(known); i++)
  {
    if (dynContains(names, known[i]) < 1)
      dynAppend(names, known[i]);
  }
  for (int i = dynlen(names); i >= 1; i--)
  {
    string path = sp_path(folder + "/" + names[i]);
    if (names[i] == "" || !sp_pathExists(world, path))
      dynRemove(names, i);
    else if ((filter & (sp_decide(world, "folder " + path, onlyFolders) ? FILTER_DIRS : FILTER_FILES)) == 0)
      dynRemove(names, i);
  }
  return names;
}

dyn_string sp_getFileNamesRev(mapping &world, string folder = ".", string pattern = "*", int filter = FILTER_FILES)
{
  dyn_string names = sp_getFileNames(world, folder, "*", filter);
  for (int i = dynlen(names); i >= 1; i--)
  {
    if (patternMatch(pattern, names[i]))
      dynRemove(names, i);
  }
  return names;
}

// The search path has one level, the project. A closed world has an empty installation too, and one language.
string sp_getPath(mapping &world, string folder, string name = "", mixed language = 0, int level = 1)
{
  string root = sp_ask(world, "project", sp_closed() ? PROJ_PATH : "/project/");
  if (sp_closed())
  {
    if (getType(language) == INT_VAR && (language < -1 || language > 0))
      throw(makeError("", PRIO_SEVERE, ERR_CONTROL, 79, "there is no language " + language));
    if (level > SEARCH_PATH_LEN)
      return "";
    if (level == SEARCH_PATH_LEN)
      root = WINCCOA_PATH;
  }
  string path = root + folder + name;
  if (name == "")
    return path;
  if (sp_pathExists(world, sp_path(path)))
    return path;
  return "";
}

string sp_tmpdir(mapping &world)
{
  string path = sp_tmpnam(world);
  sp_mkdir(world, path);
  return path;
}

string sp_tmpnam(mapping &world)
{
  string path = sp_TEMPORARY_FOLDER + "/file" + sp_newHandle(world);
  world["exists " + path] = false;
  return path;
}
