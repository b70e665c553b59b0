//! Each move as tokens that go from cell to cell, where some other cells are blank and some are not.

use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use crate::engine::task::views::Staged;
use crate::language::checkpoint;
use crate::language::model::{Condition, Cost, Move, MoveId, Source, Stage, Value, Var};

/// Cases of moves, and cells that they name, past which the puzzle is left to the general methods.
const MOST_SIZE: usize = 1 << 22;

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
            (size <= MOST_SIZE).then_some(())?;
        }
        operators.retain(|operator| !operator.displacements.is_empty());
        Some(operators)
    }

    /// The move's own change, for each symbol that it may find in the cells that it writes.
    fn cases(&self, id: MoveId, the_move: &Move) -> Option<Vec<TokenOperator>> {
        let cost =
            the_move.cost.as_number()?.try_into().ok().filter(|_| the_move.guard == Condition::TRUE)?;
        let choices =
            the_move.writes.iter().map(|write| self.staged.allowed(the_move, write.var)).collect_vec();
        // More unknown cells than this are a shuffle, and no carrying.
        (choices.iter().filter(|symbols| Clone::clone(*symbols).nth(1).is_some()).count() <= 1)
            .then_some(())?;
        choices
            .into_iter()
            .multi_cartesian_product()
            .map(|olds| self.case(id, the_move, cost, &olds))
            .collect()
    }

    fn case(&self, id: MoveId, the_move: &Move, cost: Cost, olds: &[Value]) -> Option<TokenOperator> {
        checkpoint::spend(16 + the_move.tests.len());
        let old_in = |cell: Var| Some(olds[the_move.writes.iter().position(|write| write.var == cell)?]);
        let mut operator = TokenOperator {
            id,
            cost,
            displacements: SmallVec::new(),
            blanks: Vec::new(),
            stoppers: Vec::new(),
        };
        let mut changes = SmallVec::<[(Var, Value, Value); 4]>::new();
        for (write, &old) in the_move.writes.iter().zip(olds) {
            let new = match write.source {
                Source::Constant(symbol) => symbol,
                Source::Copy(cell) => old_in(cell)?,
                _ => return None,
            };
            if old == self.blank {
                operator.blanks.push(write.var);
            } else if old == new {
                return None;
            }
            changes.push((write.var, old, new));
        }
        for &(from, symbol, _) in changes.iter().filter(|(_, old, _)| *old != self.blank) {
            let &(to, ..) = changes.iter().filter(|(.., new)| *new == symbol).exactly_one().ok()?;
            operator.displacements.push(Displacement { symbol, from, to });
        }
        let arrivals = changes.iter().filter(|(.., new)| *new != self.blank).count();
        (operator.displacements.iter().map(|displacement| displacement.symbol).all_unique()
            && arrivals == operator.displacements.len())
        .then_some(())?;

        let is_elsewhere = |symbol: Value| {
            self.is_unique(symbol)
                && operator.displacements.iter().any(|displacement| displacement.symbol == symbol)
        };
        for test in the_move.tests.iter().filter(|test| old_in(test.var).is_none()) {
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
            (round.stoppers.is_empty() && onward.insert(round.displacements[0].from, round).is_none())
                .then_some(())?;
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
                    [] => glide.onward.keys().copied().sorted().collect(),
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
            matches!(beginning.displacements[..], [displacement] if displacement.symbol == symbol)
                .then_some(())?;
            carry_on(beginning, glide, operators)?;
        }
        Some(())
    }
}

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
        (round <= onward.len() as u64).then_some(())?;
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
