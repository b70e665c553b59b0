//! A textbook search in which the answer breaks the ties.
//!
//! Each strategy is a rank on one frontier: uniform cost takes a cheapest state, depth-first a deepest, and so on.

use foldhash::HashMap;
use indexmap::IndexSet;
use itertools::Itertools;

use super::checker::{Choice, StepChecker};
use super::frontier::Frontier;
use super::solutions::{Link, Solutions};
use crate::engine::search::{GoalTest, Halt, Node, Repeats, Space};
use crate::engine::solver::guidance::Guidance;
use crate::engine::solver::spaces::{PackedSpace, Reduction};
use crate::engine::solver::{EarlyExit, Options, Prune, Request, Strategy};
use crate::engine::successors::WideState;
use crate::language::checkpoint;
use crate::language::error::Problem;
use crate::language::model::{Cost, Decimal, State};

/// In a tree search the frontier may hold many copies of a state with one priority. This many of them count as ways
/// in which it may have been reached.
const MAX_COPIES: usize = 16;

struct Entry {
    node: Node<WideState>,
    links: Vec<Link>,
}

pub struct AnyTies<'a> {
    request: &'a Request<'a>,
    space: PackedSpace<'a, WideState>,
    frontier: Frontier<Entry>,
    solutions: Solutions,
    /// The last way to each state that was taken.
    taken: HashMap<State, Node<WideState>>,
    /// The least cost at which each state was queued, where stale entries stay in the frontier.
    reached: HashMap<State, Cost>,
    /// The current path, which is all that backtracking and the iterative strategies remember.
    path: IndexSet<State>,
    /// The bound on depth or f in this iteration of an iterative strategy.
    bound: Cost,
    /// The bound of the next iteration, if anything was cut off in this one.
    next_bound: Option<Cost>,
    generated_goal: Option<State>,
}

impl<'a> AnyTies<'a> {
    pub fn new(request: &'a Request<'a>) -> Result<Self, EarlyExit> {
        use Strategy::*;
        let Options { strategy, limits, .. } = request.options;
        let is_ranked = match strategy {
            Bfs | Dfs | Backtrack | Iddfs | IdaStar => true,
            Ucs | Greedy | AStar => limits.max_depth.is_none(),
            _ => false,
        };
        if !is_ranked || request.prune != Prune::NONE {
            let problem = Problem::new(format!(
                "with these flags, `{}` can be marked only against one order",
                strategy.name()
            ));
            return Err(problem.hint("say how it breaks ties, as in `--ties alphabetical`").into());
        }
        let guidance =
            if strategy.uses_heuristic() { Guidance::as_asked(request)? } else { Guidance::none() };
        let mut space = PackedSpace::new(&request.facts, guidance.heuristic(), Reduction::none());
        space.weight = request.weight;
        let mut search = Self {
            request,
            space,
            frontier: Frontier::new(),
            solutions: Solutions::default(),
            taken: HashMap::default(),
            reached: HashMap::default(),
            path: IndexSet::new(),
            bound: 0,
            next_bound: None,
            generated_goal: None,
        };
        let first_bound = search.begin()?;
        search.bound = if *strategy == IdaStar { first_bound } else { 0 };
        Ok(search)
    }

    /// Queues the start, and gives its f.
    fn begin(&mut self) -> Result<Cost, Halt> {
        let start = self.space.start();
        let node = Node { h: self.space.estimate(&start)?, ..Node::root(start) };
        let f = node.f();
        self.push(self.plain(&node.state), node, None);
        Ok(f)
    }

    fn strategy(&self) -> Strategy {
        match (self.request.options.strategy, self.request.options.repeats) {
            (Strategy::Dfs, Repeats::Path) => Strategy::Backtrack,
            (strategy, _) => strategy,
        }
    }

    fn keeps_stale_entries(&self) -> bool {
        self.request.options.repeats == Repeats::Stale && self.strategy() != Strategy::Bfs
    }

    fn goes_deep(&self) -> bool {
        matches!(self.strategy(), Strategy::Dfs | Strategy::Backtrack | Strategy::Iddfs | Strategy::IdaStar)
    }

    fn rank(&self, node: &Node<WideState>) -> (&'static str, Cost) {
        match self.strategy() {
            Strategy::Ucs => ("g", node.g),
            Strategy::Greedy => ("h", node.h.unwrap_or(0)),
            Strategy::AStar => ("f", node.f()),
            _ => ("depth", node.depth as Cost),
        }
    }

    /// The same, as a message gives it.
    fn shown_rank(&self, node: &Node<WideState>) -> (&'static str, Decimal) {
        match self.rank(node) {
            ("depth", depth) => ("depth", Decimal::whole(depth)),
            (name, cost) => (name, self.request.facts.compiled.decimal(cost)),
        }
    }

    fn push(&mut self, state: State, node: Node<WideState>, link: Option<Link>) {
        let priority = match self.strategy() {
            // Only siblings tie in a queue.
            Strategy::Bfs => link.map_or(0, |(parent, _)| parent as Cost),
            _ if self.goes_deep() => Cost::MAX - node.depth as Cost,
            _ => self.rank(&node).1,
        };
        if self.keeps_stale_entries() {
            self.reached.insert(state.clone(), node.g);
        }
        self.frontier.push(priority, state, Entry { node, links: link.into_iter().collect() });
    }

    fn plain(&self, state: &WideState) -> State {
        self.request.facts.layout().unpack(state)
    }

    /// Whether the first way to a state is worth more than the second.
    fn is_better(&self, new: &Node<WideState>, known: &Node<WideState>) -> bool {
        match self.strategy() {
            Strategy::Ucs | Strategy::AStar => new.g < known.g,
            Strategy::Dfs => self.request.options.limits.max_depth.is_some() && new.depth < known.depth,
            _ => false,
        }
    }

    fn is_closed_to(&self, state: &State, node: &Node<WideState>) -> bool {
        let reopens = |known| self.request.options.repeats == Repeats::Reopen && self.is_better(node, known);
        self.taken.get(state).is_some_and(|known| !reopens(known))
    }

    fn offer(&mut self, child: Node<WideState>, link: Link) {
        let is_tree = self.request.options.repeats == Repeats::Tree;
        let state = self.plain(&child.state);
        match self.strategy() {
            Strategy::Backtrack | Strategy::Iddfs | Strategy::IdaStar
                if !is_tree && self.path.contains(&state) => {}
            Strategy::IdaStar if child.f() > self.bound => {
                self.next_bound = Some(self.next_bound.map_or(child.f(), |next| next.min(child.f())));
            }
            Strategy::Backtrack | Strategy::Iddfs | Strategy::IdaStar => self.push(state, child, Some(link)),
            _ if is_tree => self.push(state, child, Some(link)),
            _ if self.keeps_stale_entries() => self.push_if_cheaper(state, child, link),
            _ if self.is_closed_to(&state, &child) => {}
            Strategy::Dfs
                if self.request.options.repeats == Repeats::First
                    && self.frontier.entries_of(&state).next().is_some() => {}
            Strategy::Dfs => self.push(state, child, Some(link)),
            _ => self.push_or_improve(state, child, link),
        }
    }

    /// Adds a state beside its stale entries, unless it was reached as cheaply before.
    fn push_if_cheaper(&mut self, state: State, child: Node<WideState>, link: Link) {
        if self.reached.get(&state).is_none_or(|&known| child.g < known) {
            return self.push(state, child, Some(link));
        }
        let equal = self.frontier.entries_of(&state).find(|(_, entry)| entry.node.g == child.g);
        if let Some(entry) = equal.map(|(key, _)| key).and_then(|key| self.frontier.get_mut(key)) {
            entry.links.push(link);
        }
    }

    /// Adds a state to a frontier that holds each state at most once.
    fn push_or_improve(&mut self, state: State, child: Node<WideState>, link: Link) {
        let Some((key, known)) = self.frontier.entries_of(&state).next() else {
            return self.push(state, child, Some(link));
        };
        let is_better = self.is_better(&child, &known.node);
        // Some books let greedy search keep the first way to a state, and others the cheapest.
        let is_as_good = match self.strategy() {
            Strategy::Bfs => known.links.first().is_some_and(|first| first.0 == link.0),
            _ => child.g <= known.node.g,
        };
        if is_better {
            self.frontier.remove(key);
            self.push(state, child, Some(link));
        } else if is_as_good && let Some(known) = self.frontier.get_mut(key) {
            known.node.g = known.node.g.min(child.g);
            known.links.push(link);
        }
    }

    /// Adds the successors to the frontier. Returns false if one of them is a goal that ends the search.
    fn expand(&mut self, node: &Node<WideState>, visit: usize) -> Result<bool, Halt> {
        let mut edges = Vec::new();
        self.space.successors(&node.state, &mut edges)?;
        for edge in edges {
            checkpoint::spend(16);
            let link = (visit, edge.cost);
            let mut child = node.child(edge);
            if self.request.options.goal_test == GoalTest::Generate && self.space.is_goal(&child.state)? {
                let goal = self.plain(&child.state);
                self.solutions.goal = Some(self.solutions.visit(goal.clone(), vec![link]));
                self.generated_goal = Some(goal);
                return Ok(false);
            }
            child.h = self.space.estimate(&child.state)?;
            if child.h.is_some() {
                self.offer(child, link);
            }
        }
        Ok(true)
    }
}

impl StepChecker for AnyTies<'_> {
    fn choices(&self, most: usize) -> Vec<Choice> {
        let distinct = self.frontier.tied_for_first().unique_by(|(state, _)| state).take(most);
        distinct
            .map(|(state, entry)| Choice { state: state.clone(), rank: Some(self.shown_rank(&entry.node)) })
            .collect()
    }

    fn allows(&self, state: &State) -> bool {
        self.frontier.entries_of(state).next().is_some_and(|(key, _)| self.frontier.is_first(key))
    }

    fn objection(&self, state: &State) -> Option<String> {
        Some(match self.frontier.entries_of(state).next().map(|(_, entry)| self.shown_rank(&entry.node)) {
            Some(_) if self.strategy() == Strategy::Bfs => "was queued later".to_owned(),
            Some((name, value)) => format!("waits at {name}={value}"),
            None if self.taken.contains_key(state) => "was taken already".to_owned(),
            None => "is not in the frontier".to_owned(),
        })
    }

    fn take(&mut self, state: &State) -> Result<(), Halt> {
        self.request.facts.budget.check()?;
        let copies = self.frontier.entries_of(state).take_while(|(key, _)| self.frontier.is_first(*key));
        let mut copies = copies.take(MAX_COPIES).collect_vec();
        // Greedy search ranks a stale entry with the one that replaced it, which goes first.
        if self.keeps_stale_entries() {
            copies = copies.into_iter().min_set_by_key(|(_, entry)| entry.node.g);
        }
        let links = copies.iter().flat_map(|(_, entry)| entry.links.iter().copied()).collect();
        let key = copies[0].0;
        let node = self.frontier.remove(key).expect("the state is allowed").node;
        let visit = self.solutions.visit(state.clone(), links);
        self.taken.insert(state.clone(), node.clone());
        self.path.truncate(node.depth);
        self.path.insert(state.clone());

        let max_depth = self.request.options.limits.max_depth.unwrap_or(usize::MAX);
        let is_at_bound = self.strategy() == Strategy::Iddfs && node.depth as Cost >= self.bound;
        if is_at_bound && node.depth < max_depth {
            self.next_bound = Some(self.bound + 1);
        }
        let is_cut_off = is_at_bound || node.depth >= max_depth;
        if self.space.is_goal(&node.state)? {
            self.solutions.goal = Some(visit);
        }
        let mut has_ended = self.solutions.goal.is_some();
        if !has_ended && !is_cut_off {
            has_ended = !self.expand(&node, visit)?;
        }
        if has_ended {
            self.frontier = Frontier::new();
            return Ok(());
        }
        if self.strategy() == Strategy::Dfs && self.request.options.repeats != Repeats::Tree {
            let stale =
                self.frontier.entries_of(state).filter(|(_, entry)| self.is_closed_to(state, &entry.node));
            for key in stale.map(|(key, _)| key).collect_vec() {
                self.frontier.remove(key);
            }
        }
        if let Some(bound) = self.next_bound.take_if(|_| self.frontier.is_empty()) {
            self.bound = bound;
            self.taken.clear();
            self.begin()?;
        }
        Ok(())
    }

    fn generated_goal(&self) -> Option<&State> {
        self.generated_goal.as_ref()
    }

    fn solutions(&self) -> &Solutions {
        &self.solutions
    }
}
