//! Each move as operators on tokens: some tokens go from cell to cell, if certain other cells are blank and certain
//! ones are not.
//!
//! A follow-up that only carries one token onward, as on ice, is played ahead of time. The move then has an operator for
//! each cell in which the token could come to rest.

use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use super::flow::Flow;
use crate::engine::task::views::Staged;
use crate::language::checkpoint;
use crate::language::model::{Condition, Cost, Move, MoveId, Stage, Value, Var};

/// Cases of moves, and cells that they name, past which the puzzle is left to the general methods.
const MAX_SIZE: usize = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Displacement {
    pub symbol: Value,
    pub from: Var,
    pub to: Var,
}

/// A case of a move, in which it is known what is carried where.
#[derive(Clone, Debug)]
pub struct TokenOperator {
    pub id: MoveId,
    pub cost: Cost,
    /// At most one for each symbol.
    pub displacements: SmallVec<[Displacement; 2]>,
    pub blanks: Vec<Var>,
    /// Each must hold a token, of whatever kind.
    pub stoppers: Vec<Var>,
}

impl TokenOperator {
    /// How the operator moves the token with this symbol, if it does.
    pub fn displacement_of(&self, symbol: Value) -> Option<Displacement> {
        self.displacements.iter().copied().find(|displacement| displacement.symbol == symbol)
    }

    /// Whether its blanks are blank and its stoppers are there.
    pub fn is_possible(&self, is_taken: impl Fn(Var) -> bool) -> bool {
        !self.blanks.iter().copied().any(&is_taken) && self.stoppers.iter().copied().all(is_taken)
    }
}

/// A stage that carries the one token of its kind onward, for as long as cells are blank.
struct Glide {
    symbol: Value,
    /// By the cell that it leaves.
    onward: HashMap<Var, TokenOperator>,
    most_rounds: Option<u64>,
}

pub struct OperatorFinder<'a> {
    pub staged: Staged<'a>,
    pub counts: &'a [Option<usize>],
    pub blank: Value,
}

impl OperatorFinder<'_> {
    pub fn operators(&self) -> Option<Vec<TokenOperator>> {
        let model = &self.staged.model;
        let mut operators = Vec::new();
        let mut size = 0;
        let mut glides = HashMap::default();
        for (id, the_move) in model.moves.iter().enumerate() {
            let first = operators.len();
            match the_move.stages[..] {
                [] => operators.extend(self.cases(id, the_move)?),
                [stage] => {
                    let glide =
                        glides.entry(stage).or_insert_with(|| self.glide(&model.follow_ups.stages[stage]));
                    self.follow(id, the_move, glide.as_ref()?, &mut operators)?;
                }
                _ => return None,
            }
            size += operators[first..].iter().map(|operator| 4 + operator.blanks.len()).sum::<usize>();
            if size > MAX_SIZE {
                return None;
            }
        }
        operators.retain(|operator| !operator.displacements.is_empty());
        Some(operators)
    }

    /// The move's own change, with one operator for each symbol that it may carry.
    fn cases(&self, id: MoveId, the_move: &Move) -> Option<Vec<TokenOperator>> {
        let flow = Flow::of(&self.staged.model, the_move);
        if !flow.only_transfers() || the_move.guard != Condition::TRUE {
            return None;
        }
        // A move that carries several unknown tokens is a permutation, and would have too many cases.
        match flow.transfers.iter().filter(|transfer| transfer.symbol.is_none()).at_most_one().ok()? {
            Some(unknown) => self
                .staged
                .allowed(the_move, unknown.from)
                .map(|symbol| self.case(id, the_move, &flow, symbol))
                .collect(),
            None => Some(vec![self.case(id, the_move, &flow, self.blank)?]),
        }
    }

    /// The operator for the case that the flow's unknown token, if it has one, is this symbol.
    fn case(&self, id: MoveId, the_move: &Move, flow: &Flow, unknown: Value) -> Option<TokenOperator> {
        checkpoint::spend(16 + the_move.tests.len());
        let cost = the_move.cost.as_number()?.try_into().ok()?;
        let mut operator = TokenOperator {
            id,
            cost,
            displacements: SmallVec::new(),
            blanks: Vec::new(),
            stoppers: Vec::new(),
        };
        for transfer in &flow.transfers {
            let symbol = transfer.symbol.unwrap_or(unknown);
            if symbol == self.blank {
                operator.blanks.push(transfer.from);
            } else if transfer.from == transfer.to || operator.displacement_of(symbol).is_some() {
                return None;
            } else {
                operator.displacements.push(Displacement { symbol, from: transfer.from, to: transfer.to });
            }
        }

        // The cells that are only tested must ask for a blank, for any token, or for nothing.
        let carried = operator.displacements.clone();
        let is_elsewhere =
            |symbol: Value| self.is_unique(symbol) && carried.iter().any(|it| it.symbol == symbol);
        for test in the_move.tests.iter().filter(|test| the_move.write_to(test.var).is_none()) {
            let symbols = self.staged.domains[test.var].values();
            let mut tokens = symbols.filter(|&symbol| symbol != self.blank && !is_elsewhere(symbol));
            match test.values.contains(self.blank) {
                true if tokens.clone().all(|token| test.values.contains(token)) => {}
                true if !tokens.any(|token| test.values.contains(token)) => operator.blanks.push(test.var),
                false if tokens.all(|token| test.values.contains(token)) => operator.stoppers.push(test.var),
                _ => return None,
            }
        }
        Some(operator)
    }

    fn is_unique(&self, symbol: Value) -> bool {
        self.counts[symbol as usize] == Some(1)
    }

    fn glide(&self, stage: &Stage) -> Option<Glide> {
        let rounds: Vec<Vec<TokenOperator>> =
            stage.rewrites().map(|rewrite| self.cases(0, rewrite)).collect::<Option<_>>()?;
        let mut symbols = rounds
            .iter()
            .flatten()
            .flat_map(|operator| &operator.displacements)
            .map(|displacement| displacement.symbol);
        let symbol = symbols.all_equal_value().ok().filter(|&symbol| self.is_unique(symbol))?;
        let mut onward = HashMap::default();
        for round in rounds.into_iter().flatten().filter(|round| !round.displacements.is_empty()) {
            let from = round.displacements[0].from;
            if !round.stoppers.is_empty() || onward.contains_key(&from) {
                return None;
            }
            onward.insert(from, round);
        }
        Some(Glide { symbol, onward, most_rounds: stage.most_rounds })
    }

    /// A glide is played ahead of time: there is a operator for each place where the token could come to rest.
    fn follow(
        &self,
        id: MoveId,
        the_move: &Move,
        glide: &Glide,
        operators: &mut Vec<TokenOperator>,
    ) -> Option<()> {
        let symbol = glide.symbol;
        let stays = |cell| smallvec::smallvec![Displacement { symbol, from: cell, to: cell }];
        let beginnings = match &the_move.tests[..] {
            _ if !the_move.writes.is_empty() => self.cases(id, the_move)?,
            tests => {
                let idle = self.cases(id, &Move { tests: Vec::new(), ..the_move.clone() })?.pop()?;
                let cells = match tests {
                    [] => glide.onward.keys().copied().sorted_unstable().collect(),
                    [test] if test.values.single() == Some(symbol) => vec![test.var],
                    _ => return None,
                };
                cells
                    .into_iter()
                    .map(|cell| TokenOperator { displacements: stays(cell), ..idle.clone() })
                    .collect()
            }
        };
        for beginning in beginnings {
            if !matches!(beginning.displacements[..], [only] if only.symbol == symbol) {
                return None;
            }
            carry_on(beginning, glide, operators)?;
        }
        Some(())
    }
}

/// Extends the operator round by round, and adds one for each cell in which something could stop the token.
fn carry_on(
    mut operator: TokenOperator,
    Glide { onward, most_rounds, .. }: &Glide,
    operators: &mut Vec<TokenOperator>,
) -> Option<()> {
    let origin = operator.displacements[0].from;
    let mut rest = |operator: &TokenOperator, stopper: Option<Var>| {
        checkpoint::spend(16 + operator.blanks.len());
        if operator.displacements[0].to != origin {
            operators.push(TokenOperator {
                stoppers: operator.stoppers.iter().copied().chain(stopper).collect(),
                ..operator.clone()
            });
        }
    };
    for round in 0.. {
        let next =
            onward.get(&operator.displacements[0].to).filter(|_| most_rounds.is_none_or(|most| round < most));
        let Some(next) = next else { break };
        // It would go round for ever.
        if round > onward.len() as u64 {
            return None;
        }
        for &cell in &next.blanks {
            if cell != origin && !operator.blanks.contains(&cell) {
                rest(&operator, Some(cell));
                if operator.stoppers.contains(&cell) {
                    return Some(());
                }
                operator.blanks.push(cell);
            }
        }
        operator.displacements[0].to = next.displacements[0].to;
        operator.cost = operator.cost.checked_add(next.cost)?;
    }
    rest(&operator, None);
    Some(())
}
