"""The playground in Chromium: its download, and its counts beside the command's on one thread."""

import gzip
import json
import os
import statistics
import subprocess

from harness import GRIDCOUNT, ROOT, agree, heading, measure, row

REPEATS = 5

# Where web/playwright.config.ts serves it from.
SITE = ROOT / "target" / "playground"

COUNTS = {
    "#tile?board=10x10&pieces=tetromino": "tile 10x10 -t tetromino",
    "#paths?board=14x14&ends=0,0;13,13": "paths 14x14 --from nw --to se",
    "#tile?board=6x10&pieces=pentomino:1": "tile 6x10 -t pentomino:1",
    "#trees?board=50x50": "trees 50x50",
}

EDITS = {
    "#tile?pieces=monomino,domino": "monominoes and dominoes on 8×8",
    "#tile?board=6x6&pieces=monomino,tetromino": "monominoes and tetrominoes on 6×6",
    "#cycles?board=7x7": "cycles on 7×7",
    "#fill?rule=kings": "kings on 8×8",
    "#pizza?k=4": "a pizza of 5×6",
}


def in_the_browser() -> dict[str, tuple[set[str], list[float]]]:
    """For each link, the counts that the page showed and the seconds that each round took."""
    work = json.dumps({"counts": list(COUNTS), "edits": list(EDITS), "repeats": REPEATS})
    output = subprocess.check_output(
        ["npx", "playwright", "test", "--project=benchmark", "--workers=1", "--reporter=list"],
        cwd=ROOT / "web",
        env={**os.environ, "PLAYGROUND_WORK": work},
        text=True,
    )
    lines = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    return {
        line["link"]: (
            {timing["count"] for timing in line["timings"]},
            [timing["seconds"] for timing in line["timings"]],
        )
        for line in lines
    }


def main() -> None:
    subprocess.run([ROOT / "scripts" / "playground", "--build", SITE], check=True, stdout=2)
    files = [path.read_bytes() for path in (ROOT / "web" / "dist").rglob("*") if path.is_file()]
    heading("the whole site", "with gzip")
    sizes = sum(map(len, files)), sum(len(gzip.compress(file, 6)) for file in files)
    row(*(f"{size / 1e6:.2f} MB" for size in sizes))

    measured = in_the_browser()
    heading("work", "the command", "the page", "ratio", "the page's first time", "ratio")
    for link, work in COUNTS.items():
        run = measure([GRIDCOUNT, *work.split(), "--threads", "1"], repeats=REPEATS)
        counts, times = measured[link]
        agree(work, run.output, *counts)
        cells = [(f"{time:.3g} s", f"{time / run.seconds:.1f}") for time in (min(times), times[0])]
        row(f"`{work}`", f"{run.seconds:.3g} s", *cells[0], *cells[1])

    heading("a click on", "median", "slowest")
    for link, board in EDITS.items():
        _, times = measured[link]
        row(board, *(f"{1000 * time:.0f} ms" for time in (statistics.median(times), max(times))))
