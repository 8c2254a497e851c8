// Switches the high voltage off when the cooling fails.

// How many bad readings in a row it takes, so that one spike does not stop a run.
const int INTERLOCK_PATIENCE = 3;

global int gBadReadings;

// Returns whether the interlock fired.
bool interlock_check(string loop)
{
  int severity = cooling_severity(loop);

  if (severity < PLANT_ERROR)
  {
    gBadReadings = 0;
    return false;
  }

  gBadReadings++;

  if (severity != PLANT_FATAL && gBadReadings < INTERLOCK_PATIENCE)
    return false;

  dpSetWait("plant.interlocked", true);
  hv_switchAllOff();
  plant_raiseAlarm(severity, "no cooling in " + loop);
  return true;
}

bool interlock_reset(string loop)
{
  if (!getUserPermission(4) || cooling_severity(loop) != PLANT_OK)
    return false;

  gBadReadings = 0;
  dpSetWait("plant.interlocked", false);
  return true;
}
