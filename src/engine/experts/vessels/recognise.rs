//! Recognising vessels, and tabulating them.
//!
//! All that a vessel can come to hold is listed, by trying the moves on each pair of known contents until no new one
//! turns up. The goal must also speak of each vessel by itself, or of totals over them, and treat them all alike.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;

use super::symmetry::VesselLayout;
use crate::engine::facts::Facts;
use crate::engine::task::domains::Domain;
use crate::engine::task::linear_constraint::LinearConstraint;
use crate::engine::task::normal_form::{goal_conjuncts, negation_normal_form};

use crate::language::model::{Comparison, Condition, Cost, Expr, Model, Move, MoveId, State, Value};

/// There is an entry for each pair.
pub const MAX_CONTENTS: usize = 1500;

/// A position in the list of contents.
pub type Content = u16;

pub struct Vessels {
    pub model: Model,
    layout: Arc<VesselLayout>,
    pub contents: IndexSet<Vec<Value>>,
    pub start: Vec<Content>,
    /// For each pair of contents, by [`pair`], where its outcomes start. One more ends the last.
    first_outcomes: Vec<u32>,
    pub outcomes: Vec<Outcome>,
    /// For each content, a bit for each that is not below it and has an outcome with it.
    partners: Vec<u64>,
    pub goal: Goal,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// What the two vessels hold before the move, in ascending order, and after it.
    pub before: [Content; 2],
    pub contents: [Content; 2],
    pub cost: Cost,
}

/// The goal, by what each content does for it.
pub struct Goal {
    pub is_allowed: Vec<bool>,
    pub totals: Vec<(LinearConstraint, Vec<i64>)>,
}

/// The first must not be above the second.
fn pair(first: Content, second: Content) -> usize {
    usize::from(second) * (usize::from(second) + 1) / 2 + usize::from(first)
}

impl Vessels {
    /// The board as interchangeable rows or columns, or why it is not that.
    pub fn of<'a>(facts: &'a Facts) -> Result<&'a Self, &'static str> {
        facts.once(|| Self::find(facts)).as_ref().map_err(|why| *why)
    }

    /// It takes the moves as they were compiled, since simplifying may stop short and so treat them unevenly.
    fn find(facts: &Facts) -> Result<Self, &'static str> {
        let model = facts.compiled;
        let layout = facts.once_for_domains(|| VesselLayout::find(model, facts.staged()).map(Arc::new));
        let layout = layout.clone().ok_or("the moves do not treat all rows, or all columns, alike")?;
        let mut contents = IndexSet::new();
        let start = (0..layout.vessels.len())
            .map(|vessel| contents.insert_full(layout.read(&model.start, vessel)).0 as Content)
            .collect();
        // It is tried on the first contents too, since listing the rest takes far longer.
        const UNLIKE: &str = "the goal does not treat each row or column by itself, and all alike";
        Goal::of(model, &layout, &contents).ok_or(UNLIKE)?;
        let (first_outcomes, outcomes) =
            tabulate(model, &layout, &mut contents).ok_or("a row or column can hold too many things")?;
        let goal = Goal::of(model, &layout, &contents).ok_or(UNLIKE)?;
        let words = contents.len().div_ceil(64);
        let mut partners = vec![0; contents.len() * words];
        for [first, second] in outcomes.iter().map(|outcome| outcome.before.map(usize::from)) {
            partners[first * words + second / 64] |= 1 << (second % 64);
        }
        Ok(Self { model: model.clone(), layout, contents, start, first_outcomes, outcomes, partners, goal })
    }

    /// What each vessel holds in a state. It is `None` only for a state that cannot be reached.
    pub fn contents_in(&self, state: &State) -> Option<Vec<Content>> {
        let content = |vessel| Some(self.contents.get_index_of(&self.layout.read(state, vessel))? as Content);
        (0..self.start.len()).map(content).collect()
    }

    /// The same state, with its vessels in ascending order of their contents.
    pub fn sorted(&self, state: &State) -> State {
        let contents = (0..self.start.len()).map(|vessel| self.layout.read(state, vessel)).sorted_unstable();
        let mut sorted = state.clone();
        for (vessel, content) in contents.enumerate() {
            self.layout.fill(&mut sorted, vessel, &content);
        }
        sorted
    }

    pub fn have_equal_domains(&self, domains: &[Domain]) -> bool {
        self.layout
            .vessels
            .iter()
            .map(|cells| cells.iter().map(|&cell| &domains[cell]).collect_vec())
            .all_equal()
    }

    pub fn content_count(&self) -> usize {
        self.contents.len()
    }

    /// A bit for each content that is not below this one, and has an outcome with it.
    #[inline]
    pub fn partners(&self, content: Content) -> &[u64] {
        let words = self.contents.len().div_ceil(64);
        &self.partners[usize::from(content) * words..][..words]
    }

    /// The positions of the outcomes of two contents. The first must not be above the second.
    #[inline]
    pub fn outcomes_of(&self, first: Content, second: Content) -> Range<usize> {
        let pair = pair(first, second);
        self.first_outcomes[pair] as usize..self.first_outcomes[pair + 1] as usize
    }

    pub fn is_goal(&self, contents: &[Content]) -> bool {
        let total =
            |scores: &[i64]| contents.iter().map(|&content| scores[usize::from(content)]).sum::<i64>();
        contents.iter().all(|&content| self.goal.is_allowed[usize::from(content)])
            && self
                .goal
                .totals
                .iter()
                .all(|(constraint, scores)| constraint.accepts(constraint.constant + total(scores)))
    }

    /// The move that has this outcome in two of the vessels.
    pub fn real_move(&self, contents: &[Content], vessels: [usize; 2], outcome: Outcome) -> Option<MoveId> {
        let mut state = self.model.start.clone();
        for (vessel, &content) in contents.iter().enumerate() {
            self.layout.fill(&mut state, vessel, &self.contents[usize::from(content)]);
        }
        let mut wanted = state.clone();
        for (vessel, content) in vessels.into_iter().zip(outcome.contents) {
            self.layout.fill(&mut wanted, vessel, &self.contents[usize::from(content)]);
        }
        let wanted = Ok(Some((wanted, outcome.cost)));
        self.layout.moves_within(vessels).find(|&id| self.model.apply(&state, id) == wanted)
    }
}

/// Tries each pair of contents in the first two vessels, until no new content turns up.
fn tabulate(
    model: &Model,
    layout: &VesselLayout,
    contents: &mut IndexSet<Vec<Value>>,
) -> Option<(Vec<u32>, Vec<Outcome>)> {
    let moves = layout.moves_within([0, 1]).collect_vec();
    let asked =
        [0, 1].map(|vessel| moves.iter().map(|&id| asked_of(layout, &model.moves[id], vessel)).collect_vec());
    let compared = moves.iter().map(|&id| compared_by(layout, &model.moves[id])).collect_vec();
    let mut state = model.start.clone();
    let mut first_outcomes = vec![0];
    let mut outcomes = Vec::new();
    // For each content, the moves that it suits in either vessel.
    let mut fitting: Vec<[fixedbitset::FixedBitSet; 2]> = Vec::new();
    while let Some(content) = contents.get_index(fitting.len()) {
        let second = fitting.len();
        fitting.push([0, 1].map(|vessel| {
            layout.fill(&mut state, vessel, content);
            let reader = model.reader(&state);
            let passes = |conditions: &Vec<Condition>| {
                conditions.iter().all(|condition| condition.holds(&reader) != Ok(false))
            };
            asked[vessel].iter().positions(passes).collect()
        }));
        for first in 0..=second {
            let known = outcomes.len();
            let mut is_filled = false;
            for position in fitting[first][0].intersection(&fitting[second][1]) {
                if compared[position]
                    .iter()
                    .any(|&[one, other]| contents[first][one] != contents[second][other])
                {
                    continue;
                }
                if !std::mem::replace(&mut is_filled, true) {
                    layout.fill(&mut state, 0, &contents[first]);
                    layout.fill(&mut state, 1, &contents[second]);
                }
                let Some(cost) = model.advance(&mut state, moves[position]).ok()? else { continue };
                is_filled = false;
                let outcome = Outcome {
                    before: [first as Content, second as Content],
                    contents: [0, 1]
                        .map(|vessel| contents.insert_full(layout.read(&state, vessel)).0 as Content),
                    cost,
                };
                if !outcomes[known..].contains(&outcome) {
                    outcomes.push(outcome);
                }
            }
            first_outcomes.push(outcomes.len() as u32);
            if contents.len() > MAX_CONTENTS {
                return None;
            }
        }
    }
    Some((first_outcomes, outcomes))
}

/// The parts of a move's guard that come before any that could fault.
fn safe_conjuncts(the_move: &Move) -> impl Iterator<Item = &Condition> {
    let is_symbol = |side: &Expr| matches!(side, Expr::Cell(_) | Expr::Constant(_));
    the_move.guard.conjuncts().into_iter().take_while(move |part| match part {
        Condition::Compare(Comparison::Equal | Comparison::NotEqual, sides) => sides.iter().all(is_symbol),
        other => matches!(other, Condition::Holds(..) | Condition::Same(..)),
    })
}

/// What a move asks of one vessel alone.
fn asked_of(layout: &VesselLayout, the_move: &Move, vessel: usize) -> Vec<Condition> {
    let tests = the_move.tests.iter().map(|test| Condition::Holds(test.var, test.values.clone()));
    let parts = tests.chain(safe_conjuncts(the_move).cloned());
    parts.filter(|part| layout.vessels_read_by(part) == [vessel]).collect()
}

/// The positions in the first and in the second vessel at which a move needs equal symbols.
fn compared_by(layout: &VesselLayout, the_move: &Move) -> Vec<[usize; 2]> {
    let position = |vessel: usize, cell| layout.vessels[vessel].iter().position(|&it| it == cell);
    let positions = |first, second| Some([position(0, first)?, position(1, second)?]);
    let compared = |part: &Condition| match *part {
        Condition::Same(one, other) => positions(one, other).or(positions(other, one)),
        _ => None,
    };
    safe_conjuncts(the_move).filter_map(compared).collect()
}

impl Goal {
    fn of(model: &Model, layout: &VesselLayout, contents: &IndexSet<Vec<Value>>) -> Option<Self> {
        let goal = model.goals.iter().exactly_one().ok()?;
        let (local, spread): (Vec<_>, Vec<_>) = goal_conjuncts(goal)
            .into_iter()
            .partition(|conjunct| layout.vessels_read_by(conjunct).len() <= 1);
        let breaches = local.iter().map(|conjunct| (negation_normal_form(conjunct, false), 1)).collect_vec();
        let is_allowed = scores(model, layout, contents, &breaches, |breaches| breaches.min(1))?
            .into_iter()
            .map(|breaches| breaches == 0)
            .collect();
        let constraint = |conjunct: Condition| {
            let constraint = LinearConstraint::of(&conjunct, true, &|_| None)?;
            let scores = scores(model, layout, contents, &constraint.terms, |score| score)?;
            Some((constraint, scores))
        };
        Some(Self { is_allowed, totals: spread.into_iter().map(constraint).collect::<Option<_>>()? })
    }
}

/// What each content adds to a total. `None` unless that is the same in every vessel.
fn scores(
    model: &Model,
    layout: &VesselLayout,
    contents: &IndexSet<Vec<Value>>,
    terms: &[(Condition, i64)],
    round: fn(i64) -> i64,
) -> Option<Vec<i64>> {
    let mut by_vessel = vec![Vec::new(); layout.vessels.len()];
    for term in terms {
        match layout.vessels_read_by(&term.0)[..] {
            [] if term.0.holds(&model.reader(&model.start)) == Ok(false) => {}
            [vessel] => by_vessel[vessel].push(term),
            _ => return None,
        }
    }
    let mut state: State = model.start.clone();
    let mut score = |vessel: usize, content: &[Value]| {
        layout.fill(&mut state, vessel, content);
        let weight = |(condition, weight): &&(Condition, i64)| {
            Some(i64::from(condition.holds(&model.reader(&state)).ok()?) * weight)
        };
        by_vessel[vessel].iter().map(weight).sum::<Option<i64>>().map(round)
    };
    contents
        .iter()
        .map(|content| {
            (0..layout.vessels.len()).map(|vessel| score(vessel, content)).all_equal_value().ok()?
        })
        .collect()
}
