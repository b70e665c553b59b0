//! The attempts, and their turns. One long attempt has half of the time, and a series of short ones has the other half.
//!
//! An attempt first searches the opposite way for a packing plan, and then searches along that plan. Each round of short
//! attempts is longer than the last, and breaks its ties differently.

use super::ends::Ends;
use super::plan::Plan;
use super::planner::Planner;
use super::search::{Outcome, Search};
use super::tactics::{self, Tactic};
use super::tree::{Attempt, Direction, Tree};
use crate::engine::experts::box_pushing::floor::Floor;
use crate::engine::successors::accelerated;
use crate::language::model::MoveId;

/// The states that a short attempt of the first round may generate for its plan, and then again for its search.
const FIRST_LENGTH: u64 = 300_000;

/// The states that one attempt generates before the other has a turn. A long turn keeps its data in the cache.
const TURN: u64 = 20_000;

pub enum Step {
    /// It did the work of generating so many states.
    Worked(u64),
    Solved(Vec<MoveId>),
    /// There is nothing left to try.
    Exhausted,
}

enum Phase<const N: usize> {
    Planning(Planner<N>),
    Searching(Search<N>),
}

/// An attempt that is under way.
struct Run<const N: usize> {
    attempt: Attempt,
    tactic: &'static Tactic,
    phase: Phase<N>,
    /// The states that it has generated in this phase.
    generated: u64,
}

pub struct Finder<'a, const N: usize> {
    ends: Ends<'a, N>,
    tree: Tree<'a>,
    long: Run<N>,
    short: Run<N>,
    generated: u64,
}

impl<'a, const N: usize> Finder<'a, N> {
    pub fn new(floor: Floor<'a, N>) -> Self {
        let mut tree = Tree::new(floor.warehouse);
        let ends = Ends::new(floor, &mut tree);
        let [long, short] = [Attempt::Long, Attempt::Short(0)].map(|attempt| Run::new(attempt, &ends, &tree));
        Self { ends, tree, long, short, generated: 0 }
    }

    /// Expands one state of the attempt whose turn it is.
    pub fn step(&mut self) -> Step {
        let run = if (self.generated / TURN).is_multiple_of(2) { &mut self.long } else { &mut self.short };
        let step = run.step(&mut self.ends, &mut self.tree);
        if let Step::Worked(generated) = step {
            self.generated += generated;
        }
        step
    }

    pub fn stored(&self) -> usize {
        self.tree.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        let of_run = |run: &Run<N>| match &run.phase {
            Phase::Planning(planner) => planner.bytes(),
            Phase::Searching(search) => search.bytes(),
        };
        self.tree.bytes() + self.ends.bytes() + of_run(&self.long) + of_run(&self.short)
    }
}

impl<const N: usize> Run<N> {
    fn new(attempt: Attempt, ends: &Ends<N>, tree: &Tree) -> Self {
        let tactic = match attempt {
            Attempt::Long => &tactics::LONG,
            Attempt::Short(number) => &tactics::SHORT[number as usize % tactics::SHORT.len()],
        };
        let end = ends.facing(tactic.direction);
        let phase = match tactic.planning.filter(|_| !end.roots.is_empty()) {
            Some(planning) => {
                let far_end = ends.facing(tactic.direction.opposite());
                Phase::Planning(Planner::new(far_end, &end.players, planning, attempt.seed()))
            }
            None => {
                let plan = Plan::new(&end.survey, &[end.survey.floor.required]);
                Phase::Searching(Search::new(tree, &end.roots, tactic, plan, attempt))
            }
        };
        Self { attempt, tactic, phase, generated: 0 }
    }

    /// The states that a phase may generate. Only the search of the long attempt goes on after that.
    fn length(&self) -> u64 {
        match self.attempt {
            Attempt::Long => FIRST_LENGTH,
            Attempt::Short(number) => {
                FIRST_LENGTH * (2 + u64::from(number) / tactics::SHORT.len() as u64) / 2
            }
        }
    }

    fn step(&mut self, ends: &mut Ends<N>, tree: &mut Tree) -> Step {
        let direction = self.tactic.direction;
        let is_due = self.generated >= self.length();
        let (generated, is_over) = match &mut self.phase {
            Phase::Planning(planner) => {
                let survey = &ends.facing(direction.opposite()).survey;
                let generated = accelerated(
                    #[inline(always)]
                    || planner.step(survey),
                );
                (generated.unwrap_or(1), is_due || generated.is_none())
            }
            Phase::Searching(search) => {
                let end = ends.facing_mut(direction);
                let outcome = accelerated(
                    #[inline(always)]
                    || search.step(&end.survey, &mut end.deadlocks, tree),
                );
                match outcome {
                    Outcome::Expanded(generated) => (generated + end.deadlocks.take_work(), is_due),
                    Outcome::Found { forward, backward } => {
                        return ends
                            .moves_through(tree, forward, backward)
                            .map_or(Step::Exhausted, Step::Solved);
                    }
                    // A tactic only puts the states in order, so no other forward attempt would find more of them.
                    Outcome::Exhausted if direction == Direction::Forward => return Step::Exhausted,
                    Outcome::Exhausted => (1, true),
                }
            }
        };
        self.generated += generated;
        if is_over {
            self.move_on(ends, tree);
        }
        Step::Worked(generated)
    }

    /// Goes from the plan to the search, or from a short search to the next attempt.
    fn move_on(&mut self, ends: &Ends<N>, tree: &Tree) {
        match (&self.phase, self.attempt) {
            (Phase::Planning(planner), _) => {
                let end = ends.facing(self.tactic.direction);
                let plan = Plan::new(&end.survey, &planner.stages());
                self.phase = Phase::Searching(Search::new(tree, &end.roots, self.tactic, plan, self.attempt));
                self.generated = 0;
            }
            (Phase::Searching(_), Attempt::Short(number)) => {
                *self = Self::new(Attempt::Short(number + 1), ends, tree)
            }
            (Phase::Searching(_), Attempt::Long) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use pathfinding::prelude::bfs_reach;

    use super::*;
    use crate::engine::experts::box_pushing::recognise::Warehouse;
    use crate::engine::portfolio::tests::families::Dice;
    use crate::engine::portfolio::tests::with_request;
    use crate::engine::solver::Options;
    use crate::language::compile::{Setup, compile};
    use crate::language::error::SourceText;
    use crate::language::model::{Model, State};

    const MAX_STATES: usize = 4000;

    /// Boxes of two kinds, or more boxes than targets.
    fn mixed_warehouse(dice: &mut Dice) -> String {
        let (things, goal) = match dice.pick(&["kinds", "surplus"]) {
            "kinds" => ("@ab###", "all ? except a at (1, 1) except b at (3, 2)"),
            _ => ("@aab####", "all ? except a at (1, 1)"),
        };
        let more = dice.pick(&[
            "",
            "rule pull (any) for ?k in [a b]: ?k @ _ -> _ ?k @",
            "rule swap (any): @ b -> b @",
        ]);
        format!(
            "start {}\ngoal {goal}\nrule walk (any): @_ -> _@\nrule push (any) for ?k in [a b]: @ ?k _ -> _ @ ?k\n{more}",
            dice.board(5, 4, things, '_')
        )
    }

    /// `None` if there are too many states to tell.
    fn is_solvable(model: &Model) -> Option<bool> {
        let successors =
            |state: &State| model.successors(state).unwrap().into_iter().map(|(_, next, _)| next);
        let states: Vec<State> = bfs_reach(model.start.clone(), successors).take(MAX_STATES).collect();
        let has_goal = states.iter().any(|state| model.is_goal(state).unwrap());
        (has_goal || states.len() < MAX_STATES).then_some(has_goal)
    }

    /// What the short attempts find from this one on. If the long one takes every other step, the two often meet.
    fn find(warehouse: &Warehouse, first: usize, with_long: bool) -> Option<Vec<MoveId>> {
        let Finder { mut ends, mut tree, long, .. } = Finder::<1>::new(Floor::new(warehouse));
        let mut runs = vec![Run::new(Attempt::Short(first as u32), &ends, &tree)];
        runs.extend(with_long.then_some(long));
        loop {
            for run in &mut runs {
                match run.step(&mut ends, &mut tree) {
                    Step::Worked(_) => {}
                    Step::Solved(moves) => return Some(moves),
                    Step::Exhausted => return None,
                }
            }
        }
    }

    /// Holds each tactic against the plain model, and returns whether the puzzle was solvable, if it could be tried.
    fn check(text: &str) -> Option<bool> {
        let (model, _) = compile(&Arc::new(SourceText::new("test", text)), &Setup::default()).ok()?;
        let is_solvable = is_solvable(&model)?;
        with_request(&model, &Options::default(), |request| {
            let warehouse = Warehouse::of(&request.facts).ok().filter(|warehouse| warehouse.is_two_way)?;
            for (first, with_long) in itertools::iproduct!(0..tactics::SHORT.len(), [false, true]) {
                let moves = find(warehouse, first, with_long);
                assert_eq!(moves.is_some(), is_solvable, "tactic {first}:\n{text}");
                let play =
                    |state: State, id| model.apply(&state, request.facts.origin(id)).unwrap().expect(text).0;
                let end = moves.map(|moves| moves.into_iter().fold(model.start.clone(), play));
                assert!(end.is_none_or(|end| model.is_goal(&end).unwrap()), "tactic {first}:\n{text}");
            }
            Some(is_solvable)
        })
    }

    #[test]
    fn each_tactic_solves_just_the_warehouses_that_can_be_solved() {
        type Family = fn(&mut Dice) -> String;
        let families: [(Family, u64); 2] = [(Dice::warehouse, 600), (mixed_warehouse, 200)];
        for (family, count) in families {
            let verdicts: Vec<bool> =
                (0..count).filter_map(|seed| check(&family(&mut Dice::new(seed)))).collect();
            let solvable = verdicts.iter().filter(|&&is_solvable| is_solvable).count();
            assert!(solvable >= 20 && verdicts.len() - solvable >= 5, "{solvable} of {}", verdicts.len());
        }
    }
}
