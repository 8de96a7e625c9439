#!/usr/bin/env python3
"""Builds gridcount and the baselines, then prints the tables of the benchmark pages.

usage: run.py [SUITE...]    a suite is a file in suites/; the default is all of them
"""

import importlib
import subprocess
import sys

from harness import ROOT

if __name__ == "__main__":
    suites = sorted(path.stem for path in (ROOT / "benchmarks" / "suites").glob("*.py"))
    if not set(sys.argv[1:]) <= set(suites):
        sys.exit(f"{__doc__}suites: {' '.join(suites)}")
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    for suite in sys.argv[1:] or suites:
        print(f"\n## {suite}")
        importlib.import_module(f"suites.{suite}").main()
