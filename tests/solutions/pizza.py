"""LeetCode 1444, forgetting what the argument names: `modulus` or `last-apple`."""

import sys

forgotten = sys.argv[1]
pizza = input().strip('["]').split('","')
pieces = int(input())
rows, columns = len(pizza), len(pizza[0])
apples = [
    [sum(line[c:].count("A") for line in pizza[r:]) for c in range(columns)] for r in range(rows)
]
ways = [[int(count > 0 or forgotten == "last-apple") for count in line] for line in apples]
for _ in range(pieces - 1):
    for r in range(rows):
        for c in range(columns):
            here = apples[r][c]
            below = sum(ways[x][c] for x in range(r + 1, rows) if apples[x][c] < here)
            right = sum(ways[r][y] for y in range(c + 1, columns) if apples[r][y] < here)
            ways[r][c] = below + right
print(ways[0][0] if forgotten == "modulus" else ways[0][0] % (10**9 + 7))
