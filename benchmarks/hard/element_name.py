"""Takes apart a name of the form system:device/path.element."""


def element_name(name: str) -> int:
    colon = name.find(":")
    if colon < 1:
        return 0
    if name[:5] != "dist_":
        return 1
    rest = name[colon + 1 :]
    dot = rest.find(".")
    if dot < 1:
        return 2
    path = rest[:dot].split("/")
    if path[-1] == "":  # strsplit drops an empty last part.
        path.pop()
    if len(path) != 4:
        return 3
    if path[0] != "CAEN" or path[3].find("channel") != 0:
        return 4
    if rest[dot + 1 :] == "actual.vMon":
        return 6
    return 5
