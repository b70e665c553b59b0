//! Encoding `runs` as an automaton, unrolled along the cells.
//!
//! There is a variable for each position and each state that the automaton can be in there. With the clauses of
//! Quimper and Walsh (2007), propagation finds all that follows from one line, as a nonogram's line solver does.

use super::{Encoder, KnownCount};
use crate::engine::experts::sat::formula::{FALSE, Literal, Literals};
use crate::language::model::Measure;

/// The automaton that reads runs of these lengths. State 0 is the first. The last is that after a mismatch.
struct Automaton {
    /// For each state, the next after a cell outside the runs, and after one inside.
    next: Vec<[usize; 2]>,
    is_accepting: Vec<bool>,
}

impl Automaton {
    /// It has a state for the gap before each run, for each cell of each run, and for the last gap.
    fn new(lengths: &[usize]) -> Self {
        let failed = lengths.iter().sum::<usize>() + lengths.len() + 1;
        let mut next = Vec::new();
        for &length in lengths {
            let gap = next.len();
            next.push([gap, gap + 1]);
            next.extend((1..length).map(|cell| [failed, gap + cell + 1]));
            next.push([gap + length + 1, failed]);
        }
        next.extend([[failed - 1, failed], [failed, failed]]);
        let is_accepting = (0..=failed).map(|state| state != failed && state + 2 >= failed).collect();
        Self { next, is_accepting }
    }
}

impl Encoder<'_> {
    /// Requires that the true literals among `cells` form runs of these lengths, or that they do not.
    pub(super) fn require_runs(&mut self, cells: &[Literal], lengths: &[i64], truth: bool) {
        let fits = |&length: &i64| (1..=cells.len() as i64).contains(&length);
        if !lengths.iter().all(fits) || lengths.iter().sum::<i64>() > cells.len() as i64 {
            if truth {
                self.clause([]);
            }
            return;
        }
        let automaton = Automaton::new(&lengths.iter().map(|&length| length as usize).collect::<Vec<_>>());
        let states = 0..automaton.next.len();
        // The steps from a state at a position: the literal that must be true, and the next state.
        let steps = |position: usize, state: usize| {
            let both = [!cells[position], cells[position]].into_iter().zip(automaton.next[state]);
            both.filter(|&(reads, _)| reads != FALSE)
        };
        let mut can_finish = vec![vec![false; states.len()]; cells.len()];
        can_finish.push(automaton.is_accepting.iter().map(|&accepts| accepts == truth).collect());
        for position in (0..cells.len()).rev() {
            for state in states.clone() {
                can_finish[position][state] =
                    steps(position, state).any(|(_, next)| can_finish[position + 1][next]);
            }
        }

        let applies = !self.formula.or(self.context.unless.clone());
        if !can_finish[0][0] {
            return self.formula.add([!applies]);
        }
        let mut layer = vec![(0, applies)];
        for (position, &cell) in cells.iter().enumerate() {
            // For each state of the next layer: its variable, and the literals and states that lead to it.
            let mut entered: Vec<(usize, Literal, Literals, Literals)> = Vec::new();
            for &(state, is_here) in &layer {
                let mut onward = Literals::new();
                for (reads, next) in steps(position, state) {
                    if !can_finish[position + 1][next] {
                        self.formula.add([!is_here, !reads]);
                        continue;
                    }
                    let known = entered.iter().rposition(|entry| entry.0 == next);
                    let index = known.unwrap_or_else(|| {
                        entered.push((next, self.formula.variable(), Literals::new(), Literals::new()));
                        entered.len() - 1
                    });
                    let (_, is_next, labels, sources) = &mut entered[index];
                    labels.push(reads);
                    sources.push(is_here);
                    onward.push(*is_next);
                    self.formula.add([!is_here, !reads, *is_next]);
                }
                self.formula.add(onward.into_iter().chain([!is_here]));
            }
            for (_, is_next, labels, sources) in &entered {
                self.formula.add(labels.iter().copied().chain([!*is_next]));
                self.formula.add(sources.iter().copied().chain([!*is_next]));
            }
            for reads in [!cell, cell] {
                let supports = entered.iter().filter(|entry| entry.2.contains(&reads)).map(|entry| entry.1);
                self.formula.add(supports.chain([!reads, !applies]));
            }
            layer = entered.into_iter().map(|(state, is_next, ..)| (state, is_next)).collect();
        }
    }

    /// Notes how many cells the runs have in all, which bounds the cost.
    pub(super) fn note_run_total(&mut self, measure: &Measure, lengths: &[i64]) {
        let total =
            lengths.iter().try_fold(0_usize, |total, &length| total.checked_add(length.try_into().ok()?));
        if self.is_unconditional()
            && let (Some(symbols), Some(total)) = (measure.filter.fixed_symbols(), total)
        {
            let cells = measure.places.fixed.clone();
            self.known_counts.push(KnownCount { cells, symbols, least: total, most: total });
        }
    }
}
