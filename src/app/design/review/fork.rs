//! Where two solutions part, and where they meet again.

use crate::app::design::Route;
use crate::language::model::{Model, MoveId, State};

pub struct Fork<'a> {
    /// How many moves they share before it.
    pub shared: usize,
    pub state: State,
    pub branches: [&'a [MoveId]; 2],
    /// Whether the branches end in one state, from which both solutions make the same moves.
    pub rejoins: bool,
}

impl<'a> Fork<'a> {
    pub fn new(model: &Model, one: &'a Route, other: &'a Route) -> Self {
        let shared = one.moves.iter().zip(&other.moves).take_while(|(one, other)| one == other).count();
        let play = |state: &State, moves: &[MoveId]| {
            let mut state = state.clone();
            for &id in moves {
                // Both solutions have been replayed, so no move can fail.
                let _ = model.advance(&mut state, id);
            }
            state
        };
        let state = play(&model.start, &one.moves[..shared]);
        let rests = [&one.moves[shared..], &other.moves[shared..]];
        let alike =
            rests[0].iter().rev().zip(rests[1].iter().rev()).take_while(|(one, other)| one == other).count();
        let without = |ending: usize| rests.map(|rest| &rest[..rest.len() - ending]);
        // Once they have met they stay together, so the longest such ending can be found by bisection.
        let endings: Vec<_> = (1..=alike).collect();
        let ending = endings.partition_point(|&ending| {
            let [one, other] = without(ending);
            play(&state, one) == play(&state, other)
        });
        Self { shared, state, branches: without(ending), rejoins: ending > 0 }
    }
}
