"""Compares a label with the one that is made from a board and a channel."""


def channel_label(label: str, board: int, channel: int) -> int:
    if board < 0 or board > 99 or channel < 0 or channel > 999:
        return 0
    expected = f"board{board:02d}/channel{channel:03d}"
    if label != expected:
        return 1
    if label.find("12/") < 0:
        return 2
    if label[15:] == str(board * 31):
        return 4
    return 3
