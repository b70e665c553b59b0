//! A textbook search in which the answer breaks the ties.
//!
//! Each strategy is a rank on one frontier: uniform cost takes a cheapest state, depth-first a deepest, and so on.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::marking::{Referee, Waiting};
use crate::error::Problem;
use crate::model::{Cost, State};
use crate::packed::Wide;
use crate::search::{GoalTest, Halt, Node, Repeats, Space};
use crate::solve::guidance::Guidance;
use crate::solve::spaces::{PackedSpace, Reduction};
use crate::solve::{Options, Prune, Setback, Strategy, Task};

pub struct AnyTies<'a> {
    task: &'a Task<'a>,
    space: PackedSpace<'a, Wide>,
    frontier: Vec<Node<Wide>>,
    /// For breadth-first search: how many of the queue's entries each expanded state added. Only siblings tie.
    broods: VecDeque<usize>,
    /// The last way to each state that was taken.
    taken: HashMap<Wide, Node<Wide>>,
    /// For a search that remembers only its path.
    path: Vec<Wide>,
    /// Of this round of an iterative strategy, and of the next if there is to be one.
    bound: Cost,
    next_bound: Option<Cost>,
    generated_goal: Option<Wide>,
}

impl<'a> AnyTies<'a> {
    pub fn new(task: &'a Task<'a>) -> Result<Self, Setback> {
        use Strategy::*;
        let Options { strategy, limits, .. } = task.options;
        let is_ranked = match strategy {
            Bfs | Dfs | Backtrack | Iddfs | IdaStar => true,
            Ucs | Greedy | AStar => limits.max_depth.is_none(),
            _ => false,
        };
        if !is_ranked || task.prune != Prune::NONE {
            let problem = Problem::new(format!(
                "with these flags, `{}` can be marked only against one order",
                strategy.name()
            ));
            return Err(problem.hint("say how it breaks ties, as in `--ties alphabetical`").into());
        }
        let guidance = if strategy.uses_heuristic() { Guidance::as_asked(task)? } else { Guidance::none() };
        let mut space = PackedSpace::new(&task.facts, guidance.heuristic(), Reduction::none());
        space.weight = task.weight;
        let mut search = Self {
            task,
            space,
            frontier: Vec::new(),
            broods: VecDeque::new(),
            taken: HashMap::default(),
            path: Vec::new(),
            bound: 0,
            next_bound: None,
            generated_goal: None,
        };
        search.begin()?;
        search.bound = if *strategy == IdaStar { search.frontier[0].f() } else { 0 };
        Ok(search)
    }

    fn begin(&mut self) -> Result<(), Halt> {
        let start = self.space.start();
        self.frontier = vec![Node { h: self.space.estimate(&start)?, ..Node::root(start) }];
        Ok(())
    }

    fn strategy(&self) -> Strategy {
        self.task.options.strategy
    }

    fn goes_deep(&self) -> bool {
        matches!(self.strategy(), Strategy::Dfs | Strategy::Backtrack | Strategy::Iddfs | Strategy::IdaStar)
    }

    fn rank(&self, node: &Node<Wide>) -> (&'static str, Cost) {
        match self.strategy() {
            Strategy::Ucs => ("g", node.g),
            Strategy::Greedy => ("h", node.h.unwrap_or(0)),
            Strategy::AStar => ("f", node.f()),
            _ => ("depth", node.depth as Cost),
        }
    }

    /// The positions of the entries that tie for first place.
    fn firsts(&self) -> impl Iterator<Item = usize> {
        let ranks = self.frontier.iter().map(|node| self.rank(node));
        let best = if self.goes_deep() { ranks.max() } else { ranks.min() };
        let eligible =
            self.broods.front().map_or(self.frontier.len(), |&eldest| eldest.min(self.frontier.len()));
        (0..eligible).filter(move |&position| Some(self.rank(&self.frontier[position])) == best)
    }

    fn plain(&self, state: &Wide) -> State {
        self.task.facts.layout.unpack(state)
    }

    /// Whether the first way to a state is worth more than the second.
    fn is_better(&self, new: &Node<Wide>, known: &Node<Wide>) -> bool {
        match self.strategy() {
            Strategy::Ucs | Strategy::AStar => new.g < known.g,
            Strategy::Dfs => self.task.options.limits.max_depth.is_some() && new.depth < known.depth,
            _ => false,
        }
    }

    fn is_closed_to(&self, node: &Node<Wide>) -> bool {
        let reopens = |known| self.task.options.repeats == Repeats::Reopen && self.is_better(node, known);
        self.taken.get(&node.state).is_some_and(|known| !reopens(known))
    }

    fn offer(&mut self, child: Node<Wide>) {
        let is_tree = self.task.options.repeats == Repeats::Tree;
        match self.strategy() {
            Strategy::Backtrack | Strategy::Iddfs | Strategy::IdaStar
                if !is_tree && self.path.contains(&child.state) => {}
            Strategy::IdaStar if child.f() > self.bound => {
                self.next_bound = Some(self.next_bound.map_or(child.f(), |next| next.min(child.f())));
            }
            Strategy::Backtrack | Strategy::Iddfs | Strategy::IdaStar => self.frontier.push(child),
            _ if is_tree => self.frontier.push(child),
            _ if self.is_closed_to(&child) => {}
            Strategy::Dfs => self.frontier.push(child),
            _ => match self.frontier.iter().position(|waiting| waiting.state == child.state) {
                Some(known) if self.is_better(&child, &self.frontier[known]) => self.frontier[known] = child,
                Some(_) => {}
                None => self.frontier.push(child),
            },
        }
    }

    /// False if the search ends here.
    fn expand(&mut self, node: &Node<Wide>) -> Result<bool, Halt> {
        let mut edges = Vec::new();
        self.space.successors(&node.state, &mut edges)?;
        for edge in edges {
            let mut child = node.child(edge);
            if self.task.options.goal_test == GoalTest::Generate && self.space.is_goal(&child.state)? {
                self.generated_goal = Some(child.state);
                return Ok(false);
            }
            child.h = self.space.estimate(&child.state)?;
            if child.h.is_some() {
                self.offer(child);
            }
        }
        Ok(true)
    }
}

impl Referee for AnyTies<'_> {
    fn choices(&self) -> Vec<Waiting> {
        let waiting =
            |node: &Node<Wide>| Waiting { state: self.plain(&node.state), rank: Some(self.rank(node)) };
        self.firsts().map(|position| waiting(&self.frontier[position])).collect()
    }

    fn objection(&self, state: &State) -> Option<String> {
        let ranks =
            self.frontier.iter().filter(|node| self.plain(&node.state) == *state).map(|node| self.rank(node));
        Some(match if self.goes_deep() { ranks.max() } else { ranks.min() } {
            Some(_) if self.strategy() == Strategy::Bfs => "was queued later".to_owned(),
            Some((name, value)) => format!("waits at {name}={value}"),
            None if self.taken.keys().any(|taken| self.plain(taken) == *state) => {
                "was taken already".to_owned()
            }
            None => "is not in the frontier".to_owned(),
        })
    }

    fn take(&mut self, state: &State) -> Result<(), Halt> {
        self.task.facts.budget.check()?;
        let position = self.firsts().find(|&position| self.plain(&self.frontier[position].state) == *state);
        let node = self.frontier.remove(position.expect("it is one of the choices"));
        self.taken.insert(node.state.clone(), node.clone());
        self.path.truncate(node.depth);
        self.path.push(node.state.clone());

        let waiting = self.frontier.len();
        let most_depth = self.task.options.limits.max_depth.unwrap_or(usize::MAX);
        let is_at_bound = self.strategy() == Strategy::Iddfs && node.depth as Cost >= self.bound;
        if is_at_bound && node.depth < most_depth {
            self.next_bound = Some(self.bound + 1);
        }
        let is_cut_off = is_at_bound || node.depth >= most_depth;
        if self.space.is_goal(&node.state)? || !is_cut_off && !self.expand(&node)? {
            self.frontier.clear();
            return Ok(());
        }
        if self.strategy() == Strategy::Bfs {
            self.broods.iter_mut().take(1).for_each(|eldest| *eldest -= 1);
            self.broods.pop_front_if(|eldest| *eldest == 0);
            self.broods.extend(Some(self.frontier.len() - waiting).filter(|&added| added > 0));
        }
        if self.strategy() == Strategy::Dfs && self.task.options.repeats != Repeats::Tree {
            let stack = std::mem::take(&mut self.frontier);
            self.frontier = stack.into_iter().filter(|waiting| !self.is_closed_to(waiting)).collect();
        }
        if let Some(bound) = self.next_bound.take_if(|_| self.frontier.is_empty()) {
            self.bound = bound;
            self.taken.clear();
            self.begin()?;
        }
        Ok(())
    }

    fn generated_goal(&self) -> Option<State> {
        self.generated_goal.as_ref().map(|goal| self.plain(goal))
    }
}
