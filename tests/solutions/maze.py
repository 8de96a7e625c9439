"""Baekjoon 17090 by a recursive search, which overflows its stack on a long path."""

import sys

MOVES = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}
arrows = sys.stdin.read().split()[2:]
rows, columns = len(arrows), len(arrows[0])
known: dict[tuple[int, int], bool] = {}
sys.setrecursionlimit(int(sys.argv[1]))


def escapes(row: int, column: int) -> bool:
    if not (0 <= row < rows and 0 <= column < columns):
        return True
    if (row, column) not in known:
        known[row, column] = False
        down, right = MOVES[arrows[row][column]]
        known[row, column] = escapes(row + down, column + right)
    return known[row, column]


print(sum(escapes(row, column) for row in range(rows) for column in range(columns)))
