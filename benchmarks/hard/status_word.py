"""Decodes a status word by its fields and its count of set bits."""


def status_word(word: int) -> int:
    if word < 0 or word > 0x7FFFFFFF:
        return 0
    ones = 0
    for bit in range(31):
        if ((word >> bit) & 1) == 1:
            ones += 1
    if ones % 2 == 1:
        return 1
    if ((word >> 8) & 0xFF) != 0xA5:
        return 2
    if ones == 26:
        return 3
    if ((word >> 16) & 0xFF) == ((word & 0xFF) ^ 0x3C) and ones == 20:
        return 4
    return 5
