"""Fillings beside the baseline, and each kind of rule near the width that takes seconds."""

from harness import GRIDCOUNT, Run, agree, baseline, heading, measure, row

PRIME = 10**9 + 7

EXACT = [
    "30x30 --rule independent",
    "30x30 --forbid 11 --orient free",
    "30x30 --rule kings",
    "12x12 --rule knights",
    "18x18 --rule maximal-independent",
    "20x20 --rule colouring --values 3",
    "20x20 --forbid 00/00 --forbid 11/11",
    "14x14 --rule independent --wrap both",
]


def fill(arguments: str, repeats: int) -> Run:
    return measure([GRIDCOUNT, "fill", *arguments.split()], repeats=repeats)


def beside_the_baseline() -> None:
    heading("work", "baseline", "modulo 1e9+7", "times faster", "one thread", "exact")
    for side in (14, 16):
        work = f"{side}x{side} --rule dominating"
        theirs = measure([baseline("fillings"), str(side), str(side)], repeats=1)
        modular, alone = (fill(f"{work} --mod {PRIME} {more}", 3) for more in ("", "--threads 1"))
        exact = fill(work, 1)
        agree(work, theirs.output, modular.output, alone.output, str(int(exact.output) % PRIME))
        row(f"`{work}`", theirs, modular, f"{theirs.seconds / modular.seconds:.0f}", alone, exact)


def rules() -> None:
    heading("work", "exact")
    for work in EXACT:
        row(f"`{work}`", fill(work, 1))


def main() -> None:
    beside_the_baseline()
    rules()
