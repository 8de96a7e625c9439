"""Boards, pieces and terms in each form that Python takes."""

import pickle

import numpy
import pytest

from gridcount import cells, strip, tilings

HOOK = [(0, 0), (0, 1), (1, 0)]


@pytest.mark.parametrize("shape", [(4, 5), (2, 3, 3)])
def test_cells_keep_the_positions_of_their_array(shape):
    board = numpy.ones(shape, bool)
    board[:, 0] = False
    listed = pickle.loads(pickle.dumps(tilings(cells(numpy.argwhere(board)), "domino")))
    pieces = [
        [tiling.pieces for tiling in each.list()] for each in (listed, tilings(board, "domino"))
    ]
    assert pieces[0] == pieces[1] != []


def test_a_bare_list_of_pairs_stays_a_table():
    square = [*HOOK, (1, 1)]
    assert tilings(cells(set(square)), "domino").count() == 2
    assert tilings(square, "domino").count() == 0


def test_a_list_from_one_wraps_without_a_margin():
    board = cells((row, column) for row in range(1, 5) for column in range(1, 5))
    assert tilings(board, "domino", wrap="both").count() == 272


@pytest.mark.parametrize("hook", [cells(HOOK), numpy.array([[1, 1], [1, 0]])])
def test_a_piece_stands_alone_or_in_a_list(hook):
    assert tilings((2, 5), "domino", drawn_tiles=hook).count() == 24
    assert strip(2, drawn_tiles=[hook, numpy.ones((1, 2))]).signature == (2, 0, 1)


@pytest.mark.parametrize("hook", [cells(HOOK), [[1, 1], [1, 0]], ["##", "#"], "\n##\n#\n"])
def test_a_dict_gives_names_and_quantities(hook):
    problem = tilings((3, 4), drawn_tiles={"hook:2": hook, "pair": numpy.ones((2, 1), bool)})
    assert pickle.loads(pickle.dumps(problem)).count_by_piece("pair") == {3: 40}


def test_solid_pieces():
    for slab in numpy.ones((1, 2, 2)), cells(numpy.argwhere(numpy.ones((1, 2, 2)))):
        assert tilings((2, 2, 2), drawn_tiles=slab).count() == 3
        assert tilings((1, 2, 2), drawn_tiles=slab, orient="fixed").count() == 1


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: tilings([(0, 1), (0, 2)], "domino"), ValueError, "gridcount.cells"),
        (lambda: tilings(set(HOOK), "domino"), TypeError, "gridcount.cells"),
        (lambda: tilings((2, 3), drawn_tiles=[HOOK]), TypeError, "gridcount.cells"),
        (lambda: tilings((2, 3), drawn_tiles={"hook": HOOK}), ValueError, "gridcount.cells"),
        (lambda: tilings((2, 3), drawn_tiles=numpy.array(HOOK)), ValueError, "gridcount.cells"),
        (lambda: tilings((2, 3), cells(HOOK)), TypeError, "drawn_tiles"),
        (lambda: tilings(cells(HOOK * 2), "L3"), ValueError, "twice"),
        (lambda: tilings(cells([]), "L3"), ValueError, "no cells"),
        (lambda: cells([(0.5, 1)]), TypeError, "float"),
        (lambda: cells([[True, False]]), TypeError, "table"),
    ],
)
def test_doubtful_forms_are_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()
