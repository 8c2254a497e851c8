// Classifies a tag such as PT-1204A by regular expressions.
int instrument_tag(string tag)
{
  mapping exact = makeMapping("caseSensitive", true);
  if (regexpIndex("^[A-Z]{2,3}-[0-9]{4}[A-D]?$", tag, exact) != 0) return 0;
  if (regexpIndex("^(PT|TT|FIC)-", tag, exact) != 0) return 1;
  if (regexpIndex("9[0-4]7", tag, exact) < 0) return 2;
  if (strlen(tag) == 9) return 4;
  return 3;
}
