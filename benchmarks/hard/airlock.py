"""Replays pumping (1), venting (2) and door (3) events on an airlock."""


def airlock(events: list[int]) -> int:
    pressure = 1000
    transfers = 0
    inside = False
    for event in events:
        if event == 1:
            pressure = pressure // 4
        elif event == 2:
            pressure = 1000
        elif event != 3:
            return 1
        elif not inside and pressure < 5:
            inside = True
        elif inside and pressure == 1000:
            inside = False
            transfers += 1
        else:
            return 2
    if transfers >= 2:
        return 5
    if transfers == 1:
        return 4
    if inside:
        return 3
    return 0
