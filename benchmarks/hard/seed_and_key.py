"""Unlocks a drive when the key is a bit hash of the seed."""


def seed_and_key(seed: int, key: int) -> int:
    if seed < 1 or seed > 0xFFFFF:
        return 0
    mixed = seed
    for _ in range(3):
        mixed = (mixed ^ (mixed << 7)) & 0xFFFFF
        mixed = mixed ^ (mixed >> 9)
        mixed = (mixed * 1021 + 12345) & 0xFFFFF
    if key != mixed:
        return 1
    if mixed == 0xC0DE5:
        return 3
    return 2
