"""Places an intervention, in seconds since 1970, in the weekly window."""


def intervention_window(start: int, stop: int) -> int:
    if start < 1700000000 or stop <= start or stop > 2000000000:
        return 0
    day = start // 86400
    if (day + 3) % 7 != 1:
        return 1
    clock = start % 86400
    if clock < 81000 or clock % 900 != 0:
        return 2
    if stop // 86400 != day + 1:
        return 3
    if stop - start == 9000 and day % 28 == 5:
        return 5
    return 4
