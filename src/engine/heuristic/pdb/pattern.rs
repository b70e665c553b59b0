//! A pattern: the tokens or variables that one table follows. Its abstraction forgets all others.

use crate::language::model::Var;

#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    /// Kinds of token, all of one orbit. The `shared` one, such as a hole, is in every pattern.
    Tokens {
        own: Vec<usize>,
        shared: Option<usize>,
    },
    Vars(Vec<Var>),
}

impl Pattern {
    pub fn own_kinds(&self) -> &[usize] {
        match self {
            Self::Tokens { own, .. } => own,
            Self::Vars(_) => &[],
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = usize> + '_ {
        let shared = if let Self::Tokens { shared, .. } = self { *shared } else { None };
        self.own_kinds().iter().copied().chain(shared)
    }
}
