// Decodes a status word by its fields and its count of set bits.
int status_word(int word)
{
  if (word < 0) return 0;
  int ones = 0;
  for (int bit = 0; bit < 31; bit++)
  {
    if (((word >> bit) & 1) == 1) ones++;
  }
  if (ones % 2 == 1) return 1;
  if (((word >> 8) & 0xFF) != 0xA5) return 2;
  if (ones == 26) return 3;
  if (((word >> 16) & 0xFF) == ((word & 0xFF) ^ 0x3C) && ones == 20) return 4;
  return 5;
}
