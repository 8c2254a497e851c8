# The models of files.
- about: a file that exists
  page: ControlE_R/isfile.html
  facts: {}
  code: 'return isfile("/a");'
  gives: 'true'
- about: the files that do not match are listed
  page: ControlE_R/getFileNamesRev.html
  facts: {'sp_files["names /d/*"]': 'makeDynString("a.tmp", "b.txt")'}
  code: 'return getFileNamesRev("/d", "*.tmp");'
  gives: 'makeDynString("b.txt")'
- about: ordinary characters match the input
  page: ControlE_R/fscanf.html
  facts: {'sp_files["text /a"]': '"n: 3,4;x y;"'}
  code: 'file f = fopen("/a", "r"); int a, b; string s; return fscanf(f, "n: %d,%d;%[^;]", a, b, s) + " " + a + b + s;'
  gives: '"3 34x y"'
- about: a count of 0 reads nothing
  page: ControlE_R/fread.html
  facts: {}
  code: 'file f = fopen("/a", "r"); blob b; return fread(f, b, 0);'
  gives: '0'
- about: one possible access is enough
  page: ControlA_D/access.html
  facts: {'sp_files["write fails /a"]': 'true'}
  code: 'return access("/a", R_OK | W_OK);'
  gives: '0'
- about: a folder gives 1
  page: ControlE_R/isDirectory.html
  facts: {}
  code: 'return isDirectory("/a");'
  gives: '1'
- about: the folder exists after the call
  page: ControlS_Z/tmpdir.html
  code: 'return isdir(tmpdir());'
  gives: 'true'
- about: missing folders are created
  page: ControlA_D/copyFile.html
  with: 'void put(string path, string text) { file f = fopen(path, "w"); fputs(text, f); fclose(f); }'
  code: 'put("/tmp/a", "1"); return copyFile("/tmp/a", "/tmp/b/c/d") && isfile("/tmp/b/c/d");'
  gives: 'true'
- about: a file is not moved over another
  page: ControlE_R/moveFile.html
  facts: {'sp_files["exists /b"]': 'true'}
  code: 'return moveFile("/a", "/b");'
  gives: 'false'
- about: the flag tells that the default was used
  page: ControlE_R/paCfgReadValueDflt.html
  facts: {}
  code: 'bool isDefault; return paCfgReadValueDflt("/a", "ui", "port", 7, isDefault) == 7 && isDefault;'
  gives: 'true'
- about: several keys give several values
  page: ControlE_R/paCfgReadValue.html
  with: 'void put(string path, string text) { file f = fopen(path, "w"); fputs(text, f); fclose(f); }'
  code: 'put("/tmp/c", "[ui]\na = 1\nb = 2\n"); dyn_string keys = makeDynString("b", "a"); dyn_int values; paCfgReadValue("/tmp/c", "ui", keys, values); return values;'
  gives: 'makeDynInt(2, 1)'
- about: a separator splits each value
  page: ControlE_R/paCfgReadValueList.html
  with: 'void put(string path, string text) { file f = fopen(path, "w"); fputs(text, f); fclose(f); }'
  code: 'put("/tmp/c", "[ui]\na = \"x, y\"\n"); dyn_string values; paCfgReadValueList("/tmp/c", "ui", "a", values, ","); return values;'
  gives: 'makeDynString("x", "y")'
- about: a file that does not exist
  page: ControlE_R/isfile.html
  facts: {'sp_files["exists /a"]': 'false'}
  code: 'return isfile("/a");'
  gives: 'false'
- about: a folder is no file
  page: ControlE_R/isfile.html
  facts: {'sp_files["folder /a"]': 'true'}
  code: 'return isfile("/a");'
  gives: 'false'
- about: a folder that exists
  page: ControlE_R/isdir.html
  facts: {}
  code: 'return isdir("/a");'
  gives: 'true'
- about: a folder that does not exist
  page: ControlE_R/isdir.html
  facts: {'sp_files["exists /a"]': 'false'}
  code: 'return isdir("/a");'
  gives: 'false'
- about: an access that is possible gives 0
  page: ControlA_D/access.html
  facts: {}
  code: 'return access("/a", F_OK);'
  gives: '0'
- about: a file that does not exist gives -1
  page: ControlA_D/access.html
  facts: {'sp_files["exists /a"]': 'false'}
  code: 'return access("/a", F_OK);'
  gives: '-1'
- about: a folder is created
  page: ControlE_R/mkdir.html
  facts: {}
  code: 'return mkdir("/a") && isdir("/a");'
  gives: 'true'
- about: a file is deleted
  page: ControlE_R/remove.html
  facts: {}
  code: 'int status = remove("/a"); return makeDynInt(status, isfile("/a"));'
  gives: 'makeDynInt(0, 0)'
- about: an error gives -1
  page: ControlE_R/remove.html
  facts: {'sp_files["exists /a"]': 'false'}
  code: 'return remove("/a");'
  gives: '-1'
- about: mode w loses the contents
  page: ControlE_R/fopen.html
  facts: {'sp_files["text /a"]': '"one\ntwo"'}
  code: 'file f = fopen("/a", "w"); fclose(f); string text = "?"; fileToString("/a", text); return text;'
  gives: '""'
- about: a file that does not exist cannot be read
  page: ControlE_R/fopen.html
  facts: {'sp_files["exists /a"]': 'false'}
  code: 'return fopen("/a", "r") == 0;'
  gives: 'true'
- about: closing gives 0
  page: ControlE_R/fclose.html
  facts: {}
  code: 'return fclose(fopen("/a", "r"));'
  gives: '0'
- about: a file without an error gives 0
  page: ControlE_R/ferror.html
  facts: {}
  code: 'return ferror(fopen("/a", "r"));'
  gives: '0'
- about: the end is not noted before a read
  page: ControlE_R/feof.html
  facts: {'sp_files["text /a"]': '"one\ntwo"'}
  code: 'return feof(fopen("/a", "r"));'
  gives: '0'
- about: the end is noted by the read that meets it
  page: ControlE_R/feof.html
  facts: {'sp_files["text /a"]': '"one"'}
  code: 'file f = fopen("/a", "r"); string line; fgets(line, 99, f); return feof(f) != 0;'
  gives: 'true'
- about: a line is read with its line feed
  page: ControlE_R/fgets.html
  facts: {'sp_files["text /a"]': '"one\ntwo"'}
  code: 'string line; int count = fgets(line, 99, fopen("/a", "r")); return makeDynString(count, line);'
  gives: 'makeDynString("4", "one\n")'
- about: no line feed is appended
  page: ControlE_R/fputs.html
  facts: {}
  code: 'file f = fopen("/a", "w"); bool worked = fputs("one", f) >= 0; fclose(f); string text; fileToString("/a", text); return worked && text == "one";'
  gives: 'true'
- about: the result is the number of characters written
  page: ControlE_R/fprintf.html
  facts: {}
  code: 'return fprintf(fopen("/a", "w"), "n=%d", 12);'
  gives: '4'
- about: the contents go to the variable
  page: ControlE_R/fileToString.html
  facts: {'sp_files["text /a"]': '"one\ntwo"'}
  code: 'string text; fileToString("/a", text); return text;'
  gives: '"one\ntwo"'
- about: a file that does not exist gives false
  page: ControlE_R/fileToString.html
  facts: {'sp_files["exists /a"]': 'false'}
  code: 'string text; return fileToString("/a", text);'
  gives: 'false'
- about: the files that match a pattern
  page: ControlE_R/getFileNames.html
  facts: {'sp_files["names /a/*.txt"]': 'makeDynString("b.txt")'}
  code: 'return getFileNames("/a", "*.txt");'
  gives: 'makeDynString("b.txt")'
- about: no file matches
  page: ControlE_R/getFileNames.html
  facts: {'sp_files["names /a/*.txt"]': 'makeDynString()'}
  code: 'return getFileNames("/a", "*.txt");'
  gives: 'makeDynString()'
- about: a keyword alone gives its folder in the project
  page: ControlE_R/getPath.html
  facts: {'sp_files["project"]': '"/plant/"'}
  code: 'return getPath(DATA_REL_PATH);'
  gives: '"/plant/data/"'
- about: a file that is not found gives the empty text
  page: ControlE_R/getPath.html
  facts: {'sp_files["project"]': '"/plant/"', 'sp_files["exists /plant/data/a"]': 'false'}
  code: 'return getPath(DATA_REL_PATH, "a");'
  gives: '""'
- about: of several entries the last is read
  page: ControlE_R/paCfgReadValue.html
  facts: {'sp_files["entry /config [ui] name"]': 'makeDynString("a", "b")'}
  code: 'string name; int status = paCfgReadValue("/config", "ui", "name", name); return makeDynString(status, name);'
  gives: 'makeDynString("0", "b")'
- about: an error gives -1
  page: ControlE_R/paCfgReadValue.html
  facts: {'sp_files["exists /config"]': 'false'}
  code: 'string name; return paCfgReadValue("/config", "ui", "name", name);'
  gives: '-1'
