//! Conditions that read only how many of each symbol the whole board holds, where no move changes those numbers.

use foldhash::{HashMap, HashSet};

use crate::language::checkpoint;
use crate::language::model::{
    Condition, Count, Expr, Filter, Model, Move, Source, Value, ValueSet, Var, test_on,
};

/// A `never` whose operations are nested deeper is left to the search, which spares the stack.
const MAX_DEPTH: usize = 32;

/// Whether the condition is the same in every state that can be reached.
pub fn is_invariant(model: &Model, condition: &Condition) -> bool {
    let mut normaliser =
        Normaliser { cell_count: model.cell_count(), counted: HashSet::default(), cell: None, depth: 0 };
    // A pattern of one cell asks the same of every cell, so it does not matter where each symbol is.
    let mut cells_asked: HashMap<Condition, HashSet<Var>> = HashMap::default();
    for alternative in condition.disjuncts() {
        let Some(predicate) = normaliser.condition(alternative) else { return false };
        if let Some(cell) = normaliser.cell.take() {
            cells_asked.entry(predicate).or_default().insert(cell);
        }
    }
    if cells_asked.is_empty() {
        return normaliser.counted.iter().all(|symbols| is_conserved(model, Some(symbols)));
    }
    cells_asked.values().all(|cells| cells.len() == model.cell_count()) && is_conserved(model, None)
}

/// Copies a condition that reads whole-board counts and at most one cell, with cell 0 in the place of that one.
/// It gives `None` for any other condition.
struct Normaliser {
    cell_count: usize,
    counted: HashSet<ValueSet>,
    cell: Option<Var>,
    depth: usize,
}

impl Normaliser {
    fn cell(&mut self, cell: Var) -> Option<Var> {
        if cell >= self.cell_count || self.cell.is_some_and(|first| first != cell) {
            return None;
        }
        self.cell = Some(cell);
        Some(0)
    }

    fn condition(&mut self, condition: &Condition) -> Option<Condition> {
        checkpoint::spend(1);
        Some(match condition {
            Condition::Constant(_) => condition.clone(),
            Condition::Holds(cell, symbols) => Condition::Holds(self.cell(*cell)?, symbols.clone()),
            Condition::Same(..) => return None,
            Condition::Compare(comparison, sides) => Condition::Compare(*comparison, self.pair(sides)?),
            Condition::Not(inner) => Condition::Not(Box::new(self.condition(inner)?)),
            Condition::All(parts) => Condition::All(self.conditions(parts)?),
            Condition::Any(parts) => Condition::Any(self.conditions(parts)?),
        })
    }

    fn conditions(&mut self, parts: &[Condition]) -> Option<Vec<Condition>> {
        parts.iter().map(|part| self.condition(part)).collect()
    }

    fn pair(&mut self, [left, right]: &[Expr; 2]) -> Option<Box<[Expr; 2]>> {
        if self.depth == MAX_DEPTH {
            return None;
        }
        self.depth += 1;
        let pair = Box::new([self.expr(left)?, self.expr(right)?]);
        self.depth -= 1;
        Some(pair)
    }

    fn expr(&mut self, expr: &Expr) -> Option<Expr> {
        Some(match expr {
            Expr::Constant(_) => expr.clone(),
            Expr::Cell(cell) => Expr::Cell(self.cell(*cell)?),
            Expr::Binary(operator, sides) => Expr::Binary(*operator, self.pair(sides)?),
            Expr::Abs(inner) => Expr::Abs(Box::new(self.expr(inner)?)),
            Expr::Count(count) if count.cells.len() == self.cell_count => {
                self.counted.insert(count.filter.symbols.clone());
                let like = count.filter.like.iter().map(|&cell| self.cell(cell)).collect::<Option<_>>()?;
                // The cells are left out, since they are always the same and would be slow to compare.
                Expr::Count(Count { cells: [].into(), filter: Filter { like, ..count.filter.clone() } })
            }
            _ => return None,
        })
    }
}

/// What a move takes out of a cell or puts into one, as far as the count can tell it from other things.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Symbol(Value),
    IsCounted(bool),
    /// Whatever this cell held.
    Of(Var),
}

/// Whether no move changes how many cells hold one of `counted` or, without that, the count of any symbol.
fn is_conserved(model: &Model, counted: Option<&ValueSet>) -> bool {
    let steps = model.follow_ups.stages.iter().flat_map(|stage| &stage.steps);
    let of_steps =
        steps.flat_map(|step| step.rewrites.prototypes().map(|(rewrite, _)| (rewrite, step.is_all)));
    model.moves.prototypes().map(|(the_move, _)| (the_move, false)).chain(of_steps).all(
        |(rewrite, can_overlap)| {
            let (mut taken, mut put) = (Vec::new(), Vec::new());
            for write in rewrite.writes.iter().filter(|write| write.var < model.cell_count()) {
                taken.push(content(rewrite, write.var, counted));
                put.push(match &write.source {
                    Source::Constant(symbol) => known(*symbol, counted),
                    Source::Copy(cell) => content(rewrite, *cell, counted),
                    Source::Cycle(_) | Source::Compute(_) => return false,
                });
            }

            // The cells of a repeated name hold the same. Each is looked up once, since that reads the whole guard.
            let mut groups: Vec<Vec<Var>> = Vec::new();
            for content in taken.iter_mut().chain(&mut put) {
                if let Content::Of(cell) = content {
                    let known = groups.iter().position(|group| group.contains(cell)).unwrap_or_else(|| {
                        groups.push(rewrite.cells_like(*cell));
                        groups.len() - 1
                    });
                    *cell = groups[known][0];
                }
            }
            // Matches that are made together can share cells, so each cell must then keep its part in the count.
            if !can_overlap {
                taken.sort_unstable();
                put.sort_unstable();
            }
            taken == put
        },
    )
}

fn known(symbol: Value, counted: Option<&ValueSet>) -> Content {
    counted.map_or(Content::Symbol(symbol), |counted| Content::IsCounted(counted.contains(symbol)))
}

fn content(rewrite: &Move, cell: Var, counted: Option<&ValueSet>) -> Content {
    if let Some(symbol) = rewrite.needs(cell) {
        return known(symbol, counted);
    }
    match (counted, test_on(&rewrite.tests, cell)) {
        (Some(counted), Some(allowed)) if allowed.is_within(counted) => Content::IsCounted(true),
        (Some(counted), Some(allowed)) if allowed.is_within(&counted.complement()) => {
            Content::IsCounted(false)
        }
        _ => Content::Of(cell),
    }
}
