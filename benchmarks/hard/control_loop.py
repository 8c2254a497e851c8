"""Simulates twelve steps of a PI controller on a first-order plant."""


def control_loop(gain: float, reset: float) -> int:
    if not (gain > 0.0 and gain < 50.0 and reset > 0.0 and reset < 50.0):
        return 0
    level = 0.0
    integral = 0.0
    peak = 0.0
    for _ in range(12):
        error = 100.0 - level
        integral += error
        level += 0.1 * (gain * error + reset * integral - level)
        peak = max(peak, level)
    if peak > 1000.0:
        return 1
    if abs(level - 100.0) > 0.05:
        return 2
    if peak > 104.0 and peak < 105.0:
        return 4
    return 3
