//! Freeze deadlocks in the projection: tokens that block each other for good, where they are of no use.
//!
//! All the matched tokens are first taken to be frozen. Each that has a transition which no frozen token blocks is struck
//! off, until nothing changes. The follow-ups count as transitions, and nothing but these tokens ever blocks one. The state is
//! dead if a frozen token may not rest where it is, or if too few others are left for the targets.

use itertools::Itertools;
use smallvec::SmallVec;

use super::analysis::Analysis;
use super::atoms::Atom;
use super::flows::{Classes, flows};
use super::projection::Projection;

pub struct Freeze {
    /// By atom.
    tokens: Vec<Token>,
    targets: usize,
}

/// A transition that takes a token from its place.
#[derive(PartialEq)]
struct Exit {
    /// The atoms of matched tokens that would each keep it from being made.
    blockers: SmallVec<[Atom; 2]>,
}

impl Exit {
    #[inline(always)]
    fn is_blocked_by(&self, tokens: &[Atom]) -> bool {
        self.blockers.iter().any(|blocker| tokens.iter().any(|token| token == blocker))
    }
}

struct Token {
    /// Those after which it can still reach a target come first.
    exits: Vec<Exit>,
    useful_exits: usize,
    is_allowed: bool,
    is_on_target: bool,
    /// It can still reach a target.
    is_useful: bool,
}

impl Freeze {
    pub fn new(analysis: &Analysis, classes: &Classes, projection: &Projection) -> Self {
        let atoms = analysis.atoms;
        let token = |atom: Atom| Token {
            exits: Vec::new(),
            useful_exits: 0,
            is_allowed: analysis.allowed[atom],
            is_on_target: analysis.allowed[atom] && classes.targets.contains(&atoms.variable(atom)),
            is_useful: projection.is_useful.get(atom) == Some(&true),
        };
        let mut tokens = atoms.all().map(token).collect_vec();
        for instance in analysis.instances() {
            for flow in flows(analysis, instance.transition) {
                let Some(from) = flow.from.filter(|&from| projection.is_matched(from)) else { continue };
                let failing = instance.transition.tests.iter().flat_map(|test| {
                    atoms.of_variable(test.var).filter(|&atom| !test.values.contains(atoms.value(atom)))
                });
                let can_block = |&atom: &Atom| {
                    analysis.resting[atom]
                        && projection.is_matched(atom)
                        && atoms.variable(atom) != atoms.variable(from)
                };
                let exit = Exit { blockers: failing.filter(can_block).collect() };
                let token = &mut tokens[from];
                if flow.to.is_some_and(|to| projection.is_useful[analysis.node(to, instance)]) {
                    if !token.exits[..token.useful_exits].contains(&exit) {
                        token.exits.insert(0, exit);
                        token.useful_exits += 1;
                    }
                } else if !token.exits.contains(&exit) {
                    token.exits.push(exit);
                }
            }
        }
        Self { tokens, targets: projection.targets }
    }

    #[inline(always)]
    fn useful_among(&self, tokens: &[Atom]) -> usize {
        tokens.iter().filter(|&&atom| self.tokens[atom].is_useful).count()
    }

    /// Whether more of these tokens can reach a target than there are targets.
    #[inline(always)]
    fn has_spare(&self, tokens: &[Atom]) -> bool {
        tokens.len() > self.targets && self.useful_among(tokens) > self.targets
    }

    /// The exits that a solution may take. With no token to spare, none that is of use may be wasted.
    #[inline(always)]
    fn exits(&self, atom: Atom, has_spare: bool) -> &[Exit] {
        let token = &self.tokens[atom];
        if has_spare || !token.is_useful { &token.exits } else { &token.exits[..token.useful_exits] }
    }

    /// Whether there is no solution if those of the tokens that are `stuck` never move.
    fn is_fatal(&self, tokens: &[Atom], stuck: &[Atom]) -> bool {
        let stuck = stuck.iter().map(|&atom| &self.tokens[atom]);
        let lost = stuck.clone().filter(|token| token.is_useful && !token.is_on_target).count();
        self.useful_among(tokens) - lost < self.targets || stuck.clone().any(|token| !token.is_allowed)
    }

    /// A quick test that most tokens fail: whether each useful exit is blocked by one of the others.
    #[inline(always)]
    pub fn may_be_frozen(&self, atom: Atom, others: &[Atom]) -> bool {
        let token = &self.tokens[atom];
        token.exits[..token.useful_exits].iter().all(|exit| exit.is_blocked_by(others))
    }

    /// Whether the token `moved`, which is one of `tokens`, is part of a deadlock.
    pub fn is_deadlock(&self, tokens: &[Atom], moved: Atom) -> bool {
        let has_spare = self.has_spare(tokens);
        let is_blocked = |atom: Atom, frozen: &[Atom]| {
            self.exits(atom, has_spare).iter().all(|exit| exit.is_blocked_by(frozen))
        };
        let mut frozen = SmallVec::<[Atom; 16]>::from_slice(tokens);
        while is_blocked(moved, &frozen) {
            let before = frozen.len();
            for index in (0..before).rev() {
                if !is_blocked(frozen[index], &frozen) {
                    frozen.swap_remove(index);
                }
            }
            if frozen.len() == before {
                return self.is_fatal(tokens, &frozen);
            }
        }
        false
    }
}
