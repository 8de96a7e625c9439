"""Tilings beside the baseline, and how the sweep grows with width, length and threads."""

from harness import GRIDCOUNT, agree, baseline, heading, measure, row, tile

PRIME = 10**9 + 7

# Pieces as gridcount and as the baseline name them, then the width and the length.
BOARDS = [
    ("tetromino", "4", 10, 10),
    ("domino,L3", "domino,L3", 18, 18),
    ("pentomino", "5", 8, 10),
    ("tetromino", "4", 8, 200),
]


def beside_the_baseline() -> None:
    heading("work", "baseline", "modulo 1e9+7", "times faster", "exact", "exact ÷ modular")
    for pieces, baseline_pieces, width, length in BOARDS:
        work = f"{width}x{length} -t {pieces}"
        theirs = measure([baseline("tiling"), baseline_pieces, str(width), str(length)], repeats=2)
        modular, exact = tile(f"{work} --mod {PRIME}", 20), tile(work, 20)
        agree(work, int(theirs.output), int(modular.output), int(exact.output) % PRIME)
        faster, dearer = theirs.seconds / modular.seconds, exact.seconds / modular.seconds
        row(f"`{work}`", theirs, modular, f"{faster:.0f}", exact, f"{dearer:.2f}")


def special_families() -> None:
    theirs = measure([baseline("tiling"), "2", "22", "22"], repeats=1)
    agree("dominoes", theirs.output, tile(f"22x22 -t domino --mod {PRIME}").output)
    heading("work", "exact")
    row("the baseline, dominoes on 22×22, modulo 1e9+7", theirs)
    for work in ("100x100 -t domino", "aztec:100 -t domino", "12x12 -t rectangles"):
        row(f"`{work}`", tile(work))
    row("`22x22 -t bars`", tile("22x22 -t bars", repeats=1))


def threads() -> None:
    heading("work, modulo 1e9+7", "one thread", "two threads", "times faster")
    large = ("24x24 -t domino,L3", "13x24 -t tetromino", "11x20 -t pentomino")
    for work in (*large, "10x20 -t pentomino"):
        one, two = (tile(f"{work} --mod {PRIME} --threads {count}", 2) for count in (1, 2))
        agree(work, one.output, two.output)
        row(f"`{work}`", one, two, f"{one.seconds / two.seconds:.2f}")


def growth() -> None:
    heading("tetrominoes", "modulo 1e9+7", "exact")
    for board in ("8x24", "10x24", "12x24", "10x240"):
        row(board, *(tile(f"{board} -t tetromino {mod}", 1) for mod in (f"--mod {PRIME}", "")))


def far_term() -> None:
    version = measure([GRIDCOUNT, "--version"], repeats=100)
    far = tile(f"2x1e18 -t domino,L3 --mod {PRIME}", repeats=100)
    heading("`--version`", "`tile 2x1e18 -t domino,L3 --mod 1e9+7`", "ratio")
    row(version, far, f"{far.seconds / version.seconds:.2f}")


def bandwidth() -> None:
    """The least that a step could cost is to read and write each count once."""
    side = 25
    copied = float(measure([baseline("bandwidth")], repeats=1).output)
    run = tile(f"{side}x{side} -t monomino,domino --mod {PRIME}", repeats=1)
    # The sweep stops after the middle row, and the first row has few states.
    swept = 2**side * side * (side // 2) / run.seconds
    heading("words copied a second", f"states swept a second on {side}×{side}", "ratio")
    row(f"{copied:.2e}", f"{swept:.2e}", f"{swept / copied:.2f}")


def main() -> None:
    beside_the_baseline()
    special_families()
    far_term()
    threads()
    growth()
    bandwidth()
