// Checks the brackets of an interlock formula.
int bracket_depth(string formula)
{
  int depth = 0;
  int deepest = 0;
  int operators = 0;
  for (int i = 0; i < strlen(formula); i++)
  {
    string symbol = substr(formula, i, 1);
    if (symbol == "(") depth++;
    else if (symbol == ")") depth--;
    else if (symbol == "&" && depth >= 3) operators++;
    if (depth < 0) return 0;
    if (depth > deepest) deepest = depth;
  }
  if (depth != 0) return 1;
  if (deepest < 6) return 2;
  if (operators == 4) return 4;
  return 3;
}
