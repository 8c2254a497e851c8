// Reads a line of the form key = value, with any case and spacing.
int config_line(string line)
{
  string text = strltrim(strrtrim(line, " "), " ");
  if (text == "" || substr(text, 0, 1) == "#") return 0;
  int equals = strpos(text, "=");
  if (equals < 1) return 1;
  string key = strrtrim(substr(text, 0, equals), " ");
  string value = strltrim(substr(text, equals + 1), " ");
  if (strtolower(key) != "archive_mode") return 2;
  if (key == "archive_mode") return 3;
  strreplace(value, "-", "_");
  if (strtoupper(value) != "ON_CHANGE") return 4;
  if (strpos(line, "-") >= 0 && strlen(line) > 26) return 6;
  return 5;
}
