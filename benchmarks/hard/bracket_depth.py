"""Checks the brackets of an interlock formula."""


def bracket_depth(formula: str) -> int:
    depth = 0
    deepest = 0
    operators = 0
    for symbol in formula:
        if symbol == "(":
            depth += 1
        elif symbol == ")":
            depth -= 1
        elif symbol == "&" and depth >= 3:
            operators += 1
        if depth < 0:
            return 0
        deepest = max(deepest, depth)
    if depth != 0:
        return 1
    if deepest < 6:
        return 2
    if operators == 4:
        return 4
    return 3
