//! Levels that are the same up to symmetry.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use itertools::Itertools;

use crate::engine::analysis::symmetry::Motion;
use crate::language::model::{Cost, Model, MoveId, Point, State, Value, Var};

/// Two levels must play alike along their solutions, and in so many states around the start.
const STATES_COMPARED: usize = 300;

/// What is kept of a level, to find its twins by.
pub struct Fingerprint {
    /// Twins have the same.
    pub(super) hash: u64,
    solution: Option<Vec<MoveId>>,
}

/// How a level comes from an earlier one.
#[derive(Clone, Copy)]
pub struct Twin {
    /// That one's position.
    pub of: usize,
    pub motion: Motion,
    pub is_renamed: bool,
}

impl Fingerprint {
    /// `solution` is a cheapest one, with its cost.
    pub fn new(model: &Model, solution: Option<(&[MoveId], Cost)>) -> Self {
        let hash =
            Motion::all(model.board.shape).map(|motion| hash_of(&Likeness::new(model, motion).cells)).min();
        Self {
            hash: hash_of(&(hash, solution.map(|(_, cost)| cost))),
            solution: solution.map(|(moves, _)| moves.to_vec()),
        }
    }
}

fn hash_of(value: &impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// For each level, the first that it is a twin of. `load` gives a level's model again.
pub fn twins(
    fingerprints: &[Option<Fingerprint>],
    load: impl Fn(usize) -> Option<Model>,
) -> Vec<Option<Twin>> {
    let mut originals: HashMap<u64, Vec<(usize, &Fingerprint)>> = HashMap::default();
    let mut find = |position: usize, own| {
        let own: &Fingerprint = own;
        let earlier = originals.entry(own.hash).or_default();
        let model = earlier.first().and_then(|_| load(position));
        let twin = model.and_then(|model| {
            earlier.iter().find_map(|&(of, other)| {
                let (motion, is_renamed) = resemblance((&load(of)?, other), (&model, own))?;
                Some(Twin { of, motion, is_renamed })
            })
        });
        if twin.is_none() {
            earlier.push((position, own));
        }
        twin
    };
    fingerprints.iter().enumerate().map(|(position, own)| find(position, own.as_ref()?)).collect()
}

/// A start after a motion, with its symbols numbered as they first appear.
struct Likeness<'a> {
    /// In reading order: each cell's place, symbol and mark.
    cells: Vec<(Point, usize, Option<&'a str>)>,
    vars: Vec<Var>,
    symbols: IndexSet<Value>,
}

impl<'a> Likeness<'a> {
    fn new(model: &'a Model, motion: Motion) -> Self {
        let points = motion.points(&model.board);
        let vars = (0..points.len()).sorted_by_key(|&cell| (points[cell].1, points[cell].0)).collect_vec();
        let (left, top) = vars.first().map_or((0, 0), |&first| points[first]);
        let mut symbols = IndexSet::new();
        let describe = |&cell: &Var| {
            let (x, y) = points[cell];
            let mark = model.marks.at(cell).map(|mark| &*model.marks.names[mark]);
            ((x - left, y - top), symbols.insert_full(model.start.values[cell]).0, mark)
        };
        Self { cells: vars.iter().map(describe).collect(), vars, symbols }
    }
}

type Level<'a> = (&'a Model, &'a Fingerprint);

/// The motion that makes the second of the first, and whether symbols are renamed with it.
fn resemblance(first: Level, second: Level) -> Option<(Motion, bool)> {
    let still = Motion::all(second.0.board.shape).next()?;
    let target = Likeness::new(second.0, still);
    let candidates = Motion::all(first.0.board.shape).filter_map(|motion| {
        let source = Likeness::new(first.0, motion);
        let names = |model: &'_ Model, likeness: &Likeness| {
            likeness.symbols.iter().map(|&symbol| model.symbols.name(symbol).to_owned()).collect_vec()
        };
        let is_renamed = names(first.0, &source) != names(second.0, &target);
        // Only a solution shows that the goal cannot tell the symbols apart.
        let is_sure = !is_renamed || first.1.solution.is_some();
        (source.cells == target.cells && is_sure).then_some((motion, is_renamed, source))
    });
    let mut candidates = candidates.sorted_by_key(|(_, is_renamed, _)| *is_renamed);
    let found = candidates.find(|(_, _, source)| {
        plays_alike(first, source, second.0, &target).is_some()
            && plays_alike(second, &target, first.0, source).is_some()
    });
    found.map(|(motion, is_renamed, _)| (motion, is_renamed))
}

/// The picture alone would not do: gravity, say, tells a level from itself upside down.
fn plays_alike((model, print): Level, own: &Likeness, other: &Model, others: &Likeness) -> Option<()> {
    let image = |state: &State| {
        let mut image = other.start.clone();
        for (&from, &to) in own.vars.iter().zip(&others.vars) {
            image.values[to] = match own.symbols.get_index_of(&state.values[from]) {
                Some(number) => others.symbols[number],
                None => other.symbols.find(model.symbols.name(state.values[from]))?,
            };
        }
        image.values[other.cell_count()..].copy_from_slice(&state.values[model.cell_count()..]);
        Some(image)
    };
    let mut state = model.start.clone();
    let mut states = IndexSet::from([state.clone()]);
    for &id in print.solution.iter().flatten() {
        model.advance(&mut state, id).ok()?;
        states.insert(state.clone());
    }
    states.reverse();
    let most = states.len() + STATES_COMPARED;
    for position in 0..most {
        let Some(state) = states.get_index(position) else { break };
        let twin = image(state)?;
        (model.is_goal(state).ok()? == other.is_goal(&twin).ok()?).then_some(())?;
        let successors = model.successors(state).ok()?;
        let images: HashSet<_> =
            successors.iter().map(|(_, next, cost)| Some((image(next)?, *cost))).collect::<Option<_>>()?;
        let twins: HashSet<_> =
            other.successors(&twin).ok()?.into_iter().map(|(_, next, cost)| (next, cost)).collect();
        (images == twins).then_some(())?;
        if states.len() < most {
            states.extend(successors.into_iter().map(|(_, next, _)| next));
        }
    }
    Some(())
}
