//! The solutions that a finished search may report, and the check of what an answer says of them.
//!
//! A state can have several fair parents, as when two ways to it cost the same. So the search's tree is kept as an
//! acyclic graph, in which every way back from the goal is a solution that the search may report.

use itertools::Itertools;

use crate::app::import::answer_sheet::Fact;
use crate::app::view::watch::trace::one_line;
use crate::language::model::{Cost, Decimal, Model, State};

/// A state's parent among the visits, and the cost of the move from it.
pub type Link = (usize, Cost);

/// The most states of a path that a message shows.
const MAX_SHOWN: usize = 30;

struct Visit {
    state: State,
    links: Vec<Link>,
}

#[derive(Default)]
pub struct Solutions {
    /// The states taken, each with its possible parents. A parent comes before its children, and only a start has
    /// none.
    visits: Vec<Visit>,
    pub goal: Option<usize>,
}

impl Solutions {
    pub fn visit(&mut self, state: State, links: Vec<Link>) -> usize {
        self.visits.push(Visit { state, links });
        self.visits.len() - 1
    }

    /// What is untrue in the first of the facts that does not hold, and its index.
    pub fn first_untrue(&self, model: &Model, facts: &[&Fact]) -> Option<(usize, String)> {
        let Some(goal) = self.goal else {
            let index = facts.iter().position(|fact| !matches!(fact, Fact::NoSolution))?;
            return Some((index, "The search finds no solution.".to_owned()));
        };
        // The first parent is the one that first reached a state, and the last is the cheapest.
        let found = [self.way_back(goal, <[Link]>::first), self.way_back(goal, <[Link]>::last)];
        let mut sizes = found.iter().map(|(path, cost)| (path.len(), *cost)).collect_vec();
        for (index, fact) in facts.iter().enumerate() {
            let Fact::Path(path) = fact else { continue };
            let forwards = self.costs_along(goal, path.iter().rev());
            let costs = if forwards.is_empty() { self.costs_along(goal, path.iter()) } else { forwards };
            if costs.is_empty() {
                return Some((
                    index,
                    format!("The path found is {}, not {}.", shown(model, &found[0].0), shown(model, path)),
                ));
            }
            sizes = costs.into_iter().map(|cost| (path.len(), cost)).collect();
        }
        let (states, cost) = (sizes[0].0, model.decimal(sizes[0].1));
        for (index, fact) in facts.iter().enumerate() {
            match **fact {
                Fact::Cost(stated)
                    if !sizes.iter().any(|&(_, cost)| model.decimal(cost).to_f64() == stated) =>
                {
                    return Some((index, format!("The path found costs {cost}, not {stated}.")));
                }
                Fact::Length(stated) => {
                    let mut measures = sizes.iter().flat_map(|&(states, cost)| {
                        [
                            Decimal::whole(states as u64 - 1),
                            Decimal::whole(states as u64),
                            model.decimal(cost),
                        ]
                    });
                    if !measures.any(|measure| measure.to_f64() == stated) {
                        let moves = states - 1;
                        let message =
                            format!("The path found has a length of {moves} and costs {cost}, not {stated}.");
                        return Some((index, message));
                    }
                }
                Fact::NoSolution => return Some((index, "The search finds a solution.".to_owned())),
                _ => {}
            }
        }
        None
    }

    /// The path from the start to `goal` and its cost, where `choose` picks among the parents of each state.
    fn way_back(&self, goal: usize, choose: fn(&[Link]) -> Option<&Link>) -> (Vec<State>, Cost) {
        let (mut path, mut total, mut visit) = (Vec::new(), 0_u64, goal);
        loop {
            let Visit { state, links } = &self.visits[visit];
            path.push(state.clone());
            let Some(&(parent, cost)) = choose(links) else { break };
            (visit, total) = (parent, total.saturating_add(cost));
        }
        path.reverse();
        (path, total)
    }

    /// The costs of the solutions that have these states, from the goal back to the start.
    fn costs_along<'s>(&self, goal: usize, mut backwards: impl Iterator<Item = &'s State>) -> Vec<Cost> {
        if backwards.next() != Some(&self.visits[goal].state) {
            return Vec::new();
        }
        let mut ways: Vec<Link> = vec![(goal, 0)];
        for state in backwards {
            let longer = ways.iter().flat_map(|&(visit, total)| {
                self.visits[visit]
                    .links
                    .iter()
                    .map(move |&(parent, cost)| (parent, total.saturating_add(cost)))
            });
            ways = longer.filter(|&(parent, _)| self.visits[parent].state == *state).unique().collect();
            crate::language::checkpoint::spend(ways.len() + 1);
        }
        ways.into_iter()
            .filter(|&(visit, _)| self.visits[visit].links.is_empty())
            .map(|(_, cost)| cost)
            .collect()
    }
}

fn shown(model: &Model, path: &[State]) -> String {
    let rest = (path.len() > MAX_SHOWN).then(|| "...".to_owned());
    path.iter().take(MAX_SHOWN).map(|state| one_line(model, state)).chain(rest).join(" -> ")
}
