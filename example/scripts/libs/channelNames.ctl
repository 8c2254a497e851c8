// High-voltage channels are named like HV/crate1/board02/channel005.

string channel_name(int crate, int board, int channel)
{
  string name;
  sprintf(name, "HV/crate%d/board%02d/channel%03d", crate, board, channel);
  return name;
}

// The number after the prefix, or -1 if the part does not start with it.
int channel_number(string part, string prefix)
{
  if (strpos(part, prefix) != 0 || strlen(part) == strlen(prefix))
    return -1;

  return (int)substr(part, strlen(prefix));
}

bool channel_parse(string name, int &crate, int &board, int &channel)
{
  dyn_string parts = strsplit(name, "/");

  if (dynlen(parts) != 4 || parts[1] != "HV")
    return false;

  crate = channel_number(parts[2], "crate");
  board = channel_number(parts[3], "board");
  channel = channel_number(parts[4], "channel");
  return crate >= 0 && board >= 0 && channel >= 0;
}

// Reads what an operator types, such as "450", "450V" or "0.45kV", as volts.
float channel_parseVoltage(string text)
{
  text = strrtrim(strltrim(text));

  if (patternMatch("*kV", text))
    return 1000 * (float)substr(text, 0, strlen(text) - 2);

  return (float)strrtrim(text, "V");
}
