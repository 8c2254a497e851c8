// Looks for a hot cell inside a square grid of temperatures.
int hot_spot(dyn_dyn_int grid)
{
  int size = dynlen(grid);
  if (size < 4) return 0;
  for (int row = 1; row <= size; row++)
  {
    if (dynlen(grid[row]) != size) return 1;
    for (int column = 1; column <= size; column++)
    {
      if (grid[row][column] < 15 || grid[row][column] > 150) return 2;
    }
  }
  int spots = 0;
  for (int row = 2; row < size; row++)
  {
    for (int column = 2; column < size; column++)
    {
      int around = grid[row - 1][column] + grid[row + 1][column] + grid[row][column - 1] + grid[row][column + 1];
      if (4 * grid[row][column] - around > 300) spots++;
    }
  }
  if (spots == 0) return 3;
  if (spots == 1) return 4;
  return 5;
}
