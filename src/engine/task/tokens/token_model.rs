//! The token model, for puzzles in which a few tokens are carried over blanks.
//!
//! A state is then a short list of places, and not a symbol for every cell. Tokens that nothing tells apart are of one
//! kind, and for each way to meet the goal the model says where each kind must end.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::counts::fixed_counts;
use super::flow::Flow;
use super::operators::{Displacement, OperatorFinder, TokenOperator};
use super::spellings::with_one_spelling;
use crate::engine::task::Obstacle;
use crate::engine::task::forbidden::ForbiddenFacts;
use crate::engine::task::mentions::symbols_mentioned;
use crate::engine::task::partial_states::{PartialState, admits, goal_partial_states};
use crate::engine::task::views::{Exact, Relaxed, Staged, views};
use crate::language::checkpoint;
use crate::language::model::{Condition, Cost, Model, Move, State, Value, Var};

/// A cell that can change, by its position in [`TokenModel::cells`].
pub type Place = usize;

const MAX_PLACES: usize = 4096;
pub const MAX_TOKENS: usize = 64;

/// With dearer moves, sums of distances could overflow.
const MAX_COST: Cost = 1 << 20;

/// Pictures times places times kinds.
const MAX_HOMES: usize = 1 << 22;

#[derive(Clone)]
pub struct TokenModel {
    pub model: Model,
    pub cells: Vec<Var>,
    blank: Value,
    /// For each symbol of the puzzle, the one that stands for its token here.
    spellings: Vec<Value>,
    pub kinds: Vec<Kind>,
    /// The place and the symbol of each token at the start, by kind and then by place.
    pub start: Vec<(Place, Value)>,
    /// Their cells are places.
    pub operators: Vec<TokenOperator>,
    /// For each way to meet the goal, where each kind must be.
    pub goals: Vec<Vec<Homes>>,
}

/// Tokens that neither the moves nor the goal tell apart.
#[derive(Clone)]
pub struct Kind {
    /// The first stands for them all.
    pub symbols: Vec<Value>,
    /// Positions in a list of all the tokens.
    pub tokens: Range<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Homes {
    /// Each must hold a token of the kind.
    pub required: Vec<Place>,
    /// Where the tokens may be, those places too.
    pub permitted: Vec<Place>,
}

/// The first rule that does more than carry tokens over blanks, and what it does.
fn why_not_carried(model: &Model) -> Obstacle {
    let obstacle = |the_move: &Move| {
        let flow = Flow::of(model, the_move);
        let reason = if flow.writes_counter {
            "changes a counter or a mark"
        } else if !flow.conserves_tokens() {
            "creates, changes or removes a token"
        } else if the_move.guard != Condition::TRUE || the_move.cost.as_number().is_none() {
            "has a condition or a cost that depends on the state"
        } else {
            return None;
        };
        Some(Obstacle::of_rule(the_move, reason))
    };
    let with_follow_ups = model.moves.iter().find(|the_move| !the_move.stages.is_empty());
    (model.rewrites().find_map(obstacle))
        .or(with_follow_ups
            .map(|the_move| Obstacle::of_rule(the_move, "has follow-ups that do more than slide one token")))
        .unwrap_or("the moves do more than carry tokens over blanks".into())
}

impl TokenModel {
    /// For a puzzle that does not keep its symbols, but might keep its tokens under other spellings.
    pub fn find_respelled(exact: &Exact) -> Option<Result<Self, Obstacle>> {
        let (task, spellings) = with_one_spelling(exact)?;
        let task = Arc::new(task);
        let (relaxed, _) = views(&task);
        let found = Self::find(Staged(&task), &relaxed, &fixed_counts(&relaxed));
        Some(found.map(|model| Self { spellings, ..model }))
    }

    /// The token model of a task, or why it has none.
    pub fn find(staged: Staged, relaxed: &Relaxed, counts: &[Option<usize>]) -> Result<Self, Obstacle> {
        let model = &staged.model;
        let cells = staged.changing_variables().collect_vec();
        if cells.last().is_none_or(|&last| !model.is_cell(last)) || counts.contains(&None) {
            return Err(why_not_carried(model));
        }
        let numbers = cells.iter().map(|&cell| model.start.values[cell]).counts();
        let commonest = numbers.iter().max_by_key(|(symbol, number)| (**number, **symbol));
        let (&blank, &blanks) = commonest.expect("there are cells");
        if 2 * blanks < cells.len() || cells.len() - blanks > MAX_TOKENS || cells.len() > MAX_PLACES {
            return Err("the board is too crowded or too large to list its tokens".into());
        }
        let mut operators =
            OperatorFinder { staged, counts, blank }.operators().ok_or_else(|| why_not_carried(model))?;
        let forbidden = ForbiddenFacts::find(&staged, counts);
        if !forbidden.is_complete || forbidden.restricts(blank) {
            return Err("a `never` looks at more than one token".into());
        }
        operators
            .retain(|operator| !operator.displacements.iter().any(|it| forbidden.contains(it.to, it.symbol)));
        if operators.iter().any(|operator| operator.cost > MAX_COST) {
            return Err("some move costs too much to tabulate".into());
        }
        let place =
            |cell: &mut Var| *cell = cells.binary_search(cell).expect("a move names only cells that change");
        for TokenOperator { displacements, blanks, stoppers, .. } in &mut operators {
            let ends = displacements
                .iter_mut()
                .flat_map(|displacement| [&mut displacement.from, &mut displacement.to]);
            ends.chain(blanks).chain(stoppers).for_each(place);
        }

        let mut token_model = Self {
            model: model.clone(),
            cells,
            blank,
            spellings: (0..model.symbols.count() as Value).collect(),
            kinds: Vec::new(),
            start: Vec::new(),
            operators,
            goals: Vec::new(),
        };
        token_model
            .sort_into_kinds(model, numbers.into_keys().filter(|&symbol| symbol != blank).sorted_unstable());
        let pictures = goal_partial_states(relaxed, counts);
        let homes =
            pictures.len().saturating_mul(token_model.cells.len()).saturating_mul(token_model.kinds.len());
        if homes > MAX_HOMES {
            return Err("there are too many ways to meet the goal".into());
        }
        let goals = pictures.iter().flat_map(|picture| token_model.homes(picture, relaxed));
        token_model.goals = goals.unique().collect();
        Ok(token_model)
    }

    /// Two symbols are of one kind if they have the same operators, and the goal treats them alike.
    fn sort_into_kinds(&mut self, model: &Model, symbols: impl Iterator<Item = Value>) {
        let mentioned: Option<Vec<_>> =
            model.goals.iter().map(|goal| symbols_mentioned(&goal.condition, model.cell_count())).collect();
        let is_unmentioned =
            |symbol| mentioned.as_ref().is_some_and(|all| !all.iter().any(|some| some.contains(&symbol)));
        let traits = |symbol: Value| {
            checkpoint::spend(self.operators.len());
            let own = self.operators.iter().filter(|operator| {
                operator.displacements.iter().any(|displacement| displacement.symbol == symbol)
            });
            let named = |displacement: &Displacement| Displacement {
                symbol: if displacement.symbol == symbol { self.blank } else { displacement.symbol },
                ..*displacement
            };
            let ways = own.map(|operator| {
                (
                    operator.displacements.iter().map(named).collect_vec(),
                    &operator.blanks,
                    &operator.stoppers,
                    operator.cost,
                )
            });
            let tests =
                model.goals.iter().flat_map(|goal| &goal.tests).map(|test| test.values.contains(symbol));
            is_unmentioned(symbol).then(|| (ways.sorted_unstable().collect_vec(), tests.collect_vec()))
        };
        let mut classes: Vec<(_, Vec<Value>)> = Vec::new();
        for symbol in symbols {
            let own = traits(symbol);
            match classes.iter_mut().find(|(known, _)| own.is_some() && *known == own) {
                Some((_, members)) => members.push(symbol),
                None => classes.push((own, vec![symbol])),
            }
        }
        for symbols in classes.into_iter().map(|(_, symbols)| symbols).collect_vec() {
            let first = self.start.len();
            let held = self.cells.iter().map(|&cell| model.start.values[cell]).enumerate();
            self.start.extend(held.filter(|(_, symbol)| symbols.contains(symbol)));
            self.kinds.push(Kind { symbols, tokens: first..self.start.len() });
        }
    }

    /// The cases of a picture. Where a place needs a token of one of several kinds, the first such place is split.
    fn homes(&self, picture: &PartialState, relaxed: &Relaxed) -> Vec<Vec<Homes>> {
        checkpoint::spend(self.cells.len() * self.kinds.len());
        let admits = |place: Place, symbol| admits(picture, &relaxed.domains, self.cells[place], symbol);
        let takes = |place: Place, kind: &Kind| kind.symbols.iter().any(|&symbol| admits(place, symbol));
        let places = 0..self.cells.len();
        let filled = places
            .clone()
            .filter(|&place| picture.contains_key(&self.cells[place]) && !admits(place, self.blank));
        let filled = filled
            .map(|place| (place, self.kinds.iter().positions(|kind| takes(place, kind)).collect_vec()))
            .collect_vec();
        let choices = match filled.iter().find(|(_, kinds)| kinds.len() != 1) {
            Some((place, kinds)) => kinds.iter().map(|&kind| Some((*place, kind))).collect(),
            None => vec![None],
        };
        let case = |choice: Option<(Place, usize)>| {
            let of_kind = |(index, kind): (usize, &Kind)| {
                let is_required = |(place, kinds): &&(Place, Vec<usize>)| {
                    kinds[..] == [index] || choice == Some((*place, index))
                };
                let permitted = places.clone().filter(|&place| takes(place, kind)).collect_vec();
                let required = filled.iter().filter(is_required).map(|(place, _)| *place).collect_vec();
                match kind.tokens.len() {
                    count if count < required.len() || count > permitted.len() => None,
                    count if count == required.len() => Some(Homes { permitted: required.clone(), required }),
                    count if count == permitted.len() => {
                        Some(Homes { required: permitted.clone(), permitted })
                    }
                    _ => Some(Homes { required, permitted }),
                }
            };
            self.kinds.iter().enumerate().map(of_kind).collect()
        };
        choices.into_iter().filter_map(case).collect()
    }

    /// Whether the goal leaves these tokens free to be almost anywhere.
    pub fn is_vague(&self, homes: &Homes) -> bool {
        homes.required.is_empty() && 2 * homes.permitted.len() > self.cells.len()
    }

    pub fn kind_of(&self, symbol: Value) -> usize {
        self.kinds.iter().position(|kind| kind.symbols.contains(&symbol)).expect("each token has a kind")
    }

    /// The places of the tokens in a state of the puzzle, by kind and then by place.
    pub fn places_in(&self, state: &State) -> Vec<u16> {
        let token_at = |place: usize| self.spellings[state.values[self.cells[place]] as usize];
        let of_kind = |kind: &Kind| {
            (0..self.cells.len()).filter(|&place| kind.symbols.contains(&token_at(place))).collect_vec()
        };
        self.kinds.iter().flat_map(of_kind).map(|place| place as u16).collect()
    }

    /// Whether the tokens, listed by kind, meet the goal in these places.
    pub fn is_goal(&self, places: &[u16]) -> bool {
        let mut state = self.model.start.clone();
        for &(place, _) in self.start.iter() {
            state.values[self.cells[place]] = self.blank;
        }
        for (&place, &(_, symbol)) in places.iter().zip(&self.start) {
            state.values[self.cells[usize::from(place)]] = symbol;
        }
        self.model.is_goal(&state) == Ok(true)
    }
}
