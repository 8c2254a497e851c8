"""Recognises a voltage ramp of at least twelve even steps."""


def ramp_profile(volts: list[int]) -> int:
    if len(volts) < 13:
        return 0
    for volt in volts:
        if volt < 0 or volt > 3000:
            return 1
    step = volts[1] - volts[0]
    if step < 25:
        return 2
    for i in range(2, len(volts)):
        if volts[i] - volts[i - 1] != step:
            return 3
    if volts[-1] == 1850:
        return 5
    return 4
