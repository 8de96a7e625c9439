//! The text of a graph, in any of four forms. Its first lines say which it is.

mod dimacs;
mod edge_list;
mod graph6;
mod json;

#[cfg(test)]
mod tests;

use super::named::NamedGraph;
use crate::base::control::Control;
use crate::base::error::{Error, Result};
use crate::base::text::all_lines;
pub(crate) use edge_list::valued_edges;

/// A byte of text makes at most about this many of names, edges and attributes.
const BYTES_PER_BYTE: u64 = 32;

/// The graph, and what its form is called.
pub(super) fn read(text: &str, control: &Control) -> Result<(NamedGraph, &'static str)> {
    let _memory = control.reserve(BYTES_PER_BYTE * text.len() as u64, "the graph")?;
    let (mut lines, _memory) = all_lines(text, control)?;
    lines.retain(|(_, line)| !line.trim().is_empty());
    let Some(&(number, first)) = lines.first() else {
        return Err(Error::input("there is no graph: the text is empty"));
    };
    Ok(if graph6::is_one(first) {
        (graph6::read(&lines)?, "graph6")
    } else if first.trim_start().starts_with(['{', '[']) {
        (json::read(text.trim_start_matches('\u{feff}'))?, "JSON")
    } else if dimacs::is_one(&lines) {
        (dimacs::read(&lines, control)?, "DIMACS")
    } else if let Some(form) = other_form(first) {
        let cause = format!("this is {form}; save it as an edge list, DIMACS, graph6 or JSON");
        return Err(Error::input(cause).at(number, 1));
    } else {
        (edge_list::read(&lines, control)?, "an edge list")
    })
}

/// A well-known form that is not read, by its first line.
fn other_form(line: &str) -> Option<&'static str> {
    let line = line.trim().to_lowercase();
    let is_graph = ["graph", "digraph", "strict"].iter().any(|word| line.starts_with(word));
    let starts = [
        ("<?xml", "XML"),
        ("<graphml", "GraphML"),
        ("*vertices", "Pajek"),
        ("%%matrixmarket", "Matrix Market"),
        (">>sparse6<<", "sparse6"),
        (">>digraph6<<", "digraph6"),
    ];
    match line.chars().last() {
        Some('{') if is_graph => Some("DOT"),
        Some('[') if is_graph => Some("GML"),
        _ => starts.into_iter().find(|(start, _)| line.starts_with(start)).map(|(_, form)| form),
    }
}

fn directed() -> Error {
    Error::input("the graph says that it is directed, and only undirected ones are counted on")
}
