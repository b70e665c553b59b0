//! A small set of clues that cannot all hold, for a puzzle that has no filling.
//!
//! Each clue gets a literal that switches it on, and the solver is asked with all of them assumed. Its failure names an
//! unsatisfiable core, which is then made minimal by dropping one clue after another.
//!
//! There are two kinds of clue. A *given* is a symbol that a move could have written: it is taken off the board, and its
//! literal puts it back. Any other clue is a cell with a symbol of its own, or with a number in a map. Its literal switches
//! on the conditions that are asked at that cell.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::actions::Actions;
use super::encoding::{Constraint, Encoder};
use super::formula::Literal;
use super::search::{SatSearch, constraints};
use crate::engine::budget::Budget;
use crate::engine::search::{Halt, Meter};
use crate::engine::solver::request::EarlyExit;
use crate::engine::task::domains::domains;
use crate::language::model::{
    Comparison, Condition, Expr, Measure, Model, Places, Point, Quantity, Term, ValueSet, Var,
};

/// A condition that reads more clues than this is taken for a rule of the puzzle, and not for a clue's own.
const MAX_CLUES_READ: usize = 8;

/// No one question to the solver gets more than this part of the effort, so that a hard one does not use it all.
const TRIALS: u64 = 8;

/// Puts the cells of a clash in `clash`, in reading order, and then smaller and smaller ones. So the best so far is there if a
/// limit ends the work. It stays empty if none is found within so many decisions.
pub fn find_clash(model: &Model, budget: &Budget, effort: u64, clash: &mut Vec<Point>) {
    let note = &mut |core: &[(Var, Literal)]| {
        *clash = core.iter().map(|switch| model.board.point(switch.0)).collect()
    };
    with_switches(model, budget, |search, switches| {
        shrink_core(search, switches, &mut Meter::new(budget.clone()), effort, note)
    });
}

/// Whether there is no filling even with all the other clues taken away.
#[cfg(any(feature = "cli", test))]
pub fn is_clash(model: &Model, cells: &[Var], budget: &Budget) -> Result<bool, EarlyExit> {
    let check = |search: &mut SatSearch, switches: Vec<Switch>| {
        let kept =
            switches.iter().filter(|switch| cells.contains(&switch.0)).map(|switch| switch.1).collect_vec();
        Ok(search.satisfy(&kept, &mut Meter::new(budget.clone()))?.is_none())
    };
    with_switches(model, budget, check).unwrap_or(Ok(false))
}

/// A clue's cell, and the literal that switches it on.
type Switch = (Var, Literal);

fn shrink_core(
    search: &mut SatSearch,
    switches: Vec<Switch>,
    meter: &mut Meter,
    effort: u64,
    note: &mut dyn FnMut(&[Switch]),
) {
    // The clues that are to be kept come first.
    let (mut core, mut kept) = (Vec::new(), 0);
    let mut trial = switches;
    meter.allow(effort);
    loop {
        match search.satisfy(&trial.iter().map(|switch| switch.1).collect_vec(), meter) {
            Ok(None) => {
                core = trial.into_iter().filter(|it| search.encoder.formula.is_in_core(it.1)).collect();
                note(&core);
            }
            Ok(Some(_)) | Err(EarlyExit::Halt(Halt::Yielded)) => kept += 1,
            Err(_) => return,
        }
        if kept >= core.len() || meter.stats.generated >= effort {
            return;
        }
        trial = core.clone();
        trial.remove(kept);
        meter.allow(effort / TRIALS);
    }
}

/// Encodes the puzzle with a literal for each clue. `None` if its moves do more than decide cells.
fn with_switches<T>(
    model: &Model,
    budget: &Budget,
    work: impl FnOnce(&mut SatSearch, Vec<(Var, Literal)>) -> T,
) -> Option<T> {
    // A rule that may write over a given would read the cleared board as another puzzle.
    let cleared = Model { start: model.start_without_givens(), ..model.clone() };
    let of_cleared = domains(&cleared);
    let found = Actions::find(&cleared, &of_cleared).ok();
    let is_sound = |actions: &Actions| actions.require_no_order(&cleared).is_ok();
    let (open, actions, domains) = match found.filter(is_sound) {
        Some(actions) if cleared.broken_never(&cleared.start) == Ok(None) => (&cleared, actions, of_cleared),
        _ => {
            let domains = domains(model);
            (model, Actions::find(model, &domains).ok()?, domains)
        }
    };
    let mut encoder = Encoder::new(open, &actions, budget);
    encoder.formula.take_record();
    let switches: HashMap<Var, Literal> = model
        .cells()
        .filter(|&cell| is_clue(model, cell))
        .map(|cell| (cell, encoder.formula.variable()))
        .collect();
    let mut all = Vec::new();
    let constraints = constraints(&mut encoder);
    // What is also asked of cells without a clue is a rule of the puzzle, and holds with any clue left out.
    let asked = constraints.iter().filter_map(|constraint| asked_at(&constraint.condition));
    let general: HashSet<ValueSet> = asked
        .filter(|&(cell, _)| open.is_cell(cell) && !is_clue(open, cell))
        .filter(|&(cell, exempt)| !domains[cell].values().all(|value| exempt.contains(value)))
        .map(|(_, values)| values.clone())
        .collect();
    for Constraint { condition, unless } in constraints {
        for condition in in_pairs(open, condition) {
            let owners = owners(open, &condition, &general).into_iter().map(|cell| !switches[&cell]);
            all.push(Constraint { unless: unless.iter().copied().chain(owners).collect(), condition });
        }
    }
    for cell in model.cells().filter(|&cell| open.start.values[cell] != model.start.values[cell]) {
        let condition = Condition::Holds(cell, ValueSet::one(model.start.values[cell]));
        all.push(Constraint { condition, unless: smallvec::smallvec![!switches[&cell]] });
    }
    Some(work(
        &mut SatSearch::with_constraints(encoder, all),
        switches.into_iter().sorted_unstable().collect(),
    ))
}

fn is_clue(model: &Model, cell: Var) -> bool {
    let blank = model.symbols.blank();
    let is_word = |term: Term| matches!(term, Term::Symbol(symbol) if Some(symbol) != blank);
    Some(model.start.values[cell]) != blank
        || model
            .looks
            .clues
            .maps
            .iter()
            .any(|map| map.at(cell, blank).is_some() || is_word(map.map.values[cell]))
}

/// A condition that is asked at a cell, as by `every(# …)`, is a test of that cell or begins with one. This is that
/// test.
fn asked_at(condition: &Condition) -> Option<(Var, &ValueSet)> {
    match condition.disjuncts() {
        [Condition::Holds(cell, values)]
        | [
            Condition::Holds(cell, values),
            ..,
            Condition::Compare(..) | Condition::All(_) | Condition::Any(_),
        ] => Some((*cell, values)),
        _ => None,
    }
}

/// The clues whose condition this is. One that begins with a `general` test is nobody's, and so is a count over the whole
/// board.
fn owners(model: &Model, condition: &Condition, general: &HashSet<ValueSet>) -> Vec<Var> {
    if let Some((cell, values)) = asked_at(condition) {
        let is_own = model.is_cell(cell) && is_clue(model, cell) && !general.contains(values);
        return if is_own { vec![cell] } else { Vec::new() };
    }
    let counts_board =
        |side: &Expr| matches!(side, Expr::Count(count) if count.cells.len() == model.cell_count());
    if matches!(condition, Condition::Compare(_, sides) if sides.iter().any(counts_board)) {
        return Vec::new();
    }
    let mut clues = Vec::new();
    condition.reads(&mut |var| {
        if model.is_cell(var) && is_clue(model, var) {
            clues.push(var);
        }
    });
    clues.sort_unstable();
    clues.dedup();
    if clues.len() > MAX_CLUES_READ { Vec::new() } else { clues }
}

/// Splits `distinct` into a condition for each pair of cells, if those are clues, so that a clash names the pairs.
fn in_pairs(model: &Model, condition: Condition) -> Vec<Condition> {
    let Condition::Compare(Comparison::Equal, sides) = &condition else { return vec![condition] };
    let [Expr::Measure(measure), Expr::Constant(Term::Number(1))] = &**sides else { return vec![condition] };
    let Places { fixed, varying } = &measure.places;
    if measure.quantity != Quantity::Distinct
        || !varying.is_empty()
        || !fixed.iter().all(|&cell| is_clue(model, cell))
    {
        return vec![condition];
    }
    let of_pair = |pair: [Var; 2]| {
        let places = Places { fixed: pair.into(), varying: varying.clone() };
        let measure = Expr::Measure(Arc::new(Measure { places, ..Measure::clone(measure) }));
        Condition::compare(Comparison::Equal, measure, Expr::number(1))
    };
    fixed.iter().copied().array_combinations().map(of_pair).collect()
}
