//! The lattices' boards and drawings, against their definitions.

use super::{Board, Family, Lattice};
use crate::{Control, ErrorKind, Pieces};

fn drawn(lattice: Lattice, text: &str) -> Board {
    Board::from_drawing_on(lattice, text, None).unwrap()
}

#[test]
fn named_boards_are_their_drawings() {
    for (lattice, name, drawing) in [
        (Lattice::Hex, "2x3", "#.#.#\n.#.#.#"),
        (Lattice::Hex, "Triangle:3", "..#\n.#.#\n#.#.#"),
        (Lattice::Hex, "hexagon:1", "#"),
        (Lattice::Hex, "hexagon:2,3,2", ".#.#\n#.#.#\n.#.#.#\n..#.#"),
        (Lattice::Triangle, "2x2", "v^v^\n.v^v^"),
        (Lattice::Triangle, "triangle:2", ".^\n^v^"),
        (Lattice::Triangle, "hexagon:2,1,1", "^v^v^\nv^v^v"),
        (Lattice::Triangle, "hexagon:1,1,2", ".^v^\n^v^v\nv^v"),
    ] {
        let (named, drawn) = (Board::parse_on(lattice, name).unwrap(), drawn(lattice, drawing));
        assert_eq!(named.cells().unwrap(), drawn.cells().unwrap(), "{name}");
        assert_eq!((named.grid, named.extent()), (drawn.grid, drawn.extent()), "{name}");
    }
}

#[test]
fn named_boards_have_their_areas_up_to_the_limit() {
    let cells = |lattice, name: String| {
        Board::parse_on(lattice, &name).map(|board| board.cells().unwrap().len())
    };
    for [a, b, c] in (0..125).map(|sides| [sides / 25, sides / 5 % 5, sides % 5]) {
        let (name, pairs) = (format!("hexagon:{a},{b},{c}"), a * b + b * c + c * a);
        let hexagons = if a * b * c == 0 { 0 } else { pairs + 1 - a - b - c };
        assert_eq!(cells(Lattice::Triangle, name.clone()).unwrap(), 2 * pairs);
        assert_eq!(cells(Lattice::Hex, name).unwrap(), hexagons);
    }
    for side in [0, 1, 2, 7] {
        assert_eq!(cells(Lattice::Hex, format!("triangle:{side}")).unwrap(), side * (side + 1) / 2);
        assert_eq!(cells(Lattice::Triangle, format!("triangle:{side}")).unwrap(), side * side);
    }
    assert_eq!(cells(Lattice::Triangle, "triangle:2048".into()).unwrap(), 1 << 22);
    assert_eq!(cells(Lattice::Triangle, "hexagon:0,1e30,0".into()).unwrap(), 0);
    for name in ["triangle:2049", "hexagon:1,1,1e30"] {
        assert_eq!(cells(Lattice::Triangle, name.into()).unwrap_err().kind(), ErrorKind::Limit);
    }
    for name in ["triangle:", "triangle:2,2", "hexagon:2,2", "hexagon:-1", "aztec:2", "2x2x2"] {
        assert_eq!(cells(Lattice::Hex, name.into()).unwrap_err().kind(), ErrorKind::Input);
    }
    assert!(Board::parse("hexagon:2").is_err());
}

#[test]
fn a_family_keeps_its_lattice() {
    let family = Family::parse("hexagon:2,n,2n").unwrap();
    let board = family.board(&family.example_on(Lattice::Hex).unwrap(), &[('n', 3)]);
    assert_eq!(board.unwrap(), Board::parse_on(Lattice::Hex, "hexagon:2,3,6").unwrap());
    assert!(family.example().is_err());
}

#[test]
fn neighbours_share_a_side_of_their_regular_outlines() {
    let distance = |one: [f32; 2], other: [f32; 2]| (one[0] - other[0]).hypot(one[1] - other[1]);
    for lattice in Lattice::ALL {
        let board = Board::parallelogram(lattice, 2, 2);
        let outline = |cell| Vec::from_iter(board.grid.outline(cell));
        for &cell in board.cells().unwrap().iter() {
            let corners = outline(cell);
            let radius = distance(corners[0], board.grid.centre(cell));
            for (side, neighbour) in board.neighbours(cell).enumerate() {
                let ends = [corners[side], corners[(side + 1) % corners.len()]];
                assert!(ends.iter().all(|end| outline(neighbour).contains(end)));
                assert!(
                    (distance(ends[0], ends[1]) - distance(corners[0], corners[1])).abs() < 1e-4
                );
                assert!((distance(ends[0], board.grid.centre(cell)) - radius).abs() < 1e-4);
            }
        }
    }
}

#[test]
fn every_form_of_a_drawing_gives_the_same_board() {
    let hexagons = drawn(Lattice::Hex, ".#.#\n#.#");
    for text in [
        " # #\n# #",
        "\u{feff}.X.X\r\nX.X\r\n",
        "0,1,0,1\n1,0,1,0",
        "[\".#.#\", \"#.#\"]",
        "(0,1) (0,3) (1,0) (1,2)",
    ] {
        assert_eq!(drawn(Lattice::Hex, text), hexagons, "{text:?}");
    }
    let listed = Board::from_cells_on(Lattice::Hex, [[-1, 0], [-1, 2], [0, -1], [0, 1]]);
    assert_eq!(listed.unwrap(), hexagons);
    let triangles = drawn(Lattice::Triangle, ".^\n^v^");
    for text in [" ^\n^v^", "\n_^\r\n^V^ \r\n", "2 3\n.^.\n^v^", "[\".^\", \"^v^\"]"] {
        assert_eq!(Board::from_drawing(text, None).unwrap(), triangles, "{text:?}");
    }
    assert_eq!(Board::from_drawing("^v\nv^", Some("^v")).unwrap(), Board::rectangle(2, 2));
}

#[test]
fn a_mark_that_does_not_fit_is_placed() {
    for (lattice, text, place) in [
        (Lattice::Hex, "#.#\n#.#", (2, 1)),
        (Lattice::Hex, "\n#.##", (2, 4)),
        (Lattice::Hex, "1,0,1\n0,1,1", (2, 5)),
        (Lattice::Hex, ".^\n^v^", (1, 2)),
        (Lattice::Square, "^v", (1, 1)),
        (Lattice::Triangle, "^v^\n^v^", (2, 1)),
        (Lattice::Triangle, "^.v", (1, 3)),
        (Lattice::Triangle, "^v\nv#", (2, 2)),
        (Lattice::Triangle, "(0,0) (0,1)", (1, 1)),
    ] {
        let pieces = Pieces::read_on(Some(lattice), text, None, &Control::new());
        for error in [Board::from_drawing_on(lattice, text, None).unwrap_err(), pieces.unwrap_err()]
        {
            assert_eq!(error.line().zip(error.column()), Some(place), "{text:?}: {error}");
        }
    }
    assert!(Board::from_layers("^v\n\n^v", None).is_err());
}

#[test]
fn pieces_are_told_from_their_names() {
    let read = |lattice, text| Pieces::read_on(lattice, text, None, &Control::new()).unwrap().0;
    let hexagons = read(Some(Lattice::Hex), "a\n#.#\n\nb\n.#\n#.#");
    for text in ["a\n# #\n\nb\n #\n# #", "a     b\n# #    #\n      # #"] {
        assert_eq!(read(Some(Lattice::Hex), text), hexagons, "{text:?}");
    }
    assert_eq!(read(None, "a\n#.#\n\nb\n.#\n#.#").on(Lattice::Hex), hexagons);
    assert_eq!(read(None, "v^\n\n.v\n.^"), read(None, "piece1\nv^\n\npiece2\nv\n^"));
    assert_eq!(read(None, "v^  ^v^"), read(None, "v^\n\n^v^"));
    assert_eq!(read(None, "v\n##"), Pieces::from_cells("v", [[0, 0], [0, 1]]).unwrap());
    assert!(Pieces::from_drawings("v\n^v^").is_err());
}
