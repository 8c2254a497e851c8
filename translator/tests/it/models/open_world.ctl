// The models as a generated test has them: everything exists until the test arranges otherwise.

#uses "classes/oaTest/OaTest"
#uses "semipure/world"
#uses "semipure/clock"
#uses "semipure/datapoints"
#uses "semipure/files"
#uses "semipure/sql"
#uses "semipure/system"
#uses "semipure/ui"

// What dpGet leaves in an int, or its status if it fails.
int get(string name)
{
  dyn_mixed arguments = makeDynMixed(name, 99);
  int status = sp_dpGet(sp_datapoints, arguments);
  return status == 0 ? arguments[2] : status;
}

int set(string name, int value)
{
  dyn_mixed arguments = makeDynMixed(name, value);
  return sp_dpSet(sp_datapoints, arguments);
}

void wait()
{
  dyn_mixed arguments = makeDynMixed(1, 500);
  sp_delay(sp_clock, arguments);
}

class OpenWorld : OaTest
{
  protected int startTestCase(const string name)
  {
    sp_reset();
    return callFunction(this, name);
  }

  public int testSpellingsShareAKey()
  {
    sp_datapoints["value pump1.state"] = 3;
    assertEqual(get("System1:pump1.state:_online.._value"), 3);
    assertEqual(get("pump1.state:_original.._value"), 3);
    assertEqual(get("Other:pump1.state"), 0);
    set("_Ui_1.:_original.._value", 4);
    set("System1:_Ui_1", 5);
    set("pump1:_archive.._type", 45);
    assertEqual(sp_datapoints["effects"], makeDynString("value _Ui_1", "value pump1:_archive.._type"));
    return 0;
  }

  public int testWhatDoesNotExistCannotBeUsed()
  {
    sp_datapoints["exists pump1"] = false;
    assertFalse(sp_dpExists(sp_datapoints, "pump1.state"));
    assertEqual(get("pump1.state"), -1);
    assertEqual(set("pump1.state", 1), -1);
    assertEqual(dynlen(sp_getLastError(sp_datapoints)), 1);
    assertEqual(get("pump2.state"), 0);
    assertEqual(dynlen(sp_getLastError(sp_datapoints)), 0);
    return 0;
  }

  public int testWhatExistsCanFail()
  {
    sp_datapoints["write fails pump1"] = true;
    assertEqual(set("pump1.state", 1), -1);
    assertEqual(get("pump1.state"), 0);
    return 0;
  }

  public int testListsAgreeWithCreatingAndDeleting()
  {
    sp_datapoints["names pump* of type Pump"] = makeDynString("System1:pump1", "System1:pump2", "");
    sp_dpDelete(sp_datapoints, "pump1");
    sp_dpCreate(sp_datapoints, "pump3", "Pump");
    sp_dpCreate(sp_datapoints, "pump4", "Valve");
    assertEqual(sp_dpNames(sp_datapoints, "pump*", "Pump"), makeDynString("System1:pump2", "System1:pump3"));
    assertEqual(sp_dpTypeName(sp_datapoints, "pump2"), "Pump");
    return 0;
  }

  public int testAListHasOneEntryByDefault()
  {
    assertEqual(sp_dpNames(sp_datapoints, "*.state"), makeDynString("System1:device.state"));
    assertEqual(sp_getFileNames(sp_files, "/data", "*.txt"), makeDynString("file.txt"));
    string element = sp_dpAliasToName(sp_datapoints, "Inlet");
    assertEqual(sp_dpGetAlias(sp_datapoints, element), "Inlet");
    return 0;
  }

  public int testOthersChangeValuesOnlyWhileTheScriptWaits()
  {
    sp_datapoints["value pump1.ready later"] = 1;
    sp_datapoints["value pump1.own later"] = 1;
    set("pump1.own", 7);
    assertEqual(get("pump1.ready") + get("pump1.ready") + get("pump1.own"), 7);
    wait();
    assertEqual(get("pump1.ready"), 1);
    assertEqual(get("pump1.own"), 7);
    return 0;
  }

  public int testAMethodIsConnectedByName()
  {
    dyn_mixed arguments = makeDynMixed("this", "onState", false, "pump1.state:_online.._value");
    assertEqual(sp_dpConnect(sp_datapoints, arguments), 0);
    assertEqual(sp_datapoints["effects"], makeDynString("connected onState pump1.state"));
    return 0;
  }

  public int testTheClockMovesWithWaitsAndPolling()
  {
    time start = sp_getCurrentTime(sp_clock);
    assertEqual(sp_getCurrentTime(sp_clock), start);
    wait();
    assertEqual((float)(sp_getCurrentTime(sp_clock) - start), 1.5);
    int turns = 0;
    while (sp_getCurrentTime(sp_clock) < start + 3600)
      turns++;
    assertLess(turns, 50);
    return 0;
  }

  public int testAnUnknownCallIsKeyedByWhatItReads()
  {
    sp_external["g(1, \"a\", _)"] = 5;
    sp_external["g(1, \"a\", _) argument 3"] = "out";
    sp_external["g(1, \"a\", _) later"] = 6;
    dyn_mixed arguments = makeDynMixed(1, "a", "in");
    dyn_int results;
    for (int i = 1; i <= 4; i++)
      results[i] = sp_call(sp_external, "g", 0, "rrw", arguments);
    assertEqual(results, makeDynInt(5, 5, 5, 6));
    assertEqual(arguments[3], "out");
    assertEqual(sp_external["called g(1, \"a\", _)"], 4);
    return 0;
  }

  public int testLongKeysAreShortAndDistinct()
  {
    string text = strexpand("\\fill{x}", 500);
    assertLess(strlen(sp_describe(text)), 70);
    assertNotEqual(sp_describe(text + "a"), sp_describe(text + "b"));
    return 0;
  }

  public int testNothingIsInAMissingFolder()
  {
    sp_files["exists /data"] = false;
    assertFalse(sp_isdir(sp_files, "/data/"));
    assertEqual(sp_fopen(sp_files, "/data/a", "r"), 0);
    assertEqual(sp_fopen(sp_files, "/data/a", "w"), 0);
    assertTrue(sp_mkdir(sp_files, "/data"));
    assertEqual(sp_getFileNames(sp_files, "/data"), makeDynString());
    sp_fputs(sp_files, "x", sp_fopen(sp_files, "/data/a", "w"));
    assertEqual(sp_getFileNames(sp_files, "/data"), makeDynString("a"));
    assertEqual(sp_files["text /data/a"], "x");
    return 0;
  }

  public int testConfigurationEntries()
  {
    sp_files["entry config [ui] port"] = makeDynString("5");
    dyn_mixed arguments = makeDynMixed("config", "ui", "port", 6);
    sp_paCfgInsertValue(sp_files, arguments);
    sp_paCfgReadValueList(sp_files, arguments);
    assertEqual(arguments[4], makeDynString("5", "6"));
    return 0;
  }

  public int testEveryWayToAShapeAgrees()
  {
    dyn_mixed written = makeDynMixed("t", "cellValueRC", 0, "a", "x", "position", 3, 4, "text", "hi");
    sp_setValue(sp_ui, written);
    assertEqual(sp_shapeGet(sp_ui, "t", "text", ""), "hi");
    dyn_mixed read = makeDynMixed("t", "position", 0, 0, "t", "cellValueRC", 0, "a", "");
    sp_getMultiValue(sp_ui, read);
    assertEqual(read[4] + " " + read[9], "4 x");
    dyn_mixed item = makeDynMixed("one");
    sp_shapeCall(sp_ui, "list", "appendItem", 0, item);
    assertEqual(sp_shapeGet(sp_ui, "list", "itemCount", 0), 1);

    sp_ui["exists t"] = false;
    assertEqual(sp_setValue(sp_ui, written), -1);
    assertEqual(sp_getShape(sp_ui, "t"), "");
    return 0;
  }

  public int testRecordsetsEnd()
  {
    sp_sql["rows SELECT a FROM t"] = makeDynMixed(makeDynMixed(1), makeDynMixed(2));
    dyn_mixed opened = makeDynMixed(0, " SELECT a\n  FROM t;", 0);
    sp_dbOpenRecordset(sp_sql, opened);
    int sum = 0;
    for (int rows = opened[3]; !sp_dbEOF(sp_sql, rows); sp_dbMoveNext(sp_sql, rows))
    {
      dyn_mixed field = makeDynMixed(rows, 0, 0);
      sp_dbGetField(sp_sql, field);
      sum += field[3];
    }
    assertEqual(sum, 3);
    return 0;
  }

  public int testAFailedStatementLeavesAnError()
  {
    sp_sql["fails commit"] = true;
    dyn_mixed checked = makeDynMixed("", 1);
    assertEqual(sp_rdbCommitTransaction(sp_sql, 1), -1);
    assertTrue(sp_rdbCheckError(sp_sql, checked));
    sp_rdbRollbackTransaction(sp_sql, 1);
    assertFalse(sp_rdbCheckError(sp_sql, checked));
    return 0;
  }

  public int testSocketsUsersAndTheLog()
  {
    int socket = sp_tcpOpen(sp_system, "plc", 502);
    sp_tcpWrite(sp_system, socket, "ping");
    sp_tcpClose(sp_system, socket);
    assertEqual(sp_tcpWrite(sp_system, socket, "late"), -1);
    assertEqual(sp_system["sent plc:502"], "ping");

    sp_setUserId(sp_system, sp_getUserId(sp_system, "ann"));
    assertEqual(sp_getUserName(sp_system), "ann");

    dyn_mixed error = makeDynMixed(makeError("", PRIO_WARNING, ERR_PARAM, 54, "note"));
    sp_throwError(sp_system, error);
    assertEqual(sp_system["logged"], makeDynString("code 54 priority 2"));
    return 0;
  }
};

main()
{
  OpenWorld tests;
  tests.startAll();
}
