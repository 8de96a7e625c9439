"""Puzzles beside plain backtracking and two exact-cover solvers.

The peers need pip install xcover==0.2.5 miniexact==1.6.1, and are timed from finished lists of
placements.
"""

import importlib
import importlib.util
import json
import subprocess
import time
from collections.abc import Iterator
from itertools import islice, product

from harness import GRIDCOUNT, SCRATCH, agree, baseline, heading, measure, row, tile

#: The baseline is stopped after this many seconds.
PATIENCE = 60.0

CONWAY = "1x2x4:13,2x2x2:1,1x2x2:1,1x1x3:3"
PENTAHEXES = "pentahex --each-once --first 1"


def beside_the_baseline() -> None:
    heading("work", "baseline", "one thread", "two threads", "times faster")
    for pieces, copies in ((CONWAY, CONWAY), ("N5", "N5:25")):
        work = f"5x5x5 -t {pieces}"
        one, two = (tile(f"{work} --threads {count}", 3) for count in (1, 2))
        command, start = (
            [str(baseline("search")), "5", "5", "5", *copies.split(",")],
            time.perf_counter(),
        )
        try:
            theirs = subprocess.check_output(command, text=True, timeout=PATIENCE).strip()
            agree(work, theirs, one.output, two.output)
            over = ""
        except subprocess.TimeoutExpired:
            over = "over "
        seconds = time.perf_counter() - start
        row(f"`{work}`", f"{over}{seconds:.3g} s", one, two, f"{over}{seconds / two.seconds:.0f}")


def larger_puzzles() -> None:
    scale = measure([baseline("paths"), "hamiltonian", "16", "16"], repeats=1)
    staircase = SCRATCH / "staircase.txt"
    staircase.write_text("".join("#" * cells + "\n" for cells in range(1, 21)))
    heading("work", "time")
    row("baseline: `paths.cpp hamiltonian 16 16`", scale)
    for work in (
        "5x5x5 -t Y5",
        "3x4x5 -t pentomino --each-once",
        "staircase.txt -t hexomino --each-once --first 1",
        f"10x11 -t {PENTAHEXES}",
        "7x12 -t heptiamond --each-once --first 1",
    ):
        words = [staircase if word == staircase.name else word for word in work.split()]
        run = measure([GRIDCOUNT, "tile", *words], repeats=1)
        row(f"`{work}`", run)


def placements(size: str, pieces: str) -> list[list[str]]:
    """Each piece's name and cells, wherever it fits: the packings by that piece alone."""
    options = []
    for name in pieces.split(","):
        for line in tile(f"{size} -t {name}:1 --pack --list --json", 1).output.splitlines():
            [piece] = json.loads(line)["pieces"]
            options.append([name, *map(str, piece["cells"])])
    return options


def pentahex_placements(rows: int, columns: int) -> list[list[str]]:
    """The shapes are those of one solution. A cell is its row and its place in the row."""
    solution = json.loads(tile(f"{rows}x{columns} -t {PENTAHEXES} --json", 1).output)
    board, options = set(product(range(rows), range(columns))), set()
    for piece in solution["pieces"]:
        cells = [(y, (x - y) // 2) for y, x in piece["cells"]]
        for turn in range(12):
            cells = [(x, y) if turn == 6 else (-x, x + y) for y, x in cells]
            for top, left in board:
                moved = {(top + y - cells[0][0], left + x - cells[0][1]) for y, x in cells}
                if moved <= board:
                    options.add((piece["name"], *map(str, sorted(moved))))
    return [list(option) for option in sorted(options)]


def xcover(options: list[list[str]]) -> Iterator[object]:
    yield from importlib.import_module("xcover").covers(options)


def miniexact(options: list[list[str]]) -> Iterator[object]:
    solver = importlib.import_module("miniexact").miniexacts_x()
    items = {name: solver.primary(name) for name in sorted({n for one in options for n in one})}
    for option in options:
        solver.add([items[name] for name in option])
    while solver.solve() == 10:
        yield solver


def beside_peers() -> None:
    next(xcover([["warm-up"]]))
    heading("work", "xcover", "miniexact", "gridcount, one thread", "times faster than the better")
    pentominoes = ",".join(f"{letter}5" for letter in "FILNPTUVWXYZ")
    for work, options, most in (
        ("6x10 -t pentomino --each-once", placements("6x10", pentominoes), None),
        (f"10x11 -t {PENTAHEXES}", pentahex_placements(10, 11), 1),
    ):
        ours, times = tile(f"{work} --threads 1", 3), []
        for peer in (xcover, miniexact):
            start = time.perf_counter()
            agree(work, sum(1 for _ in islice(peer(options), most)), most or int(ours.output))
            times.append(time.perf_counter() - start)
        shown = (f"{seconds:.3g} s" for seconds in times)
        row(f"`{work}`", *shown, ours, f"{min(times) / ours.seconds:.3g}")


def main() -> None:
    beside_the_baseline()
    larger_puzzles()
    if all(map(importlib.util.find_spec, ("xcover", "miniexact"))):
        beside_peers()
    else:
        print("skipped the peers: xcover and miniexact are not installed")
