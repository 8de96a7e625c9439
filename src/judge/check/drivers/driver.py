"""Calls a bare `class Solution` as LeetCode does. The checker fills in the call.

With an argument, each line is an input of its own.
"""

# ruff: noqa: S102 - running the learner's code is the purpose

import contextlib
import json
import os
import sys
from io import StringIO
from pathlib import Path
from types import ModuleType

# In LeetCode's order, which decides that `pow` is the built-in one and `count` is itertools'.
MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools"
    " operator io sys json builtins"
)


def imports() -> dict[str, object]:
    names: dict[str, object] = {}
    with contextlib.suppress(ImportError):
        exec("from sortedcontainers import *; import sortedcontainers", names)
    for module in MODULES.split():
        exec(f"from {module} import *", names)
    exec(f"import {', '.join(MODULES.split())}; from typing import *", names)
    return names


IMPORTS = imports()
SOLUTION = compile(Path("solution.py").read_bytes(), "solution.py", "exec")


def answer(call: str, text: str) -> object:
    """Runs the solution in a new module, so that no earlier input leaves it anything."""
    lines = text.splitlines()
    # A solution may have last lines of its own that read the input.
    sys.stdin = StringIO(text)
    sys.modules["solution"] = ModuleType("solution")
    names = vars(sys.modules["solution"])
    names |= IMPORTS
    sys.setrecursionlimit(550_000)
    exec(SOLUTION, names)

    def argument(line: int) -> object:
        return json.loads(lines[line])

    return eval(call, names | {"number": argument, "strings": argument})


with os.fdopen(os.dup(1), "w") as output:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    for given in sys.stdin.readlines() if sys.argv[1:] else [sys.stdin.read()]:
        result = answer("Solution().CALL", given)
        print(repr(result) if isinstance(result, str) else result, file=output, flush=True)
