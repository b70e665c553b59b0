//! One strategy's lists and numbers as they are read, and the decision of which list is the order.

use itertools::Itertools;

use super::answer::{Claim, Doubt, Fact, Section};
use super::vocabulary::Role;
use crate::language::model::State;

/// The states that stand under one label.
pub struct List {
    pub role: Role,
    /// The label's word. `Visited` and `Expanded` may head two different lists.
    pub word: Option<&'static str>,
    pub states: Vec<State>,
    pub line: usize,
    pub last_line: usize,
    /// Why the label may mean something else.
    pub doubt: Option<String>,
    /// Whether a number stands among the states.
    pub has_scores: bool,
    /// See [`Draft::step_on`].
    pub step: Option<usize>,
    /// What stands between each state and the next.
    pub separators: Vec<String>,
    /// Whether its first line has a letter as a list marker.
    pub is_lettered: bool,
}

impl List {
    /// Only a plain sequence can be called wrong. Paths, edges, parents, children and frontiers all name states again,
    /// or put them after a colon, and all need a second kind of separator to group them.
    fn doubt_unless_plain(&mut self) {
        let is_grouped = !self.separators.iter().all_equal();
        let has_colon = self.separators.iter().any(|separator| separator == ":");
        if is_grouped && (has_colon || !self.states.iter().all_unique()) {
            let reason = "groups its states, so some may be paths, parents or successors, and not steps";
            self.doubt.get_or_insert(format!("the list from line {} on {reason}", self.line));
        }
    }
}

#[derive(Default)]
pub struct Draft {
    pub section: Section,
    /// The states taken, as far as they have been read.
    pub order: Option<List>,
    pub others: Vec<List>,
    /// The claims other than paths, each with the step that ends its line. See [`Draft::step_on`].
    pub numbers: Vec<(Claim, Option<usize>)>,
    /// The lines that give a length, and do not say that it is the path's. In ascending order.
    pub bare_lengths: Vec<usize>,
    /// Whether a label with a colon asks for this section, as a mere title does not.
    pub is_announced: bool,
}

impl Draft {
    /// How many states have been taken.
    pub fn position(&self) -> usize {
        self.order.as_ref().map_or(0, |order| order.states.len())
    }

    /// The step that ends this line, if one does. A path or a cost there may be that step's, and not the solution's.
    pub fn step_on(&self, line: usize) -> Option<usize> {
        self.order.as_ref().filter(|order| order.last_line == line).map(|order| order.states.len())
    }

    pub fn give_up(&mut self, reason: impl FnOnce() -> String) {
        self.section.unread.get_or_insert_with(reason);
    }

    pub fn note_working(&mut self, line: usize) {
        self.section.working.push(line);
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_none()
            && self.others.is_empty()
            && self.numbers.is_empty()
            && self.section.unread.is_none()
            && (self.section.strategy.is_none() || self.section.working.is_empty())
    }

    /// Two different paths or costs suggest that one is for a question whose heading was not understood.
    fn doubt_conflicting_claims(&mut self) {
        let (mut paths, mut costs) = (Vec::new(), Vec::new());
        for claim in self.section.claims.iter().filter(|claim| claim.is_certain) {
            match &claim.fact {
                Fact::Path(path) => paths.push(path),
                Fact::Cost(cost) => costs.push(cost),
                Fact::Length(_) | Fact::NoSolution => {}
            }
        }
        if !paths.iter().all_equal() || !costs.iter().all_equal() {
            for claim in self.section.claims.iter_mut() {
                claim.is_certain = false;
            }
        }
    }

    pub fn finish(mut self) -> Section {
        for list in self.order.iter_mut().chain(&mut self.others) {
            list.doubt_unless_plain();
        }
        let steps = self.position();
        let mut order = self.order.take();
        let solution = self.others.iter().position(|list| list.role == Role::Solution);
        if order.is_none()
            && let Some(index) = solution
        {
            let list = self.others.remove(index);
            // The doubts count the states of the order, which had none, so their places are not known.
            for doubt in &mut self.section.doubts {
                doubt.steps = 0..=usize::MAX;
            }
            order = Some(list);
        }
        let is_for_earlier_step = |step: Option<usize>| step.is_some_and(|step| step < steps);
        for list in std::mem::take(&mut self.others) {
            let repeats_order = order.as_ref().is_some_and(|order| order.states == list.states);
            match list.role {
                _ if is_for_earlier_step(list.step) => self.note_working(list.line),
                Role::Order | Role::Solution if repeats_order => {}
                Role::Order => self.give_up(|| format!("line {} gives a second order of states", list.line)),
                _ => self.section.claims.push(Claim {
                    line: list.line,
                    is_certain: list.doubt.is_none(),
                    fact: Fact::Path(list.states),
                }),
            }
        }
        // Where earlier steps have costs, the last step's may be a score too.
        let has_scores = self.numbers.iter().any(|(_, step)| is_for_earlier_step(*step));
        let has_path = !self.section.claims.is_empty();
        let taken = order.as_ref().map_or(0, |order| order.states.len());
        for (claim, step) in std::mem::take(&mut self.numbers) {
            // A length may count the states taken, or the steps between them. Beside a path it may be meant for either.
            let measures_order = self.bare_lengths.binary_search(&claim.line).is_ok()
                && matches!(claim.fact, Fact::Length(it) if it == taken as f64 || it + 1.0 == taken as f64);
            if !is_for_earlier_step(step) && (has_path || !measures_order) {
                let is_certain = claim.is_certain && !(has_scores && step.is_some()) && !measures_order;
                self.section.claims.push(Claim { is_certain, ..claim });
            }
        }
        self.doubt_conflicting_claims();
        match order {
            Some(mut order) => {
                if order
                    .separators
                    .iter()
                    .any(|separator| separator.contains(['<', '\u{2190}', '\u{21d0}', '\u{27f5}']))
                {
                    let reason = format!(
                        "the list from line {} on has arrows that point back, so it may begin with the last step",
                        order.line
                    );
                    order.doubt.get_or_insert(reason);
                }
                self.section.doubts.extend(order.doubt.map(|reason| Doubt { steps: 0..=usize::MAX, reason }));
                self.section.states = order.states;
            }
            None if !self.section.claims.is_empty() || !self.section.working.is_empty() => {
                self.give_up(|| "no line gives the states in the order taken".to_owned());
            }
            None => {}
        }
        self.section.working.sort_unstable();
        self.section.working.dedup();
        self.section
    }
}
