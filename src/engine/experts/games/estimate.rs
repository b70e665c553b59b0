//! How far a state seems to be from winning. It is no bound.
//!
//! `all A on B` matches each A that lacks a B with the nearest spare one, and `some A on B` takes the nearest pair. `no A`
//! counts the As, and measures how far each is from what a rule needs to remove it. A rule that says `win` is taken as a
//! condition that its first two objects meet.

use super::distances::{Distances, UNREACHABLE};
use super::relevance::{patterns, written_over};
use crate::engine::successors::KeyPlayer;
use crate::engine::task::object_reach::ObjectReach;
use crate::language::checkpoint;
use crate::language::model::turn::{Filter, NOTHING, Object, ObjectSet, Quantifier, TurnRule};

/// With more pairs of cells than this, a condition gives only its count.
const MAX_PAIRS: usize = 1024;

#[derive(Default)]
pub struct Estimate {
    /// The objects and the conditions that are not yet as they must be.
    pub unmet: u64,
    pub distance: u64,
    /// An object that is needed stands on a dead square.
    pub is_stranded: bool,
}

/// Finds the cells of some objects in a packed state.
struct Locator {
    /// The cells where one of them always is.
    fixed: Vec<u32>,
    /// The words that have bits of theirs, with those bits.
    masks: Vec<(usize, u64)>,
}

/// The cells that pass a filter.
struct Places {
    sets: Vec<Locator>,
    cells: Vec<u32>,
}

/// Two kinds of object that must come together.
struct Term {
    quantifier: Quantifier,
    subjects: Places,
    others: Places,
    /// For `no`, what the rules need to remove a subject.
    removers: Option<Places>,
    /// Otherwise the others go to the subjects.
    subjects_travel: bool,
    /// The places that are travelled to never change.
    has_fixed_goals: bool,
    distances: Distances,
}

pub struct Estimator {
    terms: Vec<Term>,
    cell_of_bit: Vec<u32>,
    spare: Vec<u32>,
}

struct Builder<'a> {
    reach: &'a ObjectReach<'a>,
    player: &'a KeyPlayer,
}

impl Estimator {
    pub fn new(reach: &ObjectReach, player: &KeyPlayer) -> Self {
        let (program, builder) = (reach.program, Builder { reach, player });
        let mut terms = Vec::new();
        for condition in &program.win_conditions {
            let [subject, on] = [condition.subject, condition.on].map(|filter| &program.filters[filter]);
            terms.push(builder.term(condition.quantifier, subject, on));
        }
        if terms.is_empty() {
            let winning = reach.rules.iter().filter(|rule| rule.commands.win);
            let pair = winning.map(|rule| builder.needed_by(rule)).find(|sets| sets.len() > 1);
            let filter = |set: &ObjectSet| Filter(vec![set.clone()]);
            terms.extend(
                pair.map(|sets| builder.term(Quantifier::Some, &filter(&sets[0]), &filter(&sets[1]))),
            );
        }
        Self { terms, cell_of_bit: player.cells_of_bits(), spare: Vec::new() }
    }

    pub fn estimate(&mut self, state: &[u64]) -> Estimate {
        let mut estimate = Estimate::default();
        for term in &mut self.terms {
            for places in [&mut term.subjects, &mut term.others].into_iter().chain(&mut term.removers) {
                places.find(state, &self.cell_of_bit, &mut self.spare);
            }
            estimate.is_stranded |= term.quantifier == Quantifier::All && term.is_stranded();
            let (unmet, distance) = match term.quantifier {
                Quantifier::All => term.cover(),
                Quantifier::Some => term.meet(),
                Quantifier::No => term.clear(),
            };
            estimate.unmet += u64::from(unmet);
            estimate.distance += u64::from(distance);
        }
        estimate
    }
}

impl Places {
    /// Leaves the cells in ascending order.
    fn find(&mut self, state: &[u64], cell_of_bit: &[u32], spare: &mut Vec<u32>) {
        for (index, set) in self.sets.iter().enumerate() {
            spare.clone_from(&set.fixed);
            for &(word, mask) in &set.masks {
                let mut bits = state[word] & mask;
                while bits != 0 {
                    spare.push(cell_of_bit[64 * word + bits.trailing_zeros() as usize]);
                    bits &= bits - 1;
                }
            }
            checkpoint::spend(spare.len());
            spare.sort_unstable();
            spare.dedup();
            if index == 0 {
                std::mem::swap(&mut self.cells, spare);
            } else {
                self.cells.retain(|cell| spare.binary_search(cell).is_ok());
            }
        }
    }

    fn has(&self, cell: u32) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }
}

impl Term {
    fn steps(&mut self, subject: u32, other: u32) -> u32 {
        if self.subjects_travel {
            self.distances.guess(subject, other)
        } else {
            self.distances.guess(other, subject)
        }
    }

    fn has_few_pairs(&self, others: &Places) -> bool {
        self.subjects.cells.len() * others.cells.len() <= MAX_PAIRS
    }

    /// Whether so many travellers stand on dead squares that too few are left.
    fn is_stranded(&mut self) -> bool {
        if !self.has_fixed_goals || !self.distances.only_steps || !self.has_few_pairs(&self.others) {
            return false;
        }
        let (subjects, others) = (&self.subjects.cells, &self.others.cells);
        let (travellers, goals) = if self.subjects_travel { (subjects, others) } else { (others, subjects) };
        let is_live = |&&from: &&u32| goals.iter().any(|&to| self.distances.between(from, to) != UNREACHABLE);
        travellers.iter().filter(is_live).count() < subjects.len()
    }

    /// This and the next two give the count of what is unmet, and a distance.
    fn cover(&mut self) -> (u32, u32) {
        let mut bare = std::mem::take(&mut self.subjects.cells);
        let mut spare = std::mem::take(&mut self.others.cells);
        bare.retain(|cell| spare.binary_search(cell).map(|position| spare.remove(position)).is_err());
        let mut distance = 0;
        if bare.len() * spare.len() <= MAX_PAIRS {
            for &subject in &bare {
                let nearest =
                    spare.iter().enumerate().map(|(index, &other)| (self.steps(subject, other), index)).min();
                let Some((steps, index)) = nearest else { break };
                distance += steps;
                spare.swap_remove(index);
            }
        }
        let unmet = bare.len() as u32;
        (self.subjects.cells, self.others.cells) = (bare, spare);
        (unmet, distance)
    }

    fn meet(&mut self) -> (u32, u32) {
        if self.subjects.cells.iter().any(|&cell| self.others.has(cell)) {
            return (0, 0);
        }
        let mut least = None;
        if self.has_few_pairs(&self.others) {
            for subject in 0..self.subjects.cells.len() {
                for other in 0..self.others.cells.len() {
                    let steps = self.steps(self.subjects.cells[subject], self.others.cells[other]);
                    least = Some(least.map_or(steps, |least: u32| least.min(steps)));
                }
            }
        }
        // With one of the two gone, the state is worse than any in which they are only apart.
        least.map_or((2, 0), |steps| (1, steps))
    }

    fn clear(&mut self) -> (u32, u32) {
        self.subjects.cells.retain(|&cell| self.others.has(cell));
        let mut distance = 0;
        if let Some(removers) = self.removers.as_ref().filter(|removers| self.has_few_pairs(removers)) {
            for &subject in &self.subjects.cells {
                let steps = |&other: &u32| match self.subjects_travel {
                    true => self.distances.guess(subject, other),
                    false => self.distances.guess(other, subject),
                };
                distance +=
                    removers.cells.iter().filter(|&&cell| cell != subject).map(steps).min().unwrap_or(0);
            }
        }
        (self.subjects.cells.len() as u32, distance)
    }
}

impl Builder<'_> {
    fn term(&self, quantifier: Quantifier, subject: &Filter, on: &Filter) -> Term {
        let subjects = self.objects(subject);
        let removers = (quantifier == Quantifier::No).then(|| Filter(vec![self.removers(&subjects)]));
        let others = self.objects(removers.as_ref().unwrap_or(on));
        let is_fixed =
            |objects: &ObjectSet| objects.ones().all(|object| self.reach.is_permanent(object as Object));
        let moves = |objects: &ObjectSet| !objects.is_disjoint(&self.reach.moved);
        let subjects_travel = is_fixed(&others) || moves(&subjects);
        Term {
            quantifier,
            subjects: self.places(subject),
            others: self.places(on),
            removers: removers.map(|filter| self.places(&filter)),
            subjects_travel,
            has_fixed_goals: is_fixed(if subjects_travel { &others } else { &subjects })
                && (!subjects_travel || subjects.is_disjoint(&self.reach.removed)),
            distances: Distances::new(self.reach, if subjects_travel { &subjects } else { &others }),
        }
    }

    /// Those of a filter that the level may have.
    fn objects(&self, filter: &Filter) -> ObjectSet {
        &filter.0.iter().fold(ObjectSet::new(), |all, set| &all | set) & &self.reach.may_exist
    }

    /// For each thing that a rule needs, the objects that will do.
    fn needed_by(&self, rule: &TurnRule) -> Vec<ObjectSet> {
        let tests = patterns(self.reach.program, rule).flat_map(|pattern| &pattern.tests);
        tests.filter(|test| !test.objects.contains(NOTHING.into())).map(|test| test.objects.clone()).collect()
    }

    /// The other objects in the rules that remove one of these.
    fn removers(&self, subjects: &ObjectSet) -> ObjectSet {
        let mut removers = ObjectSet::with_capacity(subjects.len());
        for rule in &self.reach.rules {
            let (mut lost, mut gained) = (0, 0);
            for pattern in patterns(self.reach.program, rule) {
                for write in &pattern.writes {
                    let mut olds = written_over(self.reach, pattern, write);
                    let is_named = pattern
                        .tests
                        .iter()
                        .any(|it| it.layer == write.layer && !it.objects.contains(NOTHING.into()));
                    lost += usize::from(
                        is_named
                            && olds.any(|old| {
                                subjects.contains(old.into()) && write.replaces.contains(old.into())
                            }),
                    );
                    gained += usize::from(subjects.contains(write.object.into()));
                }
            }
            if lost > gained {
                let mut needed = self.needed_by(rule);
                if let Some(own) = needed.iter().position(|set| !set.is_disjoint(subjects)) {
                    needed.remove(own);
                }
                needed.iter().for_each(|set| removers.union_with(set));
            }
        }
        removers
    }

    fn places(&self, filter: &Filter) -> Places {
        Places { sets: filter.0.iter().map(|set| self.locator(set)).collect(), cells: Vec::new() }
    }

    fn locator(&self, objects: &ObjectSet) -> Locator {
        let mut locator = Locator { fixed: Vec::new(), masks: Vec::new() };
        let mut bits = Vec::new();
        for object in objects.ones() {
            for cell in self.reach.cells[object].ones() {
                match self.player.bit(object as Object, cell) {
                    Some(bit) => bits.push(bit),
                    None => locator.fixed.push(cell as u32),
                }
            }
        }
        bits.sort_unstable();
        for of_word in bits.chunk_by(|one, other| one / 64 == other / 64) {
            locator.masks.push((of_word[0] / 64, of_word.iter().map(|bit| 1 << (bit % 64)).sum()));
        }
        locator
    }
}
