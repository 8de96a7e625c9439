"""Tilings beside an exact-cover solver: pip install xcover==0.2.5.

The peer is timed inside Python, from finished lists of placements. gridcount is timed as a whole
process.
"""

import importlib
import importlib.util
import time
from collections.abc import Callable
from functools import partial

from harness import agree, heading, row, tile

Shape = frozenset[tuple[int, int]]


def normalised(cells: Shape) -> Shape:
    top, left = min(y for y, _ in cells), min(x for _, x in cells)
    return frozenset((y - top, x - left) for y, x in cells)


def polyominoes(size: int) -> set[Shape]:
    if size == 1:
        return {frozenset({(0, 0)})}
    return {
        normalised(shape | {cell})
        for shape in polyominoes(size - 1)
        for y, x in shape
        for cell in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1))
        if cell not in shape
    }


def placements(shape: Shape, rows: int, columns: int) -> list[list[int]]:
    height, width = max(y for y, _ in shape), max(x for _, x in shape)
    return [
        sorted((top + y) * columns + left + x for y, x in shape)
        for top in range(rows - height)
        for left in range(columns - width)
    ]


def xcover(options: list[list[int]], cells: int) -> int:
    nodes = importlib.import_module("xcover").covers_zdd(
        options, primary=list(range(cells)), use_memo_cache=True, choose_heuristic="leftmost"
    )
    counts, last = {0: 0, 1: 1}, 0
    for last, _, without, including in nodes:
        counts[last] = counts[without] + counts[including]
    return counts[last]


def compare(work: str, name: str, peer: Callable[[], int]) -> None:
    start = time.perf_counter()
    count = peer()
    seconds, ours = time.perf_counter() - start, tile(work)
    agree(work, count, int(ours.output))
    row(f"`{work}`", f"{name}, {seconds:.3g} s", ours, f"{seconds / ours.seconds:.0f}")


def beside_peers() -> None:
    heading("work", "peer", "gridcount", "times faster")
    xcover([[0]], 1)
    corners = {shape for shape in polyominoes(3) if max(y for y, _ in shape) == 1}
    for pieces, shapes, columns, rows in (
        ("tromino", polyominoes(3), 9, 12),
        ("tetromino", polyominoes(4), 8, 8),
        ("domino,L3", polyominoes(2) | corners, 10, 10),
    ):
        options = sorted(cells for shape in shapes for cells in placements(shape, rows, columns))
        compare(f"{columns}x{rows} -t {pieces}", "xcover", partial(xcover, options, rows * columns))


def main() -> None:
    if importlib.util.find_spec("xcover"):
        beside_peers()
    else:
        print("skipped the peer: xcover is not installed")
    heading("work", "exact")
    for work in (
        "10x10 -t tetromino",
        "10x10 -t tetromino --up-to-symmetry",
        "10x10 -t monomino,domino --wrap both",
    ):
        row(f"`{work}`", tile(work))
