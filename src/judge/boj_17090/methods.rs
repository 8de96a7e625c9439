//! The ways to count a maze's escapes. A step is one move of the walker.

use dashu_int::UBig;

use super::Escape;
use crate::arrows::Maze;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::judge::meter::Meter;
use crate::judge::solve::Method;

pub(super) const ALL: &[Method<Escape>] = &[
    Method {
        name: "naive",
        idea: "walks from every cell, until it leaves or meets its own trail",
        growth: "O((NM)²)",
        solve: naive,
        forecast: Some(naive_steps),
    },
    Method {
        name: "memo",
        idea: "records each path's fate, and stops at a cell whose fate is known",
        growth: "O(NM)",
        solve: memo,
        forecast: None,
    },
    Method {
        name: "fast",
        idea: "the engine of `gridcount maze`: floods back from the edge, 64 cells at a time",
        growth: "O(NM)",
        solve: fast,
        forecast: None,
    },
];

type Cell = (usize, usize);

fn cells(maze: &Escape) -> impl Iterator<Item = Cell> {
    let [rows, columns] = maze.size();
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// Where a cell's arrow leads, unless that is outside.
fn next(maze: &Escape, (row, column): Cell) -> Option<Cell> {
    let (row, column) = match maze.arrows[row][column] {
        b'U' => (row.checked_sub(1)?, column),
        b'D' => (row + 1, column),
        b'L' => (row, column.checked_sub(1)?),
        _ => (row, column + 1),
    };
    let [rows, columns] = maze.size();
    (row < rows && column < columns).then_some((row, column))
}

fn naive(maze: &Escape, meter: &mut Meter) -> Result<u64> {
    let [rows, columns] = maze.size();
    let _memory = meter.control.reserve(4 * (rows * columns) as u64, "the trails")?;
    let mut last_walk_here = vec![vec![0_u32; columns]; rows];
    let mut escapes = 0;
    for (walk, start) in (1..).zip(cells(maze)) {
        let mut here = Some(start);
        while let Some((row, column)) = here
            && last_walk_here[row][column] != walk
        {
            meter.step()?;
            last_walk_here[row][column] = walk;
            here = next(maze, (row, column));
        }
        escapes += u64::from(here.is_none());
    }
    Ok(escapes)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Unknown,
    OnThisPath,
    Escapes,
    Loops,
}

fn memo(maze: &Escape, meter: &mut Meter) -> Result<u64> {
    Ok(fates(maze, meter)?.iter().flatten().filter(|&&fate| fate == Fate::Escapes).count() as u64)
}

/// The path is a list and not a recursion, because it can be as long as the maze is large.
pub(super) fn fates(maze: &Escape, meter: &mut Meter) -> Result<Vec<Vec<Fate>>> {
    let [rows, columns] = maze.size();
    meter.keep(rows * columns, size_of::<Fate>() + size_of::<Cell>())?;
    let mut fates = vec![vec![Fate::Unknown; columns]; rows];
    let mut path = Vec::new();
    for start in cells(maze) {
        let mut here = Some(start);
        let fate = loop {
            let Some((row, column)) = here else { break Fate::Escapes };
            match fates[row][column] {
                Fate::Unknown => meter.step()?,
                Fate::OnThisPath => break Fate::Loops,
                known => {
                    meter.memo_hits += 1;
                    break known;
                }
            }
            fates[row][column] = Fate::OnThisPath;
            path.push((row, column));
            here = next(maze, (row, column));
        };
        for (row, column) in path.drain(..) {
            fates[row][column] = fate;
        }
    }
    Ok(fates)
}

fn fast(maze: &Escape, meter: &mut Meter) -> Result<u64> {
    let escapes = Maze::from_rows(maze.lines(), meter.control)?.count(meter.control)?;
    Ok(escapes.to_u64().expect("there are no more escapes than cells"))
}

fn naive_steps(maze: &Escape, meter: &mut Meter) -> Result<UBig> {
    let lengths = walk_lengths(maze, meter.control)?;
    Ok(lengths.iter().flatten().map(|&length| u64::from(length)).sum::<u64>().into())
}

/// The steps of `naive` from each cell, found in linear time: once round for a cell on a cycle, and
/// otherwise one more than from the next cell.
pub(super) fn walk_lengths(maze: &Escape, control: &Control) -> Result<Vec<Vec<u32>>> {
    const ON_THIS_PATH: u32 = u32::MAX;
    let [rows, columns] = maze.size();
    let _memory =
        control.reserve(((4 + size_of::<Cell>()) * rows * columns) as u64, "the walks")?;
    let mut lengths = vec![vec![0; columns]; rows];
    let mut path = Vec::new();
    for start in cells(maze) {
        control.proceed()?;
        let mut here = Some(start);
        while let Some((row, column)) = here
            && lengths[row][column] == 0
        {
            lengths[row][column] = ON_THIS_PATH;
            path.push((row, column));
            here = next(maze, (row, column));
        }
        let mut length = here.map_or(0, |(row, column)| lengths[row][column]);
        if let Some(entry) = path.iter().position(|&cell| Some(cell) == here) {
            // A maze here has at most 4000² cells.
            length = (path.len() - entry) as u32;
            path.drain(entry..).for_each(|(row, column)| lengths[row][column] = length);
        }
        for (row, column) in path.drain(..).rev() {
            length += 1;
            lengths[row][column] = length;
        }
    }
    Ok(lengths)
}
