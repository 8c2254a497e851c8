// A cryostat starts after eight commands in order; a wrong one starts it over.
int startup_sequence(dyn_string commands)
{
  dyn_string steps = makeDynString("UNLOCK", "PURGE", "PUMP", "SEAL", "COOL", "FILL", "ARM", "START");
  int done = 0;
  for (int i = 1; i <= dynlen(commands); i++)
  {
    if (commands[i] == "ABORT" && done >= 5) return 3;
    if (commands[i] == steps[done + 1]) done++;
    else done = 0;
    if (done == 8) return 4;
  }
  if (done == 0) return 0;
  if (done < 4) return 1;
  return 2;
}
