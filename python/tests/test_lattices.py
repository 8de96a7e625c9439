"""Hexagons and triangles, and heat maps."""

import pickle

import pytest

import gridcount


def test_the_lattice_comes_from_the_pieces_the_drawing_or_the_argument():
    assert gridcount.tilings("hexagon:2", "lozenge").count() == 20
    assert gridcount.tilings("hexagon:2", "domino", lattice="triangle").count() == 20
    assert gridcount.tilings(["^v^", "v^v"], "domino").count() == 2
    assert gridcount.tilings("hexagon:1", drawn_tiles="^v").count() == 2
    assert gridcount.tilings((4, 3), "dihex").count() == 15
    assert gridcount.strip(4, "domino", lattice="hex").terms(4) == [1, 1, 5, 15]
    assert gridcount.strip(4, "dihex").terms(4) == [1, 1, 5, 15]


def test_every_problem_takes_a_lattice():
    assert gridcount.paths("triangle:2", lattice="hex").count() == 6
    assert gridcount.cycles("triangle:5", hamiltonian=True, lattice="hex").count() == 26
    assert gridcount.trees("triangle:3", lattice="hex").count() == 54
    assert gridcount.regions("hexagon:1", lattice="triangle").count() == 6 * 5 + 1


def test_cells_are_the_positions_of_the_drawing():
    pair = gridcount.cells([(0, 0), (0, 2)])
    board = gridcount.cells([(0, 0), (0, 2), (1, 1), (1, 3)])
    problem = gridcount.tilings(board, drawn_tiles=pair, lattice="hex")
    assert [str(tiling) for tiling in problem.list()] == ["A.A.\n.B.B", "A.B.\n.A.B"]


def test_problems_and_solutions_pickle_with_their_lattice():
    problem = gridcount.tilings("triangle:4", "domino", lattice="hex")
    assert pickle.loads(pickle.dumps(problem)).count() == 6
    tiling = next(iter(problem.list()))
    assert pickle.loads(pickle.dumps(tiling)).picture().svg() == tiling.picture().svg()


@pytest.mark.parametrize(
    ("board", "arguments", "cause"),
    [
        ("hexagon:2", {}, "lattice='hex'"),
        ((2, 2), {"lattice": "kagome"}, "kagome"),
        ((2, 2, 2), {"lattice": "hex"}, "layers"),
        ("#\n\n#", {"lattice": "hex", "layers": True}, "layers"),
        ((2, 2), {"lattice": "hex", "wrap": "rows"}, "wrap"),
        ("##", {"lattice": "hex"}, "column 2"),
        (gridcount.cells([(0, 0), (0, 1)]), {"lattice": "triangle"}, "point up"),
    ],
)
def test_what_does_not_fit_is_refused(board, arguments, cause):
    with pytest.raises(gridcount.InputError, match=cause):
        gridcount.tilings(board, "domino", **arguments).count()


def test_a_heat_map_needs_probabilities():
    problem = gridcount.tilings((2, 3), "monomino,domino")
    assert problem.heat_map().svg() != problem.heat_map(weights={"domino": 5}).svg()
    with pytest.raises(gridcount.InputError, match="negative"):
        problem.heat_map(weights={"domino": -3})
