"""Checks a frame of start byte, length, payload and Fletcher-16 sums."""


def frame_checksum(frame: list[int]) -> int:
    size = len(frame)
    if size < 10:
        return 0
    if frame[0] != 104 or frame[1] != size - 4:
        return 1
    low = 0
    high = 0
    for i in range(size - 2):
        if frame[i] < 0 or frame[i] > 255:
            return 2
        low = (low + frame[i]) % 255
        high = (high + low) % 255
    if frame[size - 2] != low or frame[size - 1] != high:
        return 3
    if frame[2] == 83 and high == 17:
        return 5
    return 4
