//! The values that each variable can ever hold.
//!
//! This is reachability analysis in the delete relaxation: a cell keeps every symbol that it has ever held, and a move
//! fires once each of its tests can pass. Guards are left out, so a domain may be too large, but never too small.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::object_reach::ObjectReach;
use crate::language::checkpoint;
use crate::language::model::{
    GameLevel, Model, Move, MoveId, Source, State, Test, Value, ValueSet, Var, next_in_cycle,
};

/// An upper bound on the values of one variable in reachable states.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Domain {
    /// Ascending. Cells that exchange symbols share one list.
    Symbols(Arc<[Value]>),
    Range(Value, Value),
}

impl Domain {
    /// Saturates for a counter that spans every 64-bit number.
    pub fn size(&self) -> u64 {
        match self {
            Self::Symbols(symbols) => symbols.len() as u64,
            Self::Range(low, high) => high.abs_diff(*low).saturating_add(1),
        }
    }

    /// A value's position in the domain.
    #[inline]
    pub fn code(&self, value: Value) -> Option<u64> {
        match self {
            // Most cells can hold all the symbols up to some number.
            Self::Symbols(symbols) if symbols.get(value as usize) == Some(&value) => Some(value as u64),
            Self::Symbols(symbols) => symbols.binary_search(&value).ok().map(|code| code as u64),
            Self::Range(low, high) => (*low..=*high).contains(&value).then(|| value.abs_diff(*low)),
        }
    }

    pub fn value(&self, code: u64) -> Value {
        match self {
            Self::Symbols(symbols) => symbols[code as usize],
            Self::Range(low, _) => low.wrapping_add_unsigned(code),
        }
    }

    pub fn last(&self) -> Value {
        match self {
            Self::Symbols(symbols) => symbols[symbols.len() - 1],
            Self::Range(_, high) => *high,
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> + Clone + '_ {
        checkpoint::spend(self.size() as usize);
        (0..self.size()).map(|code| self.value(code))
    }

    pub fn meets(&self, set: &ValueSet) -> bool {
        match set.members() {
            Some(members) => members.iter().any(|&value| self.code(value).is_some()),
            None => self.values().any(|value| set.contains(value)),
        }
    }
}

/// One domain for each variable. A variable that no move can change keeps its one value.
pub fn domains(model: &Model) -> Vec<Domain> {
    if let Some(level) = model.game() {
        return of_game(level, &model.start);
    }
    let mut reachability = Reachability::new(model);
    for cell in model.cells() {
        reachability.add(cell, model.start.values[cell]);
    }
    // Each move waits on one test at a time, so the work is linear in the size of the moves.
    let moves = model.rewrites().collect_vec();
    let mut waking: Vec<MoveId> = (0..moves.len()).rev().collect();
    let mut passed = vec![0; moves.len()];
    loop {
        for id in waking.drain(..) {
            checkpoint::spend(1 + moves[id].writes.len());
            let tests = &moves[id].tests[passed[id]..];
            passed[id] += tests.iter().take_while(|test| reachability.can_pass(test)).count();
            match moves[id].tests.get(passed[id]) {
                Some(test) => reachability.wait(id, test),
                None => reachability.fire(moves[id]),
            }
        }
        if !reachability.settle(&mut waking) {
            return reachability.into_domains();
        }
    }
}

pub fn of_game(level: &GameLevel, start: &State) -> Vec<Domain> {
    let reach = ObjectReach::new(&level.program, level.grid(start));
    let mut domains: Vec<Domain> = start.values.iter().map(|&value| Domain::Range(value, value)).collect();
    domains[..level.won_variable()].fill(Domain::Symbols(Arc::new([0])));
    domains[level.won_variable()] = Domain::Range(0, 1);
    for object in level.program.objects() {
        let is_free = |&cell: &usize| !reach.is_fixed(cell, level.program.layer(object));
        for cell in reach.cells[usize::from(object)].ones().filter(is_free) {
            domains[level.variable(object, cell)] = Domain::Range(0, 1);
        }
    }
    domains
}

/// Symbols spreading over groups of cells. Cells join a group when a move copies between them.
struct Reachability<'a> {
    model: &'a Model,
    group_of: Vec<usize>,
    groups: Vec<Group>,
    /// For each variable that holds a number, whether some move writes it.
    number_changes: Vec<bool>,
    /// `(cell, symbol)` that the cell's group has gained, not yet acted on.
    gained: Vec<(Var, Value)>,
}

#[derive(Default)]
struct Group {
    cells: Vec<Var>,
    symbols: HashSet<Value>,
    cycles: HashSet<Arc<[Value]>>,
    /// Moves that wait for one symbol, or under `None` for any of several.
    waiting: HashMap<Option<Value>, Vec<MoveId>>,
}

impl<'a> Reachability<'a> {
    fn new(model: &'a Model) -> Self {
        let alone = |cell| {
            checkpoint::spend(8);
            Group { cells: vec![cell], ..Group::default() }
        };
        Self {
            model,
            group_of: model.cells().collect(),
            groups: model.cells().map(alone).collect(),
            number_changes: vec![false; model.number_variables().len()],
            gained: Vec::new(),
        }
    }

    fn group(&mut self, cell: Var) -> &mut Group {
        &mut self.groups[self.group_of[cell]]
    }

    fn add(&mut self, cell: Var, symbol: Value) {
        checkpoint::spend(8);
        if self.group(cell).symbols.insert(symbol) {
            self.gained.push((cell, symbol));
        }
    }

    fn can_pass(&self, test: &Test) -> bool {
        let Some(&group) = self.group_of.get(test.var) else { return true };
        let symbols = &self.groups[group].symbols;
        match test.values.members() {
            Some(members) => members.iter().any(|symbol| symbols.contains(symbol)),
            None => symbols.iter().any(|&symbol| test.values.contains(symbol)),
        }
    }

    fn wait(&mut self, id: MoveId, test: &Test) {
        self.group(test.var).waiting.entry(test.values.single()).or_default().push(id);
    }

    fn fire(&mut self, the_move: &Move) {
        for write in &the_move.writes {
            match &write.source {
                _ if write.var >= self.group_of.len() => {
                    self.number_changes[write.var - self.group_of.len()] = true
                }
                Source::Constant(symbol) => self.add(write.var, *symbol),
                Source::Copy(cell) => match the_move.needs(*cell) {
                    Some(symbol) => self.add(write.var, symbol),
                    None => self.join(write.var, *cell),
                },
                Source::Cycle(cycle) => self.add_cycle(write.var, cycle.clone()),
                Source::Compute(_) => {}
            }
        }
    }

    fn add_cycle(&mut self, cell: Var, cycle: Arc<[Value]>) {
        let group = self.group(cell);
        if group.cycles.insert(cycle.clone()) && cycle.iter().any(|symbol| group.symbols.contains(symbol)) {
            for &symbol in cycle.iter() {
                self.add(cell, symbol);
            }
        }
    }

    fn join(&mut self, first: Var, second: Var) {
        if self.group_of[first] == self.group_of[second] {
            return;
        }
        let first_is_larger = self.group(first).cells.len() >= self.group(second).cells.len();
        let (kept, merged) = if first_is_larger { (first, second) } else { (second, first) };
        let merged = std::mem::take(self.group(merged));
        for &cell in merged.cells.iter() {
            self.group_of[cell] = self.group_of[kept];
        }
        self.group(kept).cells.extend(merged.cells);
        for (wanted, moves) in merged.waiting {
            self.group(kept).waiting.entry(wanted).or_default().extend(moves);
            self.gained.push((kept, wanted.unwrap_or(NO_SYMBOL)));
        }
        for symbol in merged.symbols {
            self.add(kept, symbol);
        }
        for cycle in merged.cycles {
            self.add_cycle(kept, cycle);
        }
    }

    /// Acts on the news, and says whether that woke any move.
    fn settle(&mut self, waking: &mut Vec<MoveId>) -> bool {
        while let Some((cell, symbol)) = self.gained.pop() {
            let group = self.group(cell);
            waking.extend(
                [Some(symbol), None].iter().filter_map(|wanted| group.waiting.remove(wanted)).flatten(),
            );
            if group.symbols.contains(&symbol) {
                let next: Vec<Value> =
                    group.cycles.iter().map(|cycle| next_in_cycle(cycle, symbol)).collect();
                for next in next {
                    self.add(cell, next);
                }
            }
        }
        !waking.is_empty()
    }

    fn into_domains(self) -> Vec<Domain> {
        let mut lists: HashSet<Arc<[Value]>> = HashSet::default();
        let mut share = |group: &Group| {
            checkpoint::spend(8 + group.symbols.len());
            let list: Arc<[Value]> = group.symbols.iter().copied().sorted_unstable().collect();
            lists.get(&list).cloned().unwrap_or_else(|| {
                lists.insert(list.clone());
                list
            })
        };
        let shared: Vec<Arc<[Value]>> = self.groups.iter().map(&mut share).collect();
        let cells = self.group_of.iter().map(|&group| Domain::Symbols(shared[group].clone()));
        let numbers =
            self.model.number_variables().zip(self.number_changes).map(|(var, changes)| {
                match self.model.range_of(var).filter(|_| changes) {
                    Some(range) => Domain::Range(*range.start(), *range.end()),
                    None => Domain::Range(self.model.start.values[var], self.model.start.values[var]),
                }
            });
        cells.chain(numbers).collect()
    }
}

/// News that wakes only the moves which wait for any of several symbols.
const NO_SYMBOL: Value = -1;
