//! Sets of values, as patterns and goals accept them.

use std::cmp::Ordering;
use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;

use super::Value;

/// Some listed values, or everything but them. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ValueSet {
    /// Ascending, without repeats.
    listed: List,
    inverted: bool,
}

/// Most sets list one value, and a compilation makes very many of those, so they allocate nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum List {
    One(Value),
    /// None, or more than one.
    Other(Arc<[Value]>),
}

impl Deref for List {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::Other(values) => values,
        }
    }
}

impl Ord for List {
    fn cmp(&self, other: &Self) -> Ordering {
        self[..].cmp(other)
    }
}

impl PartialOrd for List {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl ValueSet {
    pub fn one(value: Value) -> Self {
        Self { listed: List::One(value), inverted: false }
    }

    pub fn of(values: impl IntoIterator<Item = Value>) -> Self {
        let mut listed: SmallVec<[Value; 8]> = values.into_iter().collect();
        listed.sort_unstable();
        listed.dedup();
        match listed[..] {
            [value] => Self::one(value),
            ref values => Self { listed: List::Other(values.into()), inverted: false },
        }
    }

    pub fn complement(&self) -> Self {
        Self { listed: self.listed.clone(), inverted: !self.inverted }
    }

    #[inline]
    pub fn contains(&self, value: Value) -> bool {
        let is_listed = match &self.listed {
            List::One(only) => *only == value,
            List::Other(values) => values.binary_search(&value).is_ok(),
        };
        is_listed != self.inverted
    }

    /// The members, unless the set is "everything but".
    pub fn members(&self) -> Option<&[Value]> {
        (!self.inverted).then_some(&self.listed)
    }

    /// The values that it lists, and whether those are its members or all that it lacks.
    pub fn listed(&self) -> (&[Value], bool) {
        (&self.listed, !self.inverted)
    }

    /// The only member, if there is just one.
    pub fn single(&self) -> Option<Value> {
        match self.members()? {
            [value] => Some(*value),
            _ => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        !self.inverted && self.listed.is_empty()
    }

    pub fn is_within(&self, other: &Self) -> bool {
        match self.members() {
            Some(members) => members.iter().all(|&value| other.contains(value)),
            None => other.inverted && other.listed.iter().all(|&value| !self.contains(value)),
        }
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let within = |list: &Self, filter: &Self| {
            Self::of(list.listed.iter().copied().filter(|&value| filter.contains(value)))
        };
        match (self.inverted, other.inverted) {
            (true, true) => Self::of(self.listed.iter().chain(&*other.listed).copied()).complement(),
            (false, false) if other.listed.len() < self.listed.len() => within(other, self),
            (false, _) => within(self, other),
            (true, false) => within(other, self),
        }
    }
}
