"""A sensor is stuck if twenty samples sit at full scale."""


def stuck_sensor(samples: list[int]) -> int:
    saturated = 0
    for sample in samples:
        if sample == 4095:
            saturated += 1
    if saturated == 0:
        return 0
    if saturated < 20:
        return 1
    if saturated == len(samples):
        return 2
    return 3
