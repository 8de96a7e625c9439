"""Pieces as users give them, in a form that pickles."""

import os
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from . import _grids, _native
from ._errors import InputError
from ._numbers import integer

Orient: TypeAlias = Literal["free", "one-sided", "fixed"]
Tiles: TypeAlias = str | Iterable[str] | Mapping[str, int]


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
