"""Counts the corner-to-corner paths, or the cycles, of the drawing on standard input.

usage: with_graphillion.py paths|cycles
"""

import sys

from graphillion import GraphSet

cells = [(y, x) for y, line in enumerate(sys.stdin) for x, mark in enumerate(line) if mark == "#"]
edges = [((y, x), to) for y, x in cells for to in ((y, x + 1), (y + 1, x)) if to in cells]
GraphSet.set_universe(edges, traversal="as-is")
solutions = GraphSet.paths(cells[0], cells[-1]) if sys.argv[1] == "paths" else GraphSet.cycles()
print(solutions.len())
