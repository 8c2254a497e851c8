// Routes an alarm by wildcards on its source.
int alarm_route(string source)
{
  if (!patternMatch("*/rack??/*", source)) return 0;
  if (!patternMatch("*.temp[123]", source)) return 1;
  if (patternMatch("cavern/*", source))
  {
    if (patternMatch("*/rack?7/*_spare*", source)) return 4;
    return 3;
  }
  if (strlen(source) == 32 && patternMatch("*hall[AB]*", source)) return 5;
  return 2;
}
