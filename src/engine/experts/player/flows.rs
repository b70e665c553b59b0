//! The projection onto single tokens: where each can go, if nothing is ever in its way.
//!
//! Each token that a transition consumes is paired with one that it produces, or else is removed. That gives a graph of
//! atoms in which every door is open and every follow-up may be made or not. Any pairing would be sound, since whatever a
//! real solution does to the tokens is then a set of paths in the graph. Symbols that turn into each other form a *class*.

use itertools::Itertools;
use smallvec::SmallVec;

use super::analysis::Analysis;
use super::atoms::Atom;
use super::roles::Role;
use super::transitions::Transition;
use crate::language::model::Var;

/// What becomes of one token. One that is created comes from nowhere, and one that is removed goes nowhere.
#[derive(Clone, Copy)]
pub struct TokenFlow {
    pub from: Option<Atom>,
    pub to: Option<Atom>,
}

impl TokenFlow {
    pub fn either_atom(self) -> Atom {
        self.from.or(self.to).expect("a flow has an end")
    }
}

/// Pairs equal symbols first, then two in one cell, and then the rest in order.
pub fn flows(analysis: &Analysis, transition: &Transition) -> SmallVec<[TokenFlow; 2]> {
    let atoms = analysis.atoms;
    let is_token = |atom: &Atom| analysis.roles[*atom] == Role::Token;
    let mut flows: SmallVec<_> =
        transition.consumed().filter(is_token).map(|atom| TokenFlow { from: Some(atom), to: None }).collect();
    let mut unpaired: SmallVec<[Atom; 2]> = transition.produced().filter(is_token).collect();
    let preferences: [&dyn Fn(Atom, Atom) -> bool; 3] = [
        &|old, new| atoms.kind(old) == atoms.kind(new),
        &|old, new| atoms.variable(old) == atoms.variable(new),
        &|old, new| atoms.is_symbol(old) && atoms.is_symbol(new),
    ];
    for fits in preferences.into_iter().filter(|_| !transition.overlaps) {
        for flow in flows.iter_mut().filter(|flow: &&mut TokenFlow| flow.to.is_none()) {
            let partner = unpaired.iter().position(|&new| fits(flow.either_atom(), new));
            flow.to = partner.map(|position| unpaired.remove(position));
        }
    }
    flows.extend(unpaired.into_iter().map(|atom| TokenFlow { from: None, to: Some(atom) }));
    flows
}

/// The classes of tokens, and what the goal asks of each.
pub struct Classes {
    /// For each kind, the least kind of its class, under which the class is listed.
    class_of_kind: Vec<usize>,
    classes: Vec<Class>,
    /// The variables that the goal wants filled, each with a token of its own.
    pub targets: Vec<Var>,
}

#[derive(Clone, Default)]
pub struct Class {
    /// How many tokens the start has.
    pub size: usize,
    /// A rule that creates one.
    pub created_by: Option<usize>,
    can_vanish: bool,
    /// The goal does not let a token of it rest just anywhere.
    is_restricted: bool,
    /// Its tokens may fill some target.
    pub is_matched: bool,
    /// It has as many targets of its own as tokens.
    pub has_no_spare: bool,
}

impl Class {
    pub fn matters(&self) -> bool {
        self.is_restricted || self.is_matched
    }
}

impl Classes {
    pub fn new(analysis: &Analysis) -> Self {
        let atoms = analysis.atoms;
        let with_rules = analysis.transitions.iter().map(|it| (flows(analysis, it), it.the_move.label.rule));
        let all = with_rules
            .flat_map(|(flows, rule)| flows.into_iter().map(move |flow| (flow, rule)))
            .collect_vec();
        let mut class_of_kind = (0..atoms.kind_count).collect_vec();
        for (from, to) in all.iter().filter_map(|(flow, _)| flow.from.zip(flow.to)) {
            let (first, second) = (class_of_kind[atoms.kind(from)], class_of_kind[atoms.kind(to)]);
            if first != second {
                for class in class_of_kind.iter_mut().filter(|class| **class == first.max(second)) {
                    *class = first.min(second);
                }
            }
        }
        let class_of = |atom: Atom| class_of_kind[atoms.kind(atom)];
        let is_token = |atom: &Atom| analysis.roles[*atom] == Role::Token;
        let mut classes = vec![Class::default(); atoms.kind_count];
        for &(flow, rule) in &all {
            let class = &mut classes[class_of(flow.either_atom())];
            class.created_by = class.created_by.or(flow.from.is_none().then_some(rule));
            class.can_vanish |= flow.to.is_none();
        }
        for atom in analysis.start_atoms().filter(is_token) {
            classes[class_of(atom)].size += 1;
        }
        for atom in analysis.resting.difference(&analysis.allowed).filter(is_token) {
            classes[class_of(atom)].is_restricted = true;
        }
        let mut found = Self { class_of_kind, classes, targets: Vec::new() };
        found.find_targets(analysis);
        found
    }

    /// A variable is a target if the goal allows only tokens there. So is each place of a class that has no room to spare.
    fn find_targets(&mut self, analysis: &Analysis) {
        let atoms = analysis.atoms;
        let is_token = |atom: &Atom| analysis.roles[*atom] == Role::Token;
        let allowed_in = |var: Var| atoms.of_variable(var).filter(|&atom| analysis.allowed[atom]);
        let class_of = |atom: Atom| self.class_of_kind[atoms.kind(atom)];
        let places =
            analysis.allowed.ones().filter(is_token).map(|atom| (class_of(atom), atoms.variable(atom)));
        let room = places.unique().map(|(class, _)| class).counts();
        let fills_its_room = |atom: &Atom| {
            let class = &self.classes[class_of(*atom)];
            is_token(atom)
                && !class.can_vanish
                && class.created_by.is_none()
                && room[&class_of(*atom)] == class.size
        };
        let mut own_targets = vec![0; self.classes.len()];
        let mut matched = Vec::new();
        for var in atoms.variables() {
            let is_lasting =
                |atom: Atom| is_token(&atom) && self.classes[class_of(atom)].created_by.is_none();
            let can_change = atoms.of_variable(var).filter(|&atom| analysis.resting[atom]).count() > 1;
            if !can_change
                || !(allowed_in(var).all(is_lasting) || allowed_in(var).any(|atom| fills_its_room(&atom)))
            {
                continue;
            }
            self.targets.push(var);
            let takers =
                allowed_in(var).filter(|&atom| is_lasting(atom)).map(class_of).unique().collect_vec();
            if let [only] = takers[..] {
                own_targets[only] += 1;
            }
            matched.extend(takers);
        }
        for class in matched {
            self.classes[class].is_matched = true;
            self.classes[class].has_no_spare = own_targets[class] >= self.classes[class].size;
        }
    }

    /// `None` for the player and the ground.
    pub fn of(&self, analysis: &Analysis, atom: Atom) -> Option<&Class> {
        (analysis.roles[atom] == Role::Token)
            .then(|| &self.classes[self.class_of_kind[analysis.atoms.kind(atom)]])
    }

    /// The tokens that take part in the matching.
    pub fn matched_count(&self) -> usize {
        self.classes.iter().filter(|class| class.is_matched).map(|class| class.size).sum()
    }

    /// Gives the matching up, so that each token is only brought to the nearest place where it may rest.
    pub fn forget_targets(&mut self) {
        self.targets.clear();
        for class in &mut self.classes {
            (class.is_matched, class.has_no_spare) = (false, false);
        }
    }
}
