// Making, copying, moving and deleting files and folders.

#uses "semipure/world"
#uses "semipure/files"

bool sp_mkdir(mapping &world, string path, string mode = "")
{
  sp_act(mode == "" ? "create folder %v" : "create folder %v with mode %v", sp_path(path), mode);
  return sp_makeFolder(world, sp_path(path));
}

// Missing folders above are made too.
bool sp_makeFolder(mapping &world, string path)
{
  if (sp_pathExists(world, path, false))
    return false;
  if (sp_parent(path) != "" && !sp_pathExists(world, sp_parent(path)))
    sp_makeFolder(world, sp_parent(path));
  if (!sp_mayWrite(world, path))
    return false;
  sp_effect(world, "exists " + path, true);
  sp_effect(world, "folder " + path, true);
  world["made " + path] = true;
  world["sealed " + path] = true;
  return true;
}

bool sp_rmdir(mapping &world, string path, bool recursive = false)
{
  sp_act(recursive ? "delete folder %v with all in it" : "delete folder %v", sp_path(path));
  path = sp_path(path);
  if (!sp_isFolder(world, path) || !sp_mayWrite(world, path))
    return false;
  if (!recursive && dynlen(sp_knownNames(world, path)) > 0)
    return false;
  sp_erase(world, path);
  return true;
}

int sp_remove(mapping &world, string path)
{
  sp_act("delete file %v", sp_path(path));
  path = sp_path(path);
  if (!sp_isPlainFile(world, path) || !sp_mayWrite(world, path))
    return -1;
  sp_erase(world, path);
  return 0;
}

// Where a file goes when `target` may be a folder.
string sp_destination(mapping &world, string source, string target)
{
  bool namesFolder = patternMatch("*/", target);
  target = sp_path(target);
  if (namesFolder || (sp_pathExists(world, target, false) && sp_decide(world, "folder " + target, false)))
    return target + "/" + sp_lastName(source);
  return target;
}

void sp_actCopy(string what, string source, string target, bool keepTimes)
{
  sp_act("copy " + what + " %v to %v" + (keepTimes ? " with the times" : ""), sp_path(source), target);
}

bool sp_copyFile(mapping &world, string source, string target, bool keepTimes = false)
{
  sp_actCopy("file", source, target, keepTimes);
  source = sp_path(source);
  if (!sp_isPlainFile(world, source))
    return false;
  target = sp_destination(world, source, target);
  if (sp_parent(target) != "" && !sp_pathExists(world, sp_parent(target)))
    sp_makeFolder(world, sp_parent(target));
  return sp_makeFile(world, target, sp_text(world, source));
}

bool sp_copyFolder(mapping &world, string source, string target, bool recursive)
{
  if (!sp_isFolder(world, source) || strpos(target + "/", source + "/") == 0)
    return false;
  sp_makeFolder(world, target);
  bool copied = sp_isFolder(world, target);
  dyn_string names = sp_knownNames(world, source);
  for (int i = 1; i <= dynlen(names) && copied; i++)
  {
    string from = source + "/" + names[i];
    if (sp_isPlainFile(world, from))
      copied = sp_makeFile(world, target + "/" + names[i], sp_text(world, from));
    else if (recursive)
      copied = sp_copyFolder(world, from, target + "/" + names[i], true);
  }
  return copied;
}

bool sp_copyAllFiles(mapping &world, string source, string target, bool keepTimes = false)
{
  sp_actCopy("the files in", source, target, keepTimes);
  return sp_copyFolder(world, sp_path(source), sp_path(target), false);
}

bool sp_copyAllFilesRecursive(mapping &world, string source, string target, bool keepTimes = false)
{
  sp_actCopy("all in", source, target, keepTimes);
  return sp_copyFolder(world, sp_path(source), sp_path(target), true);
}

int sp_rename(mapping &world, string source, string target)
{
  sp_act("rename %v to %v", sp_path(source), sp_path(target));
  return sp_movePath(world, source, target);
}

int sp_movePath(mapping &world, string source, string target)
{
  source = sp_path(source);
  target = sp_path(target);
  bool moved;
  if (sp_isPlainFile(world, source))
    moved = sp_makeFile(world, target, sp_text(world, source));
  else
    moved = sp_copyFolder(world, source, target, true);
  if (moved && source != target)
    sp_erase(world, source);
  return moved ? 0 : -1;
}

bool sp_moveFile(mapping &world, string source, string target)
{
  sp_act("move file %v to %v", sp_path(source), target);
  target = sp_destination(world, sp_path(source), target);
  return !sp_pathExists(world, target, false) && sp_movePath(world, source, target) == 0;
}
