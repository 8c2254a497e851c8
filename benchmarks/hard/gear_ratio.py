"""Classifies two gears by their product and greatest common divisor."""


def gear_ratio(driver: int, driven: int) -> int:
    if driver < 2 or driven < 2 or driver > 40000 or driven > 40000:
        return 0
    if driver * driven == 1022117:
        return 1
    divisor = driver
    rest = driven
    steps = 0
    while rest != 0:
        divisor, rest = rest, divisor % rest
        steps += 1
    if steps >= 17:
        return 2
    if divisor == 97 and steps >= 5:
        return 3
    return 4
