//! Randomised restarts (Gomes, Selman and Kautz, 1998): short depth-first searches, each in a slightly different order.
//!
//! One bad early step can take very long to refute, while a fresh start usually gets through at once.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::engine::budget::{Limit, Stats};
use crate::engine::methods::expert_search::{ExpertSearch, SharedSpace};
use crate::engine::search::{Ending, Guarantee, Meter, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn};
use crate::engine::solver::spaces::{Child, children};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};

/// After the first probe, one step in so many takes the second choice first.
const STEPS_PER_SWAP: u32 = 8;

pub struct RandomRestarts(pub &'static ExpertSearch);

impl Method for RandomRestarts {
    fn name(&self) -> &'static str {
        "Probes"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let space = (self.0.space)(request)?;
        let probing = Probing {
            request,
            space,
            random: ChaCha8Rng::seed_from_u64(0),
            untried: Vec::new(),
            labels: Vec::new(),
            probes: 0,
            steps_left: 0,
            has_ended: false,
        };
        Ok(Offer::new(
            Role::Satisficing,
            "a fresh start often gets through where one bad step has stalled a search",
            probing,
        ))
    }
}

struct Probing<'a> {
    request: &'a Request<'a>,
    space: SharedSpace<'a>,
    random: ChaCha8Rng,
    /// For each state on the path, its children, the next to be tried last.
    untried: Vec<Vec<Child>>,
    labels: Vec<usize>,
    probes: u64,
    steps_left: u64,
    has_ended: bool,
}

impl Probing<'_> {
    /// The next state to look at, if this probe has any left.
    fn advance(&mut self) -> Option<Vec<u64>> {
        if self.steps_left == 0 {
            self.probes += 1;
            // Now and then a probe is much longer, as in Luby's schedule.
            self.steps_left =
                2 * self.request.facts.compiled.cell_count() as u64 * (1 << self.probes.trailing_zeros());
            self.untried.clear();
            self.labels.clear();
            return Some(self.space.start());
        }
        self.steps_left -= 1;
        while self.untried.last()?.is_empty() {
            self.untried.pop();
        }
        let child = self.untried.last_mut()?.pop()?;
        self.labels.truncate(self.untried.len() - 1);
        self.labels.push(child.label);
        Some(child.state)
    }
}

impl Solver for Probing<'_> {
    fn label(&self) -> Label {
        Label { strategy: Strategy::Backtrack, heuristic: Some("forced ends".to_owned()) }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        while !self.has_ended
            && let Some(state) = self.advance()
        {
            if self.space.is_goal(&state) {
                self.has_ended = true;
                let found = Ending::Found(self.space.real_moves(&self.labels), Guarantee::None);
                return Ok(Turn::Provisional(Answer::of(&self.request.facts, found)));
            }
            let mut children = children(&*self.space, &state)?;
            children.sort_by_key(|child| child.f);
            if self.probes > 1 && children.len() > 1 && self.random.random_ratio(1, STEPS_PER_SWAP) {
                children.swap(0, 1);
            }
            children.reverse();
            let work = Stats {
                generated: children.len() as u64,
                visited: 1,
                expanded: 1,
                max_depth: self.labels.len(),
                ..Stats::default()
            };
            self.untried.push(children);
            meter.add(work)?;
            meter.check_now_and_then()?;
        }
        Err(Limit::Incomplete.into())
    }

    fn work_per_state(&self) -> Work {
        self.space.work_per_state()
    }
}
