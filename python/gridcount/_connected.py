"""Paths, cycles, regions and spanning trees. Cells that share a side are joined."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias

from . import _native
from ._boards import Board, BoardLike, Lattice, Wrap
from ._errors import InputError
from ._numbers import integer
from ._problem import Problem
from ._solutions import Solution

if TYPE_CHECKING:
    from numpy.typing import NDArray

#: ``(row, column)``, or one of the corners ``"nw"``, ``"ne"``, ``"sw"`` and ``"se"``.
End: TypeAlias = str | Sequence[SupportsIndex]


def paths(
    board: BoardLike,
    start: End | None = None,
    end: End | None = None,
    *,
    hamiltonian: bool = False,
    wrap: Wrap | None = None,
    cell: str | None = None,
    lattice: Lattice | None = None,
) -> "Paths":
    """Self-avoiding paths of two cells or more. A path and its reverse are one.

    The statistic ``"length"`` counts edges. ``board``, ``wrap``, ``cell`` and ``lattice`` are as
    for `tilings`.

    Args:
        start, end: Where the paths must end: ``(row, column)``, or a corner such as ``"nw"``. From
            a cell to itself there is one path.
        hamiltonian: Only the paths through every cell.

    >>> gridcount.paths((3, 3), "nw", "se").count_by("length")
    {4: 6, 6: 4, 8: 2}
    """
    return Paths(Board.of(board, cell, False, wrap, lattice), _end(start), _end(end), hamiltonian)


def cycles(
    board: BoardLike,
    *,
    hamiltonian: bool = False,
    several: bool = False,
    wrap: Wrap | None = None,
    cell: str | None = None,
    lattice: Lattice | None = None,
) -> "Cycles":
    """Simple cycles, without start or direction. The statistic ``"length"`` counts edges.

    Args:
        hamiltonian: Only those through every cell.
        several: Sets of cycles that share no cell, the empty set too. It adds the statistic
            ``"cycles"``.

    >>> gridcount.cycles((6, 6), hamiltonian=True).count()
    1072
    """
    return Cycles(Board.of(board, cell, False, wrap, lattice), hamiltonian, several)


def regions(
    board: BoardLike,
    parts: int | Literal["any"] | None = None,
    *,
    equal: bool = False,
    wrap: Wrap | None = None,
    cell: str | None = None,
    lattice: Lattice | None = None,
) -> "Regions":
    """Connected sets of one cell or more. The statistic ``"cells"`` counts their cells.

    Args:
        parts: Instead cut the whole board into this many unlabelled connected parts. With
            ``"any"`` their number is the statistic ``"parts"``.
        equal: Only the cuts into parts of one size.

    >>> gridcount.regions((4, 4), parts=4, equal=True).count()
    117
    """
    if isinstance(parts, str) and parts != "any":
        raise InputError(f"parts is a number or 'any', not {parts!r}")
    number = None if parts is None or parts == "any" else integer(parts, "parts", least=1)
    if equal and number is None:
        raise InputError("equal= needs a number of parts=")
    return Regions(Board.of(board, cell, False, wrap, lattice), number, parts == "any", equal)


def trees(
    board: BoardLike,
    *,
    forests: bool = False,
    wrap: Wrap | None = None,
    cell: str | None = None,
    lattice: Lattice | None = None,
) -> "Trees":
    """Spanning trees. A sample is a perfect maze.

    Args:
        forests: Spanning forests, the one without edges too. It adds the statistic ``"trees"``.

    >>> gridcount.trees((3, 3)).count()
    192
    """
    return Trees(Board.of(board, cell, False, wrap, lattice), forests)


def _end(end: End | None) -> str | None:
    if end is None or isinstance(end, str):
        return end
    if len(end) != 2:
        raise InputError(f"an end is (row, column) or a corner such as 'nw', not {end!r}")
    return ",".join(str(integer(coordinate, "an end's row or column")) for coordinate in end)


class Lines(Solution):
    """A path, cycles or trees. Its `pieces` are its edges, or else the one cell of a path."""

    def array(self) -> "NDArray[Any]":
        """For each position of the board, how many edges meet there.

        >>> next(gridcount.paths((1, 4), (0, 0), (0, 2)).list()).array()
        array([[1, 2, 1, 0]], dtype=int32)
        """
        import numpy

        grid = numpy.zeros(self._native.size()[:2], numpy.int32)
        for part in self.pieces:
            grid[tuple(zip(*part.cells, strict=True))] += len(part.cells) - 1
        return grid


class _Connected(Problem):
    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._board}>"


class Paths(_Connected):
    """A problem of paths, made by `paths`."""

    _solution = Lines

    def __init__(self, board: Board, start: str | None, end: str | None, hamiltonian: bool) -> None:
        arguments = start, end, hamiltonian
        super().__init__(board, _native.paths(board.native(), *arguments), *arguments)


class Cycles(_Connected):
    """A problem of cycles, made by `cycles`."""

    _solution = Lines

    def __init__(self, board: Board, hamiltonian: bool, several: bool) -> None:
        arguments = hamiltonian, several
        super().__init__(board, _native.cycles(board.native(), *arguments), *arguments)


class Regions(_Connected):
    """A problem of regions or parts, made by `regions`."""

    def __init__(self, board: Board, parts: int | None, is_any: bool, equal: bool) -> None:
        arguments = parts, is_any, equal
        super().__init__(board, _native.regions(board.native(), *arguments), *arguments)


class Trees(_Connected):
    """A problem of spanning trees or forests, made by `trees`."""

    _solution = Lines

    def __init__(self, board: Board, forests: bool) -> None:
        super().__init__(board, _native.trees(board.native(), forests), forests)
