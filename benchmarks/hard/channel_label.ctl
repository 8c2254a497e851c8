// Compares a label with the one that is made from a board and a channel.
int channel_label(string label, int board, int channel)
{
  if (board < 0 || board > 99 || channel < 0 || channel > 999) return 0;
  string expected;
  sprintf(expected, "board%02d/channel%03d", board, channel);
  if (label != expected) return 1;
  if (strpos(label, "12/") < 0) return 2;
  if (substr(label, 15) == (string)(board * 31)) return 4;
  return 3;
}
