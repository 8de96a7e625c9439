"""Bytes and nanoseconds a state in each layout of the counts."""

import json
import tempfile

from harness import SCRATCH, agree, gridcount, heading, row

MODULO = "--mod 1e9+7"

# Each with the steps of its sweep.
PROBLEMS = [("paths 20x20 --from nw --to se", 400), ("fill 39x39 --rule independent", 39 * 39)]


def main() -> None:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    heading("work", "layout", "`--memory`", "time and peak", "bytes a state", "ns a state and cell")
    for problem, cells in PROBLEMS:
        states = int(
            json.loads(gridcount(f"{problem} {MODULO} --estimate --json").output)["states"]
        )
        tight, answers = 5 * states + (64 << 20), []
        with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
            for layout, budget, options in [
                ("arrays", 16 << 30, ""),
                ("shards", tight, ""),
                ("shards on disk", tight // 4, f"--scratch {folder}"),
            ]:
                run = gridcount(f"{problem} {MODULO} --memory {budget} {options}", repeats=1)
                answers.append(run.output)
                each = f"{run.peak_bytes / states:.2f}", f"{run.seconds * 1e9 / states / cells:.2f}"
                row(f"`{problem}`, {states:.3g} states", layout, f"{budget >> 20} MiB", run, *each)
        agree(problem, *answers)
