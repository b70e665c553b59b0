//! Plays named moves on the plain model. A name need only tell its move from the others that are allowed.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::saved_move::SavedMove;
use crate::app::record::move_name::MoveName;
use crate::language::model::{Cost, EvaluationError, Model, MoveId, State};

pub struct Playback<'a> {
    model: &'a Model,
    state: State,
    /// The moves whose patterns match. A long solution on a large board has no time to try all in each state.
    matching: BTreeSet<MoveId>,
    /// For each variable, the moves that test it. It is empty for a lifted puzzle, whose schemas say that.
    testers: Vec<Vec<MoveId>>,
    by_saved_name: OnceCell<HashMap<SavedMove, MoveId>>,
    by_description: OnceCell<HashMap<String, MoveId>>,
}

/// What a name means in a state.
#[derive(PartialEq, Eq)]
pub enum Meaning {
    /// One move, which may yet turn out not to be allowed.
    One(MoveId),
    /// The name fits several allowed moves, of which these are two.
    Several(MoveId, MoveId),
    Nothing,
}

impl<'a> Playback<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut testers = Vec::new();
        if !model.moves.is_lifted() {
            testers.resize(model.var_count(), Vec::new());
            for (id, the_move) in model.moves.iter().enumerate() {
                for test in the_move.tests.iter() {
                    testers[test.var].push(id);
                }
            }
        }
        Self {
            model,
            state: model.start.clone(),
            matching: model.moves.matching(&model.start).map(|placed| placed.id).collect(),
            testers,
            by_saved_name: OnceCell::new(),
            by_description: OnceCell::new(),
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn find(&self, name: &MoveName) -> Result<Meaning, EvaluationError> {
        if let Some(id) = self.named_in_full(name) {
            return Ok(Meaning::One(id));
        }
        let fitting = self.matching.iter().copied().filter(|&id| name.fits(self.model, id));
        // Trying a move takes a copy of the state, which on a large board is far more than making it takes.
        if self.model.moves.is_lifted()
            && let Ok(only) = fitting.clone().exactly_one()
        {
            return Ok(Meaning::One(only));
        }
        let allowed = fitting
            .filter_map(|id| self.model.apply(&self.state, id).map(|next| next.map(|_| id)).transpose());
        Ok(match allowed.take(2).collect::<Result<Vec<_>, _>>()?[..] {
            [id] => Meaning::One(id),
            [first, second] => Meaning::Several(first, second),
            _ => Meaning::Nothing,
        })
    }

    /// Makes a move and gives its cost, unless it is not allowed.
    pub fn make(&mut self, id: MoveId) -> Result<Option<Cost>, EvaluationError> {
        let moves = &self.model.moves;
        let before = (!moves[id].stages.is_empty()).then(|| self.state.clone());
        let cost = self.model.advance(&mut self.state, id)?;
        let changed = match before {
            Some(before) => {
                before.values.iter().zip(&self.state.values).positions(|(old, new)| old != new).collect_vec()
            }
            None => moves[id].writes.iter().map(|write| write.var).collect(),
        };
        let testers_of = |var: usize| {
            self.testers.get(var).into_iter().flatten().copied().chain(moves.lifted_testers(var))
        };
        for tester in changed.into_iter().flat_map(testers_of) {
            if moves.placed(tester).matches(&self.state) {
                self.matching.insert(tester);
            } else {
                self.matching.remove(&tester);
            }
        }
        Ok(cost)
    }

    fn named_in_full(&self, name: &MoveName) -> Option<MoveId> {
        let model = self.model;
        let ids = 0..model.moves.len();
        match name {
            _ if model.moves.is_lifted() => None,
            MoveName::Saved(saved) => self
                .by_saved_name
                .get_or_init(|| ids.map(|id| (SavedMove::new(model, id), id)).collect())
                .get(&saved.name()),
            MoveName::Words(text) => self
                .by_description
                .get_or_init(|| ids.map(|id| (model.describe_move(id), id)).collect())
                .get(text),
            MoveName::Turn(_, id) => id.as_ref(),
            MoveName::Letter(_) | MoveName::Lurd { .. } => None,
        }
        .copied()
    }
}
