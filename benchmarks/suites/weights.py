"""Decimal weights beside a count under a modulus, distributions, ground states and weighted dimers."""

import random
from collections.abc import Iterator
from itertools import product

from harness import SCRATCH, agree, edges, gridcount, heading, row, saved

PATHS = "paths 18x18 --from nw --to se"

DISTRIBUTIONS = [
    ("paths 14x14 --from nw --to se", "length"),
    ("fill 24x24 --rule independent", "1"),
    ("tile 16x16 -t monomino,domino", "domino"),
]


def two_periodic(order: int) -> Iterator[str]:
    for r, c in product(range(0, 2 * order, 2), range(1, 2 * order, 2)):
        if abs(r + 1 - order) + abs(c + 1 - order) < order:
            around = [f"{r},{c}", f"{r},{c + 1}", f"{r + 1},{c + 1}", f"{r + 1},{c}"]
            yield from (f"domino {around[i - 1]} {around[i]} 0.5" for i in range(4))


def main() -> None:
    draw = random.Random(1)
    heading(f"`{PATHS}`", "time and peak", "beside the first")
    each = saved("edges.txt", (f"edge {ends} {draw.uniform(0.3, 0.5):.6f}" for ends in edges(18)))
    options = ["--mod 1e9+7", "--weights length=0.379", f"--weights-file {each}"]
    runs = [gridcount(f"{PATHS} {option}", 1) for option in options]
    for option, run in zip(options, runs, strict=True):
        row(f"`{option.replace(f'{SCRATCH}/', '')}`", run, f"{run.seconds / runs[0].seconds:.2g}×")

    heading("distribution", "time and peak", "the plain count")
    for problem, statistic in DISTRIBUTIONS:
        apart, plain = gridcount(f"{problem} --by {statistic}", 1), gridcount(problem)
        total = sum(int(line.split()[1]) for line in apart.output.splitlines())
        agree(problem, total, int(plain.output))
        row(f"`{problem} --by {statistic}`", apart, plain)

    heading("work", "time and peak")
    for side in 22, 24:
        bonds = saved("glass.txt", (f"unequal {e} {draw.choice([-1, 1])}" for e in edges(side)))
        work = f"fill {side}x{side} --costs {bonds} --fewest cost"
        row(f"the ground states of a ±J glass, {side}×{side}", gridcount(work, 1))
    row("the Ising partition function, 24×24", gridcount("fill 24x24 --weights unequal=0.414", 1))
    diamond = f"tile aztec:100 -t domino --weights-file {saved('aztec.txt', two_periodic(100))}"
    row("a two-periodic Aztec diamond of order 100", gridcount(diamond))
    row("one sample of it", gridcount(f"{diamond} --sample 1 --seed 1"))
