"""What each question and a checkpoint cost beside the plain count."""

import signal
import subprocess
import time

from harness import GRIDCOUNT, SCRATCH, Run, agree, gridcount, heading, row

MODULO = "--mod 1e9+7"

# A problem that takes a second or more, and one of its statistics.
PROBLEMS = [
    ("tile 22x22 -t domino,L3", "domino"),
    ("tile 12x24 -t tetromino", "T4"),
    ("fill 18x18 --rule dominating", "1"),
    ("cycles 18x18", "length"),
]


def run(arguments: str, repeats: int = 1) -> Run:
    return gridcount(arguments, repeats)


def questions() -> None:
    heading("work, modulo 1e9+7", "count", "`--weights A=3`", "`--fewest A`", "`--marginals`")
    for problem, statistic in PROBLEMS:
        plain = run(f"{problem} {MODULO}", 2)
        options = (f"--weights {statistic}=3", f"--fewest {statistic}", "--marginals")
        others = (run(f"{problem} {MODULO} {option}") for option in options)
        row(f"`{problem}`", plain, *(f"{one.seconds / plain.seconds:.1f}×" for one in others))


def checkpoints() -> None:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    path = SCRATCH / "checkpoint"
    heading("work, modulo 1e9+7", "plain", "with `--checkpoint`", "the rest, after Ctrl-C halfway")
    for problem in ("tile 22x22 -t domino,L3", "tile 13x24 -t tetromino"):
        saving = f"{problem} {MODULO} --checkpoint {path}"
        plain, saved = run(f"{problem} {MODULO}", 3), []
        for _ in range(3):
            path.unlink(missing_ok=True)
            saved.append(run(saving))
        path.unlink()
        with subprocess.Popen([GRIDCOUNT, *saving.split()], stderr=subprocess.DEVNULL) as process:
            time.sleep(plain.seconds / 2)
            process.send_signal(signal.SIGINT)
        rest = run(saving)
        agree(problem, plain.output, saved[0].output, rest.output)
        times = (min(one.seconds for one in saved), rest.seconds)
        row(f"`{problem}`", plain, *(f"{seconds / plain.seconds:.2f}×" for seconds in times))


def main() -> None:
    questions()
    checkpoints()
