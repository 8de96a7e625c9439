#!/usr/bin/env python3
"""Recomputes values of docs/records.tsv, and confirms each by its second route.

usage: records.py [TILES [BOARD]]    the default is every row
"""

import csv
import sys
import tempfile

from harness import ROOT, agree, baseline, heading, measure, row, tile

BASELINE_PRIME = 10**9 + 7
SWEEP_PRIME = 2**47 - 115
BASELINE_NAMES = {"domino,L3": "domino,L3", "hexomino": "6"}


def confirm(tiles: str, board: str, count: int, route: str) -> None:
    if route == "baseline":
        arguments = [BASELINE_NAMES[tiles], *board.split("x")]
        residue = measure([baseline("tiling"), *arguments], repeats=1)
        agree(board, int(residue.output), count % BASELINE_PRIME)
        return
    # A sweep that saves its work runs in one direction, so it does not meet in the middle.
    with tempfile.TemporaryDirectory() as folder:
        options = f"--mod {SWEEP_PRIME} --checkpoint {folder}/work"
        residue = tile(f"{board} -t {tiles} {options}", repeats=1)
    agree(board, int(residue.output), count % SWEEP_PRIME)


if __name__ == "__main__":
    with (ROOT / "docs" / "records.tsv").open() as file:
        table = list(csv.reader(file, delimiter="\t"))[1:]
    chosen = [line for line in table if line[: len(sys.argv) - 1] == sys.argv[1:]]
    if not chosen:
        sys.exit(__doc__)
    heading("tiles", "board", "exact count took", "confirmed by")
    for tiles, board, route, count in chosen:
        run = tile(f"{board} -t {tiles} --memory 16G", repeats=1)
        agree(board, run.output, count)
        confirm(tiles, board, int(count), route)
        row(tiles, board, run, route)
