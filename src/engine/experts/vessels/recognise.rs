//! Boards whose rows, or columns, can stand for each other, as the tubes of a sorting puzzle do.
//!
//! All that a vessel can come to hold is listed, with what each move makes of each pair of contents.

use indexmap::IndexSet;
use itertools::Itertools;

pub use super::bound::Potential;
use super::symmetry::Rack;
use crate::engine::task::linear_constraint::{LinearConstraint, for_each_goal_part};
use crate::engine::task::views::Staged;
use crate::language::checkpoint;
use crate::language::model::{Condition, Cost, Model, MoveId, State, Value, Var};

pub const MOST_VESSELS: usize = 64;

/// There is an entry for each pair.
const MOST_CONTENTS: usize = 1500;

/// A position in the list of contents.
pub type Content = u16;

pub struct Vessels {
    pub model: Model,
    rack: Rack,
    pub contents: IndexSet<Vec<Value>>,
    pub start: Vec<Content>,
    /// For each pair of contents, by [`pair`], where its outcomes start. One more ends the last.
    first_outcomes: Vec<u32>,
    outcomes: Vec<Outcome>,
    pub goal: Goal,
    pub potentials: Vec<Potential>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub contents: [Content; 2],
    pub cost: Cost,
}

/// The goal, by what each content does for it.
pub struct Goal {
    pub is_allowed: Vec<bool>,
    pub tallies: Vec<(LinearConstraint, Vec<i64>)>,
}

/// The first must not be above the second.
fn pair(first: Content, second: Content) -> usize {
    usize::from(second) * (usize::from(second) + 1) / 2 + usize::from(first)
}

impl Vessels {
    /// It takes the moves as they were compiled, since simplifying may stop short and so treat them unevenly.
    pub fn find(model: &Model, staged: Staged) -> Result<Self, &'static str> {
        let rack =
            Rack::find(model, staged).ok_or("the moves do not treat all rows, or all columns, alike")?;
        let mut contents = IndexSet::new();
        let start = (0..rack.vessels.len())
            .map(|vessel| contents.insert_full(rack.read(&model.start, vessel)).0 as Content)
            .collect();
        // It is tried on the first contents too, since listing the rest takes far longer.
        const UNLIKE: &str = "the goal does not treat each row or column by itself, and all alike";
        Goal::of(model, &rack, &contents).ok_or(UNLIKE)?;
        let (first_outcomes, outcomes) =
            tabulate(model, &rack, &mut contents).ok_or("a row or column can hold too many things")?;
        let goal = Goal::of(model, &rack, &contents).ok_or(UNLIKE)?;
        let mut vessels = Self {
            model: model.clone(),
            rack,
            contents,
            start,
            first_outcomes,
            outcomes,
            goal,
            potentials: Vec::new(),
        };
        vessels.potentials = super::bound::find(&vessels);
        Ok(vessels)
    }

    pub fn content_count(&self) -> usize {
        self.contents.len()
    }

    /// The first must not be above the second.
    #[inline]
    pub fn outcomes(&self, first: Content, second: Content) -> &[Outcome] {
        let pair = pair(first, second);
        &self.outcomes[self.first_outcomes[pair] as usize..self.first_outcomes[pair + 1] as usize]
    }

    pub fn is_goal(&self, contents: &[Content]) -> bool {
        let total =
            |scores: &[i64]| contents.iter().map(|&content| scores[usize::from(content)]).sum::<i64>();
        contents.iter().all(|&content| self.goal.is_allowed[usize::from(content)])
            && self.goal.tallies.iter().all(|(tally, scores)| tally.accepts(tally.constant + total(scores)))
    }

    /// The move that has this outcome in two of the vessels.
    pub fn real_move(&self, contents: &[Content], vessels: [usize; 2], outcome: Outcome) -> Option<MoveId> {
        let mut state = self.model.start.clone();
        for (vessel, &content) in contents.iter().enumerate() {
            self.rack.fill(&mut state, vessel, &self.contents[usize::from(content)]);
        }
        let mut wanted = state.clone();
        for (vessel, content) in vessels.into_iter().zip(outcome.contents) {
            self.rack.fill(&mut wanted, vessel, &self.contents[usize::from(content)]);
        }
        let wanted = Ok(Some((wanted, outcome.cost)));
        self.rack.moves_within(vessels).find(|&id| self.model.apply(&state, id) == wanted)
    }
}

/// Tries each pair of contents in the first two vessels, until no new content turns up.
fn tabulate(
    model: &Model,
    rack: &Rack,
    contents: &mut IndexSet<Vec<Value>>,
) -> Option<(Vec<u32>, Vec<Outcome>)> {
    let moves = rack.moves_within([0, 1]).collect_vec();
    let mut state = model.start.clone();
    let mut first_outcomes = vec![0];
    let mut outcomes = Vec::new();
    // For each content, the moves whose tests it passes in either vessel.
    let mut fitting: Vec<[fixedbitset::FixedBitSet; 2]> = Vec::new();
    while let Some(content) = contents.get_index(fitting.len()) {
        let second = fitting.len();
        fitting.push([0, 1].map(|vessel| {
            rack.fill(&mut state, vessel, content);
            let passes = |&id: &MoveId| {
                checkpoint::spend(1);
                let mut tests =
                    model.moves[id].tests.iter().filter(|test| rack.vessel_of[test.var] == Some(vessel));
                tests.all(|test| test.values.contains(state.values[test.var]))
            };
            moves.iter().positions(passes).collect()
        }));
        for first in 0..=second {
            let known = outcomes.len();
            for id in fitting[first][0].intersection(&fitting[second][1]).map(|position| moves[position]) {
                rack.fill(&mut state, 0, &contents[first]);
                rack.fill(&mut state, 1, &contents[second]);
                let Some(cost) = model.advance(&mut state, id).ok()? else { continue };
                let outcome = Outcome {
                    contents: [0, 1]
                        .map(|vessel| contents.insert_full(rack.read(&state, vessel)).0 as Content),
                    cost,
                };
                if !outcomes[known..].contains(&outcome) {
                    outcomes.push(outcome);
                }
            }
            first_outcomes.push(outcomes.len() as u32);
            (contents.len() <= MOST_CONTENTS).then_some(())?;
        }
    }
    Some((first_outcomes, outcomes))
}

impl Goal {
    fn of(model: &Model, rack: &Rack, contents: &IndexSet<Vec<Value>>) -> Option<Self> {
        let goal = model.goals.iter().exactly_one().ok()?;
        let mut parts = Vec::new();
        for_each_goal_part(goal, &mut |part, truth| parts.push((part.clone(), truth)));
        let (local, spread): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|(part, _)| rack.vessels_read_by(part).len() <= 1);
        let breaches = local
            .into_iter()
            .map(|(part, truth)| (if truth { Condition::Not(Box::new(part)) } else { part }, 1))
            .collect_vec();
        let is_allowed = scores(model, rack, contents, &breaches, |breaches| breaches.min(1))?
            .into_iter()
            .map(|breaches| breaches == 0)
            .collect();
        let tally = |(part, truth): (Condition, bool)| {
            let tally = LinearConstraint::of(&part, truth, &|_| None)?;
            let scores = scores(model, rack, contents, &tally.terms, |score| score)?;
            Some((tally, scores))
        };
        Some(Self { is_allowed, tallies: spread.into_iter().map(tally).collect::<Option<_>>()? })
    }
}

/// What each content adds to a total. `None` unless that is the same in every vessel.
fn scores(
    model: &Model,
    rack: &Rack,
    contents: &IndexSet<Vec<Value>>,
    terms: &[(Condition, i64)],
    round: fn(i64) -> i64,
) -> Option<Vec<i64>> {
    let mut by_vessel = vec![Vec::new(); rack.vessels.len()];
    for term in terms {
        match rack.vessels_read_by(&term.0)[..] {
            [] if term.0.holds(&model.reader(&model.start)) == Ok(false) => {}
            [vessel] => by_vessel[vessel].push(term),
            _ => return None,
        }
    }
    let mut state: State = model.start.clone();
    let mut score = |vessel: usize, content: &[Value]| {
        rack.fill(&mut state, vessel, content);
        let weight = |(condition, weight): &&(Condition, i64)| {
            Some(i64::from(condition.holds(&model.reader(&state)).ok()?) * weight)
        };
        by_vessel[vessel].iter().map(weight).sum::<Option<i64>>().map(round)
    };
    contents
        .iter()
        .map(|content| (0..rack.vessels.len()).map(|vessel| score(vessel, content)).all_equal_value().ok()?)
        .collect()
}

impl Rack {
    fn read(&self, state: &State, vessel: usize) -> Vec<Value> {
        self.vessels[vessel].iter().map(|&cell| state.values[cell]).collect()
    }

    fn fill(&self, state: &mut State, vessel: usize, content: &[Value]) {
        self.vessels[vessel]
            .iter()
            .zip(content)
            .for_each(|(&cell, &symbol): (&Var, _)| state.values[cell] = symbol);
    }
}
