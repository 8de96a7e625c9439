//! How large a count can be, known before counting.

/// Every count of `cuts` cuts on a pizza of at most this size is below 2 to this power.
///
/// A way is a choice of grid lines, and of the turns at which the horizontal ones are cut.
pub(super) fn count_bits(rows: usize, columns: usize, cuts: usize) -> usize {
    let lines = rows + columns - 2;
    let rarer_direction = (cuts / 2).min(rows - 1).min(columns - 1);
    let bits = log_binomial(lines, cuts) + log_binomial(cuts, rarer_direction);
    // Adding fewer than 2^32 positive terms errs by less than 2^-20 of the sum.
    (bits * 1.000_01) as usize + 2
}

fn log_binomial(total: usize, chosen: usize) -> f64 {
    let chosen = chosen.min(total.saturating_sub(chosen));
    (1..=chosen).map(|index| ((total - chosen + index) as f64 / index as f64).log2()).sum()
}
