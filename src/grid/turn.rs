//! Rotations and reflections.

use super::shape::Cell;

/// A rotation or reflection about the origin, as twice the matrix that acts on a lattice's points.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Turn([[i8; 3]; 3]);

impl Turn {
    pub(crate) const NONE: Self = Self::permuting([0, 1, 2], 0);

    /// The symmetries of a square.
    pub(super) const FOURFOLD: [Self; 8] = {
        let (mut turns, mut index) = ([Self::NONE; 8], 0);
        while index < 8 {
            turns[index] = Self::permuting([index / 4, 1 - index / 4, 2], index % 4);
            index += 1;
        }
        turns
    };

    /// The symmetries of a hexagon: the rotations in order, then the reflections.
    pub(super) const SIXFOLD: [Self; 12] = {
        let sixth = Self([[1, 3, 0], [-1, 1, 0], [0, 0, 2]]);
        let (mut turns, mut index) = ([Self::NONE; 12], 1);
        while index < 12 {
            turns[index] = if index == 6 { Self::flip(1) } else { sixth.after(turns[index - 1]) };
            index += 1;
        }
        turns
    };

    /// Coordinate `i` of the result is coordinate `axes[i]`, negated if bit `i` of `flips` is set.
    const fn permuting(axes: [usize; 3], flips: usize) -> Self {
        let (mut matrix, mut axis) = ([[0; 3]; 3], 0);
        while axis < 3 {
            matrix[axis][axes[axis]] = if flips >> axis & 1 == 1 { -2 } else { 2 };
            axis += 1;
        }
        Self(matrix)
    }

    /// The reflection that reverses one axis.
    pub(crate) const fn flip(axis: usize) -> Self {
        Self::permuting([0, 1, 2], 1 << axis)
    }

    /// The 48 turns of a cube, or the 8 of a square. The first changes nothing.
    pub(crate) fn all(in_space: bool) -> impl Iterator<Item = Self> {
        let orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let (order_count, sign_count) = if in_space { (6, 8) } else { (2, 4) };
        let orders = orders.into_iter().take(order_count);
        orders.flat_map(move |axes| (0..sign_count).map(move |flips| Self::permuting(axes, flips)))
    }

    /// Whether coordinate `from` bears on coordinate `to` of the result.
    pub(super) fn moves(self, from: usize, to: usize) -> bool {
        self.0[to][from] != 0
    }

    pub(crate) fn is_rotation(self) -> bool {
        let entry = |row: usize, column: usize| i32::from(self.0[row][column % 3]);
        let minor = |at| entry(1, at + 1) * entry(2, at + 2) - entry(1, at + 2) * entry(2, at + 1);
        (0..3).map(|at| entry(0, at) * minor(at)).sum::<i32>() > 0
    }

    /// Coordinates are below 2^27, so the sums fit. They are even at every point of a lattice.
    pub(crate) fn apply(self, point: Cell) -> Cell {
        self.0.map(|row| (0..3).map(|axis| i32::from(row[axis]) * point[axis]).sum::<i32>() / 2)
    }

    /// `first`, and then this turn.
    pub(crate) const fn after(self, first: Self) -> Self {
        let (mut matrix, mut index) = ([[0; 3]; 3], 0);
        while index < 9 {
            let ([a, b, c], column) = (self.0[index / 3], index % 3);
            matrix[index / 3][column] =
                (a * first.0[0][column] + b * first.0[1][column] + c * first.0[2][column]) / 2;
            index += 1;
        }
        Self(matrix)
    }

    /// The last of its powers before the identity.
    pub(super) fn inverse(self) -> Self {
        let next = |&power: &Self| Some(self.after(power)).filter(|&next| next != Self::NONE);
        std::iter::successors(Some(Self::NONE), next).last().unwrap_or(Self::NONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_compose_and_half_are_rotations() {
        assert!(Turn::all(false).eq(Turn::FOURFOLD));
        for turns in [Vec::from_iter(Turn::all(true)), Turn::SIXFOLD.to_vec()] {
            assert_eq!(2 * turns.iter().filter(|turn| turn.is_rotation()).count(), turns.len());
            for &first in &turns {
                assert_eq!(first.inverse().after(first), Turn::NONE);
                for &second in &turns {
                    let both = second.after(first);
                    assert!(turns.contains(&both));
                    assert_eq!(both.apply([1, 5, 3]), second.apply(first.apply([1, 5, 3])));
                    assert_eq!(both.is_rotation(), first.is_rotation() == second.is_rotation());
                }
            }
        }
    }
}
