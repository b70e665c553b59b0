//! Best-first width search (Lipovetzky and Geffner, 2017), which finds some solution with nothing but a simulator.
//!
//! States are partitioned by how far they seem to be from a goal. The most [novel](NoveltyTable) state is expanded first, and
//! among those the nearest. So a plateau is crossed by trying each new thing once, and not every combination of old ones. No
//! state is dropped for want of novelty, so the search is complete. It proves nothing about cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use crate::engine::budget::{Lease, Limit, Stats};
use crate::engine::facts::Facts;
use crate::engine::heuristic::inadmissible::goal_count;
use crate::engine::search::{Arena, Ending, Guarantee, Halt, Meter, NoveltyTable, Work};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn, require};
use crate::engine::solver::spaces::{Child, ExpertSpace, PartialExpansion, Progress, WidthSpace, children};
use crate::engine::solver::{Answer, EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::{Layout, PackedState, WideState};
use crate::language::error::Problem;
use crate::language::model::MoveId;

pub type SharedWidthSpace<'a> = Arc<dyn WidthSpace + Send + 'a>;

pub struct WidthSearch {
    /// What `explain` calls it.
    pub name: &'static str,
    pub space: for<'a> fn(&'a Request<'a>) -> Result<SharedWidthSpace<'a>, Decline>,
}

/// The search over the puzzle's own moves.
pub const OVER_PLAIN_MOVES: WidthSearch = WidthSearch {
    name: "Width search",
    space: |request| {
        let facts = &request.facts;
        if request.options.strategy == Strategy::Auto {
            require(
                facts.sliding_tiles().is_none() && facts.generators().is_none(),
                "a beam does better on permutations",
            )?;
            require(request.fixed_length()?.is_none(), "any solution that is found is the shortest anyway")?;
            require(facts.has_safe_goals(), "the goal may fail to compute")?;
        }
        Ok(Arc::new(PlainSpace(facts)))
    },
};

impl Method for WidthSearch {
    fn name(&self) -> &'static str {
        self.name
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let is_named = request.options.strategy == Strategy::Bfws;
        if is_named && request.options.limits.max_depth.is_some() {
            return Err(Problem::new("`bfws` cannot keep within a depth limit")
                .hint("`bfs` and `astar` can")
                .into());
        }
        require(request.options.limits.max_depth.is_none(), "it would not keep within the depth limit")?;
        let space = (self.space)(request)?;
        let (start, budget) = (space.start(), &request.facts.budget);
        let mut states = Arena::new(budget)?;
        states.insert(&WideState::from_slice(&start))?;
        let solver = WidthSolver {
            request,
            novelty: NoveltyTable::new(space.layout(), &start, budget)?,
            space,
            states,
            links: vec![Link::default()],
            frontier: BinaryHeap::from([Reverse((0, Progress::default(), 0))]),
            has_ended: false,
            memory: budget.empty_lease(),
        };
        let reason =
            "it tries first the states that have something new, and among those the nearest to a goal";
        Ok(Offer::new(if is_named { Role::Final } else { Role::Satisficing }, reason, solver))
    }
}

/// How a state was first reached.
#[derive(Clone, Copy, Default)]
struct Link {
    parent: u32,
    label: u32,
    depth: u32,
}

/// A state's novelty, its progress and its number.
type Entry = Reverse<(u8, Progress, u32)>;

struct WidthSolver<'a> {
    request: &'a Request<'a>,
    space: SharedWidthSpace<'a>,
    states: Arena<WideState>,
    links: Vec<Link>,
    frontier: BinaryHeap<Entry>,
    novelty: NoveltyTable,
    has_ended: bool,
    memory: Lease,
}

impl WidthSolver<'_> {
    /// Searches until it takes a goal, and gives the labels of the way there.
    fn search(&mut self, meter: &mut Meter) -> Result<Option<Vec<usize>>, Halt> {
        loop {
            meter.check_now_and_then()?;
            let Some(Reverse((.., id))) = self.frontier.pop() else { return Ok(None) };
            let state = self.states.get(id as usize);
            if self.space.is_goal(state.as_slice()) {
                return Ok(Some(self.labels_to(id)));
            }
            let depth = self.links[id as usize].depth + 1;
            let mut work = Stats {
                expanded: 1,
                visited: u64::from(id == 0),
                max_depth: depth as usize,
                ..Stats::default()
            };
            for Child { state: child, label, .. } in children(&*self.space, state.as_slice())? {
                work.generated += 1;
                let (child_id, is_new) = self.states.insert(&WideState::from_slice(&child))?;
                if !is_new {
                    continue;
                }
                work.visited += 1;
                self.links.push(Link { parent: id, label: label as u32, depth });
                if self.space.is_goal(&child) {
                    self.frontier.push(Reverse((0, Progress::default(), child_id as u32)));
                } else if let Some(progress) = self.space.progress(&child) {
                    let novelty =
                        self.novelty.measure(&child, state.as_slice(), [progress.unmet, progress.distance]);
                    self.frontier.push(Reverse((novelty, progress, child_id as u32)));
                }
            }
            self.memory.cover(
                self.links.capacity() * size_of::<Link>() + self.frontier.capacity() * size_of::<Entry>(),
            )?;
            meter.add(work)?;
        }
    }

    fn labels_to(&self, id: u32) -> Vec<usize> {
        let backward = std::iter::successors(Some(self.links[id as usize]), |link| {
            Some(self.links[link.parent as usize])
        });
        let mut labels: Vec<usize> =
            backward.take_while(|link| link.depth > 0).map(|link| link.label as usize).collect();
        labels.reverse();
        labels
    }
}

impl Solver for WidthSolver<'_> {
    fn label(&self) -> Label {
        Label { strategy: Strategy::Bfws, heuristic: None }
    }

    fn turn(&mut self, meter: &mut Meter, _: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        if self.has_ended {
            return Err(Limit::Incomplete.into());
        }
        let facts = &self.request.facts;
        let Some(labels) = self.search(meter)? else {
            return Ok(Turn::Final(Answer::of(facts, Ending::Exhausted)));
        };
        self.has_ended = true;
        if !self.space.is_real(&labels) {
            return Err(Limit::Incomplete.into());
        }
        let answer = Answer::of(facts, Ending::Found(self.space.real_moves(&labels), Guarantee::None));
        Ok(if self.request.options.strategy == Strategy::Bfws {
            Turn::Final(answer)
        } else {
            Turn::Provisional(answer)
        })
    }

    fn work_per_state(&self) -> Work {
        3 * self.space.work_per_state()
    }
}

/// The puzzle itself, with the count of unmet goals as its only guide.
struct PlainSpace<'a>(&'a Facts<'a>);

impl ExpertSpace for PlainSpace<'_> {
    fn start(&self) -> Vec<u64> {
        self.0.start::<WideState>().as_slice().to_vec()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.0.generator().is_goal(&WideState::from_slice(state)).is_ok_and(|is_goal| is_goal)
    }

    fn expand(&self, state: &[u64], expansion: &mut PartialExpansion) -> Result<(), Halt> {
        let (generator, state) = (self.0.generator(), WideState::from_slice(state));
        let emit = |id, cost, next: WideState| expansion.push(next.as_slice(), id, cost, 0);
        let listed = generator.is_goal(&state).and_then(|_| generator.successors(&state, emit));
        listed.map_err(|_| Halt::Fault(Box::new(self.0.layout().unpack(&state))))
    }

    fn real_moves(&self, labels: &[usize]) -> Vec<MoveId> {
        labels.to_vec()
    }

    fn work_per_state(&self) -> Work {
        100 + self.0.layout().fields.len() as Work
    }
}

impl WidthSpace for PlainSpace<'_> {
    fn layout(&self) -> &Layout {
        self.0.layout()
    }

    fn progress(&self, state: &[u64]) -> Option<Progress> {
        let state = self.0.layout().unpack(&WideState::from_slice(state));
        Some(Progress { unmet: goal_count(&self.0.relaxed().model, &state), distance: 0 })
    }
}
