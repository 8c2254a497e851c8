"""Turns a resistance into a temperature by the Steinhart-Hart equation."""

import math


def thermistor(ohms: float, reference: float) -> int:
    if not (ohms > 1.0 and ohms < 1000000.0):
        return 0
    ln = math.log(ohms)
    celsius = 1.0 / (0.001129 + 0.0002341 * ln + 0.00000008775 * ln * ln * ln) - 273.15
    if celsius > 36.99 and celsius < 37.01:
        if abs(celsius - reference) < 0.001:
            return 4
        return 3
    if celsius < -40.0:
        return 2
    return 1
