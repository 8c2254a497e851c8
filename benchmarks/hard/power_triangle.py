"""Checks that active, reactive and apparent power agree."""


def power_triangle(active: int, reactive: int, apparent: int) -> int:
    if active < 100 or reactive < 100 or apparent < 100:
        return 0
    if active > 20000 or reactive > 20000 or apparent > 20000:
        return 1
    if active * active + reactive * reactive != apparent * apparent:
        return 2
    if active - reactive == 1:
        return 4
    return 3
