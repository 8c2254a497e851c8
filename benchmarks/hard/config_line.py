"""Reads a line of the form key = value, with any case and spacing."""


def config_line(line: str) -> int:
    text = line.strip(" ")
    if text == "" or text[:1] == "#":
        return 0
    equals = text.find("=")
    if equals < 1:
        return 1
    key = text[:equals].rstrip(" ")
    value = text[equals + 1 :].lstrip(" ")
    if key.lower() != "archive_mode":
        return 2
    if key == "archive_mode":
        return 3
    value = value.replace("-", "_")
    if value.upper() != "ON_CHANGE":
        return 4
    if line.find("-") >= 0 and len(line) > 26:
        return 6
    return 5
