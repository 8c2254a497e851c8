// State and helpers that all libraries of the tracker's control system share.

const int PLANT_OK = 0;
const int PLANT_WARNING = 1;
const int PLANT_ERROR = 2;
const int PLANT_FATAL = 3;

global bool gPlantReady;
global bool gMaintenance;
global int gAlarmCount;
global mapping gLimits;

// Every manager calls this once, before anything else.
void plant_init()
{
  gLimits["temperature"] = 24.0;
  gLimits["flow"] = 4.0;
  gLimits["voltage"] = 600.0;
  gAlarmCount = 0;

  string mode;
  dpGet("plant.mode", mode);
  gMaintenance = mode == "MAINTENANCE";
  gPlantReady = true;
}

float plant_limit(string quantity, float fallback)
{
  if (!mappingHasKey(gLimits, quantity))
    return fallback;

  return gLimits[quantity];
}

string plant_severityName(int severity)
{
  switch (severity)
  {
    case PLANT_OK:      return "OK";
    case PLANT_WARNING: return "WARNING";
    case PLANT_ERROR:   return "ERROR";
    case PLANT_FATAL:   return "FATAL";
  }
  return "UNKNOWN";
}

// Returns whether the alarm was raised. During maintenance only fatal ones are.
bool plant_raiseAlarm(int severity, string text)
{
  if (gMaintenance && severity < PLANT_FATAL)
    return false;

  gAlarmCount++;
  dpSet("plant.lastAlarm", plant_severityName(severity) + ": " + text);
  return true;
}
