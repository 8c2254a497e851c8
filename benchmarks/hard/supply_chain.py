"""Follows each device to its supplier, up to the mains."""


def supply_chain(suppliers: dict[str, str], device: str) -> int:
    seen: list[str] = []
    current = device
    while current != "mains":
        if current in seen:
            if len(seen) >= 4:
                return 2
            return 1
        if current not in suppliers:
            return 0
        seen.append(current)
        current = suppliers[current]
    if len(seen) < 5:
        return 3
    if seen[2] == "ups":
        return 5
    return 4
