"""From a flow-direction file to an upstream file: against pyflwdir, and as the cells grow.

First, catchments, areas and weighted sums are compared with pyflwdir's on random rasters.

Needs numpy, rasterio and pyflwdir, and the Rhine raster at ../shared/rasters/real-rhine.tif or at
the path in RHINE_D8. It is examples/rhine_d8.tif in pyflwdir's repository.
"""

import importlib
import importlib.util
import json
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
THEIRS = SCRATCH / "upstream-pyflwdir.tif"
RANDOM_RASTERS = 30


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


def rain(like: Path, blur: int) -> Path:
    """Random 32-bit floats for the cells of a raster, the same within squares of `blur` cells."""
    numpy, rasterio = map(importlib.import_module, ("numpy", "rasterio"))
    with rasterio.open(like) as source:
        profile, (rows, columns) = source.profile | {"dtype": "float32"}, source.shape
    coarse = numpy.random.default_rng(1).uniform(400, 1600, (rows // blur + 1, columns // blur + 1))
    path = SCRATCH / "rain.tif"
    with rasterio.open(path, "w", **profile | {"nodata": None}) as target:
        target.write(coarse.repeat(blur, 0).repeat(blur, 1)[:rows, :columns].astype("float32"), 1)
    return path


def gridcount(path: Path, repeats: int, *more: str | Path) -> Run:
    options = ["--encoding", "esri", "--nodata", str(NODATA), "--upstream", str(OURS)]
    return measure([GRIDCOUNT, "flow", path, *options, *more], repeats=repeats)


def values(path: Path) -> Any:
    with importlib.import_module("rasterio").open(path) as source:
        return source.read(1, masked=True).filled(0)


def differing(one: Any, other: Any) -> int:
    """Floats may differ by the order of their additions."""
    return int((abs(one - other) > 1e-12 * abs(other)).sum())


def peer_seconds(path: Path, weights: Path | None, saving: dict[str, object]) -> float:
    pyflwdir, rasterio = map(importlib.import_module, ("pyflwdir", "rasterio"))
    start = time.perf_counter()
    with rasterio.open(path) as source:
        grid, profile = source.read(1), source.profile
    flow = pyflwdir.from_array(grid, ftype="d8")
    if weights:
        with rasterio.open(weights) as source:
            own = source.read(1, out_dtype="float64")
        own[grid == NODATA] = -9999
        upstream = flow.accuflux(own)
    else:
        upstream = flow.upstream_area(unit="cell")
    profile |= {"dtype": upstream.dtype, "nodata": -9999} | saving
    with rasterio.open(THEIRS, "w", **profile) as target:
        target.write(upstream, 1)
    return time.perf_counter() - start


def against_pyflwdir(title: str, blur: int | None) -> None:
    peer_seconds(RHINE, rain(RHINE, 1) if blur else None, {})  # Compiles its kernels.
    path = raster("Rhine", SIDE)
    weights = rain(path, blur) if blur else None
    ours = gridcount(path, 5, *(["--weights", str(weights)] if weights else []))
    heading(title, "time", "time over gridcount's", "output")
    row("gridcount", ours, "", f"{OURS.stat().st_size / 2**20:.1f} MiB")
    savings: dict[str, dict[str, object]] = {
        "Deflate as by default": {},
        "Deflate level 1 on all cores": {"zlevel": 1, "num_threads": "all_cpus"},
    }
    for name, saving in savings.items():
        seconds = min(peer_seconds(path, weights, saving) for _ in range(2))
        agree("cells that differ", 0, differing(values(OURS), values(THEIRS)))
        size = f"{THEIRS.stat().st_size / 2**20:.1f} MiB"
        row(f"pyflwdir, {name}", f"{seconds:.3g} s", f"{seconds / ours.seconds:.1f}×", size)


def random_raster(seed: int) -> None:
    """Directions down random heights have no loops. Here cells are a hectare, in UTM zone 32."""
    numpy, pyflwdir, rasterio = map(importlib.import_module, ("numpy", "pyflwdir", "rasterio"))
    random = numpy.random.default_rng(seed)
    rows, columns = map(int, random.integers(5, 700, 2))
    heights = random.random((rows, columns), "float32")
    heights[random.random(heights.shape) < 0.001 * (seed % 3)] = -9999
    transform = rasterio.Affine(100, 0, 400_000, 0, -100, 5_600_000)
    flow = pyflwdir.from_dem(heights, nodata=-9999, transform=transform)
    grid, path, mask = flow.to_array("d8"), SCRATCH / "random.tif", SCRATCH / "mask.tif"
    layout = {"width": columns, "height": rows, "count": 1, "dtype": "uint8"}
    with rasterio.open(path, "w", **layout, crs="EPSG:32632", transform=transform) as target:
        target.write(grid, 1)

    weights, counts = rain(path, 1), flow.upstream_area(unit="cell")
    sums = flow.accuflux(values(weights).astype("float64")) * (grid != NODATA)
    gauge = int(random.choice(numpy.flatnonzero(counts >= counts.max() / 4)))
    cell = "{},{}".format(*divmod(gauge, columns))
    run = gridcount(path, 1, "--weights", weights, "--catchment", cell, "--mask", mask, "--json")
    found, inside = json.loads(run.output)["catchment"], flow.basins(idxs=[gauge]) == 1
    agree(f"sums of seed {seed}", 0, differing(values(OURS), sums))
    agree(f"mask of seed {seed}", 0, int(((values(mask) == 1) != inside).sum()))
    agree(f"cells of seed {seed}", int(found["count"]), counts.flat[gauge])
    agree(f"weight of seed {seed}", 0, differing(found["weight"], sums.flat[gauge]))
    area = flow.upstream_area(unit="km2").flat[gauge]
    agree(f"area of seed {seed}", True, abs(found["area_km2"] / area - 1) < 1e-4)


def growth() -> None:
    heading("grid", f"{SIDE}²", "bytes a cell", f"{TENFOLD_SIDE}²", "ratio of times")
    for kind in ("Rhine", "serpentine", "loop"):
        small = gridcount(raster(kind, SIDE), 3)
        large = gridcount(raster(kind, TENFOLD_SIDE), 2)
        if kind != "Rhine":
            summary = dict(line.split()[:2] for line in large.output.splitlines())
            agree(kind, TENFOLD_SIDE**2, int(summary["to_loop" if kind == "loop" else "to_edge"]))
        ratio = f"{large.seconds / small.seconds:.1f}×"
        row(kind, small, f"{small.peak_bytes / SIDE**2:.2f}", large, ratio)


def main() -> None:
    if not RHINE.exists() or not all(map(importlib.util.find_spec, ("pyflwdir", "rasterio"))):
        print(f"\nSkipped. {__doc__}")
        return
    SCRATCH.mkdir(parents=True, exist_ok=True)
    for seed in range(RANDOM_RASTERS):
        random_raster(seed)
    print(f"\nAll agrees with pyflwdir on {RANDOM_RASTERS} random rasters.")
    against_pyflwdir(f"Rhine tiled to {SIDE}²", blur=None)
    against_pyflwdir("weighted, a value for each cell", blur=1)
    against_pyflwdir("weighted, a value for each 10×10 cells", blur=10)
    growth()
