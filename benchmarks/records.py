#!/usr/bin/env python3
"""Recomputes terms of the b-files, and confirms each value of docs/records.tsv by its second route.

usage: records.py [FAMILY [N]]    the default is every term of every family
"""

import csv
import subprocess
import sys

from families import FAMILIES, Family
from harness import GRIDCOUNT, ROOT, Run, agree, heading, measure, row
from second_routes import drawing, saved

DOCS = ROOT / "docs"


def exact(family: Family, n: int) -> Run:
    board = saved("board.txt", drawing(family.cells(n))) if family.cells else None
    return measure([GRIDCOUNT, *family.command.format(n=n).split(), "--memory", "16G"], board, 1)


def confirm(family: Family, n: int, count: int) -> str:
    name, route = family.route(n)
    residue, prime = route()
    agree(family.command.format(n=n), residue, count % prime)
    return name


def main(chosen: list[str]) -> None:
    with (DOCS / "records.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t")
        records = {(line["family"], int(line["n"])): line["count"] for line in rows}
    terms = [(name, n) for name, family in FAMILIES.items() for n in family.indices]
    terms = [(name, n) for name, n in terms if [name, str(n)][: len(chosen)] == chosen]
    if not terms:
        sys.exit(f"{__doc__}families: {' '.join(FAMILIES)}")
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    heading("family", "n", "count", "took", "confirmed by")
    for name, n in terms:
        family, route = FAMILIES[name], ""
        run = exact(family, n)
        if family.has_b_file:
            lines = (DOCS / "b-files" / f"{name}.txt").read_text().splitlines()
            agree(name, f"{n} {run.output}", lines[1 + family.indices.index(n)])
        if (name, n) in records:
            agree(name, run.output, records[name, n])
            route = confirm(family, n, int(run.output))
        row(name, n, run.output, run, route)


if __name__ == "__main__":
    main(sys.argv[1:])
