"""Validates a recipe, and the setting that is selected in it."""


def recipe_limits(recipe: dict[str, int], selected: str) -> int:
    if "low" not in recipe or "high" not in recipe:
        return 0
    low = recipe["low"]
    high = recipe["high"]
    if low < 10 or high > 5000 or low >= high:
        return 1
    if selected.find("set_") != 0 or selected not in recipe:
        return 2
    value = recipe[selected]
    if value <= low or value >= high:
        return 3
    if selected + "_trip" not in recipe:
        return 4
    trip = recipe[selected + "_trip"]
    if trip == value + high and len(recipe) >= 6:
        return 6
    return 5
