//! Sizes, drawings, piece lists and tiles files: a board, then `|`, then its pieces.

#![no_main]

use gridcount::{Board, Pieces, Tilings};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (board, pieces) = text.split_once('|').unwrap_or((text, "domino,L3"));
    let board = Board::parse(board)
        .or_else(|_| Board::from_drawing(board, None))
        .or_else(|_| Board::from_layers(board, None))
        .or_else(|_| Board::from_drawing(board, Some(".o")));
    let pieces = Pieces::parse(pieces).or_else(|_| Pieces::from_drawings(pieces));
    let (Ok(board), Ok(pieces)) = (board, pieces) else { return };
    let tilings = Tilings::new(board, pieces);
    gridcount_fuzz::briefly(|control| {
        if let Ok(residue) = tilings.count_modulo(256, control)
            && let Ok(count) = tilings.count(control)
        {
            assert_eq!(residue, u64::from(*count.to_le_bytes().first().unwrap_or(&0)));
        }
    });
});
