//! The order of an elimination, which no modulus changes.

/// A black cell in the equation of a white one. Its slot holds it as a sum of the unknowns.
#[derive(Clone, Copy)]
pub(crate) struct Summand {
    pub(crate) slot: u32,
    pub(crate) is_negative: bool,
    /// Nothing above gave this cell, so it becomes one more unknown.
    pub(crate) is_unknown: bool,
    /// No later equation has it, and its slot comes free.
    pub(crate) is_last_use: bool,
}

/// The equation of one white cell.
pub(crate) struct Step {
    pub(crate) summands: [Option<Summand>; 3],
    pub(crate) outcome: Outcome,
}

pub(crate) enum Outcome {
    /// The sum is the cell below, to be kept in this slot.
    Keep(u32),
    /// The sum is the cell below, which touches nothing else.
    Discard,
    /// There is no cell below. The sum is zero, and that removes the newest unknown.
    Eliminate,
}

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) steps: Vec<Step>,
    /// The most slots in use at once.
    pub(crate) slots: usize,
    /// The most unknowns at once.
    pub(crate) unknowns: usize,
    /// The count is the product of the pivots of the eliminations, with this sign.
    pub(crate) is_negative: bool,
    /// Hadamard's bound on log2 of the count.
    pub(crate) most_bits: f64,
}

impl Plan {
    /// The memory of one elimination.
    pub(super) fn bytes(&self) -> u64 {
        ((self.slots + 2) * (self.unknowns + 4) * size_of::<u64>()) as u64
    }
}
