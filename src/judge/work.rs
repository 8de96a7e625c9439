//! The work of an exercise's naive and memoised methods, for the playground.

use serde::Serialize;

use super::meter::Meter;
use super::solve::Method;
use super::{Covering, Cutting, Escape, Exercise};
use crate::base::control::Control;
use crate::base::error::{Error, Result};

/// What one method does on one input.
#[derive(Debug, Serialize)]
pub struct Work {
    method: &'static str,
    idea: &'static str,
    growth: &'static str,
    /// In decimal, since a naive method's can be past 2^64.
    steps: String,
    states: u64,
    hits: u64,
}

impl Work {
    /// That of `naive`, and then that of `memo`, on an input as the exercise's judge writes it.
    pub fn compared(exercise: &str, input: &str, control: &Control) -> Result<[Self; 2]> {
        match exercise {
            Escape::NAME => Self::both::<Escape>(input, control),
            Cutting::NAME => Self::both::<Cutting>(input, control),
            Covering::NAME => Self::both::<Covering>(input, control),
            _ => Err(Error::input(format!("there is no exercise {exercise:?}"))),
        }
    }

    fn both<E: Exercise>(input: &str, control: &Control) -> Result<[Self; 2]> {
        let input = E::read(&mut input.as_bytes(), control)?;
        let of = |name| Self::of(Method::named(name)?, &input, control);
        Ok([of("naive")?, of("memo")?])
    }

    /// A forecast is exact, and the naive methods that have one remember nothing.
    fn of<E: Exercise>(method: &Method<E>, input: &E, control: &Control) -> Result<Self> {
        let (steps, states, hits) = match method.forecast {
            Some(forecast) => (forecast(input, &mut Meter::new(control)?)?.to_string(), 0, 0),
            None => {
                let run = method.run(input, control)?;
                (run.steps.to_string(), run.states, run.memo_hits)
            }
        };
        let &Method { name, idea, growth, .. } = method;
        Ok(Self { method: name, idea, growth, steps, states, hits })
    }
}
