// Checks that active, reactive and apparent power agree.
int power_triangle(int active, int reactive, int apparent)
{
  if (active < 100 || reactive < 100 || apparent < 100) return 0;
  if (active > 20000 || reactive > 20000 || apparent > 20000) return 1;
  if (active * active + reactive * reactive != apparent * apparent) return 2;
  if (active - reactive == 1) return 4;
  return 3;
}
