"""The questions that all problems share, beside a listing."""

import functools
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

import gridcount

MATCHINGS = gridcount.tilings((3, 3), "monomino,domino")


def dominoes(tiling):
    return sum(piece.name == "domino" for piece in tiling.pieces)


def test_statistics_agree_with_the_listing():
    listed = list(MATCHINGS.list())
    counts = Counter(map(dominoes, listed))
    assert MATCHINGS.count_by("domino") == counts
    assert MATCHINGS.count_by("domino", "monomino", mod=5) == {
        (copies, 9 - 2 * copies): count % 5 for copies, count in counts.items()
    }
    weighted = sum(count * (-(10**30)) ** copies for copies, count in counts.items())
    assert MATCHINGS.count(weights={"domino": -(10**30)}) == weighted
    assert MATCHINGS.most("domino") == (4, counts[4])
    assert MATCHINGS.count_by("monomino", most="domino") == {1: counts[4]}
    assert {dominoes(tiling) for tiling in MATCHINGS.sample(9, most="domino")} == {4}
    assert gridcount.tilings((3, 3), "domino").fewest("domino") is None

    places = Counter((piece.name, piece.cells) for tiling in listed for piece in tiling.pieces)
    marginals = MATCHINGS.marginals()
    assert {(row.name, row.cells): row.count for row in marginals} == places
    assert all(row.probability == row.count / len(listed) for row in marginals)
    assert {row.probability for row in MATCHINGS.marginals(mod=7)} == {None}


def test_every_problem_has_every_method():
    for problem, statistic in [
        (gridcount.paths(("n", 2)), "length"),
        (gridcount.cycles(("n", 2)), "length"),
        (gridcount.regions(("n", 2)), "cells"),
        (gridcount.trees(("n", 2), forests=True), "trees"),
        (gridcount.tilings(("n", 2), "domino,L3"), "L3"),
    ]:
        problem = pickle.loads(pickle.dumps(problem))
        recurrence = problem.recurrence(weights={statistic: 2})
        lines = problem.terms(n=range(1, 9), weights={statistic: 2})
        assert list(lines) == [(n, recurrence.term(n)) for n in range(1, 9)]
        with pytest.raises(gridcount.InputError, match="a board with a variable"):
            problem.count()


def test_estimates_of_other_answers():
    board = gridcount.tilings((16, 16), "domino,L3")
    count = board.estimate()
    assert count.guess is None
    assert board.estimate(marginals=True).bytes > 3 * count.bytes
    assert board.estimate(sample=10**7).seconds > 100
    table = gridcount.tilings(("n", "n"), "domino,L3").estimate(n=range(1, 17))
    assert table.states == count.states
    sampled = gridcount.cycles((12, 12), moves="king").estimate()
    assert sampled.guess.seconds[0] < sampled.seconds < sampled.guess.seconds[1]
    with pytest.raises(gridcount.InputError, match="do not go together"):
        board.estimate(marginals=True, sample=1)


def test_methods_and_estimates():
    board = gridcount.tilings((12, 12), "domino")
    assert board.estimate().method == "determinant"
    assert board.estimate(method="sweep").states > 0
    with ThreadPoolExecutor(2) as executor:
        assert board.count(method="sweep", executor=executor) == board.count() == 53060477521960000
    with pytest.raises(gridcount.InputError, match="method='determinant' does not apply"):
        MATCHINGS.count(method="determinant")
    with gridcount.limits(memory="1M"):
        assert gridcount.tilings((24, 24), "monomino,domino").estimate(mod=7).bytes > 4 * 2**24


def test_a_solution_pickles_and_is_an_array():
    for board, shape in [(["##.", "###", "..#"], (3, 3)), ((2, 2, 3), (2, 2, 3))]:
        [tiling] = gridcount.tilings(board, "domino").sample()
        copy = pickle.loads(pickle.dumps(tiling))
        assert (copy, repr(copy), copy.picture().svg()) == (
            tiling,
            repr(tiling),
            tiling.picture().svg(),
        )
        grid = numpy.asarray(tiling)
        assert grid.shape == shape
        for number, piece in enumerate(tiling.pieces):
            assert [tuple(cell) for cell in numpy.argwhere(grid == number)] == list(piece.cells)


def test_first_solutions_are_different_ones_of_the_listing():
    first = MATCHINGS.first(200)
    assert len(first) == 131
    assert set(first) == set(MATCHINGS.list())
    assert [dominoes(tiling) for tiling in MATCHINGS.first(2, most="domino")] == [4, 4]
    assert len(gridcount.paths((30, 30)).first(3)) == 3
    assert gridcount.tilings((3, 3), "domino").first() == []
    assert len(gridcount.tilings((2, 4, 4), "tetracube", each_once=True).first()[0].pieces) == 8


def test_placed_pieces_come_as_text_rows_arrays_and_files(tmp_path):
    file = tmp_path / "down.txt"
    file.write_text("A...\r\nA...\r\n", encoding="utf-16")
    for placed in ("A...\nA...", ["A...", "A..."], numpy.array([[*"A..."]] * 2), file):
        problem = gridcount.tilings((2, 4), "domino", placed=placed)
        assert problem.count() == pickle.loads(pickle.dumps(problem)).count() == 3
    with pytest.raises(gridcount.InputError, match="none of the pieces") as caught:
        gridcount.tilings((2, 4), "L3", placed=file)
    assert (caught.value.file, caught.value.line, caught.value.column) == (str(file), 1, 1)
    with pytest.raises(gridcount.InputError, match="variable"):
        gridcount.tilings((2, "n"), "domino", placed=file)


@pytest.mark.parametrize(
    "sample",
    [
        gridcount.tilings((6, 6), "domino").sample,
        gridcount.fillings((4, 4), "kings").sample,
        gridcount.paths((4, 4)).sample,
        gridcount.cycles((4, 4)).sample,
        gridcount.regions((4, 4)).sample,
        gridcount.trees((4, 4)).sample,
        functools.partial(gridcount.pizza(["AAAAAA"] * 6).sample, 4),
    ],
)
def test_samples_are_fresh_and_can_be_repeated(sample):
    first = sample(20)
    assert sample(20) != first == sample(20, seed=first.seed)
    assert sample(seed=0).seed == 0


@pytest.mark.parametrize(
    ("values", "kept"),
    [(2, [2]), (range(1, 3), [1, 2]), ((None, 1), [0, 1]), ((numpy.int64(3), None), [3, 4])],
)
def test_where_keeps_a_range_of_a_statistic(values, kept):
    counts, where = MATCHINGS.count_by("domino"), {"domino": values}
    expected = {copies: counts[copies] for copies in kept}
    assert MATCHINGS.count(where=where) == sum(expected.values())
    assert Counter(map(dominoes, MATCHINGS.list(where=where))) == expected
    with ThreadPoolExecutor(1) as executor:
        assert MATCHINGS.count_by("domino", where=where, executor=executor) == expected


def test_where_refuses_what_is_no_range():
    for where in ["domino=2", {"domino": 1.5}, {"domino": [1, 3]}, {"domino": None}]:
        with pytest.raises(TypeError, match="where"):
            MATCHINGS.count(where=where)
    for values in [range(0, 4, 2), (3, 2)]:
        with pytest.raises(gridcount.InputError, match="range"):
            MATCHINGS.count(where={"domino": values})
