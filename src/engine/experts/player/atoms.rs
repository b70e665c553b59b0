//! Atoms: each value of each cell or changing mark, under a number of its own.
//!
//! The tables of this expert are indexed by atom. A packed state is read as the few atoms in which it differs from another.

use std::ops::Range;
use std::sync::Arc;

use crate::engine::successors::Layout;
use crate::engine::task::Task;
use crate::language::model::{Value, Var};

pub type Atom = usize;

/// What an atom is, wherever it lies: a symbol, or a mark that is there or is not. A symbol's kind is its own number.
pub type Kind = usize;

pub struct Atoms {
    pub layout: Arc<Layout>,
    /// Where the atoms of each variable begin, and then where the last end. Counters and constants have none.
    first: Vec<Atom>,
    list: Vec<(Var, Value, Kind)>,
    pub kind_count: usize,
    cell_count: usize,
    /// For each word of a packed state, the bits of the variables that have atoms.
    board_bits: Vec<u64>,
    var_at_bit: Vec<Var>,
}

impl Atoms {
    pub fn new(task: &Task) -> Self {
        let model = &task.model;
        let layout = Arc::new(Layout::new(&task.domains));
        let symbols = model.symbols.count();
        let (mut first, mut list) = (vec![0], Vec::new());
        let (mut board_bits, mut var_at_bit) = (vec![0; layout.words], vec![0; 64 * layout.words]);
        for (var, field) in layout.fields.iter().enumerate() {
            if field.width > 0 && model.counter(var).is_none() {
                let first_kind = model.mark_of(var).map_or(0, |(mark, _)| symbols + 2 * mark);
                list.extend(task.domains[var].values().map(|value| (var, value, first_kind + value as Kind)));
                board_bits[field.word] |= field.bits();
                var_at_bit[64 * field.word + field.shift as usize..][..field.width as usize].fill(var);
            }
            first.push(list.len());
        }
        let kind_count = symbols + 2 * model.marks.names.len();
        Self { layout, first, list, kind_count, cell_count: model.cell_count(), board_bits, var_at_bit }
    }

    pub fn all(&self) -> Range<Atom> {
        0..self.list.len()
    }

    /// The variables that have atoms.
    pub fn variables(&self) -> impl Iterator<Item = Var> + '_ {
        (0..self.first.len() - 1).filter(|&var| !self.of_variable(var).is_empty())
    }

    pub fn of_variable(&self, var: Var) -> Range<Atom> {
        self.first[var]..self.first[var + 1]
    }

    pub fn of(&self, var: Var, value: Value) -> Atom {
        self.first[var] + self.layout.code(var, value) as usize
    }

    #[inline(always)]
    pub fn variable(&self, atom: Atom) -> Var {
        self.list[atom].0
    }

    pub fn value(&self, atom: Atom) -> Value {
        self.list[atom].1
    }

    pub fn kind(&self, atom: Atom) -> Kind {
        self.list[atom].2
    }

    /// Whether it is a symbol, and not a mark.
    pub fn is_symbol(&self, atom: Atom) -> bool {
        self.variable(atom) < self.cell_count
    }

    /// The atom that a variable has in a packed state.
    #[inline(always)]
    pub fn read(&self, state: &[u64], var: Var) -> Atom {
        let field = self.layout.fields[var];
        self.first[var] + (state[field.word] >> field.shift & field.mask) as usize
    }

    #[inline(always)]
    pub fn write(&self, state: &mut [u64], atom: Atom) {
        let var = self.variable(atom);
        let field = self.layout.fields[var];
        state[field.word] =
            state[field.word] & !field.bits() | ((atom - self.first[var]) as u64) << field.shift;
    }

    /// Calls `visit` with the old atom and the new one, for each cell and mark in which two packed states differ.
    #[inline(always)]
    pub fn for_each_change(&self, old: &[u64], new: &[u64], mut visit: impl FnMut(Atom, Atom)) {
        for (word, ((&old, &new), &board)) in old.iter().zip(new).zip(&self.board_bits).enumerate() {
            let mut differing = (old ^ new) & board;
            while differing != 0 {
                let var = self.var_at_bit[64 * word + differing.trailing_zeros() as usize];
                let field = self.layout.fields[var];
                differing &= !field.bits();
                let atom = |word: u64| self.first[var] + (word >> field.shift & field.mask) as usize;
                visit(atom(old), atom(new));
            }
        }
    }
}
