"""Fillings of a board."""

from collections.abc import Iterable
from typing import SupportsIndex

from . import _native
from ._boards import Board, BoardLike, Lattice, Wrap
from ._errors import InputError
from ._numbers import integer
from ._pieces import Orient
from ._problem import Problem
from ._rules import Function, Offsets, Rules, window_of
from ._solutions import Part, Solution


def fillings(
    board: BoardLike,
    rule: str | Function | Iterable[str | Function] | None = None,
    *,
    values: int = 2,
    forbid: str | Iterable[str] | None = None,
    orient: Orient = "fixed",
    neighbours: Offsets | None = None,
    block: Iterable[SupportsIndex] | None = None,
    exceptions: int = 0,
    up_to_renaming: bool = False,
    wrap: Wrap | None = None,
    cell: str | None = None,
    layers: bool = False,
    lattice: Lattice | None = None,
) -> "Fillings":
    """The ways to give each cell a value, so that all the rules hold.

    Args:
        board, wrap, cell, layers, lattice: As for `tilings`.
        rule: ``"independent"``, ``"kings"``, ``"knights"``, ``"dominating"``,
            ``"maximal-independent"`` or ``"colouring"``; a function; or a list of these. A
            function is called now, once for each neighbourhood that the board can have.
        values: Each cell takes a value in ``range(values)``.
        forbid: A pattern that must not occur, such as ``"1./.1"``, or a list of patterns.
        orient: Whether the patterns stay as drawn, turn, or turn and flip.
        neighbours: Offsets, as (rows down, columns right). ``rule(x, near)`` must hold at every
            cell. ``near`` has the value at each offset, or None where that is no cell.
        block: (rows, columns). ``rule(rows)`` must hold wherever such a block fits.
        exceptions: The function fails at exactly this many cells or blocks.
        up_to_renaming: Take fillings as the same where a permutation of the values relates them.

    >>> gridcount.fillings((3, 3), "kings").count()
    35
    >>> gridcount.fillings((3, 3), values=3, neighbours=[(0, 1), (1, 0)],
    ...                    rule=lambda x, near: x not in near).count()
    246
    >>> print(gridcount.fillings(("n", 2), forbid="11", orient="free").recurrence())
    a(n) = 2*a(n-1) + a(n-2)
    """
    given = [] if rule is None else [rule] if isinstance(rule, str) or callable(rule) else [*rule]
    if not all(isinstance(one, str) or callable(one) for one in given):
        raise TypeError("a rule is a name or a function")
    names = [name for one in given if isinstance(one, str) for name in one.split(",")]
    functions = [one for one in given if not isinstance(one, str)]
    patterns = [] if forbid is None else [forbid] if isinstance(forbid, str) else [*forbid]
    if not all(isinstance(pattern, str) for pattern in patterns):
        raise TypeError("a pattern is a text, such as '1./.1'")
    if forbid is None and orient != "fixed":
        raise InputError("orient= turns the patterns of forbid=, and there are none")
    window = window_of(neighbours, block, bool(functions))
    read = Board.of(board, cell, layers, wrap, lattice)
    settings = integer(values, "values"), integer(exceptions, "exceptions"), bool(up_to_renaming)

    rules = Rules(names, patterns, orient, window, [[] for _ in functions])
    untabulated = Fillings(read, rules, *settings)
    presences = untabulated._native.presences(str(read) if read.has_variables else None)
    if window is None:
        return untabulated
    tables = [[(one, window.table(f, settings[0], one)) for one in presences] for f in functions]
    return Fillings(read, rules._replace(functions=tables), *settings)


class Filling(Solution):
    """One filling. It prints as its values, and `array` holds them, with -1 off the board.

    >>> gridcount.fillings((2, 3), "colouring").sample()[0].array().sum().item()
    3
    """

    def _number(self, index: int, part: Part) -> int:
        return int(part.name)


class Fillings(Problem):
    """A filling problem, made by `fillings`. Its statistics are the values.

    >>> gridcount.fillings((8, 8), "kings").most(1)
    (16, 281571)
    """

    _solution = Filling

    def __init__(
        self, board: Board, rules: Rules, values: int, exceptions: int, up_to_renaming: bool
    ) -> None:
        self._native = _native.Fillings(
            board.native(), values, rules.native(), exceptions, up_to_renaming
        )
        super().__init__(board, self._native.ask(), rules, values, exceptions, up_to_renaming)

    def __repr__(self) -> str:
        return f"<Fillings of {self._board} with {self._arguments[2]} values>"
