//! Cheap proofs that a board has no tiling. Each takes time in proportion to the drawing, and
//! none depends on the size of a rectangle or box.

use std::collections::BTreeSet;

use dashu_int::ops::Gcd;
use dashu_int::{IBig, UBig};
use rustc_hash::FxHashSet;

use super::inventory::{Inventory, Kind};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::grid::{Board, Cell, Shape, parts};

/// Colourings with more than two colours are tried only for this many positions of pieces, as
/// larger sets can balance any of them.
const MOST_POSITIONS: usize = 48;
const MOST_COLOURS: i32 = 32;

/// False, with a note of the reason, if a cheap argument shows that there is no tiling.
pub(super) fn may_have_tilings(
    board: &Board,
    inventory: &Inventory,
    control: &Control,
) -> Result<bool> {
    Ok(find(board, inventory, control)?
        .inspect(|reason| control.note(format_args!("no tiling: {reason}")))
        .is_none())
}

pub(super) fn find(
    board: &Board,
    inventory: &Inventory,
    control: &Control,
) -> Result<Option<String>> {
    if let Some(reason) = by_area(&board.area(), inventory) {
        return Ok(Some(reason));
    }
    if board.area().is_zero() || inventory.kinds.iter().any(|kind| kind.size == 1) {
        return Ok(None);
    }
    let colourings = Colouring::worth_trying(board, inventory);
    let Some(cells) = &board.drawn else {
        let by_colour = colourings.iter().find_map(|colouring| {
            colouring.rules_out(colouring.counts_in_box(board.size), "the board")
        });
        return Ok(by_colour.or_else(|| by_corner(board, inventory)));
    };
    let _cells = control.reserve(64 * cells.len() as u64, "the board")?;
    let is_cell: FxHashSet<Cell> = cells.iter().copied().collect();
    for &cell in cells.iter() {
        control.proceed()?;
        if !can_cover(cell, inventory, |cell, step| is_cell.contains(&board.moved(cell, step))) {
            return Ok(Some(uncovered(cell, board)));
        }
    }
    let parts: Vec<Vec<Cell>> = if inventory.shapes().all(Shape::is_connected) {
        drop(is_cell);
        let parts = parts(cells, |cell, step| board.moved(cell, step));
        parts.iter().map(|part| part.iter().map(|&index| cells[index as usize]).collect()).collect()
    } else {
        vec![cells.to_vec()]
    };
    let size_divisor = divisor(inventory.kinds.iter());
    Ok(parts.iter().find_map(|part| {
        let name = if parts.len() == 1 {
            "the board".into()
        } else {
            format!("the part at {}", position(part[0], board))
        };
        if !(part.len() as u64).is_multiple_of(size_divisor) {
            return Some(format!(
                "{name} has an area of {}, which is not a multiple of {size_divisor}",
                part.len()
            ));
        }
        colourings
            .iter()
            .find_map(|colouring| colouring.rules_out(colouring.counts(part, 0), &name))
    }))
}

fn by_area(area: &UBig, inventory: &Inventory) -> Option<String> {
    let least = inventory.least_area();
    if *area < least {
        return Some(format!(
            "the board has an area of {area}, and the required pieces cover {least}"
        ));
    }
    if let Some(kind) = inventory.kinds.iter().find(|kind| kind.shapes.is_empty()) {
        return Some(format!("the required piece {:?} does not fit the board", kind.name));
    }
    if inventory.kinds.is_empty() {
        return (!area.is_zero())
            .then(|| "no piece fits the board, so none covers any cell".into());
    }
    let most: Option<UBig> =
        inventory.kinds.iter().map(|kind| Some(UBig::from(kind.quantity.most?) * kind.size)).sum();
    if let Some(most) = most.filter(|most| most < area) {
        return Some(format!(
            "the board has an area of {area}, and all the pieces cover only {most}"
        ));
    }
    let divisor = divisor(
        inventory.kinds.iter().filter(|kind| kind.quantity.most != Some(kind.quantity.least)),
    );
    let rest = area - &least;
    (divisor > 0 && &rest % divisor != 0).then(|| match least.is_zero() {
        true => format!("the board has an area of {area}, which is not a multiple of {divisor}"),
        false => format!(
            "the required pieces leave an area of {rest}, which is not a multiple of {divisor}"
        ),
    })
}

/// The greatest common divisor of the kinds' sizes, or zero if there are none.
fn divisor<'a>(kinds: impl Iterator<Item = &'a Kind>) -> u64 {
    kinds.fold(0, |divisor, kind| kind.size.gcd(divisor))
}

/// Whether some piece can lie over `cell`, given which steps from it reach the board.
fn can_cover(cell: Cell, inventory: &Inventory, is_on_board: impl Fn(Cell, Cell) -> bool) -> bool {
    let fits = |cells: &[Cell], pivot: &Cell| {
        cells.iter().all(|other| is_on_board(cell, [0, 1, 2].map(|axis| other[axis] - pivot[axis])))
    };
    inventory.shapes().any(|shape| shape.cells().iter().any(|pivot| fits(shape.cells(), pivot)))
}

/// Looks at the corners of a box cut down to what a piece can reach from one.
fn by_corner(board: &Board, inventory: &Inventory) -> Option<String> {
    let reach = inventory.extent();
    let sides = [0, 1, 2].map(|axis| board.size[axis].min(reach[axis]) as i32);
    let is_inside = |cell: Cell, step: Cell| {
        (0..3)
            .all(|axis| board.wraps[axis] || (0..sides[axis]).contains(&(cell[axis] + step[axis])))
    };
    let corners = (0..8).map(|ends| [0, 1, 2].map(|axis| (sides[axis] - 1) * (ends >> axis & 1)));
    let corner = corners.into_iter().find(|&corner| !can_cover(corner, inventory, is_inside))?;
    let coordinates =
        [0, 1, 2].map(|axis| if corner[axis] == 0 { 0 } else { board.size[axis] - 1 });
    Some(uncovered(coordinates, board))
}

fn uncovered(cell: [impl std::fmt::Display; 3], board: &Board) -> String {
    format!("no piece covers the cell at {}", position(cell, board))
}

fn position([row, column, layer]: [impl std::fmt::Display; 3], board: &Board) -> String {
    let layer = if board.is_solid { format!(", layer {layer}") } else { String::new() };
    format!("row {row}, column {column}{layer}")
}

/// Gives a cell the colour `weights`·cell modulo `colours`. A tiling makes the board's count of
/// each colour a sum of the pieces' counts, so it must lie in the lattice that those generate.
struct Colouring {
    weights: Cell,
    colours: i32,
    /// The lattice in echelon form: row `i` is zero before place `i`.
    basis: Vec<Vec<IBig>>,
}

impl Colouring {
    fn worth_trying(board: &Board, inventory: &Inventory) -> Vec<Self> {
        let mut colour_counts = BTreeSet::from([2]);
        if inventory.shapes().count() <= MOST_POSITIONS {
            colour_counts.extend(
                inventory
                    .shapes()
                    .flat_map(Shape::extent)
                    .filter(|extent| (2..=MOST_COLOURS).contains(extent)),
            );
        }
        let mut colourings = Vec::new();
        for colours in colour_counts {
            for weights in [[1, 1, 1], [1, -1, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1]] {
                let meets_itself = |axis: usize| {
                    !board.wraps[axis]
                        || weights[axis] == 0
                        || board.size[axis].is_multiple_of(colours as u64)
                };
                if (0..3).all(meets_itself) && (board.is_solid || weights != [0, 0, 1]) {
                    let mut colouring = Self {
                        weights,
                        colours,
                        basis: vec![vec![IBig::ZERO; colours as usize]; colours as usize],
                    };
                    let pieces: BTreeSet<_> = inventory
                        .shapes()
                        .flat_map(|shape| {
                            (0..colours).map(|shift| colouring.counts(shape.cells(), shift))
                        })
                        .collect();
                    pieces.into_iter().for_each(|counts| colouring.add_to_basis(counts));
                    colourings.push(colouring);
                }
            }
        }
        colourings
    }

    fn counts(&self, cells: &[Cell], shift: i32) -> Vec<IBig> {
        let mut counts = vec![0_u64; self.colours as usize];
        for cell in cells {
            let colour = (0..3).map(|axis| cell[axis] * self.weights[axis]).sum::<i32>() + shift;
            counts[colour.rem_euclid(self.colours) as usize] += 1;
        }
        counts.into_iter().map(IBig::from).collect()
    }

    /// Spreads the counts along one axis at a time, a whole residue class of positions at once.
    fn counts_in_box(&self, size: [u64; 3]) -> Vec<IBig> {
        let mut counts = self.counts(&[[0; 3]], 0);
        for (side, weight) in size.into_iter().zip(self.weights) {
            let mut spread = vec![IBig::ZERO; counts.len()];
            for residue in 0..self.colours {
                let positions = side.saturating_sub(residue as u64).div_ceil(self.colours as u64);
                for (colour, count) in (0..).zip(&counts) {
                    spread[(colour + residue * weight).rem_euclid(self.colours) as usize] +=
                        count * positions;
                }
            }
            counts = spread;
        }
        counts
    }

    /// Euclid's algorithm on rows, one place at a time.
    fn add_to_basis(&mut self, mut counts: Vec<IBig>) {
        for (place, row) in self.basis.iter_mut().enumerate() {
            loop {
                reduce(&mut counts, row, place);
                if counts[place].is_zero() {
                    break;
                }
                std::mem::swap(row, &mut counts);
            }
        }
    }

    fn rules_out(&self, counts: Vec<IBig>, region: &str) -> Option<String> {
        let mut rest = counts.clone();
        self.basis.iter().enumerate().for_each(|(place, row)| reduce(&mut rest, row, place));
        rest.iter().any(|count| !count.is_zero()).then(|| {
            let pattern = match (self.weights.contains(&0), self.colours) {
                (false, 2) => "a chessboard colouring".into(),
                (false, colours) => format!("a diagonal colouring in {colours} colours"),
                (true, colours) => format!("a striped colouring in {colours} colours"),
            };
            let counts = counts.iter().map(IBig::to_string).collect::<Vec<_>>().join(" + ");
            format!("{pattern} gives {region} {counts} cells, and no mix of the pieces covers those numbers")
        })
    }
}

/// Subtracts the multiple of `row` that leaves only a remainder at `place`.
fn reduce(counts: &mut [IBig], row: &[IBig], place: usize) {
    if !row[place].is_zero() {
        let quotient = &counts[place] / &row[place];
        counts.iter_mut().zip(row).for_each(|(count, step)| *count -= &quotient * step);
    }
}
