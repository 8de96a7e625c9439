"""Bytes and nanoseconds a state in each layout of the counts."""

import json
import tempfile

from harness import SCRATCH, agree, gridcount, heading, row

PROBLEM, CELLS = "paths 20x20 --from nw --to se", 400
PRIME = 10**9 + 7


def main() -> None:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    states = int(json.loads(gridcount(f"{PROBLEM} --estimate --json").output)["states"])
    tight, residues = 5 * states + (64 << 20), []
    heading(f"`{PROBLEM}`", "`--memory`", "time and peak", "bytes a state", "ns a state and cell")
    with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
        for layout, budget, options in [
            ("arrays", 16 << 30, f"--mod {5 * PRIME}"),
            ("shards", tight, f"--mod {PRIME}"),
            ("shards on disk", tight // 4, f"--mod {PRIME} --scratch {folder}"),
        ]:
            run = gridcount(f"{PROBLEM} --memory {budget} {options}", repeats=1)
            residues.append(int(run.output) % PRIME)
            each = run.peak_bytes / states, run.seconds * 1e9 / states / CELLS
            row(layout, f"{budget >> 20} MiB", run, *(f"{figure:.2f}" for figure in each))
    agree(PROBLEM, *residues)
