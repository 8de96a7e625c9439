"""The questions that every problem on a board answers, under the same names."""

import builtins
import json
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, TypeAlias, TypedDict, Unpack

from . import _native, _residues, _widths
from ._approximation import Approximation, from_value
from ._boards import Json
from ._cluster import Cluster, Executor, FileName, table
from ._conditions import condition_options
from ._errors import InputError
from ._marginals import Marginal, Marginals
from ._numbers import integer, modulus
from ._picture import Drawable, Picture
from ._recurrence import Recurrence
from ._rows import Row, require_range, row
from ._samples import Samples, draw
from ._solutions import Cell, Listing, Solution, Solutions
from ._weights import Weights, are_whole, weight_options

Method: TypeAlias = Literal["sweep", "search", "determinant", "recurrence"]
Statistic: TypeAlias = str | int
Values: TypeAlias = int | range | tuple[int | None, int | None]

#: An int; or a Fraction or an `Approximation`, if the weights are such.
Sum: TypeAlias = Any

#: Where a keyword differs from the statement's option by more than a hyphen.
_KEYWORDS = {"from": "start", "to": "end", "with": "having", "tiles-file": "drawn_tiles"}


class Settings(TypedDict, total=False):
    """The keywords that every question takes; see `Problem`."""

    mod: int | None
    weights: Weights
    costs: Weights
    approximate: bool
    where: Mapping[Statistic, Values] | None
    fewest: Statistic | None
    most: Statistic | None
    by: Statistic | Iterable[Statistic]
    method: Method | None
    checkpoint: FileName | None
    scratch: FileName | None


def _stated(problem: "Problem", settings: Mapping[str, Any]) -> Json:
    """The settings of a statement, but for the two that are paths."""
    for name in settings.keys() - Settings.__annotations__.keys():
        raise TypeError(
            f"there is no keyword {name!r}; they are {', '.join(Settings.__annotations__)}"
        )
    by, where = settings.get("by", ()), settings.get("where") or {}
    if not issubclass(type(where), Mapping):
        raise TypeError(f"where must be a dict such as {{'length': (4, 10)}}, not {where!r}")
    return {
        "mod": modulus(settings.get("mod")),
        "by": [*map(str, [by] if isinstance(by, str | int) else by)],
        **weight_options(problem, settings),
        "where": [f"{name}={range_text(values, 'where')}" for name, values in where.items()],
        "method": settings.get("method"),
    } | {side: str(settings[side]) for side in ("fewest", "most") if settings.get(side) is not None}


def _split(keywords: Mapping[str, Any]) -> tuple[dict[str, range], dict[str, Any]]:
    """The ranges of the variables, and the settings."""
    ranges = {name: require_range(name, one) for name, one in keywords.items() if len(name) == 1}
    return ranges, {name: value for name, value in keywords.items() if name not in ranges}


def _spans(ranges: Mapping[str, range]) -> list[Json]:
    spans = []
    for name, values in ranges.items():
        if not values:
            raise InputError(f"the range of {name} is empty")
        first, last = sorted(integer(end, name) for end in (values[0], values[-1]))
        spans.append({"variable": name, "first": first, "last": last, "step": abs(values.step)})
    return spans


def range_text(values: Any, keyword: str) -> str:
    if isinstance(values, range):
        if values.step != 1:
            raise InputError(
                f"a range in {keyword}= has every value between its ends, unlike {values}"
            )
        values = values.start, values.stop - 1
    ends = values if isinstance(values, tuple) and len(values) == 2 else (values, values)
    if values is None or not all(end is None or hasattr(end, "__index__") for end in ends):
        raise TypeError(f"{keyword}= takes an int, a range or a pair (least, most), not {values!r}")
    return "..".join("" if end is None else str(int(end)) for end in ends)


def switches(**values: object) -> Json:
    """Keywords that are true or false, as options of a statement."""
    return {name.replace("_", "-"): bool(value) for name, value in values.items()}


def _shown(value: Any) -> Any:
    """An option of a statement, as the user would have given it."""
    match value:
        case {"size": given} | {"text": {"text": given}} | {"cells": {"cells": given}} | [given]:
            return _shown(given)
        case {"tables": _}:
            return ...
        case list():
            return [*map(_shown, value)]
    return value


@dataclass(frozen=True)
class Guess:
    """The likely ranges of an `Estimate` whose ``basis`` is a "sample" or an "extrapolation"."""

    basis: str
    bytes: tuple[int, int]
    seconds: tuple[float, float]


@dataclass(frozen=True)
class Estimate:
    """What an answer is expected to need: the most states alive at once, peak memory, rough time.

    ``width`` is the most vertices on the frontier, in the order that was found for a graph.
    """

    method: str
    states: int
    bytes: int
    seconds: float
    width: int | None = None
    guess: Guess | None = None


class Problem(Drawable):
    """A problem on a board. Iterating over it gives its solutions, and a notebook draws its board.

    The function that makes it takes these keywords, and then keeps only some of the solutions:

    - ``having``, ``without``: lists of items, such as ``[(2, 3), ("edge", (0, 0), (0, 1))]``.
    - ``conditions``: those made by `exactly` and its like, or the text or ``Path`` of a file of them.
    - ``clues``, ``given``, ``links``: a grid as a text, rows, an array or a ``Path``. In an array,
      None, NaN and -1 are no mark. With a grid, the board may be left out.

    Its methods share these keywords. One that has no meaning for a method raises `InputError`.

    Args:
        mod: Reduce counts by any modulus from 1 to 2**64 - 1.
        weights: Such as ``{"domino": 2}``, which counts dominoes of two colours. A `Fraction` gives
            an exact sum, and a float an `Approximation`. Single items take theirs from a dict such as
            ``{("edge", (0, 0), (0, 1)): 0.5}``, an array for the cells, a tuple of arrays for the
            edges along each axis, the name of a graph's attribute, or a ``Path``. Under a key, as in
            ``{"equal": (down, across)}``, an array or an attribute is for that kind of item.
        costs: Whole numbers for items, in the same forms. Their sum is the statistic ``"cost"``.
        approximate: Give each count as an `Approximation`, in less time and memory.
        where: Keep only the solutions whose statistics have these values. Each is an int, a
            `range`, or a pair of the least and the most, as in ``{"length": (None, 10)}``.
        fewest, most: Keep only the solutions at which this statistic is least, or greatest.
        by: For `terms` and `estimate`, the statistics to count apart by.
        method: Answer by this method, or raise `InputError` if it does not apply.
        checkpoint: Save the work to this file at intervals and on Ctrl-C, and resume from it.
        scratch: Keep in this folder the states that the memory budget cannot hold.
        executor: A ``concurrent.futures.Executor`` or ``dask.distributed.Client``, which gets a
            task for each prime and each value of a statistic. Each task sweeps the whole board.
            On the plane it gets a task for each width.
        journal: Keep the executor's finished tasks in this file, and do not run them again.
    """

    _command: ClassVar[str]
    _solution: ClassVar[type[Solution]] = Solution

    def __init__(self, board: Json, options: Json, conditions: Json | None = None) -> None:
        self._board, self._options, self._conditions = board, options, conditions or {}
        self._native = _native.Question(self._json(board, options, self._conditions))

    @classmethod
    def _stated(cls, board: Json, options: Json, keywords: Mapping[str, Any]) -> Self:
        return cls(board, options, condition_options(keywords, board))

    @classmethod
    def _json(cls, board: Json, options: Json, conditions: Json) -> str:
        board = {name: value for name, value in board.items() if name != "vertices"}
        return json.dumps(
            {"problem": {cls._command: options}, "board": board, "conditions": conditions}
        )

    def _answers(self, settings: Mapping[str, Any], **ask: Any) -> Iterator[Any]:
        stated = json.dumps(_stated(self, settings)), json.dumps(ask)
        paths = settings.get("checkpoint"), settings.get("scratch")
        return iter(self._native.answer(stated, paths).next, None)

    def _rows(self, **settings: Any) -> builtins.list[tuple[tuple[int, ...], Any]]:
        return [(tuple(key), from_value(count)) for key, count in self._answers(settings)]

    def _width(self, index: int, **settings: Any) -> builtins.list[tuple[Sequence[int], int]]:
        rows = self._native.width(json.dumps(_stated(self, settings)), index)
        return [(key, int(from_value(count))) for key, count in rows]

    def _by_widths(
        self, cluster: Cluster, settings: Mapping[str, Any]
    ) -> builtins.list[tuple[tuple[int, ...], Any]] | None:
        """As `_rows` on an executor, if the board is the plane."""
        widths = self._native.widths(json.dumps(_stated(self, settings)))
        return None if widths is None else _widths.rows(cluster, self, *widths, settings)

    def _solutions(self, settings: Settings, **ask: Any) -> Iterator[Solution]:
        return (self._solution(one, self) for one in self._answers(settings, **ask))

    def _spread(
        self, cluster: Cluster, by: builtins.list[str], settings: Mapping[str, Any]
    ) -> dict[tuple[int, ...], int]:
        options = {name: value for name, value in settings.items() if name != "mod"}
        bits = self._native.most_bits(json.dumps(_stated(self, options)))
        return _residues.distribution(cluster, self, bits, by, options)

    def _derive(self, settings: Settings) -> "_native.Derived":
        derived: _native.Derived = next(self._answers(settings, recurrence=True))
        return derived

    def _strip(self, step: int | None) -> Self:
        boards = object.__new__(type(self))
        boards.__dict__.update(vars(self), _native=self._native.strip(step))
        return boards

    @cached_property
    def _vertices(self) -> builtins.list[Cell]:
        """Those of a graph, by their numbers. Any other board has none."""
        own = self._board.get("vertices", {})
        return [own.get(name, name) for name in self._native.vertex_names()]

    @cached_property
    def _shape(self) -> tuple[int, ...]:
        axes = 1 if self._board.get("graph") else self._native.axes()
        return tuple(self._native.blank().size()[:axes])

    def _cells(self, positions: Iterable[Sequence[int]]) -> tuple[Cell, ...]:
        """The cells or the vertices at positions that the library gives."""
        if self._vertices:
            return tuple(self._vertices[position[0]] for position in positions)
        return tuple(tuple(position[: len(self._shape)]) for position in positions)

    @cached_property
    def _numbers(self) -> dict[Cell, int]:
        return {vertex: number for number, vertex in enumerate(self._vertices)}

    def _positions(self, cells: Iterable[Cell]) -> builtins.list[tuple[int, ...]]:
        """Where cells or vertices stand in an array."""
        return [(self._numbers[cell],) if self._vertices else cell for cell in cells]

    def _index(self, cells: Iterable[Cell]) -> tuple[tuple[int, ...], ...]:
        return tuple(zip(*self._positions(cells), strict=True))

    def count(
        self,
        *,
        executor: Executor | None = None,
        journal: FileName | None = None,
        **settings: Unpack[Settings],
    ) -> Sum:
        """The number of solutions, or the sum of their weights.

        >>> gridcount.tilings((2, 30), "domino,L3").count(mod=10**9 + 7)
        312342182
        >>> gridcount.tilings((2, 12), "domino").count(weights={"domino": 2})
        954368
        """
        for name in ("by", "fewest", "most"):
            if settings.get(name) not in (None, ()):
                raise InputError(
                    f"count() and {name}= do not go together; use count_by(), fewest() or most()"
                )
        cluster = Cluster.of(executor, journal, settings.get("checkpoint"))
        if cluster is None:
            return self._rows(**settings)[0][1]
        if (rows := self._by_widths(cluster, settings)) is not None:
            return sum(count for _, count in rows)
        if settings.get("mod") is not None or not are_whole(self, settings):
            return table([self], executor=executor, journal=journal, **settings)[0]
        return self._spread(cluster, [], settings)[()]

    def count_by(
        self,
        *statistics: Statistic,
        executor: Executor | None = None,
        journal: FileName | None = None,
        **settings: Unpack[Settings],
    ) -> dict[Any, Sum]:
        """The count for each value of a statistic that occurs, or each tuple of several.

        >>> gridcount.tilings((2, 2), "monomino,domino").count_by("domino")
        {0: 1, 1: 4, 2: 2}
        """
        if not statistics or "by" in settings:
            raise InputError("name the statistics to count by, as in count_by('length')")
        cluster, by = (
            Cluster.of(executor, journal, settings.get("checkpoint")),
            [*map(str, statistics)],
        )
        if cluster is None:
            rows = self._rows(**{**settings, "by": by})
        elif (found := self._by_widths(cluster, {**settings, "by": by})) is not None:
            rows = found
        elif not are_whole(self, settings):
            raise InputError("count_by() with an executor= takes only whole weights of statistics")
        else:
            divisor = modulus(settings.get("mod"))
            counts = plain = self._spread(cluster, by, settings)
            # Such weights can add up to zero for a value that occurs.
            if any(weight <= 0 for weight in (settings.get("weights") or {}).values()):
                plain = self._spread(cluster, by, {**settings, "weights": None})
            occurring = (key for key in sorted(plain) if plain[key])
            rows = [(key, counts[key] % divisor if divisor else counts[key]) for key in occurring]
        return {key[-1] if len(by) == 1 else key[-len(by) :]: count for key, count in rows}

    def fewest(self, statistic: Statistic, **settings: Unpack[Settings]) -> tuple[int, Sum] | None:
        """The least value of a statistic and the solutions that reach it, if there is any.

        >>> gridcount.tilings((3, 3), "monomino,domino").fewest("monomino")
        (1, 18)
        """
        return self._optimum(fewest=statistic, by=(), **settings)

    def most(self, statistic: Statistic, **settings: Unpack[Settings]) -> tuple[int, Sum] | None:
        """The greatest value of a statistic and the solutions that reach it, if there is any."""
        return self._optimum(most=statistic, by=(), **settings)

    def _optimum(self, **settings: Any) -> tuple[int, Sum] | None:
        return next(((key[0], count) for key, count in self._rows(**settings)), None)

    def estimate(
        self, *, marginals: bool | str | int = False, sample: int | None = None, **keywords: Any
    ) -> Estimate:
        """What counting would take, found without counting. Or else what the ``marginals``, a
        ``sample`` of this many, or the `terms` for a ``range`` of each variable would.

        >>> estimate = gridcount.tilings((20, 20), "monomino,domino").estimate()
        >>> estimate.method, estimate.states
        ('sweep', 1048576)
        """
        ranges, settings = _split(keywords)
        ask = {
            "marginals": marginals if isinstance(marginals, bool) else str(marginals),
            "sample": sample if sample is None else integer(sample, "sample"),
            "for": _spans(ranges),
        }
        *figures, guess = next(self._answers(settings, estimate=True, **ask))
        estimate = Estimate(*figures)
        if guess is None:
            return estimate
        basis, (least, most), (shortest, longest) = guess
        return replace(estimate, guess=Guess(basis, (least, most), (shortest, longest)))

    def marginals(self, kind: str | int | None = None, **settings: Unpack[Settings]) -> Marginals:
        """For each placement, edge or value of a cell that some solution has, how many do.

        With a ``kind``, such as ``"cell"`` or ``"equal"``, it is for the items of that kind.

        >>> gridcount.tilings((2, 2), "domino").marginals()[0]
        Marginal(name='domino', cells=((0, 0), (0, 1)), count=1, probability=0.5)
        """
        rows = Marginals()
        rows._problem = self
        for found in self._answers(settings, marginals=kind is None or str(kind)):
            for (name, cells), count, share in found.parts():
                probability = share if settings.get("mod") is None else None
                rows.append(Marginal(name, self._cells(cells), from_value(count), probability))
        return rows

    def heat_map(self, kind: str | int | None = None, **settings: Unpack[Settings]) -> Picture:
        """The probabilities of `marginals` as colours, in a panel for each name.

        >>> "probability" in gridcount.tilings("aztec:4", "domino").heat_map().svg()
        True
        """
        for found in self._answers(settings, marginals=kind is None or str(kind)):
            return Picture(found.picture())
        raise InputError("there is no solution, and so no heat map")

    def picture(self) -> Picture:
        """Draw the board, or a small one of its family."""
        return Picture(_native.Solution.picture([self._native.blank()]))

    def sample(
        self, how_many: int = 1, *, seed: int | None = None, **settings: Unpack[Settings]
    ) -> Samples[Solution]:
        """Independent solutions, exactly uniform or as weighted, or none if there is none.

        The seed decides them. Without one, a fresh seed is drawn, and is the list's ``seed``.

        >>> len(gridcount.tilings("aztec:3", "domino").sample(5, seed=7))
        5
        """
        how_many = integer(how_many, "how_many")
        return draw(
            seed, lambda seed: self._solutions(settings, sample=how_many, seed=seed), Solutions
        )

    def list(self, **settings: Unpack[Settings]) -> Listing:
        """Every solution in a fixed order, found as they are asked for.

        >>> next(gridcount.tilings((2, 2), "domino").list())
        AA
        BB
        """
        return Listing(lambda: self._solutions(settings, list=True))

    def __iter__(self) -> Listing:
        return self.list()

    def first(self, how_many: int = 1, **settings: Unpack[Settings]) -> Solutions:
        """Any different solutions, or all if there are fewer, found without counting.

        They are the same on any number of threads.

        >>> len(gridcount.tilings((10, 11), "pentahex", each_once=True).first())
        1
        >>> gridcount.tilings((2, 10), "tetromino", each_once=True).first()
        []
        """
        return Solutions(self._solutions(settings, first=integer(how_many, "how_many")))

    def terms(self, *, antidiagonals: bool = False, **keywords: Any) -> Iterator[Row]:
        """Rows of the variables, any optimum and statistics, and the count, as they are found.

        Each variable takes a ``range``.

        >>> list(gridcount.tilings(("n", "n"), "domino").terms(n=range(2, 7, 2)))
        [Row(n=2, count=2), Row(n=4, count=36), Row(n=6, count=6728)]
        """
        ranges, settings = _split(keywords)
        stated, is_falling = _stated(self, settings), any(one.step < 0 for one in ranges.values())
        if not ranges or (is_falling and antidiagonals):
            raise InputError("give each variable a rising range, as in n=range(1, 10)")
        if not all(ranges.values()):
            return iter(())
        ask = {"for": _spans(ranges), "antidiagonals": bool(antidiagonals)}
        names = (*ranges, *(stated.keys() & {"fewest", "most"}), *stated["by"], "count")
        lines = self._answers(settings | {"by": stated["by"]}, **ask)
        rows = (row(names, (*key, from_value(count))) for key, count in lines)
        if not is_falling:
            return rows
        return iter(sorted(rows, key=lambda one: [*map(range.index, ranges.values(), one)]))

    def recurrence(self, **settings: Unpack[Settings]) -> Recurrence:
        """The shortest recurrence on a board with one side in n, proved. a(n) is the count at n.

        >>> print(gridcount.tilings(("n", 2), "domino,L3").recurrence())
        a(n) = 2*a(n-1) + a(n-3)
        """
        return Recurrence._of(self._derive(settings).recurrence())

    def growth(self, **settings: Unpack[Settings]) -> Decimal:
        """The growth for each step of n, cut to twelve decimals with the last within one.

        >>> gridcount.tilings((2, "n"), "domino").growth()
        Decimal('1.618033988749')
        """
        growth = next(self._answers(settings, growth=True))
        return Approximation(growth) if "e" in growth else Decimal(growth)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._board, self._options, self._conditions)

    def __repr__(self) -> str:
        given = {
            name: one
            for name, one in (self._board | self._options | self._conditions).items()
            if one
        }
        words = [reprlib.repr(_shown(given.pop("board")))] if "board" in given else []
        if "vertices" in self._board:
            words = [f"<a graph of {len(self._vertices)} vertices>"]
            given = {name: one for name, one in given.items() if name not in ("graph", "vertices")}
        for name, value in given.items():
            words.append(
                f"{_KEYWORDS.get(name, name.replace('-', '_'))}={reprlib.repr(_shown(value))}"
            )
        return f"{type(self).__name__}({', '.join(words)})"
