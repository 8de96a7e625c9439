"""Counts things on grids, exactly and fast.

>>> import gridcount
>>> gridcount.tilings((8, 8), "domino").count()
12988816
>>> gridcount.strip(2, "domino,L3").signature
(2, 0, 1)
>>> gridcount.maze(["DDD", "DDD", "DDD"]).count()
9
>>> gridcount.pizza(["A..", "AAA", "..."]).count(3)
3

Positions count from zero, row first. Long calls release the GIL and stop on Ctrl-C.
"""

from . import _native
from ._approximation import Approximation
from ._arrows import Catchment, Flow, FlowSummary, Loop, Maze, MazeSummary, Outlet, Walk, flow, maze
from ._boards import Cells, cells
from ._cluster import table
from ._conditions import Condition, at_least, at_most, between, exactly
from ._connected import Cycles, Paths, Regions, Trees, cycles, paths, regions, trees
from ._errors import InconclusiveError, InputError, LimitError
from ._fillings import Fillings, fillings
from ._limits import limits
from ._marginals import Marginal, Marginals
from ._networks import Subgraphs, subgraphs
from ._picture import Picture
from ._pizza import Cut, Pizza, pizza
from ._polynomials import Polynomial, chromatic_polynomial, reliability_polynomial, tutte_polynomial
from ._problem import Estimate, Guess, Problem
from ._recurrence import Recurrence, find_recurrence, recurrence
from ._samples import Samples
from ._solutions import Filling, Part, Solution, picture
from ._strip import Growth, Strip, strip
from ._tilings import Group, Tilings, tilings

__version__ = _native.VERSION

__all__ = [
    "Approximation",
    "Catchment",
    "Cells",
    "Condition",
    "Cut",
    "Cycles",
    "Estimate",
    "Filling",
    "Fillings",
    "Flow",
    "FlowSummary",
    "Group",
    "Growth",
    "Guess",
    "InconclusiveError",
    "InputError",
    "LimitError",
    "Loop",
    "Marginal",
    "Marginals",
    "Maze",
    "MazeSummary",
    "Outlet",
    "Part",
    "Paths",
    "Picture",
    "Pizza",
    "Polynomial",
    "Problem",
    "Recurrence",
    "Regions",
    "Samples",
    "Solution",
    "Strip",
    "Subgraphs",
    "Tilings",
    "Trees",
    "Walk",
    "at_least",
    "at_most",
    "between",
    "cells",
    "chromatic_polynomial",
    "cycles",
    "exactly",
    "fillings",
    "find_recurrence",
    "flow",
    "limits",
    "maze",
    "paths",
    "picture",
    "pizza",
    "recurrence",
    "regions",
    "reliability_polynomial",
    "strip",
    "subgraphs",
    "table",
    "tilings",
    "trees",
    "tutte_polynomial",
]
