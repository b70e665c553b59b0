//! How the portfolio divides its time between the solvers. This is policy alone: any shares give a true answer.

use crate::engine::search::Work;
use crate::engine::solver::Request;
use crate::engine::solver::method::Role;
use crate::language::model::Cost;

pub const LARGE: Work = 32;
const MEDIUM: Work = 6;
const SMALL: Work = 1;

/// What the policy knows of a participant that is still running.
pub struct Progress {
    pub role: Role,
    /// The cost below which it has ruled out every solution.
    pub proved: Cost,
    /// How much of that it owes to the last three quarters of its work.
    pub gained: Cost,
    pub has_seen_most_states: bool,
}

/// For each participant, a number that its time is in proportion to.
pub fn shares(
    request: &Request,
    participants: &[Option<Progress>],
    work: Work,
    has_solution: bool,
) -> Vec<Work> {
    let effort = &request.options.effort;
    let is_small = || request.facts.most_states() <= effort.small_space;
    let running = participants.iter().flatten();
    let preferred = running
        .clone()
        .filter(|participant| matches!(participant.role, Role::Expert | Role::Preferred))
        .count() as Work;
    let has_expert = running.clone().any(|participant| participant.role == Role::Expert);
    let optimal = running.filter(|participant| matches!(participant.role, Role::Optimal | Role::Baseline));
    let highest = optimal.clone().map(|participant| participant.proved).max();
    let steepest = optimal.map(|participant| participant.gained).max().filter(|&gained| gained > 0);
    // The one that is ahead now need not be first at the end.
    let leads = |participant: &Progress| {
        preferred == 0 && (Some(participant.proved) == highest || Some(participant.gained) == steepest)
    };
    let could_end_soon = |participant: &Progress| {
        participant.has_seen_most_states || (preferred == 0 && work < effort.baseline_phase) || is_small()
    };
    let share = |participant: &Progress| match participant.role {
        Role::Constructive if request.options.any => 32 * LARGE,
        Role::Constructive if has_solution => SMALL,
        Role::Constructive => MEDIUM,
        Role::Satisficing | Role::LastResort if request.options.any => 2 * LARGE,
        Role::Satisficing | Role::LastResort if has_solution || (preferred > 0 && !has_expert) => SMALL,
        Role::Satisficing | Role::LastResort => MEDIUM / 2,
        Role::Expert if request.options.any => MEDIUM,
        Role::Preferred if has_expert => MEDIUM,
        Role::Probe | Role::Final | Role::Expert | Role::Preferred => LARGE,
        Role::Baseline if could_end_soon(participant) => LARGE.max(preferred * LARGE / 2),
        Role::Optimal | Role::Baseline if leads(participant) => LARGE,
        Role::Optimal | Role::Baseline if preferred > 0 => SMALL,
        Role::Optimal | Role::Baseline => MEDIUM,
    };
    participants.iter().map(|participant| participant.as_ref().map_or(SMALL, share)).collect()
}
