//! Term N of a recurrence of order d, by the method of Bostan and Mori, in O(d log d log N).
//!
//! P(x)/Q(x) = P(x)·Q(−x) / (Q(x)·Q(−x)), and the new denominator has even powers only. So the
//! coefficient of x^N depends on half of the new numerator, and N halves.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::residues::Residues;
use super::{Rational, Recurrence};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::number::{Count, Modulus};

/// Two polynomials, lowest power first: a row or a column of a matrix.
pub(super) type Pair<T> = [Vec<T>; 2];

/// What the coefficients of polynomials live in.
pub(super) trait Ring {
    /// Its default is zero.
    type Element: Clone + Default + PartialEq;

    fn negate(&self, value: &Self::Element) -> Self::Element;

    /// The product of two matrices, column by column, each entry cut to `length` coefficients.
    /// Zeros at the end of an entry may be left out.
    fn products(
        &self,
        rows: &[Pair<Self::Element>],
        columns: &[Pair<Self::Element>],
        length: usize,
    ) -> Result<Vec<Vec<Self::Element>>>;
}

/// Where an index falls in a sequence.
pub(super) enum Place<'a> {
    Initial(&'a Rational),
    /// `distance` places after the first of `window`, the terms that the recurrence starts from.
    Later {
        window: &'a [Rational],
        distance: UBig,
    },
}

impl Recurrence {
    /// The term a(`index`) modulo `modulus`, which need not be prime.
    ///
    /// # Errors
    ///
    /// The modulus is zero, shares a factor with a denominator, or is not the one of a modular
    /// fit; or the index comes before the first term.
    pub fn term_modulo(
        &self,
        index: impl Into<Count>,
        modulus: u64,
        control: &Control,
    ) -> Result<u64> {
        let modulus = Modulus::new(modulus)?;
        self.check_modulus(Some(modulus))?;
        let (window, distance) = match self.place(index.into())? {
            Place::Initial(term) => return term.residue(modulus),
            Place::Later { window, distance } => (window, distance),
        };
        let ring = Residues::new(modulus.get(), self.order() + 2, control)?;
        let mut denominator = vec![1 % modulus.get()];
        for coefficient in &self.signature {
            denominator.push(ring.negate(&coefficient.residue(modulus)?));
        }
        let window = window.iter().map(|term| term.residue(modulus)).collect::<Result<Vec<_>>>()?;
        Ok(extend(&ring, &window, denominator, &distance, control)?.0)
    }

    pub(super) fn check_modulus(&self, wanted: Option<Modulus>) -> Result<()> {
        match self.modulus {
            Some(own) if wanted != Some(own) => Err(Error::input(format!(
                "this recurrence was fitted modulo {}, and gives terms under that modulus only",
                own.get()
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn place(&self, index: Count) -> Result<Place<'_>> {
        let position = UBig::try_from(IBig::from(index.0) - self.offset).map_err(|_| {
            Error::input(format!("the sequence starts at index {}, after this one", self.offset))
        })?;
        let irregular = self.initial.len() - self.order();
        Ok(match usize::try_from(&position).ok().and_then(|position| self.initial.get(position)) {
            Some(term) => Place::Initial(term),
            None => {
                Place::Later { window: &self.initial[irregular..], distance: position - irregular }
            }
        })
    }
}

/// Term `index` of the series that starts with `window` and has this denominator, as a dividend
/// and a divisor. The divisor is a power of the denominator's constant term.
pub(super) fn extend<R: Ring>(
    ring: &R,
    window: &[R::Element],
    mut denominator: Vec<R::Element>,
    index: &UBig,
    control: &Control,
) -> Result<(R::Element, R::Element)> {
    let zero = R::Element::default();
    let mut numerator = numerator(ring, window, &denominator)?;
    let steps = index.bit_len();
    for step in 0..steps {
        control.report("halvings", step as u64, steps as u64, 0)?;
        if numerator.iter().all(|coefficient| *coefficient == zero) {
            break;
        }
        // Powers above the remaining index no longer matter.
        let mut length = window.len() + 1;
        if steps - step < usize::BITS as usize {
            length = length.min(usize::try_from(index >> (step + 1)).expect("it has few bits") + 1);
        }
        let (mirror, column) = mirror_and_column(ring, &denominator);
        let [even, odd] = halves(&numerator);
        let half = if index.bit(step) { [odd, even] } else { [even, times_x(odd)] };
        [numerator, denominator] = pair(ring.products(&[mirror], &[half, column], length)?);
    }
    Ok((numerator.into_iter().next().unwrap_or(zero), denominator.swap_remove(0)))
}

/// With Q(x) = E(x²) + x·O(x²), the row (E, −O) and the column (E, x·O). Their product is
/// Q(x)·Q(−x) as a polynomial in x², whose roots are the squares of those of Q.
pub(super) fn mirror_and_column<R: Ring>(
    ring: &R,
    denominator: &[R::Element],
) -> (Pair<R::Element>, Pair<R::Element>) {
    let [even, odd] = halves(denominator);
    let negated = odd.iter().map(|coefficient| ring.negate(coefficient)).collect();
    ([even.clone(), negated], [even, times_x(odd)])
}

/// Window times denominator, cut to the window's length. Multiplying by halves keeps the products
/// as short as those of the later steps.
fn numerator<R: Ring>(
    ring: &R,
    window: &[R::Element],
    denominator: &[R::Element],
) -> Result<Vec<R::Element>> {
    let [even, odd] = halves(window);
    let columns = [[even.clone(), times_x(odd.clone())], [odd, even]];
    let parts = pair(ring.products(&[halves(denominator)], &columns, window.len().div_ceil(2))?);
    let coefficient = |power: usize| parts[power % 2].get(power / 2).cloned().unwrap_or_default();
    Ok((0..window.len()).map(coefficient).collect())
}

/// The coefficients of the even powers, and those of the odd ones.
fn halves<T: Clone>(polynomial: &[T]) -> Pair<T> {
    [0, 1].map(|parity| polynomial.iter().skip(parity).step_by(2).cloned().collect())
}

fn times_x<T: Default>(mut polynomial: Vec<T>) -> Vec<T> {
    polynomial.insert(0, T::default());
    polynomial
}

/// The first two entries of a product.
pub(super) fn pair<T>(entries: impl IntoIterator<Item = Vec<T>>) -> Pair<T> {
    let mut entries = entries.into_iter();
    [(); 2].map(|()| entries.next().unwrap_or_default())
}
