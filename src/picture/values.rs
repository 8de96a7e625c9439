//! Fillings, with a colour for each value.

use std::collections::BTreeMap;

use super::canvas::{Colour, Picture};
use super::sheet::Placed;

/// Zero is pale, so that the cells of a set stand out.
const COLOURS: [Colour; 8] = [
    Colour(0xf2f2f2),
    Colour::BLUE,
    Colour::ORANGE,
    Colour::GREEN,
    Colour::YELLOW,
    Colour::PURPLE,
    Colour::SKY_BLUE,
    Colour::VERMILION,
];

/// More values than colours run from pale to dark.
pub(super) fn draw(fillings: &[Placed], side: f32, picture: &mut Picture) {
    let (mut outlines, mut borders) = (BTreeMap::<u8, Vec<_>>::new(), Vec::new());
    for &(filling, panel) in fillings {
        for part in &filling.pieces {
            let holders = outlines.entry(part.name.parse().unwrap_or(u8::MAX)).or_default();
            holders.extend(part.cells.iter().map(|&cell| panel.outline(cell)));
            borders.extend(part.cells.iter().map(|&cell| panel.border(cell)));
        }
    }
    let largest = outlines.keys().copied().fold(0, u8::max);
    for (value, holders) in outlines {
        let colour = match usize::from(largest) < COLOURS.len() {
            true => COLOURS[usize::from(value)],
            false => Colour(0x010101 * (255 - 230 * u32::from(value) / u32::from(largest))),
        };
        picture.fill(holders, colour);
    }
    picture.stroke_round(borders, Colour::INK, side / 32.0);
}

#[cfg(test)]
mod tests {
    use crate::filling::{Fillings, Rule};
    use crate::{Board, Control, Picture, Problem};

    #[test]
    fn each_value_has_a_colour_of_its_own() {
        for values in [8, 9] {
            let rising = Rule::block(1, 2, |block| block[0][0] < block[0][1]).unwrap();
            let fillings = Fillings::new(Board::rectangle(1, values as u64)).values(values);
            let mut svg = String::new();
            let draw = |filling| {
                svg = Picture::of_tilings(&[filling]).unwrap().svg();
                true
            };
            fillings.rule(rising).ask().list(&Control::new(), draw).unwrap();
            // The first is the paper.
            let fills = svg.split("fill=\"#").skip(2).map(|rest| &rest[..6]);
            assert_eq!(std::collections::BTreeSet::from_iter(fills).len(), values);
        }
    }
}
