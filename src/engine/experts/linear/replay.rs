//! Turns a solution of the equations into moves.
//!
//! The presses are played on a state, because which case of a move applies depends on the values that it finds, and
//! because a solution must stop if it passes through a goal.

use super::weights::Weights;
use crate::engine::analysis::linear_system::{LinearPuzzle, Shifts, Vector};
use crate::engine::task::views::Relaxed;
use crate::language::model::{Cost, MoveId, Var};

/// The compiled moves that make each press as often as `presses` says, and their cost. They end at the first goal.
pub fn moves_for(
    linear: &LinearPuzzle,
    relaxed: &Relaxed,
    presses: &Vector,
    weights: &Weights,
) -> (Vec<MoveId>, Cost) {
    let modulus = usize::from(linear.modulus);
    let mut state = relaxed.model.start.clone();
    // How far each variable has been shifted from its start value.
    let mut shifts = vec![0; linear.value_orders.len()];
    let is_wrong =
        |goal: &Shifts, var: Var, shift: usize| goal[var].is_some_and(|wanted| usize::from(wanted) != shift);
    let count_wrong = |goal| (0..shifts.len()).filter(|&var| is_wrong(goal, var, 0)).count();
    // For each goal, how many variables still differ from it.
    let mut wrong_counts: Vec<usize> = linear.goals.iter().map(count_wrong).collect();
    let mut moves = Vec::new();
    let mut cost = 0;
    for (index, times) in presses.nonzeros() {
        let press = &linear.presses[index];
        for press_move in weights.moves(press, times) {
            if wrong_counts.contains(&0) {
                return (moves, cost);
            }
            if let Some(&id) =
                press_move.cases.iter().find(|&&id| state.passes(&relaxed.model.moves[id].tests))
            {
                moves.push(relaxed.origins[id]);
            }
            cost += press_move.cost;
            for &(var, amount) in &press.effect {
                let values = &linear.value_orders[var];
                let shift = usize::from(amount) * usize::from(press_move.times);
                let position = values.iter().position(|&value| value == state.values[var]).unwrap_or(0);
                state.values[var] = values[(position + shift * values.len() / modulus) % values.len()];
                let before = shifts[var];
                let after = (before + shift) % modulus;
                shifts[var] = after;
                for (goal, count) in linear.goals.iter().zip(&mut wrong_counts) {
                    *count += usize::from(is_wrong(goal, var, after));
                    *count -= usize::from(is_wrong(goal, var, before));
                }
            }
        }
    }
    (moves, cost)
}
