//! Products of polynomials, over the `integers` or over `residues`.
//!
//! Callers always want sums of two products, so the unit of work is a product of small matrices of
//! polynomials. Each factor is then transformed once, however many entries it takes part in.

mod fourier;
pub(crate) mod integers;
pub(crate) mod residues;

use crate::base::error::Result;

/// The longest factor. The transforms reach twice as far.
pub(crate) const MOST_COEFFICIENTS: usize = 4_000_000;

/// Two polynomials, lowest power first: a row or a column of a matrix.
pub(crate) type Pair<T> = [Vec<T>; 2];

/// What the coefficients of polynomials live in.
pub(crate) trait Ring {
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

/// The first two entries of a product.
pub(crate) fn pair<T>(entries: impl IntoIterator<Item = Vec<T>>) -> Pair<T> {
    let mut entries = entries.into_iter();
    [(); 2].map(|()| entries.next().unwrap_or_default())
}
