//! How the portfolio shares its time out. This is policy alone: any shares give a true answer.

use crate::engine::search::Work;
use crate::engine::solver::Request;
use crate::engine::solver::method::Role;
use crate::language::model::Cost;

const MOST: Work = 32;
const SOME: Work = 6;
const LEAST: Work = 1;

/// What the policy knows of a participant that is still running.
pub struct Standing {
    pub role: Role,
    /// The cost below which it has ruled out every solution.
    pub proved: Cost,
    /// How much of that it owes to the last three quarters of its work.
    pub gained: Cost,
    pub is_closing_in: bool,
}

/// For each participant, a number that its time is in proportion to.
pub fn shares(
    request: &Request,
    participants: &[Option<Standing>],
    work: Work,
    has_solution: bool,
) -> Vec<Work> {
    let effort = &request.options.effort;
    let is_small = request.facts.most_states() <= effort.small_space;
    let running = participants.iter().flatten();
    let favourites = running
        .clone()
        .filter(|participant| matches!(participant.role, Role::Expert | Role::Favourite))
        .count() as Work;
    let has_expert = running.clone().any(|participant| participant.role == Role::Expert);
    let rivals = running.filter(|participant| matches!(participant.role, Role::Rival | Role::Reserve));
    let highest = rivals.clone().map(|participant| participant.proved).max();
    let steepest = rivals.map(|participant| participant.gained).max().filter(|&gained| gained > 0);
    // The one that is ahead now need not be first at the end.
    let leads = |participant: &Standing| {
        favourites == 0 && (Some(participant.proved) == highest || Some(participant.gained) == steepest)
    };
    let could_end_soon = |participant: &Standing| {
        participant.is_closing_in || (favourites == 0 && work < effort.open_race) || is_small
    };
    let share = |participant: &Standing| match participant.role {
        Role::Finder | Role::Fallback if request.options.any => 2 * MOST,
        Role::Finder | Role::Fallback if has_solution || (favourites > 0 && !has_expert) => LEAST,
        Role::Finder | Role::Fallback => SOME / 2,
        Role::Expert if request.options.any => SOME,
        Role::Favourite if has_expert => SOME,
        Role::Trial | Role::Last | Role::Expert | Role::Favourite => MOST,
        Role::Reserve if could_end_soon(participant) => MOST.max(favourites * MOST / 2),
        Role::Rival | Role::Reserve if leads(participant) => MOST,
        Role::Rival | Role::Reserve if favourites > 0 => LEAST,
        Role::Rival | Role::Reserve => SOME,
    };
    participants.iter().map(|participant| participant.as_ref().map_or(LEAST, share)).collect()
}
