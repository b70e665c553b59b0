//! What `--heuristic` asks for.

use super::BUILT_IN_HEURISTICS;
use crate::engine::analysis::distances::Metric;
use crate::language::error::{Problem, nearest};
use crate::language::model::Model;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HeuristicChoice {
    Auto,
    Zero,
    Metric(Metric),
    Databases,
    /// The position of one of the file's own.
    Authors(usize),
}

impl HeuristicChoice {
    pub fn named(name: Option<&str>, model: &Model) -> Result<Self, Problem> {
        let Some(name) = name else { return Ok(Self::Auto) };
        let own = || model.heuristics.iter().map(|heuristic| heuristic.name.as_str());
        if let Some(index) = own().position(|known| known == name) {
            return Ok(Self::Authors(index));
        }
        Ok(match name {
            "auto" => Self::Auto,
            "zero" => Self::Zero,
            "hamming" => Self::Metric(Metric::Hamming),
            "manhattan" => Self::Metric(Metric::Manhattan),
            "distance" => Self::Metric(Metric::Distance),
            "pdb" => Self::Databases,
            _ => {
                let known = || own().chain(BUILT_IN_HEURISTICS);
                let hint = match nearest(name, known()) {
                    Some(known) => format!("did you mean `{known}`?"),
                    None => format!("this puzzle has {}", known().take(20).collect::<Vec<_>>().join(", ")),
                };
                return Err(Problem::new(format!("there is no heuristic named `{name}`")).hint(hint));
            }
        })
    }

    /// Whether the methods may choose their own bounds.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Auto | Self::Databases)
    }
}
