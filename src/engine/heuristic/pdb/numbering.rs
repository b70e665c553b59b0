//! The index of a state's entry in a table: a perfect hash of its abstract state.
//!
//! A pattern of variables is a mixed-radix number. A pattern of tokens is ranked by [`Placements`].

use super::pattern::Pattern;
use super::placements::{Group, Placements};
use crate::engine::successors::{Field, Layout, PackedState};
use crate::engine::task::tokens::orbits::{Pose, Tokens};
use crate::language::model::Goal;

pub enum Numbering {
    Tokens(TokenNumbering),
    /// Each variable is a digit: its bits, and how many values it has.
    Vars(Vec<(Field, usize)>),
}

pub struct TokenNumbering {
    kinds: Vec<usize>,
    /// The tokens of those kinds, in the order in which they are ranked.
    pub tokens: Vec<usize>,
    pub placements: Placements,
}

impl Numbering {
    pub fn new(pattern: &Pattern, layout: &Layout, tokens: Option<&Tokens>) -> Self {
        match (pattern, tokens) {
            (Pattern::Vars(vars), _) => Self::Vars(
                vars.iter().map(|&var| (layout.fields[var], layout.domains[var].size() as usize)).collect(),
            ),
            (_, tokens) => {
                Self::Tokens(TokenNumbering::new(pattern.kinds().collect(), tokens.expect("it follows them")))
            }
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Tokens(numbering) => numbering.placements.size(),
            Self::Vars(digits) => digits.iter().map(|(_, values)| values).product(),
        }
    }

    /// `poses` are those of the state's tokens.
    #[inline(always)]
    pub fn entry(&self, state: &impl PackedState, poses: &[Pose]) -> usize {
        match self {
            Self::Tokens(numbering) => {
                numbering.placements.rank(numbering.tokens.iter().map(|&token| poses[token]))
            }
            Self::Vars(digits) => {
                digits.iter().fold(0, |entry, (field, values)| entry * values + field.get(state) as usize)
            }
        }
    }
}

impl TokenNumbering {
    fn new(kinds: Vec<usize>, tokens: &Tokens) -> Self {
        let orbit = tokens.orbit_of(kinds[0]);
        Self {
            tokens: kinds.iter().flat_map(|&kind| tokens.kinds[kind].tokens.clone()).collect(),
            placements: Placements::new(orbit.slots.len(), orbit.twist_bits, groups(&kinds, tokens)),
            kinds,
        }
    }

    /// The kind of each of its tokens.
    pub fn kinds_by_token<'a>(&'a self, tokens: &'a Tokens) -> impl Iterator<Item = usize> + 'a {
        self.kinds.iter().flat_map(|&kind| tokens.kinds[kind].tokens.clone().map(move |_| kind))
    }

    /// Shows `visit` every placement that the goal's tests allow.
    pub fn for_each_goal_placement(&self, tokens: &Tokens, goal: &Goal, visit: &mut dyn FnMut(&[Pose])) {
        let homes: Vec<_> = self.kinds.iter().map(|&kind| tokens.homes(kind, goal)).collect();
        self.placements.for_each_within(&homes, visit);
    }
}

pub fn groups(kinds: &[usize], tokens: &Tokens) -> Vec<Group> {
    let kinds = kinds.iter().map(|&kind| &tokens.kinds[kind]);
    kinds.map(|kind| Group { count: kind.tokens.len(), twists: kind.twists }).collect()
}
