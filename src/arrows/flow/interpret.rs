//! Gives the codes of a raster their meaning, and says when an encoding cannot be the right one.
//!
//! A wrong encoding turns arrows against each other, so it shows as loops.

use rayon::prelude::*;

use super::Encoding;
use super::network::{KIND, NODATA, Network, ON_CYCLE, PIT, Shape};
use crate::arrows::raster::{CODES, Census, Codes, MISSING, STRAY, SYMBOL};
use crate::base::control::Control;
use crate::base::error::{Error, Result};

/// An encoding fits far worse than another with more than this many times its loops, plus one.
const FAR_WORSE: u64 = 4;

/// The kind of cell that each symbol stands for.
type Kinds = [u8; SYMBOL as usize + 1];

/// Symbols that are no code of the encoding are taken for nodata.
fn kinds(encoding: Encoding) -> Kinds {
    std::array::from_fn(|symbol| {
        CODES.get(symbol).and_then(|&code| encoding.meaning(code)).unwrap_or(NODATA)
    })
}

/// The encodings that know every code in the raster, whatever strays it has besides.
fn fitting(census: &Census) -> impl Iterator<Item = Encoding> {
    let fits = |encoding: &Encoding| census.codes().all(|code| encoding.meaning(code).is_some());
    Encoding::ALL.into_iter().filter(fits)
}

pub(super) fn interpret(
    mut codes: Codes,
    encoding: Encoding,
    control: &Control,
) -> Result<Network> {
    check_values(&codes, encoding)?;
    if encoding == Encoding::Esri && codes.census.codes().any(|code| code == 255) {
        control.note(
            "warning: cells of 255 were taken as pits, as in MERIT Hydro; \
             if 255 means no data, add --nodata 255",
        );
    }
    let kinds = kinds(encoding);
    control.in_parallel(|| {
        codes.symbols.par_chunks_mut(1 << 16).try_for_each(|chunk| {
            chunk.iter_mut().for_each(|cell| *cell = kinds[usize::from(*cell & SYMBOL)]);
            control.proceed()
        })
    })?;
    Ok(Network { shape: Shape::new(codes.size), cells: codes.symbols })
}

fn check_values(codes: &Codes, encoding: Encoding) -> Result<()> {
    let Codes { census, symbols, .. } = codes;
    if census.first_stray.is_none() && fitting(census).any(|fit| fit == encoding) {
        return Ok(());
    }
    let foreign = symbols.iter().enumerate().find_map(|(index, &symbol)| match symbol {
        MISSING => None,
        STRAY => census.first_stray,
        _ => {
            let code = CODES[usize::from(symbol)];
            encoding.meaning(code).is_none().then_some((index, code.into()))
        }
    });
    let (index, value) = foreign.expect("the census saw such a value");
    let others: Vec<_> =
        fitting(census).filter(|&fit| fit != encoding).map(Encoding::name).collect();
    let is_code = symbols[index] != STRAY;
    let others = if is_code && !others.is_empty() {
        format!(", or try --encoding {}", others.join(" or "))
    } else {
        String::new()
    };
    let (found, advice) = describe(codes, index, value);
    Err(Error::input(format!("{found} is not a code of {encoding}; {advice}{others}")))
}

/// Names a value with its place, and the flag that would help.
fn describe(codes: &Codes, index: usize, value: f64) -> (String, String) {
    let (row, column) = (index / codes.size[1], index % codes.size[1]);
    let shown = if value == 0.0 || (1e-6..1e16).contains(&value.abs()) {
        format!("{value}")
    } else {
        format!("{value:e}")
    };
    let reason = if value == 247.0 || value == -9.0 {
        "MERIT Hydro uses it for no data, so"
    } else if value.is_finite() && value.fract() != 0.0 {
        "codes are whole numbers, unlike D-infinity angles or resampled cells; if it means no data,"
    } else {
        "if it means no data,"
    };
    let found = format!("the value {shown}, first at row {row}, column {column},");
    (found, format!("{reason} add --nodata {shown}"))
}

/// The error for a raster whose encoding was not named. It ranks those that fit.
pub(super) fn ask_for_encoding(mut codes: Codes, control: &Control) -> Result<Error> {
    let census = codes.census;
    let mut message = String::from("name the encoding with --encoding; it is never guessed.");
    if let Some((index, value)) = census.first_stray {
        let (found, advice) = describe(&codes, index, value);
        let advice = if census.strays_vary {
            "nor are others, so these may not be directions"
        } else {
            &advice
        };
        message += &format!(" Also, {found} is in no encoding; {advice}.");
    }
    let (shape, mut ranking) = (Shape::new(codes.size), Vec::new());
    // One stray value is most likely nodata, but several are no directions at all.
    for encoding in fitting(&census).filter(|_| !census.strays_vary) {
        let loops = count_loops(&shape, &mut codes.symbols, &kinds(encoding), u64::MAX, control)?;
        ranking.push((loops, encoding));
    }
    ranking.sort_by_key(|&(loops, _)| loops);
    message += match ranking[..] {
        [] => "\nNo encoding fits all the values; a value that means no data needs --nodata.",
        _ => "\nThese fit the values, fewest loops first:",
    };
    for (loops, encoding) in ranking {
        message += &format!("\n  --encoding {encoding:<8}  {}", in_words(loops));
    }
    Ok(Error::input(message))
}

/// Warns if another encoding of the same codes gives far fewer than `loops`.
pub(super) fn compare_with_rivals(
    network: &mut Network,
    census: &Census,
    (chosen, loops): (Encoding, u64),
    control: &Control,
) -> Result<()> {
    let (mut best, mut to_beat) = (None, loops.saturating_sub(1).div_ceil(FAR_WORSE));
    for rival in fitting(census).filter(|&rival| rival != chosen) {
        if let Some(kinds) = reinterpretation(census, chosen, rival).filter(|_| to_beat > 0) {
            let fewer = count_loops(&network.shape, &mut network.cells, &kinds, to_beat, control)?;
            if fewer < to_beat {
                (best, to_beat) = (Some(rival), fewer);
            }
        }
    }
    if let Some(rival) = best {
        control.note(format_args!(
            "warning: {chosen} gives {}, but --encoding {rival} fits the values too and gives {}",
            in_words(loops),
            in_words(to_beat)
        ));
    }
    Ok(())
}

/// What the cells of a network would be under `rival`. None if `chosen` has merged codes that
/// `rival` tells apart.
fn reinterpretation(census: &Census, chosen: Encoding, rival: Encoding) -> Option<Kinds> {
    const _: () = assert!(SYMBOL == ON_CYCLE | KIND);
    let mut known = [None; KIND as usize + 1];
    known[usize::from(NODATA)] = Some(NODATA);
    for code in census.codes() {
        let kind = rival.meaning(code)?;
        // For loops, all the ways to end a walk are alike.
        let kind = if kind >= PIT { NODATA } else { kind };
        if *known[usize::from(chosen.meaning(code)?)].get_or_insert(kind) != kind {
            return None;
        }
    }
    Some(std::array::from_fn(|cell| known[cell & usize::from(KIND)].unwrap_or(NODATA)))
}

fn in_words(loops: u64) -> String {
    format!("{loops} loop{}", if loops == 1 { "" } else { "s" })
}

/// Counts cycles, up to `enough`, with no memory but two spare bits of each cell, which it clears.
fn count_loops(
    shape: &Shape,
    cells: &mut [u8],
    kinds: &Kinds,
    enough: u64,
    control: &Control,
) -> Result<u64> {
    const ENTERED: u8 = 0x20;
    const LEFT: u8 = 0x40;
    let clear = |cells: &mut [u8]| cells.iter_mut().for_each(|cell| *cell &= !(ENTERED | LEFT));
    clear(cells);
    let mut loops = 0;
    for start in shape.places(0..cells.len()) {
        // Marks the walk up to a cell that has the mark, and returns that cell's byte.
        let mut mark_walk = |mark: u8| {
            let mut place = start;
            while cells[place.index] & mark == 0 {
                cells[place.index] |= mark;
                place =
                    shape.target(place, kinds[usize::from(cells[place.index] & SYMBOL)]).ok()?;
            }
            Some(cells[place.index])
        };
        loops += u64::from(mark_walk(ENTERED).is_some_and(|met| met & LEFT == 0));
        mark_walk(LEFT);
        control.proceed()?;
        if loops == enough {
            break;
        }
    }
    clear(cells);
    Ok(loops)
}
