//! What a result names as its method.

use super::Strategy;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub strategy: Strategy,
    pub heuristic: Option<String>,
}

impl Label {
    pub fn new(strategy: Strategy, heuristic: &str) -> Self {
        Self { strategy, heuristic: strategy.uses_heuristic().then(|| heuristic.to_owned()) }
    }
}

impl std::fmt::Display for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.strategy.name())?;
        self.heuristic.iter().try_for_each(|heuristic| write!(f, " with {heuristic}"))
    }
}
