"""Routes an alarm by wildcards on its source."""

from fnmatch import fnmatchcase


def alarm_route(source: str) -> int:
    if not fnmatchcase(source, "*/rack??/*"):
        return 0
    if not fnmatchcase(source, "*.temp[123]"):
        return 1
    if fnmatchcase(source, "cavern/*"):
        if fnmatchcase(source, "*/rack?7/*_spare*"):
            return 4
        return 3
    if len(source) == 32 and fnmatchcase(source, "*hall[AB]*"):
        return 5
    return 2
