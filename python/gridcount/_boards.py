"""Boards as users give them, in a form that pickles."""

import re
from collections.abc import Sequence
from numbers import Number
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _grids, _native
from ._errors import InputError
from ._numbers import integer

Wrap: TypeAlias = Literal["rows", "columns", "both"]

_SIZE = re.compile(r"\s*(aztec:.*|\d.*[x×].*)\s*", re.IGNORECASE)


class Board(NamedTuple):
    text: str
    is_size: bool = False
    cell: str | None = None
    is_solid: bool = False

    @classmethod
    def of(cls, board: _grids.Grid, cell: str | None, layers: bool) -> "Board":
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
