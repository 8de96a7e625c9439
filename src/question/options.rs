//! The part of a statement that every problem shares: which answer is wanted, and on what terms.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};

use super::method::Method;
use super::within::Within;
use crate::base::error::{Error, Result};
use crate::base::input::Input;
use crate::number::{Weight, natural, positive};

// What holds for any answer: how solutions are weighed and chosen, and how the work is done.
#[derive(Args, Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[command(next_help_heading = "Questions", next_display_order = 50)]
pub(crate) struct Settings {
    /// Count modulo M, from 1 to 2^64-1, such as 1e9+7
    #[arg(long = "mod", value_name = "M", value_parser = positive::<u64>)]
    #[serde(rename = "mod")]
    pub(crate) modulus: Option<u64>,
    /// Print `value count` for each value of a statistic, or of several, as in A,B
    #[arg(long, value_name = "A", value_delimiter = ',')]
    pub(crate) by: Vec<String>,
    /// Count each solution as W to the power of its statistic A, as in length=3 or equal=1/2,1=0.9
    #[arg(long, value_name = "A=W", value_delimiter = ',', value_parser = weight)]
    pub(crate) weights: Vec<(String, Weight)>,
    /// Multiply each solution by the weights of its items, from lines such as `edge 0,0 0,1 0.5`
    #[arg(long, value_name = "FILE")]
    #[serde(rename = "weights-file")]
    pub(crate) weights_file: Option<Input>,
    /// Add up a solution's items in the statistic `cost`, from lines such as `equal 0,0 0,1 -1`
    #[arg(long, value_name = "FILE")]
    pub(crate) costs: Option<Input>,
    /// Print 12 significant digits of each count, which takes less time and memory
    #[arg(long)]
    pub(crate) approximate: bool,
    /// Keep only the solutions whose statistic lies in a range, as in A=5, A=2..5, A=..5 or A=2..
    #[arg(long = "where", value_name = "A=RANGE", value_delimiter = ',')]
    #[serde(rename = "where")]
    pub(crate) within: Vec<Within>,
    /// Keep only the solutions with the least of a statistic, and print `least count`
    #[arg(long, value_name = "A")]
    pub(crate) fewest: Option<String>,
    /// Keep only the solutions with the most of a statistic, and print `most count`
    #[arg(long, value_name = "A")]
    pub(crate) most: Option<String>,
    /// Answer by sweep, search, determinant or recurrence [default: the quickest]
    #[arg(long, value_name = "NAME")]
    pub(crate) method: Option<Method>,
    /// Save the count to FILE at intervals and when interrupted, and resume from it
    #[arg(long, value_name = "FILE")]
    #[serde(skip_deserializing, serialize_with = "is_given")]
    pub(crate) checkpoint: Option<PathBuf>,
    /// Keep in FOLDER the states that --memory cannot hold
    #[arg(long, value_name = "FOLDER")]
    #[serde(skip_deserializing, serialize_with = "is_given")]
    pub(crate) scratch: Option<PathBuf>,
}

// Which answer is wanted. With none of these it is the count.
#[derive(Args, Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[command(next_help_heading = "Questions", next_display_order = 70)]
pub(crate) struct Ask {
    /// Print how many solutions have each placement, edge or value, or each item of one kind
    #[arg(long, value_name = "KIND", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "", value_parser = shown)]
    pub(crate) marginals: Option<Shown>,
    /// Print every solution
    #[arg(long)]
    pub(crate) list: bool,
    /// Print any N solutions, found without counting
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    pub(crate) first: Option<u64>,
    /// Print N solutions, each drawn at random
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    pub(crate) sample: Option<u64>,
    /// The seed of the samples [default: a fresh one, which is reported]
    #[arg(long, value_name = "S", value_parser = natural::<u64>)]
    pub(crate) seed: Option<u64>,
    /// Print a table for a board such as nxn or nxk, as in n=1..10 or n=1..5,k=1..5
    #[arg(long = "for", value_name = "RANGES", value_delimiter = ',', value_parser = span)]
    #[serde(rename = "for")]
    pub(crate) spans: Vec<Span>,
    /// Print a table of two variables as a b-file, by antidiagonals
    #[arg(long)]
    pub(crate) antidiagonals: bool,
    /// Derive and prove the recurrence for a board such as nx4
    #[arg(long)]
    pub(crate) recurrence: bool,
    /// Print the growth for each step of n, for a board such as nx4
    #[arg(long)]
    pub(crate) growth: bool,
    /// Print the method, states, memory and time of a count, a table, marginals or samples, and do no more
    #[arg(long)]
    pub(crate) estimate: bool,
    /// One minus a probability, which the command has in its JSON.
    #[arg(skip)]
    pub(crate) complement: bool,
}

/// Whether the usual marginals are asked for, or else their kind of item.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Shown {
    Usual(bool),
    Kind(String),
}

fn shown(kind: &str) -> Result<Shown> {
    Ok(if kind.is_empty() { Shown::Usual(true) } else { Shown::Kind(kind.into()) })
}

/// The values of a variable in a table: `first`, and every `step` after it up to `last`.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(crate) struct Span {
    pub(crate) variable: char,
    pub(crate) first: u64,
    pub(crate) last: u64,
    pub(crate) step: u64,
}

impl Span {
    pub(crate) fn new(variable: char, range: &RangeInclusive<u64>) -> Self {
        Self { variable, first: *range.start(), last: *range.end(), step: 1 }
    }

    /// The index of its last value.
    pub(super) fn steps(self) -> u64 {
        (self.last - self.first) / self.step
    }

    pub(super) fn at(self, index: u64) -> u64 {
        self.first + index * self.step
    }
}

/// A path need not be text, and never changes an answer.
fn is_given<S: serde::Serializer>(
    path: &Option<PathBuf>,
    to: S,
) -> std::result::Result<S::Ok, S::Error> {
    to.serialize_bool(path.is_some())
}

fn weight(text: &str) -> Result<(String, Weight)> {
    let (name, weight) = text
        .rsplit_once('=')
        .ok_or_else(|| Error::input("expected NAME=WEIGHT, as in domino=2"))?;
    Ok((name.trim().into(), weight.parse()?))
}

fn span(text: &str) -> Result<Span> {
    let malformed = || Error::input("expected a letter and a range, as in n=1..10");
    let (name, range) = text.split_once('=').ok_or_else(malformed)?;
    let (first, last) = range.split_once("..").unwrap_or((range, range));
    let variable = name.trim().to_lowercase().parse().map_err(|_| malformed())?;
    Ok(Span::new(variable, &(natural(first)?..=natural(last)?)))
}
