"""A cryostat starts after eight commands in order; a wrong one starts it over."""


def startup_sequence(commands: list[str]) -> int:
    steps = ["UNLOCK", "PURGE", "PUMP", "SEAL", "COOL", "FILL", "ARM", "START"]
    done = 0
    for command in commands:
        if command == "ABORT" and done >= 5:
            return 3
        if command == steps[done]:
            done += 1
        else:
            done = 0
        if done == 8:
            return 4
    if done == 0:
        return 0
    if done < 4:
        return 1
    return 2
