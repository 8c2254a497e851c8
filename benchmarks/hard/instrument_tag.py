"""Classifies a tag such as PT-1204A by regular expressions."""

import re


def instrument_tag(tag: str) -> int:
    if not re.fullmatch("[A-Z]{2,3}-[0-9]{4}[A-D]?", tag):
        return 0
    if not re.match("(PT|TT|FIC)-", tag):
        return 1
    if not re.search("9[0-4]7", tag):
        return 2
    if len(tag) == 9:
        return 4
    return 3
