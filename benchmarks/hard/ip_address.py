"""Classifies a dotted address, parsed digit by digit."""


def ip_address(address: str) -> int:
    octets = []
    value = -1
    for symbol in address + ".":
        digit = "0123456789".find(symbol)
        if digit >= 0:
            value = digit if value < 0 else value * 10 + digit
            if value > 255:
                return 1
        elif symbol == "." and value >= 0:
            octets.append(value)
            value = -1
        else:
            return 0
    if len(octets) != 4:
        return 2
    if octets[0] != 172 or octets[1] < 16 or octets[1] > 31:
        return 3
    if octets[3] == 255:
        return 5
    return 4
