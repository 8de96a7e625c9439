//! What one step of the sweep does to a state, and to a whole set of states at once.

use rustc_hash::FxHashMap;

use super::diagram::{Diagram, Edge, Level, Meter, NONE, Symbol, letter_of, sorted};
use crate::base::error::Result;
use crate::base::lists::Lists;

/// What a move does to one symbol.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) enum Edit {
    Keep,
    /// Covers these cells of a track, which must be empty.
    Cover(u64),
    /// Covers `cells`, then leaves the track's first cell behind, which must be covered by then.
    /// `twin` tells apart moves that would otherwise be equal, so that each is counted.
    Advance {
        cells: u64,
        twin: u32,
    },
    Replace {
        from: u32,
        to: u32,
    },
    /// Adds to a counter, which may not pass `most`.
    Count {
        copies: u32,
        most: u32,
    },
    /// Adds to a counter, which stays put once it has reached `enough`.
    CountUpTo {
        copies: u32,
        enough: u32,
    },
}

impl Edit {
    fn apply(self, symbol: Symbol) -> Option<Symbol> {
        match self {
            Self::Keep => Some(symbol),
            Self::Cover(cells) => (symbol & cells == 0).then_some(symbol | cells),
            Self::Advance { cells, .. } => Self::Cover(cells)
                .apply(symbol)
                .filter(|track| track & 1 == 1)
                .map(|track| track >> 1),
            Self::Replace { from, to } => (symbol == u64::from(from)).then_some(to.into()),
            Self::Count { copies, most } => {
                Some(symbol + u64::from(copies)).filter(|&sum| sum <= u64::from(most))
            }
            Self::CountUpTo { copies, enough } => {
                Some((symbol + u64::from(copies)).min(enough.into()))
            }
        }
    }
}

/// Edits by level, in order. Other levels are kept.
#[derive(Clone, Debug, Default, Eq, Hash, PartialEq)]
pub(crate) struct Move(pub(crate) Vec<(usize, Edit)>);

impl Move {
    pub(crate) fn apply(&self, state: &[Symbol]) -> Option<Vec<Symbol>> {
        self.0.iter().try_for_each(|&(level, edit)| edit.apply(state[level]).map(drop))?;
        let mut next = state.to_vec();
        for &(level, edit) in &self.0 {
            next[level] = edit.apply(state[level])?;
        }
        Some(next)
    }

    /// The most states that this move takes to one and the same state.
    pub(crate) fn fan_in(&self) -> u64 {
        let merged = |&(_, edit)| match edit {
            Edit::CountUpTo { copies, .. } => u64::from(copies) + 1,
            _ => 1,
        };
        self.0.iter().map(merged).product()
    }
}

/// The edits that one or more steps make to one symbol, in turn.
type Edits = Vec<Edit>;

fn apply_all(edits: &Edits, symbol: Symbol) -> Option<Symbol> {
    edits.iter().try_fold(symbol, |symbol, edit| edit.apply(symbol))
}

/// The moves of one step, as a diagram with one path for each.
pub(crate) struct Moves(pub(crate) Diagram<Edits>);

/// One way for a move to take an edge of the old states to an edge of the new ones.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) old_edge: u32,
    pub(crate) new_edge: u32,
    pub(crate) child: u32,
}

impl Moves {
    pub(crate) fn new(moves: &[Move], length: usize, meter: &mut Meter) -> Result<Self> {
        let mut edits: Vec<_> = moves.iter().map(|one| one.0.iter().peekable()).collect();
        let mut levels = Vec::with_capacity(length);
        // Each move starts as a path of its own.
        for depth in 0..length {
            meter.spend(moves.len())?;
            let here = edits.iter_mut().map(|edits| edits.next_if(|&&(level, _)| level == depth));
            let here: Vec<Edit> =
                here.map(|edit| edit.map_or(Edit::Keep, |&(_, edit)| edit)).collect();
            let (alphabet, mut nodes) = (sorted(here.iter().copied()), Lists::default());
            for (index, edit) in (0..).zip(&here) {
                nodes.add(Edge::new(
                    letter_of(&alphabet, edit),
                    if depth + 1 == length { 0 } else { index },
                ));
                if depth > 0 || index as usize + 1 == here.len() {
                    nodes.close();
                }
            }
            levels.push(Level { alphabet, nodes });
        }
        let level = |Level { alphabet, nodes }: Level<Edit>| Level {
            alphabet: alphabet.into_iter().map(|edit| vec![edit]).collect(),
            nodes,
        };
        Ok(Self(Diagram {
            levels: Diagram { levels }.determinised(meter)?.levels.into_iter().map(level).collect(),
        }))
    }

    /// Each of these moves followed by each of `next`.
    pub(crate) fn then(&self, next: &Self, meter: &mut Meter) -> Result<Self> {
        let mut pairs = vec![(0, 0)];
        let mut levels = Vec::new();
        for (first, second) in self.0.levels.iter().zip(&next.0.levels) {
            let (mut nodes, mut letters, mut children) =
                (Lists::default(), Numbering::with_capacity(0), Numbering::with_capacity(0));
            for (first_node, second_node) in pairs {
                for one in first.nodes.get(first_node) {
                    for other in second.nodes.get(second_node) {
                        nodes.add(Edge::new(
                            letters.number((one.letter(), other.letter())),
                            children.number((one.child(), other.child())),
                        ));
                    }
                }
                meter.spend(nodes.open_list().len())?;
                nodes.close();
            }
            let alphabet = letters
                .keys
                .into_iter()
                .map(|(one, other)| [&first.alphabet[one][..], &second.alphabet[other]].concat());
            levels.push(Level { alphabet: alphabet.collect(), nodes });
            pairs = children.keys;
        }
        Ok(Self(Diagram { levels }))
    }

    /// The states that one move takes a state of `old` to.
    pub(crate) fn image(&self, old: &Diagram, meter: &mut Meter) -> Result<Diagram> {
        let mut pairs = if old.is_empty() { Vec::new() } else { vec![(0, 0)] };
        let mut levels = Vec::with_capacity(old.levels.len());
        for (old, moves) in old.levels.iter().zip(&self.0.levels) {
            let results = moves
                .alphabet
                .iter()
                .flat_map(|edit| old.alphabet.iter().map(|&symbol| apply_all(edit, symbol)));
            let alphabet = sorted(results.flatten());
            let letters = translate(old, moves, &alphabet, meter)?;
            let (mut nodes, mut next) =
                (Lists::default(), Numbering::with_capacity(2 * pairs.len()));
            for (old_node, move_node) in pairs {
                for edit in moves.nodes.get(move_node) {
                    let letters = &letters[edit.letter() * old.alphabet.len()..];
                    for edge in old.nodes.get(old_node) {
                        let letter = letters[edge.letter()];
                        if letter != NONE {
                            nodes.add(Edge::new(letter, next.number((edge.child(), edit.child()))));
                        }
                    }
                }
                meter.spend(nodes.open_list().len())?;
                nodes.close();
            }
            levels.push(Level { alphabet, nodes });
            pairs = next.keys;
        }
        Diagram { levels }.determinised(meter)
    }

    /// The states of `old` that one move takes into `new`.
    pub(crate) fn trim(&self, old: &Diagram, new: &Diagram, meter: &mut Meter) -> Result<Diagram> {
        let level = |(links, old): (Lists<Link>, &Level<Symbol>)| {
            let letter = |link: &Link| old.nodes.items()[link.old_edge as usize].letter() as u32;
            let mut nodes = Lists::default();
            for node in links.iter() {
                nodes.push(node.iter().map(|link| Edge::new(letter(link), link.child)));
            }
            Level { alphabet: old.alphabet.clone(), nodes }
        };
        let levels = self.links(old, new, meter)?.into_iter().zip(&old.levels).map(level).collect();
        Diagram { levels }.determinised(meter)
    }

    /// A diagram with one path for each state of `old` and move that takes it into `new`. It may
    /// have dead ends.
    pub(crate) fn links(
        &self,
        old: &Diagram,
        new: &Diagram,
        meter: &mut Meter,
    ) -> Result<Vec<Lists<Link>>> {
        let mut triples =
            if old.is_empty() || new.is_empty() { Vec::new() } else { vec![(0, 0, 0)] };
        let mut levels = Vec::with_capacity(old.levels.len());
        for ((old, moves), new) in old.levels.iter().zip(&self.0.levels).zip(&new.levels) {
            let letters = translate(old, moves, &new.alphabet, meter)?;
            let mut edge_by_letter = vec![NONE; new.alphabet.len()];
            let (mut nodes, mut next) =
                (Lists::default(), Numbering::with_capacity(2 * triples.len()));
            for (old_node, move_node, new_node) in triples {
                let new_edges =
                    (new.nodes.range(new_node).start as u32..).zip(new.nodes.get(new_node));
                new_edges.clone().for_each(|(index, edge)| edge_by_letter[edge.letter()] = index);
                for edit in moves.nodes.get(move_node) {
                    let letters = &letters[edit.letter() * old.alphabet.len()..];
                    for (old_edge, edge) in
                        (old.nodes.range(old_node).start as u32..).zip(old.nodes.get(old_node))
                    {
                        let new_edge =
                            *edge_by_letter.get(letters[edge.letter()] as usize).unwrap_or(&NONE);
                        if let Some(target) = new.nodes.items().get(new_edge as usize) {
                            let child = next.number((edge.child(), edit.child(), target.child()));
                            nodes.add(Link { old_edge, new_edge, child });
                        }
                    }
                }
                new_edges.for_each(|(_, edge)| edge_by_letter[edge.letter()] = NONE);
                meter.spend(nodes.open_list().len())?;
                nodes.close();
            }
            levels.push(nodes);
            triples = next.keys;
        }
        Ok(levels)
    }
}

/// For each edit and then each old letter, the resulting letter of `alphabet`, or `NONE`.
fn translate(
    old: &Level<Symbol>,
    moves: &Level<Edits>,
    alphabet: &[Symbol],
    meter: &mut Meter,
) -> Result<Vec<u32>> {
    meter.spend(moves.alphabet.len() * old.alphabet.len() / 4)?;
    let letter =
        |edit, symbol| apply_all(edit, symbol).map_or(NONE, |symbol| letter_of(alphabet, &symbol));
    Ok(moves
        .alphabet
        .iter()
        .flat_map(|edit| old.alphabet.iter().map(move |&symbol| letter(edit, symbol)))
        .collect())
}

/// Numbers keys in order of first appearance.
struct Numbering<K> {
    keys: Vec<K>,
    numbers: FxHashMap<K, u32>,
}

impl<K: Copy + Eq + std::hash::Hash> Numbering<K> {
    fn with_capacity(keys: usize) -> Self {
        Self {
            keys: Vec::with_capacity(keys),
            numbers: FxHashMap::with_capacity_and_hasher(keys, Default::default()),
        }
    }

    fn number(&mut self, key: K) -> u32 {
        *self.numbers.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.keys.len() as u32 - 1
        })
    }
}
