"""Looks for a hot cell inside a square grid of temperatures."""


def hot_spot(grid: list[list[int]]) -> int:
    size = len(grid)
    if size < 4:
        return 0
    for cells in grid:
        if len(cells) != size:
            return 1
        for cell in cells:
            if cell < 15 or cell > 150:
                return 2
    spots = 0
    for row in range(1, size - 1):
        for column in range(1, size - 1):
            around = grid[row - 1][column] + grid[row + 1][column] + grid[row][column - 1] + grid[row][column + 1]
            if 4 * grid[row][column] - around > 300:
                spots += 1
    if spots == 0:
        return 3
    if spots == 1:
        return 4
    return 5
