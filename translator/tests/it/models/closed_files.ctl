// The file model as `exec` has it: an empty project and /tmp, in memory.

#uses "classes/oaTest/OaTest"

void write(string path, string text, string mode = "w")
{
  file stream = fopen(path, mode);
  fputs(text, stream);
  fclose(stream);
}

string read(string path)
{
  string text;
  fileToString(path, text);
  return text;
}

class Files : OaTest
{
  public int testTheRealDiskIsOutOfReach()
  {
    assertFalse(isfile(__FILE__));
    assertEqual(fopen("/missing/a.txt", "w"), 0);
    assertEqual(system("true"), 127);
    assertEqual(tcpOpen("server", 1), -1);
    return 0;
  }

  public int testEveryCallSeesAFile()
  {
    write("/tmp//a.txt", "one\n");
    write("\\tmp\\a.txt", "two", "a");
    assertEqual(read("/tmp/./a.txt"), "one\ntwo");
    assertEqual(getFileSize("/tmp/a.txt"), 7L);
    assertEqual(access("/tmp/a.txt", R_OK), 0);
    assertEqual(getFileNames("/tmp", "a.*"), makeDynString("a.txt"));
    assertFalse(isdir("/tmp/a.txt"));
    assertEqual(remove("/tmp/a.txt"), 0);
    assertEqual(getFileNames("/tmp", "a.*"), makeDynString());
    assertEqual(fopen("/tmp/a.txt", "r"), 0);
    return 0;
  }

  public int testLinesAndPositions()
  {
    write("/tmp/lines", "one\ntwo\n");
    file stream = fopen("/tmp/lines", "r+");
    dyn_string lines;
    while (!feof(stream))
    {
      string line;
      if (fgets(line, 100, stream) > 0)
        dynAppend(lines, line);
    }
    assertEqual(lines, makeDynString("one\n", "two\n"));
    fseek(stream, -4, SEEK_END);
    fputs("T", stream);
    assertEqual(ftell(stream), 5L);
    assertEqual(fclose(stream), 0);
    assertEqual(fputs("late", stream), EOF);
    assertEqual(read("/tmp/lines"), "one\nTwo\n");
    return 0;
  }

  public int testFormats()
  {
    file stream = fopen("/tmp/numbers", "w+");
    fprintf(stream, "%s %03d 100%% %.1f\n", "a", 7, 2.5);
    assertEqual(read("/tmp/numbers"), "a 007 100% 2.5\n");
    rewind(stream);
    string word;
    int number;
    float fraction;
    assertEqual(fscanf(stream, "%s %d %*s %f", word, number, fraction), 3);
    assertEqual(word + number + " " + fraction, "a7 2.5");
    assertEqual(fscanf(stream, "%s", word), EOF);
    return 0;
  }

  public int testBytes()
  {
    write("/tmp/bytes", "abc");
    blob bytes;
    assertEqual(fread(fopen("/tmp/bytes", "rb"), bytes), 3);
    assertEqual(fwrite(fopen("/tmp/copy", "wb"), bytes, 2), 2);
    assertEqual(read("/tmp/copy"), "ab");
    assertEqual(getFileCryptoHash("/tmp/bytes"), "900150983cd24fb0d6963f7d28e17f72");
    return 0;
  }

  public int testFolders()
  {
    assertTrue(mkdir("/tmp/tree/inner"));
    write("/tmp/leaf", "x");
    assertTrue(moveFile("/tmp/leaf", "/tmp/tree/inner"));
    assertEqual(rename("/tmp/tree", "/tmp/moved"), 0);
    assertEqual(read("/tmp/moved/inner/leaf"), "x");
    assertFalse(isfile("/tmp/tree/inner/leaf"));
    assertEqual(getFileNames("/tmp/moved", "*", FILTER_DIRS), makeDynString("inner"));
    assertFalse(rmdir("/tmp/moved"));
    assertTrue(rmdir("/tmp/moved", true));
    assertFalse(isfile("/tmp/moved/inner/leaf"));
    return 0;
  }

  public int testConfigurationFilesAreText()
  {
    string path = getPath(CONFIG_REL_PATH) + "config";
    assertEqual(getPath(CONFIG_REL_PATH, "config"), "");
    write(path, "[ui]\nport = 1\n[ctrl]\nport = 2\n");
    assertEqual(getPath(CONFIG_REL_PATH, "config"), path);
    assertEqual(paCfgReadValueDflt(path, "ctrl", "port", 0), 2);
    assertEqual(paCfgReadValueDflt(path, "ctrl", "other", 9), 9);
    paCfgInsertValue(path, "ui", "name", "a");
    paCfgDeleteValue(path, "ctrl", "port");
    assertEqual(read(path), "[ui]\nport = 1\nname = \"a\"\n[ctrl]\n");
    return 0;
  }
};

main()
{
  Files tests;
  tests.startAll();
}
