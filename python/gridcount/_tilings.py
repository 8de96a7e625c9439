"""Tilings of a board."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from . import _native
from ._boards import Board, BoardLike, Wrap
from ._cluster import Executor, count_by_primes, table
from ._errors import InputError
from ._numbers import integer, modulus
from ._picture import Drawable, Picture
from ._pieces import DrawnTiles, Orient, PieceList, Tiles

FileName: TypeAlias = str | os.PathLike[str]


def tilings(
    board: BoardLike,
    tiles: Tiles | None = None,
    *,
    drawn_tiles: DrawnTiles | None = None,
    orient: Orient = "free",
    each_once: bool = False,
    wrap: Wrap | None = None,
    up_to_symmetry: bool = False,
    cell: str | None = None,
    layers: bool = False,
    distinct: bool = False,
) -> "Tilings":
    """The ways to partition a board into pieces.

    Args:
        board: ``(rows, columns)``, ``(rows, columns, layers)``, ``"8x8"`` or ``"aztec:10"``; a
            drawing, as a text, a list of rows or a ``Path``; an array of true and false,
            indexed by row, column and, for a solid, layer; or `cells`.
        tiles: Names with optional quantities, such as ``"domino,L3:4"``, ``["domino", "L3:4"]``
            or ``{"domino": 3, "L3": 2}``.
        drawn_tiles: More pieces, as the text or ``Path`` of a tiles file; as `cells` or an
            array, or a list of those; or as a dict from ``"NAME"`` or ``"NAME:QUANTITY"`` to
            `cells`, an array or a drawing.
        orient: Whether pieces turn and flip, only turn, or stay as drawn.
        each_once: Use exactly one of every piece that has no quantity.
        wrap: Let the last row touch the first, or the last column, or both.
        up_to_symmetry: Take tilings as the same where a symmetry of the board relates them.
        cell: The characters that are cells in a drawing, such as ``"."``.
        layers: Read a drawing as a solid, with blank lines between its layers.
        distinct: Tell drawn pieces with different names apart, even where they have one shape.

    >>> gridcount.tilings((3, 20), "pentomino", each_once=True, up_to_symmetry=True).count()
    2
    >>> gridcount.tilings(["###", "#.#", "###"], "domino").count()
    2
    """
    pieces = PieceList.of(tiles, drawn_tiles, orient, each_once, distinct, cell)
    return Tilings(
        Board.of(board, cell, layers, wrap, pieces.cell is not None), pieces, up_to_symmetry
    )


@dataclass(frozen=True)
class Group:
    """How many symmetries a board has, and how many of them are shifts and reflections."""

    order: int
    shifts: int
    reflections: int


@dataclass(frozen=True)
class PlacedPiece:
    """A piece of a tiling: the name of its kind, and its cells as (row, column[, layer])."""

    name: str
    cells: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, repr=False)
class Tiling(Drawable):
    """One tiling. It prints as a grid with a letter for each piece."""

    _native: _native.Tiling
    _axes: int = field(compare=False)

    @property
    def pieces(self) -> list[PlacedPiece]:
        """The pieces, in the order of their first cells."""
        return [
            PlacedPiece(name, tuple(tuple(cell[: self._axes]) for cell in cells))
            for name, cells in self._native.pieces()
        ]

    def picture(self) -> Picture:
        """Draw the tiling."""
        return picture([self])

    def __repr__(self) -> str:
        return self._native.grid()


def picture(tilings: Iterable[Tiling]) -> Picture:
    """Draw tilings of one board on one sheet.

    >>> sheet = gridcount.picture(gridcount.tilings((2, 3), "domino").list())
    """
    return Picture(_native.Tiling.picture([tiling._native for tiling in tilings]))


class Tilings:
    """A tiling problem, made by `tilings`."""

    def __init__(self, board: Board, pieces: PieceList, up_to_symmetry: bool) -> None:
        self._arguments = (board, pieces, up_to_symmetry)
        self._native = _native.Tilings(board.native(), pieces.native(), up_to_symmetry)

    def count(
        self,
        *,
        mod: int | None = None,
        executor: Executor | None = None,
        checkpoint: FileName | None = None,
    ) -> int:
        """The number of tilings.

        Args:
            mod: Reduce the count by any modulus from 1 to 2**64 - 1.
            executor: A ``concurrent.futures.Executor`` or ``dask.distributed.Client``, which gets
                a task for each 50 bits that the count may have. Each task sweeps the whole
                board, so one sweep's frontier must still fit one worker.
            checkpoint: Save the work to this file at intervals and on Ctrl-C, and resume from it.

        >>> gridcount.tilings((2, 30), "domino,L3").count(mod=10**9 + 7)
        312342182
        """
        mod = modulus(mod)
        if executor is None:
            return self._native.count(mod, checkpoint)
        if checkpoint is not None:
            raise InputError(
                "a checkpoint belongs to one machine, so it cannot go with an executor"
            )
        if mod is not None:
            return table([self], executor=executor, mod=mod)[0]
        return count_by_primes(self, self._native.most_bits(), executor)

    def count_by_piece(
        self, name: str, *, mod: int | None = None, checkpoint: FileName | None = None
    ) -> dict[int, int]:
        """The count for each number of copies of a piece or family.

        >>> gridcount.tilings((2, 2), "monomino,domino").count_by_piece("domino")
        {0: 1, 1: 4, 2: 2}
        """
        return dict(self._native.count_by_piece(name, modulus(mod), checkpoint))

    def group(self) -> Group:
        """The symmetries that ``up_to_symmetry`` uses.

        >>> gridcount.tilings((4, 4), "domino").group()
        Group(order=8, shifts=1, reflections=4)
        """
        return Group(*self._native.group())

    def sample(self, how_many: int = 1, *, seed: int = 0) -> list[Tiling]:
        """Independent, exactly uniform tilings, or none if there is none. The seed decides them.

        >>> len(gridcount.tilings("aztec:3", "domino").sample(5, seed=7))
        5
        """
        stream = self._native.sample(integer(how_many, "how_many"), integer(seed, "seed"))
        return [*self._tilings(stream)]

    def list(self) -> Iterator[Tiling]:
        """Every tiling in a fixed order, found as they are asked for.

        >>> next(gridcount.tilings((2, 2), "domino").list())
        AA
        BB
        """
        return self._tilings(self._native.list())

    def _tilings(self, stream: _native.TilingStream) -> Iterator[Tiling]:
        while (tiling := stream.next()) is not None:
            yield Tiling(tiling, 3 if self._arguments[0].is_solid else 2)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tilings, self._arguments

    def __repr__(self) -> str:
        return f"<Tilings of {self._arguments[0]} by {self._arguments[1]}>"
