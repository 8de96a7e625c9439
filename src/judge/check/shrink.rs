//! Making a failing input smaller: take out ever shorter runs of its parts, keep each change that
//! still fails, and start again until a whole pass changes nothing.

use crate::base::error::Result;
use crate::judge::Exercise;

/// The last input for which `fails` holds is the smallest. Returns whether the search ran to its
/// end, where no valid input with one part fewer fails.
pub(super) fn shrink<E: Exercise>(
    mut input: E,
    mut fails: impl FnMut(&E) -> Result<bool>,
    has_time: impl Fn() -> bool,
) -> Result<bool> {
    // Rows and columns go first. A pizza that had lost its spare apples could not lose those.
    let all_kinds = input.parts().len();
    for kinds in all_kinds.min(2)..=all_kinds {
        let mut before = Vec::new();
        while before != input.parts() {
            before = input.parts();
            for (kind, run) in runs(&before[..kinds]) {
                let mut start = 0;
                while start < input.parts()[kind] {
                    let smaller = input.without(kind, start..input.parts()[kind].min(start + run));
                    if !has_time() {
                        return Ok(false);
                    }
                    if smaller.is_within_limits() && fails(&smaller)? {
                        input = smaller;
                    } else {
                        start += run;
                    }
                }
            }
        }
    }
    Ok(true)
}

/// Half of each kind, then a quarter of each, and so on down to single parts.
fn runs(parts: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    let most = parts.iter().copied().fold(2, usize::max);
    (1..=most.next_power_of_two().ilog2()).flat_map(move |halvings| {
        parts.iter().map(move |parts| (parts.next_power_of_two() >> halvings).max(1)).enumerate()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Cutting;
    use crate::judge::generate::Recipe;

    #[test]
    fn no_input_one_step_smaller_fails() {
        let is_faulty = |pizza: &Cutting| pizza.to_string().matches("A.A").count() >= 2;
        for seed in 0..10 {
            let start = Recipe::<Cutting>::new("overflow", None, seed).unwrap().make();
            let mut last = None;
            let fails = |pizza: &Cutting| {
                assert!(pizza.is_within_limits());
                let copy = is_faulty(pizza).then(|| pizza.without(0, 0..0));
                Ok(copy.map(|copy| last = Some(copy)).is_some())
            };
            assert!(shrink(start, fails, || true).unwrap());
            let last = last.unwrap();
            for (kind, parts) in last.parts().into_iter().enumerate() {
                let mut smaller = (0..parts).map(|part| last.without(kind, part..part + 1));
                assert!(!smaller.any(|pizza| pizza.is_within_limits() && is_faulty(&pizza)));
            }
        }
    }
}
