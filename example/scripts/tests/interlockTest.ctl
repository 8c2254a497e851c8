// A test written by hand. `semipure exec` runs it on the datapoints of dplist/plant.dpl.

#uses "classes/oaTest/OaTest"

class InterlockTest : OaTest
{
  public int setUp()
  {
    plant_init();
    return 0;
  }

  public int testCoolLoopDoesNotFire()
  {
    assertFalse(interlock_check("loop1"));
    return 0;
  }

  public int testHotLoopSwitchesTheVoltageOff()
  {
    string channel = channel_name(1, 2, 5);
    dyn_string errors;
    assertEqual(hv_switchOn(channel, channel_parseVoltage("0.45kV"), errors), 0);

    dpSetWait("loop2.temperature", 31.0);
    assertTrue(interlock_check("loop2"));

    bool on;
    string alarm;
    dpGet(channel + ".settings.on", on, "plant.lastAlarm", alarm);
    assertFalse(on);
    assertEqual(alarm, "FATAL: no cooling in loop2");
    return 0;
  }
};

void main()
{
  InterlockTest test;
  test.startAll();
}
