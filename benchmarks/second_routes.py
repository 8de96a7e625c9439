"""Other ways to the counts of docs/records.tsv. Each gives a residue and its prime."""

import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeAlias

from harness import GRIDCOUNT, SCRATCH, baseline, measure

BASELINE_PRIME = 10**9 + 7
OTHER_PRIME = 2**31 - 1

Cell: TypeAlias = tuple[int, int]
Edge: TypeAlias = tuple[Cell, Cell]
Residue: TypeAlias = tuple[int, int]
Constraint: TypeAlias = tuple[Sequence[object], Callable[[list[int]], bool]]

SQUARE = [(0, 1), (1, 0)]
HEX = [(0, 2), (1, -1), (1, 1)]


def square(side: int) -> list[Cell]:
    return [(row, column) for row in range(side) for column in range(side)]


def hex_triangle(side: int) -> list[Cell]:
    return [(row, 2 * column - row) for row in range(side) for column in range(row + 1)]


def staggered(side: int) -> list[Cell]:
    return [(row, 2 * column + row % 2) for row, column in square(side)]


def edges(cells: list[Cell], offsets: list[Cell]) -> list[Edge]:
    pairs = (((y, x), (y + down, x + right)) for y, x in cells for down, right in offsets)
    return [pair for pair in pairs if pair[1] in cells]


def cylinder(side: int) -> list[Edge]:
    seam = [((row, 0), (row, side - 1)) for row in range(side)]
    return sorted(edges(square(side), SQUARE) + seam)


def drawing(cells: Iterable[Cell]) -> str:
    marked = set(cells)
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*marked, strict=True))
    return "\n".join("".join(".#"[(y, x) in marked] for x in columns) for y in rows)


def saved(name: str, text: str) -> Path:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    (SCRATCH / name).write_text(text)
    return SCRATCH / name


def program(name: str, *arguments: object, numbers: Iterable[int] = ()) -> Residue:
    source = saved(f"{name}.in", " ".join(map(str, numbers)))
    run = measure([baseline(name), *map(str, arguments)], source, repeats=1)
    return int(run.output), BASELINE_PRIME


def lines(kind: str, graph: list[Edge], *ends: Cell) -> Residue:
    number = {cell: index for index, cell in enumerate(sorted(set(itertools.chain(*graph))))}
    vertices = (number[cell] for edge in graph for cell in edge)
    return program("lines", kind, *(number[end] for end in ends), numbers=vertices)


def constrained(
    store: str, variables: Sequence[object], constraints: Iterable[Constraint]
) -> Residue:
    numbers = [len(variables)]
    for scope, allows in constraints:
        places = range(len(scope))
        numbers += [len(scope), *map(variables.index, scope)]
        numbers += [
            int(allows([bits >> at & 1 for at in places])) for bits in range(1 << len(scope))
        ]
    return program("constraints", store, numbers=numbers)


def sets_of_cycles(side: int) -> Residue:
    graph = edges(square(side), SQUARE)
    stars = ([edge for edge in graph if cell in edge] for cell in square(side))
    return constrained(
        "array", graph, ((star, lambda bits: sum(bits) in (0, 2)) for star in stars if star)
    )


def no_full_block(side: int) -> Residue:
    blocks = ([(y + down, x + right) for down, right in square(2)] for y, x in square(side - 1))
    return constrained(
        "array", square(side), ((block, lambda bits: not all(bits)) for block in blocks)
    )


def kings_on_torus(side: int) -> Residue:
    blocks = (
        [((y + down) % side, (x + right) % side) for down, right in square(2)]
        for y, x in square(side)
    )
    return constrained(
        "table", square(side), ((block, lambda bits: sum(bits) <= 1) for block in blocks)
    )


def hard_hexagons(cells: list[Cell], *, maximal: bool = False) -> Residue:
    graph = edges(cells, HEX)
    constraints: list[Constraint] = [(edge, lambda bits: not all(bits)) for edge in graph]
    for cell in cells if maximal else []:
        near = {cell}.union(*(edge for edge in graph if cell in edge))
        constraints.append((sorted(near), any))
    return constrained("table", cells, constraints)


def spelt(*words: str | Path) -> Residue:
    """gridcount's own count of a problem that has the same answer and other states."""
    command = [GRIDCOUNT, *words, "--mod", str(OTHER_PRIME), "--memory", "16G"]
    return int(measure(command, repeats=1).output), OTHER_PRIME


def fixed_pieces(tiles: str) -> list[list[Cell]]:
    def grown(size: int) -> set[frozenset[Cell]]:
        if size == 1:
            return {frozenset([(0, 0)])}
        steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        larger = (
            shape | {(y + down, x + right)}
            for shape in grown(size - 1)
            for y, x in shape
            for down, right in steps
        )
        return {
            frozenset((y - min(one)[0], x - min(one)[1]) for y, x in one)
            for one in larger
            if len(one) == size
        }

    if tiles == "domino,L3":
        bent = (shape for shape in grown(3) if max(shape)[0] == 1)
        return sorted(map(sorted, [*grown(2), *bent]))
    return sorted(map(sorted, grown(SIZES[tiles])))


SIZES = {"tromino": 3, "tetromino": 4, "pentomino": 5, "hexomino": 6}


def sheared(tiles: str, board: str) -> Residue:
    """Moves each row of the board and of the pieces one column further than the row above."""
    width, length = map(int, board.split("x"))

    def shear(cells: Iterable[Cell]) -> str:
        return drawing((row, column + row) for row, column in cells)

    pieces = (f"P{number}\n{shear(piece)}" for number, piece in enumerate(fixed_pieces(tiles)))
    cells = itertools.product(range(length), range(width))
    files = saved("sheared.txt", shear(cells)), saved("pieces.txt", "\n\n".join(pieces))
    return spelt("tile", files[0], "--tiles-file", files[1], "--orient", "fixed")


def tiling_baseline(tiles: str, board: str) -> Residue:
    return program("tiling", SIZES.get(tiles, tiles), *re.split("x", board))
