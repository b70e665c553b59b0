//! Levels that are the same up to symmetry.
//!
//! Each start gets a hash that rotation, reflection and renaming of symbols leave unchanged. Two levels with the same
//! hash are then compared in play, along their solutions and near their starts, since the rules may tell a picture
//! from its mirror image.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use itertools::Itertools;

use crate::engine::analysis::symmetry::Motion;
use crate::language::model::{Cost, Model, MoveId, Point, State, Value, Var};

/// Two levels must play alike along their solutions, and in this many states near them.
const STATES_COMPARED: usize = 300;

/// What is kept of a level in order to find its duplicates.
pub struct Fingerprint {
    /// Duplicates have the same hash.
    pub(super) hash: u64,
    solution: Option<Vec<MoveId>>,
}

/// How a level comes from an earlier one.
#[derive(Clone, Copy)]
pub struct Duplicate {
    /// The position of the earlier level.
    pub of: usize,
    pub motion: Motion,
    pub is_renamed: bool,
}

impl Fingerprint {
    /// `solution` is a cheapest one, with its cost.
    pub fn new(model: &Model, solution: Option<(&[MoveId], Cost)>) -> Self {
        let hash = Motion::all(model.board.shape)
            .map(|motion| hash_of(&CanonicalForm::new(model, motion).cells))
            .min();
        Self {
            hash: hash_of(&(hash, solution.map(|(_, cost)| cost))),
            solution: solution.map(|(moves, _)| moves.to_vec()),
        }
    }
}

fn hash_of(value: &impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// For each level, the first that it is a duplicate of. `load` gives a level's model again.
pub fn find_duplicates(
    fingerprints: &[Option<Fingerprint>],
    load: impl Fn(usize) -> Option<Model>,
) -> Vec<Option<Duplicate>> {
    let mut originals: HashMap<u64, Vec<(usize, &Fingerprint)>> = HashMap::default();
    let mut found = vec![None; fingerprints.len()];
    for (position, own) in fingerprints.iter().enumerate() {
        let Some(own) = own else { continue };
        let earlier = originals.entry(own.hash).or_default();
        if !earlier.is_empty()
            && let Some(model) = load(position)
        {
            found[position] = earlier.iter().find_map(|&(of, other)| {
                let original = Level { model: &load(of)?, fingerprint: other };
                let (motion, is_renamed) = resemblance(original, Level { model: &model, fingerprint: own })?;
                Some(Duplicate { of, motion, is_renamed })
            });
        }
        if found[position].is_none() {
            earlier.push((position, own));
        }
    }
    found
}

/// A start after a motion, with its symbols numbered as they first appear.
struct CanonicalForm<'a> {
    /// In reading order: each cell's place, symbol and mark.
    cells: Vec<(Point, usize, Vec<&'a str>)>,
    vars: Vec<Var>,
    symbols: IndexSet<Value>,
}

impl<'a> CanonicalForm<'a> {
    fn new(model: &'a Model, motion: Motion) -> Self {
        let points = motion.points(&model.board);
        let vars =
            (0..points.len()).sorted_by_cached_key(|&cell| (points[cell].1, points[cell].0)).collect_vec();
        let (left, top) = vars.first().map_or((0, 0), |&first| points[first]);
        let mut symbols = IndexSet::new();
        let describe = |&cell: &Var| {
            let (x, y) = points[cell];
            let mark = model
                .marks_at(&model.start, cell)
                .into_iter()
                .map(|mark| &*model.marks.names[mark])
                .collect();
            ((x - left, y - top), symbols.insert_full(model.start.values[cell]).0, mark)
        };
        Self { cells: vars.iter().map(describe).collect(), vars, symbols }
    }
}

#[derive(Clone, Copy)]
struct Level<'a> {
    model: &'a Model,
    fingerprint: &'a Fingerprint,
}

/// The motion that makes the second of the first, and whether symbols are renamed with it.
fn resemblance(first: Level, second: Level) -> Option<(Motion, bool)> {
    let still = Motion::all(second.model.board.shape).next()?;
    let target = CanonicalForm::new(second.model, still);
    let candidates = Motion::all(first.model.board.shape).filter_map(|motion| {
        let source = CanonicalForm::new(first.model, motion);
        let names = |model: &'_ Model, form: &CanonicalForm| {
            form.symbols.iter().map(|&symbol| model.symbols.name(symbol).to_owned()).collect_vec()
        };
        let is_renamed = names(first.model, &source) != names(second.model, &target);
        // Only a solution shows that the goal cannot tell the symbols apart.
        let is_sure = !is_renamed || first.fingerprint.solution.is_some();
        if source.cells != target.cells || !is_sure {
            return None;
        }
        Some((motion, is_renamed, source))
    });
    let mut candidates = candidates.sorted_by_cached_key(|(_, is_renamed, _)| *is_renamed);
    let found = candidates.find(|(_, _, source)| {
        plays_alike(first, source, second.model, &target) == Some(true)
            && plays_alike(second, &target, first.model, source) == Some(true)
    });
    found.map(|(motion, is_renamed, _)| (motion, is_renamed))
}

/// Whether the moves and the goals of the two levels correspond, or `None` if that cannot be worked out. Their
/// pictures alone would not do: gravity, say, tells a level from itself upside down.
fn plays_alike(
    Level { model, fingerprint }: Level,
    own: &CanonicalForm,
    other: &Model,
    others: &CanonicalForm,
) -> Option<bool> {
    let image = |state: &State| {
        let mut image = other.start.clone();
        for (&from, &to) in own.vars.iter().zip(&others.vars) {
            image.values[to] = match own.symbols.get_index_of(&state.values[from]) {
                Some(number) => others.symbols[number],
                None => other.symbols.find(model.symbols.name(state.values[from]))?,
            };
            for &mark in &model.marks.changing {
                image.values[other.mark_variable(mark, to)?] =
                    state.values[model.mark_variable(mark, from)?];
            }
        }
        let counters = model.cell_count()..model.mark_variables().start;
        image.values[counters.clone()].copy_from_slice(&state.values[counters]);
        Some(image)
    };
    let mut state = model.start.clone();
    let mut states = IndexSet::from([state.clone()]);
    for &id in fingerprint.solution.iter().flatten() {
        model.advance(&mut state, id).ok()?;
        states.insert(state.clone());
    }
    states.reverse();
    let most = states.len() + STATES_COMPARED;
    for position in 0..most {
        let Some(state) = states.get_index(position) else { break };
        let counterpart = image(state)?;
        if model.is_goal(state).ok()? != other.is_goal(&counterpart).ok()? {
            return Some(false);
        }
        let successors = model.successors(state).ok()?;
        let images: HashSet<_> =
            successors.iter().map(|(_, next, cost)| Some((image(next)?, *cost))).collect::<Option<_>>()?;
        let actual: HashSet<_> =
            other.successors(&counterpart).ok()?.into_iter().map(|(_, next, cost)| (next, cost)).collect();
        if images != actual {
            return Some(false);
        }
        if states.len() < most {
            states.extend(successors.into_iter().map(|(_, next, _)| next));
        }
    }
    Some(true)
}
