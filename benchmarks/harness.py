"""Times whole processes side by side, checks that they agree, and prints Markdown tables."""

import functools
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCRATCH = ROOT / "target" / "benchmarks"
GRIDCOUNT = str(ROOT / "target" / "release" / "gridcount")


@dataclass(frozen=True)
class Run:
    """A command's output, its best wall-clock time and its highest peak memory."""

    output: str
    seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.peak_bytes / 2**20:.0f} MiB"


def measure(command: Sequence[str | Path], stdin: Path | None = None, repeats: int = 3) -> Run:
    """GNU time reads the peak: a child of Python would inherit Python's own."""
    times, peaks = [], []
    for _ in range(repeats):
        with tempfile.NamedTemporaryFile("r") as peak, open(stdin or "/dev/null", "rb") as source:
            start = time.perf_counter()
            result = subprocess.run(
                ["time", "-f", "%M", "-o", peak.name, *command],
                stdin=source,
                capture_output=True,
                text=True,
                check=False,
            )
            times.append(time.perf_counter() - start)
            if result.returncode != 0:
                sys.exit(f"{command} failed: {result.stderr}")
            peaks.append(int(peak.read()) * 1024)
    return Run(result.stdout.strip(), min(times), max(peaks))


def gridcount(arguments: str, repeats: int = 5) -> Run:
    return measure([GRIDCOUNT, *arguments.split()], repeats=repeats)


def tile(arguments: str, repeats: int = 5) -> Run:
    return gridcount(f"tile {arguments}", repeats)


def agree(work: str, *answers: object) -> None:
    if any(answer != answers[0] for answer in answers):
        sys.exit(f"{work}: the answers differ: {answers}")


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row(*("---" for _ in columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


@functools.cache
def baseline(name: str) -> Path:
    """Builds baselines/NAME.cpp."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    source = ROOT / "benchmarks" / "baselines" / f"{name}.cpp"
    subprocess.run(
        ["g++", "-std=c++17", "-O2", "-pthread", source, "-o", SCRATCH / name], check=True
    )
    return SCRATCH / name


def generated(kind: str, side: int) -> Path:
    """A file from inputs.py, kept between runs."""
    path = SCRATCH / f"{kind}-{side}.txt"
    if not path.exists():
        SCRATCH.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        with partial.open("wb") as file:
            script = ROOT / "benchmarks" / "inputs.py"
            subprocess.run([sys.executable, script, kind, str(side)], stdout=file, check=True)
        partial.rename(path)
    return path


def saved(name: str, lines: Iterable[str]) -> Path:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    (SCRATCH / name).write_text("\n".join(lines))
    return SCRATCH / name


def edges(side: int) -> Iterator[str]:
    """The two ends of each edge of a square board."""
    for r, c in product(range(side), range(side - 1)):
        yield from (f"{r},{c} {r},{c + 1}", f"{c},{r} {c + 1},{r}")
