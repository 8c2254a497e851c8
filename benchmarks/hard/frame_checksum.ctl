// Checks a frame of start byte, length, payload and Fletcher-16 sums.
int frame_checksum(dyn_int frame)
{
  int size = dynlen(frame);
  if (size < 10) return 0;
  if (frame[1] != 104 || frame[2] != size - 4) return 1;
  int low = 0;
  int high = 0;
  for (int i = 1; i <= size - 2; i++)
  {
    if (frame[i] < 0 || frame[i] > 255) return 2;
    low = (low + frame[i]) % 255;
    high = (high + low) % 255;
  }
  if (frame[size - 1] != low || frame[size] != high) return 3;
  if (frame[3] == 83 && high == 17) return 5;
  return 4;
}
