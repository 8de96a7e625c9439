//! Making a failing input smaller: take out ever shorter runs of its parts, keep each change that
//! still fails, and start again until a whole pass changes nothing.

use crate::error::Result;
use crate::judge::Exercise;

/// The last input for which `fails` holds is the smallest. Returns whether the search ran to its
/// end, where no valid input with one part fewer fails.
pub(super) fn shrink<E: Exercise>(
    mut input: E,
    mut fails: impl FnMut(&E) -> Result<bool>,
    has_time: impl Fn() -> bool,
) -> Result<bool> {
    loop {
        let before = input.parts();
        // Runs are measured as a share of each kind, so that rows and columns shrink together.
        let most = before.iter().copied().max().unwrap_or(0);
        for halvings in 1..=most.max(2).next_power_of_two().ilog2() {
            for (kind, parts) in before.iter().enumerate() {
                let run = (parts.next_power_of_two() >> halvings).max(1);
                let mut start = 0;
                while start < input.parts()[kind] {
                    let smaller = input.without(kind, start..input.parts()[kind].min(start + run));
                    if !smaller.is_within_limits() {
                        start += run;
                    } else if !has_time() {
                        return Ok(false);
                    } else if fails(&smaller)? {
                        input = smaller;
                    } else {
                        start += run;
                    }
                }
            }
        }
        if input.parts() == before {
            return Ok(true);
        }
    }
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
