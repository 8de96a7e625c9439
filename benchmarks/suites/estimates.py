"""`--estimate` beside the real cost, on jobs of a second to a minute whose inputs a seed draws."""

import json
import random
from collections.abc import Callable, Iterator
from itertools import product

from harness import Run, edges, gridcount, heading, row, saved

SEED = 1

#: A word such as `holes-20` stands for a file of that kind and size, and M for a modulus.
JOBS = """
tile 23x23 -t domino,L3 M
tile 21x22 -t domino,L3
tile 12x30 -t tetromino
tile 10x22 -t pentomino M
tile 22x22 -t bars M
tile holes-23 -t monomino,domino
tile 17x17 -t monomino,domino --by domino
tile 20x20 -t domino,L3 --weights domino=3/2
tile 22x22 -t domino,L3 --fewest domino M
tile 12x16 -t tetromino --up-to-symmetry
tile 12x12 -t monomino,domino --wrap both M
tile 12x12 -t monomino,domino --wrap both --up-to-symmetry
tile 18x12 --lattice hex -t arch --pack --weights pieces=-2 --most empty --memory 57M
tile 21x21 -t domino,L3 --memory 100M
tile 10x120 -t tetromino
tile 8x1e5 -t domino,L3
tile 2x3e7 -t domino
tile 8x1e6 -t domino,L3
tile 13x24 -t tetromino
tile 13x1e18 -t domino,L3 M
tile 3x4x5 -t pentomino --each-once --threads 1
tile 5x5x5 -t Y5
tile 250x250 -t domino
tile 1000x1000 -t domino M
tile 80x79 -t domino --wrap both
tile 130x130 -t dihex
tile 20x20 -t domino,L3 M --marginals
tile 110x110 -t domino --marginals
tile 11x20 -t tetromino --sample 10
tile 130x130 -t domino --sample 1
tile nxn -t domino,L3 --for n=1..21
fill 18x18 --rule dominating M
fill 29x29 --rule independent
fill 21x21 --rule colouring --values 3
fill 21x21 --rule independent --by 1
fill 22x22 --costs glass-22 --fewest cost
fill 22x22 --weights unequal=0.414
fill 32x32 --rule kings --most 1
fill 10x10 --wrap both --where unequal=42
fill 12x12 --wrap both --where unequal=42
fill 12x12 --conditions queens-12
fill cubic-120 --graph --rule dominating
fill 12x1e5 --rule independent
fill 26x26 --rule independent --approximate --marginals
fill 26x26 --rule independent --sample 100
fill 20xn --rule independent --for n=1..400
paths 18x18 --from nw --to se M
paths 17x17 --from nw --to se
paths 15x15
paths 20x20 --from nw --to se M
paths 15x15 --from nw --to se --marginals=cell
paths 17x17 --from nw --to se --weights-file weights-17
paths 14x14 --from nw --to se --by length
paths 100x100 --from nw --to se --fewest length
paths 20x20 --from nw --to se --where length=..52
paths 17x17 --from nw --to se --with 7,7
paths 17x17 --from nw --to se --hamiltonian --sample 1
paths cubic-96 --graph --from 0 --to 1
paths 16x16 --from nw --to se M --marginals
cycles 20x20 --hamiltonian M
cycles holes-19
cycles 10x10 --moves king
cycles 11x11 --moves king
cycles 7x8 --wrap both
cycles 7x8 --moves knight --hamiltonian
cycles cubic-88 --graph --marginals
cycles 17x17 --costs costs-17 --most cost
cycles plane --where length=..58
regions 17x17 M
regions 13x13 --by cells
regions 16x16 --parts 2
regions 10x10 --parts 3
regions 8x8 --parts 8
regions 8x8 --parts 8 --equal
regions 7x7 --parts 7 --sizes 6..8
regions 16x16 --several --connect top --connect bottom --probability 0.59
regions plane --where cells=..33
regions plane --lattice hex --where cells=..25
trees 140x140
trees 800x800 M
trees 14x14 --forests
trees 110x110 --weights-file weights-110
trees 1200x1200 --sample 1 --seed 1
subgraphs 14x14 --connect all --probability 0.9
subgraphs 9x9 --by edges,components
subgraphs cubic-66 --graph --connect 0 --connect 1 --probability 0.9
"""


def holes(side: int, draw: random.Random) -> Iterator[str]:
    for _ in range(side):
        yield "".join(draw.choices("#.", [24, 1], k=side))


def cubic(vertices: int, draw: random.Random) -> Iterator[str]:
    """A ring, and a random matching."""
    order = draw.sample(range(vertices), vertices)
    ring = [(vertex, (vertex + 1) % vertices) for vertex in range(vertices)]
    pairs = {frozenset(pair) for pair in [*ring, *zip(order[::2], order[1::2], strict=True)]}
    return (f"{one} {other}" for one, other in sorted(map(sorted, pairs)))


def queens(side: int, _: random.Random) -> Iterator[str]:
    """One in each row and column, and at most one on each diagonal."""
    for amount, down, right in [("1", 1, 0), ("1", 0, 1), ("0..1", 1, 1), ("0..1", 1, -1)]:
        lines = dict[int, list[str]]()
        for r, c in product(range(side), repeat=2):
            lines.setdefault(down * r + right * c, []).append(f"1 {r},{c}")
        yield from (f"{amount} of {'; '.join(cells)}" for cells in lines.values())


INPUTS: dict[str, Callable[[int, random.Random], Iterator[str]]] = {
    "holes": holes,
    "cubic": cubic,
    "queens": queens,
    "glass": lambda side, draw: (f"unequal {e} {draw.choice([-1, 1])}" for e in edges(side)),
    "costs": lambda side, draw: (f"edge {e} {draw.randint(-9, 9)}" for e in edges(side)),
    "weights": lambda side, draw: (f"edge {e} {draw.uniform(0.3, 0.5):.6f}" for e in edges(side)),
}


def spelt(word: str) -> str:
    kind, _, size = word.partition("-")
    if kind in INPUTS and size:
        return str(saved(f"{word}.txt", INPUTS[kind](int(size), random.Random(SEED))))
    return "--mod 1e9+7" if word == "M" else word


def factor(one: float, other: float) -> float:
    return max(one / other, other / one)


def main() -> None:
    heading("work", "measured", "estimated", "time to estimate")
    times, peaks, quick = list[float](), list[float](), list[bool]()
    for job in JOBS.strip().splitlines():
        work = " ".join(map(spelt, job.split()))
        real, estimate = gridcount(work, 1), gridcount(f"{work} --estimate --json", 1)
        fields = json.loads(estimate.output)
        expected = Run("", fields["seconds"], fields["bytes"])
        times.append(factor(real.seconds, expected.seconds))
        peaks.append(factor(real.peak_bytes, expected.peak_bytes))
        quick.append(estimate.seconds <= max(1, real.seconds / 10))
        row(f"`{job}`", real, expected, f"{estimate.seconds:.2g} s")
    heading("jobs", "time within 2×", "within 5×", "memory within 1.5×", "estimate is quick")
    within = ((times, 2), (times, 5), (peaks, 1.5))
    row(len(times), *(sum(one <= most for one in all_) for all_, most in within), sum(quick))
