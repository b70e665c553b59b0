//! Making many moves one after another, without checking every `never` again after each.
//!
//! An alternative of a `never` that was false stays false until something changes that its evaluation read. So each evaluation leaves *watches*: on a variable, or only on whether that holds a
//! certain value. A move wakes just the alternatives that it triggers, or that watch what it changes. The result is that of
//! [`Model::advance`], in time that grows with the moves and not with their square.

use std::cell::RefCell;

use super::apply::{Changes, PlainReader};
use super::{
    Cost, Count, Culprit, EvaluationError, Model, MoveId, Reader, State, Symbols, Value, ValueSet, Var,
};

/// A test of more values than this watches its whole variable.
const MAX_WATCHED_VALUES: usize = 2;

/// Watches that are never woken pile up. So all is begun afresh once there are this many times as many as at first.
const MAX_GROWTH: usize = 16;

/// On a large board, a variable has fewer lists, so that there are no more than this in all.
const MAX_LISTS: usize = 1 << 20;

/// Stands for any value in a watch.
const ANY: Value = -1;

pub struct Playthrough<'a> {
    model: &'a Model,
    state: State,
    watches: RefCell<Watches>,
    /// How many watches were left when all the alternatives were last evaluated. `None` if they must be now.
    first_watches: Option<usize>,
    /// The alternatives that a move must evaluate. It is kept only for its memory.
    woken: Vec<u32>,
}

/// A few linked lists for each variable. Values that share a list only wake each other's alternatives needlessly.
#[derive(Default)]
struct Watches {
    /// Each variable has two to this power.
    list_bits: u32,
    /// For each list, the number of its newest entry. Entries count from 1, and 0 ends a list.
    heads: Vec<u32>,
    /// An alternative, and the number of the next entry.
    entries: Vec<(u32, u32)>,
}

impl Watches {
    fn new(model: &Model) -> Self {
        let lists = (model.symbols.count() + 1).next_power_of_two().min(MAX_LISTS / model.var_count().max(1));
        let list_bits = lists.clamp(1, 32).ilog2();
        Self {
            list_bits,
            heads: vec![0; model.var_count() << list_bits],
            entries: Vec::with_capacity(model.var_count() << (list_bits + 1)),
        }
    }

    #[inline]
    fn list_of(&self, var: Var, value: Value) -> usize {
        var << self.list_bits | value as usize & ((1 << self.list_bits) - 1)
    }

    #[inline(always)]
    fn add(&mut self, vars: &[Var], value: Value, alternative: u32) {
        let (first_list, list_bits, heads) = (self.list_of(0, value), self.list_bits, &mut self.heads[..]);
        let mut number = self.entries.len() as u32;
        self.entries.extend(vars.iter().map(|var| {
            number += 1;
            (alternative, std::mem::replace(&mut heads[var << list_bits | first_list], number))
        }));
    }

    /// Empties a list into `woken`, and returns what restores it.
    fn take(&mut self, var: Var, value: Value, woken: &mut Vec<u32>) -> (usize, u32) {
        let list = self.list_of(var, value);
        let head = std::mem::take(&mut self.heads[list]);
        let mut next = head;
        while next != 0 {
            let (alternative, after) = self.entries[next as usize - 1];
            woken.push(alternative);
            next = after;
        }
        (list, head)
    }
}

/// A state that leaves watches for one alternative on whatever is read.
struct Watching<'a> {
    plain: PlainReader<'a>,
    watches: &'a RefCell<Watches>,
    alternative: u32,
}

impl Watching<'_> {
    #[inline(always)]
    fn watch(&self, vars: &[Var], values: &ValueSet) {
        let (listed, _) = values.listed();
        let mut watches = self.watches.borrow_mut();
        for &value in if listed.len() <= MAX_WATCHED_VALUES { listed } else { &[ANY] } {
            watches.add(vars, value, self.alternative);
        }
    }
}

impl Reader for Watching<'_> {
    fn value(&self, var: Var) -> Value {
        self.watches.borrow_mut().add(&[var], ANY, self.alternative);
        self.plain.value(var)
    }

    fn symbols(&self) -> &Symbols {
        self.plain.symbols
    }

    #[inline(always)]
    fn holds(&self, var: Var, values: &ValueSet) -> bool {
        self.watch(&[var], values);
        self.plain.holds(var, values)
    }

    fn count(&self, count: &Count) -> i64 {
        if count.filter.like.is_empty() {
            self.watch(&count.cells, &count.filter.symbols);
        } else {
            let symbols = count.filter.symbols_given(&|cell| Some(self.value(cell)));
            self.watch(&count.cells, &symbols.expect("every cell is known"));
        }
        self.plain.count(count)
    }
}

impl<'a> Playthrough<'a> {
    pub fn new(model: &'a Model, state: State) -> Self {
        Self { model, state, watches: RefCell::default(), first_watches: None, woken: Vec::new() }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Makes a move and gives its cost. A move that is not allowed leaves the state as it is.
    pub fn advance(&mut self, id: MoveId) -> Result<Option<Cost>, EvaluationError> {
        let Self { model, state, watches, first_watches, woken } = self;
        if model.nevers.is_empty() || !model.moves[id].stages.is_empty() {
            *first_watches = None;
            return model.advance(state, id);
        }
        first_watches.take_if(|first| {
            watches.get_mut().entries.len() > MAX_GROWTH * (*first + 2 * state.values.len())
        });
        let mut taken = smallvec::SmallVec::<[(usize, u32); 8]>::new();
        let is_forbidden = |state: &State, before: &Changes| {
            if first_watches.is_none() {
                *watches.get_mut() = Watches::new(model);
                *woken = model.nevers.candidates(state);
            } else {
                woken.clear();
                for &(var, old) in before {
                    woken.extend(model.nevers.triggered_by(var, state.values[var]));
                    for value in [old, state.values[var], ANY] {
                        taken.push(watches.get_mut().take(var, value, woken));
                    }
                }
                woken.sort_unstable();
                woken.dedup();
            }
            for &alternative in woken.iter() {
                let (never, condition) = model.nevers.alternative(alternative);
                let reader =
                    Watching { plain: PlainReader { symbols: &model.symbols, state }, watches, alternative };
                if condition.holds(&reader).map_err(state.blame(Culprit::Never(never)))? {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        let made = model.advance_unless(state, id, is_forbidden);
        let watches = watches.get_mut();
        if matches!(made, Ok(Some(_))) {
            first_watches.get_or_insert(watches.entries.len());
        } else {
            // The state is as it was, so the watches that the move took are needed again.
            for (list, head) in taken.into_iter().rev() {
                watches.heads[list] = head;
            }
        }
        made
    }
}
