//! What one move does with tokens: which it carries from cell to cell, and which it creates or removes.
//!
//! A move says only what it tests and writes. A write that copies an overwritten cell carries that cell's token. So does a
//! write of the very symbol that the move needs in a cell which it overwrites, as in `R_ -> _R`. Equal symbols are
//! paired in reading order, so a piece of several cells keeps its shape.

use itertools::{EitherOrBoth, Itertools};
use smallvec::SmallVec;

use crate::language::model::{Model, Move, Source, Value, Var};

/// A token that a move carries from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transfer {
    pub from: Var,
    pub to: Var,
    /// `None` if the move carries whatever it finds there.
    pub symbol: Option<Value>,
}

#[derive(Debug, Default)]
pub struct Flow<'a> {
    /// In the order of the cells that they leave. A blank is a token like any other.
    pub transfers: SmallVec<[Transfer; 4]>,
    /// The cells whose tokens are overwritten, and go nowhere.
    pub removed: SmallVec<[Var; 2]>,
    /// The symbols that come from nowhere, each with its cell.
    pub created: SmallVec<[(Var, Value); 2]>,
    /// Copies of tokens that stay, or that also go elsewhere.
    pub duplicated: SmallVec<[Transfer; 1]>,
    /// The lists of symbols along which some cells step.
    pub cycles: Vec<&'a [Value]>,
    pub writes_counter: bool,
}

impl<'a> Flow<'a> {
    /// The flow of the move's own writes, without its follow-ups.
    pub fn of(model: &Model, the_move: &'a Move) -> Self {
        let mut flow = Self::default();
        let writes = &the_move.writes[..the_move.writes.partition_point(|write| model.is_cell(write.var))];
        flow.writes_counter = writes.len() < the_move.writes.len();

        // For each written cell, whether its token has been overwritten and has not yet turned up elsewhere.
        let mut is_loose: SmallVec<[bool; 16]> =
            writes.iter().map(|write| !matches!(write.source, Source::Cycle(_))).collect();
        let mut arrivals = SmallVec::<[(Value, Var); 4]>::new();
        for write in writes {
            match write.source {
                Source::Constant(symbol) => arrivals.push((symbol, write.var)),
                Source::Copy(from) => {
                    let transfer = Transfer { from, to: write.var, symbol: the_move.needs(from) };
                    match writes.binary_search_by_key(&from, |write| write.var) {
                        Ok(source) if is_loose[source] => {
                            is_loose[source] = false;
                            flow.transfers.push(transfer);
                        }
                        _ => flow.duplicated.push(transfer),
                    }
                }
                Source::Cycle(ref cycle) => flow.cycles.push(cycle),
                Source::Compute(_) => unreachable!("only counters are computed"),
            }
        }

        let mut departures = SmallVec::<[(Value, Var); 4]>::new();
        for (write, _) in writes.iter().zip(is_loose).filter(|(_, is_loose)| *is_loose) {
            match the_move.needs(write.var) {
                Some(symbol) => departures.push((symbol, write.var)),
                None => flow.removed.push(write.var),
            }
        }
        departures.sort_unstable();
        arrivals.sort_unstable();
        for pair in
            departures.into_iter().merge_join_by(arrivals, |departure, arrival| departure.0.cmp(&arrival.0))
        {
            match pair {
                EitherOrBoth::Both((symbol, from), (_, to)) => {
                    flow.transfers.push(Transfer { from, to, symbol: Some(symbol) })
                }
                EitherOrBoth::Left((_, from)) => flow.removed.push(from),
                EitherOrBoth::Right((symbol, to)) => flow.created.push((to, symbol)),
            }
        }
        flow.transfers.sort_unstable_by_key(|transfer| transfer.from);
        flow
    }

    /// Whether the board has the same tokens after the move as before it.
    pub fn conserves_tokens(&self) -> bool {
        self.removed.is_empty()
            && self.created.is_empty()
            && self.duplicated.is_empty()
            && self.cycles.is_empty()
    }

    /// Whether the move does nothing but carry tokens.
    pub fn only_transfers(&self) -> bool {
        self.conserves_tokens() && !self.writes_counter
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::language::compile::{Setup, compile};
    use crate::language::error::SourceText;

    fn model(start: &str, rule: &str) -> Model {
        let text = format!("start {start}\ngoal {start}\nrule only: {rule}\n");
        compile(&Arc::new(SourceText::new("test", &text)), &Setup::default()).unwrap().0
    }

    #[test]
    fn a_jump_carries_one_peg_and_removes_another() {
        let model = model("ab_", "ab_ -> __a");
        let flow = Flow::of(&model, &model.moves[0]);
        let [a, blank] = ["a", "_"].map(|name| model.symbols.find(name));
        assert_eq!(
            flow.transfers[..],
            [Transfer { from: 0, to: 2, symbol: a }, Transfer { from: 2, to: 0, symbol: blank }]
        );
        assert_eq!((&flow.removed[..], &flow.created[..]), (&[1][..], &[(1, blank.unwrap())][..]));
    }

    #[test]
    fn a_token_that_stays_is_duplicated_and_one_that_goes_is_carried() {
        let copying = model("ab", "?p ?q -> ? ?p");
        let flow = Flow::of(&copying, &copying.moves[0]);
        assert_eq!(flow.duplicated[..], [Transfer { from: 0, to: 1, symbol: None }]);
        assert!(flow.transfers.is_empty() && !flow.conserves_tokens());

        let swapping = model("ab", "?p ?q -> ?q ?p");
        assert!(Flow::of(&swapping, &swapping.moves[0]).only_transfers());
    }
}
