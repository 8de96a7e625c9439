"""Mazes against the C++ baseline, reading included, and how the time grows with the cells."""

from pathlib import Path

from harness import GRIDCOUNT, SCRATCH, agree, baseline, generated, heading, measure, row

SIDE = 8000
TENTH_SIDE = 2530
KINDS = ("random", "rivers", "serpentine")


def upright_serpentine(side: int) -> Path:
    """One path down and up the columns, the worst order for a cache. `side` is even."""
    path = SCRATCH / f"upright-{side}.txt"
    if not path.exists():
        rows = [b"DR", *[b"DU"] * (side - 2), b"RU"]
        body = b"".join(pair * (side // 2) + b"\n" for pair in rows)
        path.write_bytes(b"%d %d\n" % (side, side) + body)
    return path


def main() -> None:
    heading(
        f"maze, {SIDE}²",
        "baseline",
        "gridcount",
        "ratio",
        "bytes a cell",
        f"time over that of {TENTH_SIDE}²",
        "with `--summary`",
    )
    sides = (SIDE, TENTH_SIDE)
    mazes = {kind: [generated(kind, side) for side in sides] for kind in KINDS}
    mazes["upright serpentine"] = [upright_serpentine(side) for side in sides]
    for kind, (large, small) in mazes.items():
        theirs = measure([baseline("maze")], stdin=large, repeats=2)
        ours = measure([GRIDCOUNT, "maze"], stdin=large)
        tenth = measure([GRIDCOUNT, "maze"], stdin=small)
        summary = measure([GRIDCOUNT, "maze", "--summary"], stdin=large)
        agree(kind, theirs.output, ours.output, summary.output.split()[1])
        row(
            kind,
            theirs,
            ours,
            f"{theirs.seconds / ours.seconds:.1f}×",
            f"{ours.peak_bytes / SIDE**2:.2f}",
            f"{ours.seconds / tenth.seconds:.1f}×",
            summary,
        )
