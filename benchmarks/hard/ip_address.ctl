// Classifies a dotted address, parsed digit by digit.
int ip_address(string address)
{
  dyn_int octets;
  int value = -1;
  string text = address + ".";
  for (int i = 0; i < strlen(text); i++)
  {
    string symbol = substr(text, i, 1);
    int digit = strpos("0123456789", symbol);
    if (digit >= 0)
    {
      value = value < 0 ? digit : value * 10 + digit;
      if (value > 255) return 1;
    }
    else if (symbol == "." && value >= 0)
    {
      dynAppend(octets, value);
      value = -1;
    }
    else return 0;
  }
  if (dynlen(octets) != 4) return 2;
  if (octets[1] != 172 || octets[2] < 16 || octets[2] > 31) return 3;
  if (octets[4] == 255) return 5;
  return 4;
}
