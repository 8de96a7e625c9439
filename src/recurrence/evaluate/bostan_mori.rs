//! Term N of a recurrence of order d, by the method of Bostan and Mori, in O(d log d log N).
//!
//! P(x)/Q(x) = P(x)·Q(−x) / (Q(x)·Q(−x)), and the new denominator has even powers only. So the
//! coefficient of x^N depends on half of the new numerator, and N halves.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::number::polynomial::{Pair, Ring, pair};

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
