// The bias voltage of the sensors.

#uses "classes/Ramp"

// Bits of a channel's status word.
const int HV_ON = 1;
const int HV_RAMPING = 2;
const int HV_OVER_CURRENT = 8;
const int HV_TRIPPED = 512;

string hv_stateName(int status)
{
  if (status & HV_TRIPPED)
    return "TRIPPED";

  if (status & HV_OVER_CURRENT)
    return "OVER_CURRENT";

  if (!(status & HV_ON))
    return "OFF";

  return (status & HV_RAMPING) ? "RAMPING" : "ON";
}

int hv_switchOn(string channel, float volts, dyn_string &errors)
{
  if (volts < 0 || volts > plant_limit("voltage", 600.0))
  {
    dynAppend(errors, "the voltage is out of range");
    return -1;
  }

  bool interlocked;
  dpGet("plant.interlocked", interlocked);

  if (interlocked && !gMaintenance)
  {
    dynAppend(errors, "the plant is interlocked");
    return -1;
  }

  return dpSetWait(channel + ".settings.v0", volts, channel + ".settings.on", true);
}

// Returns how many channels were on.
int hv_switchAllOff()
{
  dyn_string channels = dpNames("HV/*", "HvChannel");
  int switched;

  for (int i = 1; i <= dynlen(channels); i++)
  {
    bool on;
    dpGet(channels[i] + ".settings.on", on);

    if (on)
    {
      dpSetWait(channels[i] + ".settings.on", false);
      switched++;
    }
  }
  return switched;
}

// psuClearAlarm comes with the power supply's driver, as a binary extension that is not in this repository.
bool hv_clearTrip(string channel, int crate)
{
  int status;
  dpGet(channel + ".actual.status", status);

  if (hv_stateName(status) != "TRIPPED")
    return true;

  if (psuClearAlarm(crate) != 0)
  {
    plant_raiseAlarm(PLANT_ERROR, "cannot clear " + channel);
    return false;
  }
  return true;
}

// The voltage one step nearer to the target.
float hv_nextVoltage(float measured, float target)
{
  Ramp ramp = Ramp(target, 50.0);
  return ramp.next(measured);
}

// psuReadStatus, from the same driver, answers with XML such as <crate state="ready" fans="3"/>.
int hv_crateSeverity(int crate)
{
  int document = xmlDocumentFromString(psuReadStatus(crate));

  if (document < 0)
    return PLANT_FATAL;

  mapping status = xmlElementAttributes(document, xmlFirstChild(document));
  xmlCloseDocument(document);

  if (status["state"] != "ready")
    return PLANT_ERROR;

  return (int)status["fans"] < 2 ? PLANT_WARNING : PLANT_OK;
}
