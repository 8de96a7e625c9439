"""Tilings of a board."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Number
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _grids, _native
from ._cluster import Executor, count_by_primes, table
from ._errors import InputError
from ._numbers import integer, modulus
from ._picture import Drawable, Picture

Orient: TypeAlias = Literal["free", "one-sided", "fixed"]
Wrap: TypeAlias = Literal["rows", "columns", "both"]
FileName: TypeAlias = str | os.PathLike[str]
Tiles: TypeAlias = str | Iterable[str] | Mapping[str, int]

_SIZE = re.compile(r"\s*(aztec:.*|\d.*[x×].*)\s*", re.IGNORECASE)


def tilings(
    board: _grids.Grid,
    tiles: Tiles | None = None,
    *,
    drawn_tiles: str | os.PathLike[str] | None = None,
    orient: Orient = "free",
    each_once: bool = False,
    wrap: Wrap | None = None,
    up_to_symmetry: bool = False,
    cell: str | None = None,
    layers: bool = False,
) -> "Tilings":
    """The ways to partition a board into pieces.

    Args:
        board: ``(rows, columns)``, ``(rows, columns, layers)``, ``"8x8"`` or ``"aztec:10"``; a
            drawing, as a text, a list of rows or a ``Path``; or an array of true and false,
            indexed by row, column and, for a solid, layer.
        tiles: Names with optional quantities, such as ``"domino,L3:4"``, ``["domino", "L3:4"]``
            or ``{"domino": 3, "L3": 2}``.
        drawn_tiles: More pieces, as the text or ``Path`` of a tiles file.
        orient: Whether pieces turn and flip, only turn, or stay as drawn.
        each_once: Use exactly one of every piece that has no quantity.
        wrap: Let the last row touch the first, or the last column, or both.
        up_to_symmetry: Take tilings as the same where a symmetry of the board relates them.
        cell: The characters that are cells in a drawing, such as ``"."``.
        layers: Read a drawing as a solid, with blank lines between its layers.

    >>> gridcount.tilings((3, 20), "pentomino", each_once=True, up_to_symmetry=True).count()
    2
    >>> gridcount.tilings(["###", "#.#", "###"], "domino").count()
    2
    """
    if wrap not in (None, "rows", "columns", "both"):
        raise InputError(f"wrap is 'rows', 'columns' or 'both', not {wrap!r}")
    pieces = PieceList.of(tiles, drawn_tiles, orient)
    return Tilings(_Board.of(board, cell, layers), pieces, each_once, wrap, up_to_symmetry)


class _Board(NamedTuple):
    text: str
    is_size: bool = False
    cell: str | None = None
    is_solid: bool = False

    @classmethod
    def of(cls, board: _grids.Grid, cell: str | None, layers: bool) -> "_Board":
        if isinstance(board, str) and _SIZE.fullmatch(board):
            read = cls(board, is_size=True, is_solid=len(re.findall("[xX×]", board)) == 2)
        elif isinstance(board, tuple | list) and all(isinstance(side, Number) for side in board):
            if len(board) not in (2, 3):
                raise InputError("a size is (rows, columns) or (rows, columns, layers)")
            sides: Sequence[Any] = board
            return cls.of("x".join(str(integer(side, "a side")) for side in sides), cell, layers)
        elif _grids.is_text(board):
            return cls(_grids.text(board), cell=cell, is_solid=layers)
        else:
            cells = _grids.array(board)
            planes = cells.transpose(2, 0, 1) if cells.ndim == 3 else [cells]
            drawing = "\n\n".join(_grids.draw(plane, b".#") for plane in planes)
            read = cls(drawing, cell=cell, is_solid=cells.ndim == 3)
            if cells.dtype.kind in "SU":
                cell = None
            elif not cells.any():
                raise InputError("the board has no cells; they are the array's true entries")
        if cell is not None or layers:
            raise InputError("cell and layers say how to read a drawing, and this board is not one")
        return read

    def native(self) -> _native.Board:
        if self.is_size:
            return _native.Board.parse(self.text)
        return _native.Board.drawn(self.text, self.cell, self.is_solid)

    def __str__(self) -> str:
        return self.text if self.is_size else "a drawn board"


class PieceList(NamedTuple):
    names: str | None
    drawings: str | None
    orient: Orient

    @classmethod
    def of(
        cls,
        tiles: Tiles | None,
        drawn_tiles: str | os.PathLike[str] | None,
        orient: Orient,
    ) -> "PieceList":
        if tiles is None and drawn_tiles is None:
            raise InputError("give tiles, such as 'domino', or drawn_tiles")
        if isinstance(tiles, os.PathLike):
            raise TypeError("tiles are names; give a tiles file as drawn_tiles")
        # A list could be the rows of one piece, or several pieces.
        if not isinstance(drawn_tiles, str | os.PathLike | None):
            raise TypeError("drawn_tiles is a Path, or one text with blank lines between pieces")
        if isinstance(tiles, Mapping):
            tiles = [f"{name}:{integer(copies, 'a quantity')}" for name, copies in tiles.items()]
        names = tiles if tiles is None or isinstance(tiles, str) else ",".join(tiles)
        return cls(names, None if drawn_tiles is None else _grids.text(drawn_tiles), orient)

    def native(self) -> _native.Pieces:
        return _native.Pieces(*self)

    def __str__(self) -> str:
        return " and ".join(filter(None, [self.names, self.drawings and "drawn tiles"]))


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

    def __init__(
        self,
        board: _Board,
        pieces: PieceList,
        each_once: bool,
        wrap: Wrap | None,
        up_to_symmetry: bool,
    ) -> None:
        self._arguments = (board, pieces, each_once, wrap, up_to_symmetry)
        self._native = _native.Tilings(
            board.native(),
            pieces.native(),
            each_once,
            wrap in ("rows", "both"),
            wrap in ("columns", "both"),
            up_to_symmetry,
        )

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
