//! Valid inputs from a seed, in shapes that break solutions.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Exercise, named};
use crate::base::error::{Error, Result};
use crate::number::Random;

/// A name, and a function that makes an input with no side longer than the given size.
pub(crate) type Shape<E> = (&'static str, fn(&mut Dice, usize) -> E);

/// All that decides an input. It displays as the command that writes that input.
pub(crate) struct Recipe<E: 'static> {
    pub(super) shape: &'static Shape<E>,
    pub(super) size: usize,
    pub(super) seed: u64,
}

impl<E: Exercise> Recipe<E> {
    pub(crate) fn new(shape: &str, size: Option<usize>, seed: u64) -> Result<Self> {
        let shape = named::<E, _>("shape", E::SHAPES, |shape| shape.0, shape)?;
        let size = size.unwrap_or(*E::SIZES.end());
        if !E::SIZES.contains(&size) {
            return Err(Error::input(format!("the size must be in the limits: {}", E::LIMITS)));
        }
        Ok(Self { shape, size, seed })
    }

    pub(crate) fn make(&self) -> E {
        (self.shape.1)(&mut Dice(Random::new(self.seed)), self.size)
    }
}

impl<E: Exercise> fmt::Display for Recipe<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shape: (shape, _), size, seed } = self;
        let problem = E::NAME;
        write!(
            formatter,
            "gridcount judge generate {problem} --shape {shape} --size {size} --seed {seed}"
        )
    }
}

pub(crate) struct Dice(Random);

impl Dice {
    pub(super) fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.0.below((range.end() - range.start() + 1) as u64) as usize
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0..=choices.len() - 1)]
    }
}

pub(super) fn grid<T>(
    [rows, columns]: [usize; 2],
    mut cell: impl FnMut(usize, usize) -> T,
) -> Vec<Vec<T>> {
    (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect()
}
