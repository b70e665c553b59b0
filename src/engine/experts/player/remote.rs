//! Moves that do not need the player, such as a switch that is worked from afar.
//!
//! Such a move could end any walk. But it commutes with a plain step between cells that it neither reads nor writes, so it can
//! be made before that step. It is therefore tried only at the start of a walk, and where a move ends with which it may not commute.

use super::analysis::Analysis;
use super::positions::Positions;
use super::sensitivity::SensitiveCells;
use super::transitions::Transition;
use crate::engine::task::Obstacle;

/// The positions at which a plain step ends that may not commute with the move. `steps` are by position, as in `Moves`.
pub fn where_to_try(
    analysis: &Analysis,
    positions: &Positions,
    steps: &[Vec<(usize, usize)>],
    transition: &Transition,
) -> Result<Vec<usize>, Obstacle> {
    let takes_the_player = |it: &Transition| {
        it.consumed().any(|atom| analysis.is_player(atom))
            && !it.produced().any(|atom| analysis.is_player(atom))
    };
    if analysis.transitions.iter().any(takes_the_player) {
        return Err(transition.obstacle("can be made after the player has left the board"));
    }
    let mut sensitive = SensitiveCells::new(analysis, positions);
    sensitive.add_nevers();
    sensitive.add_transition(transition);
    for follow_up in analysis.follow_ups(&transition.the_move.stages) {
        sensitive.add_transition(follow_up);
    }
    let all = steps.iter().enumerate().flat_map(|(from, steps)| steps.iter().map(move |&(to, _)| (from, to)));
    let mut ends: Vec<usize> =
        all.filter(|&(from, to)| sensitive.has(from) || sensitive.has(to)).map(|step| step.1).collect();
    ends.sort_unstable();
    ends.dedup();
    Ok(ends)
}
