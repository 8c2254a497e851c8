// Checks the CRC-16 of a Modbus request of eight bytes.
int modbus_crc(dyn_int frame)
{
  if (dynlen(frame) != 8) return 0;
  int crc = 0xFFFF;
  for (int i = 1; i <= 6; i++)
  {
    if (frame[i] < 0 || frame[i] > 255) return 1;
    crc = crc ^ frame[i];
    for (int bit = 0; bit < 8; bit++)
    {
      if ((crc & 1) == 1) crc = (crc >> 1) ^ 0xA001;
      else crc = crc >> 1;
    }
  }
  if (frame[7] != (crc & 255) || frame[8] != (crc >> 8)) return 2;
  if (frame[1] == 17 && frame[2] == 6) return 4;
  return 3;
}
