//! The pizza and the maze. The 2×n board is a tiling like any other.

use gridcount::{Control, Cut, Ending, Error, Maze, Pizza};
use serde::Deserialize;
use serde_json::json;

use crate::events::{Event, give};
use crate::questions::cell;

#[derive(Deserialize)]
#[serde(tag = "for", rename_all = "kebab-case")]
pub(crate) enum PizzaAsk {
    Count,
    Sample { seed: u64 },
    List { skip: usize, take: usize },
}

#[derive(Deserialize)]
#[serde(tag = "for", rename_all = "kebab-case")]
pub(crate) enum MazeAsk {
    Count,
    Walks { from: (usize, usize) },
}

pub(crate) fn pizza(text: &str, k: usize, ask: PizzaAsk, control: &Control) -> Result<(), Error> {
    let pizza = Pizza::parse(text)?;
    let give_way = |cuts: Vec<Cut>| give_pieces(&pizza, &cuts);
    match ask {
        PizzaAsk::Count => {
            let count = pizza.count(k, control)?;
            if count == 0 {
                Event::Note { note: &why_no_cuts(&pizza, k, control)? }.post();
            }
            give(count.to_string());
        }
        PizzaAsk::Sample { seed } => pizza.sample(k, seed, control)?.take(1).for_each(give_way),
        PizzaAsk::List { skip, take } => {
            pizza.list(k, control)?.skip(skip).take(take).for_each(give_way);
        }
    }
    Ok(())
}

fn why_no_cuts(pizza: &Pizza, k: usize, control: &Control) -> Result<String, Error> {
    Ok(match pizza.apples().count() {
        0 => "the pizza has no apple".into(),
        apples if apples < k => format!("{k} pieces need {k} apples, and the pizza has {apples}"),
        _ => {
            let most = pizza.counts_modulo(1, control)?.len();
            format!("straight cuts part these apples into at most {most} pieces")
        }
    })
}

/// Gives a way to cut as a solution, whose parts are the pieces in the order that they are given away.
fn give_pieces(pizza: &Pizza, cuts: &[Cut]) {
    let mut pieces = vec![Vec::new(); cuts.len() + 1];
    for row in 0..pizza.rows() {
        for column in 0..pizza.columns() {
            let gives_it_away = |cut: &Cut| match *cut {
                Cut::Horizontal(below) => row < below,
                Cut::Vertical(right) => column < right,
            };
            let piece = cuts.iter().position(gives_it_away).unwrap_or(cuts.len());
            pieces[piece].push(cell((row, column)));
        }
    }
    let part = |(number, cells)| json!({ "name": format!("piece {number}"), "cells": cells });
    give(Vec::from_iter((1..).zip(pieces).map(part)));
}

pub(crate) fn maze(text: &str, ask: MazeAsk, control: &Control) -> Result<(), Error> {
    let maze = Maze::read(text.as_bytes(), control)?;
    match ask {
        MazeAsk::Count => {
            let count = maze.count(control)?;
            if count == 0 {
                Event::Note { note: "no arrow on the edge points out, so every walk loops" }.post();
            }
            give(count.to_string());
        }
        MazeAsk::Walks { from } => {
            let mut escapes = Vec::new();
            for row in 0..maze.rows() {
                for column in 0..maze.columns() {
                    if maze.trace(row, column, control)?.ending() == Ending::Edge {
                        escapes.push(cell((row, column)));
                    }
                }
            }
            let walk = maze.trace(from.0, from.1, control)?;
            give(json!({
                "escapes": escapes,
                "walk": Vec::from_iter(walk.cells().map(cell)),
                "steps": walk.steps(),
                "loop": walk.loop_length(),
            }));
        }
    }
    Ok(())
}
