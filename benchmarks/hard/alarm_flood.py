"""Looks for ten alarms within a minute among rising times in seconds."""


def alarm_flood(times: list[int]) -> int:
    for i in range(len(times)):
        if times[i] < 1700000000 or times[i] > 2000000000:
            return 0
        if i > 0 and times[i] <= times[i - 1]:
            return 1
    if len(times) < 10:
        return 2
    for i in range(9, len(times)):
        if times[i] - times[i - 9] <= 60:
            if times[i - 9] - times[0] > 3600:
                return 5
            return 4
    return 3
