//! Sets of small numbers, as words of bits.

/// The positions of the ones in a word, from the lowest.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = std::num::NonZeroU64::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(position as usize)
    })
}

pub(super) fn members(bits: &[u64]) -> impl Iterator<Item = usize> {
    bits.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
}

#[inline(always)]
pub(super) fn size(bits: &[u64]) -> usize {
    bits.iter().map(|word| word.count_ones() as usize).sum()
}

#[inline(always)]
pub(super) fn flip(bits: &mut [u64], member: usize) {
    bits[member / 64] ^= 1 << (member % 64);
}

/// Makes the words hold the numbers below `bound`.
pub(super) fn below<Words: AsMut<[u64]>>(bound: usize, mut bits: Words) -> Words {
    for (index, word) in bits.as_mut().iter_mut().enumerate() {
        *word = u64::MAX.unbounded_shr(64 - bound.saturating_sub(64 * index).min(64) as u32);
    }
    bits
}

/// Transposes a square of 64 × 64 bits in each lane, by swapping the corners of ever smaller squares.
#[inline(always)]
pub(super) fn transpose<const LANES: usize>(rows: &mut [[u64; LANES]; 64]) {
    #[inline(always)]
    fn swap_corners<const LANES: usize, const SIDE: usize>(rows: &mut [[u64; LANES]; 64]) {
        let low_halves = u64::MAX / ((1 << SIDE) + 1);
        for upper in (0..32).map(|pair| pair / SIDE * 2 * SIDE + pair % SIDE) {
            let (one, other) = (rows[upper], rows[upper + SIDE]);
            let differences: [u64; LANES] =
                std::array::from_fn(|lane| (one[lane] >> SIDE ^ other[lane]) & low_halves);
            rows[upper] = std::array::from_fn(|lane| one[lane] ^ differences[lane] << SIDE);
            rows[upper + SIDE] = std::array::from_fn(|lane| other[lane] ^ differences[lane]);
        }
    }
    swap_corners::<LANES, 32>(rows);
    swap_corners::<LANES, 16>(rows);
    swap_corners::<LANES, 8>(rows);
    swap_corners::<LANES, 4>(rows);
    swap_corners::<LANES, 2>(rows);
    swap_corners::<LANES, 1>(rows);
}
