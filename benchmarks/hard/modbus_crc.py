"""Checks the CRC-16 of a Modbus request of eight bytes."""


def modbus_crc(frame: list[int]) -> int:
    if len(frame) != 8:
        return 0
    crc = 0xFFFF
    for i in range(6):
        if frame[i] < 0 or frame[i] > 255:
            return 1
        crc = crc ^ frame[i]
        for _ in range(8):
            if (crc & 1) == 1:
                crc = (crc >> 1) ^ 0xA001
            else:
                crc = crc >> 1
    if frame[6] != (crc & 255) or frame[7] != (crc >> 8):
        return 2
    if frame[0] == 17 and frame[1] == 6:
        return 4
    return 3
