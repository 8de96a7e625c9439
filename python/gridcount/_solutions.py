"""Single solutions, of any problem on a board."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _native
from ._boards import Board
from ._picture import Drawable, Picture

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Part:
    """A piece, an edge or the like: its name, and its cells as (row, column[, layer])."""

    name: str
    cells: tuple[tuple[int, ...], ...]


def positions(cells: list[list[int]], board: Board) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(cell[: board.axes]) for cell in cells)


@dataclass(frozen=True, repr=False)
class Solution(Drawable):
    """One solution. It prints as a grid, and a tiling has a letter for each piece."""

    _native: _native.Solution
    _board: Board = field(compare=False)

    @property
    def pieces(self) -> list[Part]:
        """The parts, in the order of their first cells."""
        return [Part(name, positions(cells, self._board)) for name, cells in self._native.pieces()]

    def array(self) -> "NDArray[Any]":
        """For each position of the board, the index of its part in `pieces`, or -1.

        >>> next(gridcount.tilings(["##.", "###", "..#"], "domino").list()).array()
        array([[ 0,  0, -1],
               [ 1,  1,  2],
               [-1, -1,  2]], dtype=int32)
        """
        import numpy

        grid = numpy.full(self._native.size()[: self._board.axes], -1, numpy.int32)
        for number, part in enumerate(self.pieces):
            grid[tuple(zip(*part.cells, strict=True))] = self._number(number, part)
        return grid

    def _number(self, index: int, part: Part) -> int:
        """What `array` shows for a part."""
        return index

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> "NDArray[Any]":
        return self.array() if dtype is None else self.array().astype(dtype)

    def picture(self) -> Picture:
        """Draw the solution."""
        return picture([self])

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (type(self), self._board, self._native.pack())

    def __repr__(self) -> str:
        return self._native.grid()


def _unpack(kind: type[Solution], board: Board, packed: str) -> Solution:
    return kind(_native.Solution.unpack(board.native(), packed), board)


def picture(tilings: Iterable[Solution]) -> Picture:
    """Draw tilings, or other solutions, of one board on one sheet.

    >>> sheet = gridcount.picture(gridcount.tilings((2, 3), "domino").list())
    """
    return Picture(_native.Solution.picture([solution._native for solution in tilings]))
