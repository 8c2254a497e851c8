// Unlocks a drive when the key is a bit hash of the seed.
int seed_and_key(int seed, int key)
{
  if (seed < 1 || seed > 0xFFFFF) return 0;
  int hash = seed;
  for (int i = 0; i < 3; i++)
  {
    hash = (hash ^ (hash << 7)) & 0xFFFFF;
    hash = hash ^ (hash >> 9);
    hash = (hash * 1021 + 12345) & 0xFFFFF;
  }
  if (key != hash) return 1;
  if (hash == 0xC0DE5) return 3;
  return 2;
}
