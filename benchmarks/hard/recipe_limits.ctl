// Validates a recipe, and the setting that is selected in it.
int recipe_limits(mapping recipe, string selected)
{
  if (!mappingHasKey(recipe, "low") || !mappingHasKey(recipe, "high")) return 0;
  int low = recipe["low"];
  int high = recipe["high"];
  if (low < 10 || high > 5000 || low >= high) return 1;
  if (strpos(selected, "set_") != 0 || !mappingHasKey(recipe, selected)) return 2;
  int value = recipe[selected];
  if (value <= low || value >= high) return 3;
  if (!mappingHasKey(recipe, selected + "_trip")) return 4;
  int trip = recipe[selected + "_trip"];
  if (trip == value + high && mappinglen(recipe) >= 6) return 6;
  return 5;
}
