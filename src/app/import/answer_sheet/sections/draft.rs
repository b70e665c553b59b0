//! One strategy's lists and numbers as they are read, and the decision of which list is the order.

use itertools::Itertools;

use crate::app::import::answer_sheet::answer::{Claim, Doubt, Fact, Section};
use crate::app::import::answer_sheet::states::StateReader;
use crate::app::import::answer_sheet::vocabulary::Role;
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
    pub fn ends_at_goal(&self, states: &StateReader) -> bool {
        self.states.last().is_some_and(|last| states.is_goal(last))
    }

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

    fn doubt_backward_arrows(&mut self) {
        if self
            .separators
            .iter()
            .any(|separator| separator.contains(['<', '\u{2190}', '\u{21d0}', '\u{27f5}']))
        {
            let reason = "has arrows that point back, so it may begin with the last step";
            self.doubt.get_or_insert(format!("the list from line {} on {reason}", self.line));
        }
    }
}

/// A claim other than a path, until the rest of the section shows whether it is about the solution.
pub struct PendingClaim {
    pub claim: Claim,
    /// See [`Draft::step_on`].
    pub step: Option<usize>,
    /// Whether it has a label that does not say that it is about the path.
    pub may_measure_order: bool,
}

#[derive(Default)]
pub struct Draft {
    pub section: Section,
    /// The states taken, as far as they have been read.
    pub order: Option<List>,
    pub others: Vec<List>,
    pub claims: Vec<PendingClaim>,
    /// Whether a label with a colon asks for this section, as a mere title does not.
    pub is_announced: bool,
}

impl Draft {
    /// How many states have been taken.
    pub fn steps(&self) -> usize {
        self.order.as_ref().map_or(0, |order| order.states.len())
    }

    /// The step that ends this line, if one does. A path or a cost there may be that step's, and not the solution's.
    pub fn step_on(&self, line: usize) -> Option<usize> {
        self.order.as_ref().filter(|order| order.last_line == line).map(|order| order.states.len())
    }

    /// Makes the section unread. The first reason is the one that is reported.
    pub fn give_up(&mut self, reason: String) {
        self.section.unread.get_or_insert(reason);
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_none()
            && self.others.is_empty()
            && self.claims.is_empty()
            && self.section.unread.is_none()
            && (self.section.strategy.is_none() || self.section.working.is_empty())
    }

    pub fn finish(mut self) -> Section {
        self.order.iter_mut().chain(&mut self.others).for_each(List::doubt_unless_plain);
        if self.order.is_none()
            && let Some(solution) = self.others.iter().position(|list| list.role == Role::Solution)
        {
            self.order = Some(self.others.remove(solution));
            // The doubts count the states of the order, which had none, so their places are not known.
            for doubt in &mut self.section.doubts {
                doubt.steps = 0..=usize::MAX;
            }
        }
        self.settle_other_lists();
        self.settle_claims();
        self.doubt_conflicting_claims();
        if let Some(mut order) = self.order.take() {
            order.doubt_backward_arrows();
            self.section.doubts.extend(order.doubt.map(|reason| Doubt { steps: 0..=usize::MAX, reason }));
            self.section.states = order.states;
        } else if !self.section.claims.is_empty() || !self.section.working.is_empty() {
            self.give_up("no line gives the states in the order taken".to_owned());
        }
        self.section.working.sort_unstable();
        self.section.working.dedup();
        self.section
    }

    fn is_before_last(&self, step: Option<usize>) -> bool {
        step.is_some_and(|step| step < self.steps())
    }

    /// A list beside the order is rough work, the order once more, a rival order, or a path.
    fn settle_other_lists(&mut self) {
        for list in std::mem::take(&mut self.others) {
            let repeats_order = self.order.as_ref().is_some_and(|order| order.states == list.states);
            match list.role {
                _ if self.is_before_last(list.step) => self.section.working.push(list.line),
                Role::Order | Role::Solution if repeats_order => {}
                Role::Order => self.give_up(format!("line {} gives a second order of states", list.line)),
                _ => self.section.claims.push(Claim {
                    line: list.line,
                    is_certain: list.doubt.is_none(),
                    fact: Fact::Path(list.states),
                }),
            }
        }
    }

    /// Keeps the numbers that are about the solution, and not about one step or the order.
    fn settle_claims(&mut self) {
        // Where earlier steps have costs, the last step's may be a score too.
        let has_scores = self.claims.iter().any(|pending| self.is_before_last(pending.step));
        let has_path = !self.section.claims.is_empty();
        let taken = self.steps() as f64;
        for PendingClaim { claim, step, may_measure_order } in std::mem::take(&mut self.claims) {
            // A length may count the states taken, or the steps between them. Beside a path it may be meant for either.
            let measures_order = may_measure_order
                && matches!(claim.fact, Fact::Length(it) if it == taken || it + 1.0 == taken);
            if !self.is_before_last(step) && (has_path || !measures_order) {
                let is_certain = claim.is_certain && !(has_scores && step.is_some()) && !measures_order;
                self.section.claims.push(Claim { is_certain, ..claim });
            }
        }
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
}
