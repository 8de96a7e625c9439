//! Files of weights and of costs: an item and a number on each line, as in `edge 0,0 0,1 0.5`.
//!
//! A spreadsheet parts the same words by commas, semicolons or tabs, and may put a heading above. An
//! edge list with a column of numbers will do too.

use std::fmt::Display;

use super::item::{Items, split_outside_quotes};
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::fields::{DELIMITERS, is_blank, whole, without_end};
use crate::base::input::Input;
use crate::base::text::{before, numbered_lines};
use crate::grid::drawing::MOST_TEXT_BYTES;
use crate::grid::graph::{as_word, valued_edges};
use crate::number::Weight;
use crate::question::Question;
use crate::solution::Part;

/// A first line is a heading if it ends in one of these.
const HEADINGS: [&str; 5] = ["weight", "cost", "value", "probability", "energy"];

/// An entry, beside the text of its item and the digits of its number.
const BYTES_PER_ENTRY: u64 = 192;

#[derive(Clone, Debug)]
pub(crate) struct Entry<T> {
    pub(crate) item: String,
    /// Its line and column, if it comes from a text.
    pub(crate) place: Option<(usize, usize)>,
    pub(crate) value: T,
}

impl<T> Entry<T> {
    pub(crate) fn new(item: impl Display, value: T) -> Self {
        Self { item: item.to_string(), place: None, value }
    }

    /// One for each line. `value` reads its last word. In an edge list, the items are of this `kind`, and
    /// `name` can head their numbers.
    pub(crate) fn read_all(
        text: &str,
        (kind, name): (&str, &str),
        control: &Control,
        value: impl Fn(&str) -> Result<T>,
    ) -> Result<Vec<Self>> {
        // That is what a failed export leaves.
        if text.trim().is_empty() {
            return Err(Error::input("the file is empty; a comment alone would mean no items"));
        }
        let (mut entries, mut memory) = (Vec::new(), control.reserve(0, "the file's items")?);
        let mut add = |item: &str, place, word: &str, value| {
            // An exponent of five digits stands for that many more.
            let long = word
                .split_once(['e', 'E', '^'])
                .and_then(|(_, power)| power.trim_start_matches(['-', '+']).parse::<u32>().ok());
            let bytes = (item.len() + word.len()) as u64 + u64::from(long.unwrap_or(0));
            entries.push(Self { item: item.into(), place: Some(place), value });
            memory.grow(BYTES_PER_ENTRY + bytes)
        };
        // Items can stand under an edge list's heading too.
        let spells_kind =
            numbered_lines(text).any(|(_, line)| line.starts_with(&format!("{kind} ")));
        if !spells_kind && let Some(edges) = valued_edges(text, name, control)? {
            for (line, [one, other, word]) in edges {
                let value = value(&word).map_err(|error| error.at(line, 1))?;
                add(
                    &format!("{kind} {} {}", as_word(&one), as_word(&other)),
                    (line, 1),
                    &word,
                    value,
                )?;
            }
            return Ok(entries);
        }
        let mut may_be_heading = true;
        for line @ (number, all) in numbered_lines(text) {
            control.proceed()?;
            let text = split_outside_quotes(all, |mark| mark == '#').next().unwrap_or(all);
            if is_blank(text) || text.trim_start().starts_with("\"#") {
                continue;
            }
            let (item, last) = parted(without_end(text).trim_start());
            let word = last.trim_matches('"').trim();
            if std::mem::take(&mut may_be_heading)
                && is_heading(word)
                && !item.contains(|mark: char| mark.is_ascii_digit())
            {
                control.note(format_args!("line {number} is taken for a heading"));
                continue;
            }
            if item.is_empty() {
                let cause = "expected an item and then a number, as in edge 0,0 0,1 2";
                return Err(Error::input(cause).at_part(line, last));
            }
            let is_prose =
                |word: &str| word.parse::<f64>().is_err() && word.chars().all(char::is_alphabetic);
            if is_prose(word) {
                let error =
                    Error::input(format!("a line must end in its number, not in {word:.40?}"));
                return Err(error.hint("put # before a title or a remark").at_part(line, last));
            }
            let value = value(word).map_err(|error| error.at_part(line, last))?;
            add(item, (number, before(all, item).chars().count() + 1), word, value)?;
        }
        Ok(entries)
    }
}

fn is_heading(word: &str) -> bool {
    let forms = [word, word.trim_end_matches(['s', 'S'])];
    HEADINGS.iter().any(|name| forms.iter().any(|form| form.eq_ignore_ascii_case(name)))
}

/// A line's item, and its last word. A comma parts them only where nothing else can, since it also
/// stands within a cell.
fn parted(text: &str) -> (&str, &str) {
    let last_after = |is_separator: &dyn Fn(char) -> bool| {
        split_outside_quotes(text, is_separator).last().expect("a text has a part")
    };
    let has_columns = last_after(&|mark| matches!(mark, ';' | '\t')).len() < text.len();
    let last = match has_columns {
        true => last_after(&|mark| mark == ';' || mark.is_whitespace()),
        false => last_after(&|mark| mark == ',' || mark.is_whitespace()),
    };
    let item = without_end(before(text, last));
    (if item.is_empty() { &text[..0] } else { item }, last)
}

/// Reads an item as it is spelt, or else as a table holds it: in quotes as a whole, or with its words
/// in columns.
pub(super) fn read_item(known: &mut Items, text: &str) -> Result<Part> {
    let first = match known.read(text) {
        Ok(item) => return Ok(item),
        Err(error) => error,
    };
    let in_columns = |delimiter| {
        let words =
            Vec::from_iter(split_outside_quotes(text, |mark| mark == delimiter).map(str::trim));
        let bare = Vec::from_iter(words.iter().map(|word| word.trim_matches('"')));
        [words.join(" "), bare.join(" ")]
    };
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let spellings = inside
        .map(|inside| inside.replace("\"\"", "\""))
        .into_iter()
        .chain(DELIMITERS.into_iter().flat_map(in_columns));
    if let Some(item) =
        spellings.filter(|other| other != text).find_map(|other| known.read(&other).ok())
    {
        return Ok(item);
    }
    // Where a delimiter follows the kind, the fault is in the words that it parts.
    match text.trim_start_matches(char::is_alphanumeric).chars().next() {
        Some(delimiter)
            if DELIMITERS.contains(&delimiter) && text.starts_with(char::is_alphabetic) =>
        {
            known.read(&in_columns(delimiter)[1])
        }
        _ => Err(first),
    }
}

fn cost(word: &str) -> Result<i64> {
    // With an exponent, as NumPy saves every number, a point cannot mark thousands.
    let is_plain = |number: &Weight| !number.is_decimal() || word.contains(['e', 'E']);
    let number = whole(word).parse::<Weight>().ok().filter(is_plain);
    let whole = number.and_then(|number| number.value.into_integer());
    let whole = whole.ok_or_else(|| {
        Error::input(format!("a cost is a whole number, unlike {word:.40?}"))
            .hint("multiply all the costs by the same number")
    })?;
    whole.try_into().map_err(|_| Error::input("a cost may be up to 10^12 in size"))
}

impl Question {
    /// As [`Question::with_probabilities`], from a file whose numbers `read` turns into weights.
    pub(crate) fn with_probability_file(
        self,
        (kind, input): (&'static str, &Input),
        read: fn(&str) -> Result<[Weight; 2]>,
        control: &Control,
    ) -> Result<Self> {
        let entries = input.parse(MOST_TEXT_BYTES, control, |text| {
            Entry::read_all(text, ("edge", "probability"), control, read)
        })?;
        self.probable(kind, entries).with_items_checked(input, control)
    }

    /// Adds the weights and the costs in the files that its settings name.
    pub(crate) fn with_files(mut self, control: &Control) -> Result<Self> {
        let (weights, costs) = (self.settings.weights_file.clone(), self.settings.costs.clone());
        let kind = match self.problem {
            "tile" => "domino",
            "regions" => "cut",
            _ => "edge",
        };
        if let Some(input) = &weights {
            let weight = |word: &str| Ok([word.parse()?, Weight::from(1)]);
            let entries = input.parse(MOST_TEXT_BYTES, control, |text| {
                Entry::read_all(text, (kind, "weight"), control, weight)
            })?;
            self = self.weighing(entries).with_items_checked(input, control)?;
        }
        if let Some(input) = &costs {
            let entries = input.parse(MOST_TEXT_BYTES, control, |text| {
                Entry::read_all(text, (kind, "cost"), control, cost)
            })?;
            self = self.costing(entries).with_items_checked(input, control)?;
        }
        Ok(self)
    }

    /// Each item is checked while its file is known, unless the board is one of many.
    pub(crate) fn with_items_checked(self, input: &Input, control: &Control) -> Result<Self> {
        if let Some(model) = self.as_conditioned().filter(|_| self.family.is_none()) {
            let checked = model.values.read(&*model.own, control, &mut |_, _, _| Ok(()));
            checked.map_err(|error| input.blame(error))?;
        }
        Ok(self)
    }
}
