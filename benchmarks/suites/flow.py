"""From a flow-direction file to an upstream file: against pyflwdir, and as the cells grow.

Needs numpy, rasterio and pyflwdir, and the Rhine raster at ../shared/rasters/real-rhine.tif or at
the path in RHINE_D8. It is examples/rhine_d8.tif in pyflwdir's repository.
"""

import importlib
import importlib.util
import os
import time
from pathlib import Path
from typing import Any

from harness import GRIDCOUNT, ROOT, SCRATCH, Run, agree, heading, measure, row

RHINE = Path(os.environ.get("RHINE_D8", ROOT.parent / "shared" / "rasters" / "real-rhine.tif"))
NODATA = 247
EAST, SOUTH, WEST, NORTH = 1, 4, 16, 64
SIDE, TENFOLD_SIDE = 4000, 12650
OURS = SCRATCH / "upstream.tif"


def codes(kind: str, side: int) -> Any:
    """Copies of the Rhine, or one path through every cell, which may close. `side` is even."""
    numpy, rasterio = map(importlib.import_module, ("numpy", "rasterio"))
    if kind == "Rhine":
        with rasterio.open(RHINE) as source:
            tile = source.read(1)
        return numpy.tile(tile, [side // length + 1 for length in tile.shape])[:side, :side]
    grid = numpy.full((side, side), EAST, "uint8")
    grid[1::2] = WEST
    grid[::2, -1] = SOUTH
    if kind == "serpentine":
        grid[1::2, 0] = SOUTH
    else:
        grid[1:-1:2, 1] = SOUTH
        grid[1:, 0] = NORTH
    return grid


def raster(kind: str, side: int) -> Path:
    """A file saved as the Rhine's is, kept between runs."""
    rasterio = importlib.import_module("rasterio")
    path = SCRATCH / f"{kind}-{side}.tif"
    if not path.exists():
        SCRATCH.mkdir(parents=True, exist_ok=True)
        with rasterio.open(RHINE) as source:
            profile = source.profile | {"width": side, "height": side}
        with rasterio.open(path, "w", **profile) as target:
            target.write(codes(kind, side), 1)
    return path


def gridcount(path: Path, repeats: int) -> Run:
    options = ["--encoding", "esri", "--nodata", str(NODATA), "--upstream", str(OURS)]
    return measure([GRIDCOUNT, "flow", path, *options], repeats=repeats)


def peer_seconds(path: Path, output: Path, saving: dict[str, object]) -> float:
    pyflwdir, rasterio = map(importlib.import_module, ("pyflwdir", "rasterio"))
    start = time.perf_counter()
    with rasterio.open(path) as source:
        grid, profile = source.read(1), source.profile
    upstream = pyflwdir.from_array(grid, ftype="d8").upstream_area(unit="cell")
    profile |= {"dtype": upstream.dtype, "nodata": -9999} | saving
    with rasterio.open(output, "w", **profile) as target:
        target.write(upstream, 1)
    return time.perf_counter() - start


def against_pyflwdir() -> None:
    rasterio = importlib.import_module("rasterio")
    path, theirs = raster("Rhine", SIDE), SCRATCH / "upstream-pyflwdir.tif"
    peer_seconds(RHINE, theirs, {})  # Compiles its kernels.
    ours = gridcount(path, repeats=5)
    heading(f"Rhine tiled to {SIDE}²", "time", "time over gridcount's", "output")
    row("gridcount", ours, "", f"{OURS.stat().st_size / 2**20:.1f} MiB")
    savings: dict[str, dict[str, object]] = {
        "Deflate as by default": {},
        "Deflate level 1 on all cores": {"zlevel": 1, "num_threads": "all_cpus"},
    }
    for name, saving in savings.items():
        seconds = min(peer_seconds(path, theirs, saving) for _ in range(3))
        with rasterio.open(OURS) as one, rasterio.open(theirs) as other:
            grids = [file.read(1, masked=True).filled(0) for file in (one, other)]
        agree("cells that differ", 0, int((grids[0] != grids[1]).sum()))
        size = f"{theirs.stat().st_size / 2**20:.1f} MiB"
        row(f"pyflwdir, {name}", f"{seconds:.3g} s", f"{seconds / ours.seconds:.1f}×", size)


def growth() -> None:
    heading("grid", f"{SIDE}²", "bytes a cell", f"{TENFOLD_SIDE}²", "ratio of times")
    for kind in ("Rhine", "serpentine", "loop"):
        small = gridcount(raster(kind, SIDE), repeats=3)
        large = gridcount(raster(kind, TENFOLD_SIDE), repeats=2)
        if kind != "Rhine":
            summary = dict(line.split()[:2] for line in large.output.splitlines())
            agree(kind, TENFOLD_SIDE**2, int(summary["to_loop" if kind == "loop" else "to_edge"]))
        ratio = f"{large.seconds / small.seconds:.1f}×"
        row(kind, small, f"{small.peak_bytes / SIDE**2:.2f}", large, ratio)


def main() -> None:
    if not RHINE.exists() or not all(map(importlib.util.find_spec, ("pyflwdir", "rasterio"))):
        print(f"\nSkipped. {__doc__}")
        return
    against_pyflwdir()
    growth()
