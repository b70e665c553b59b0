//! Schemas: one pattern in one direction, for all its places on a large board at once.
//!
//! A planner calls this a lifted operator. It is kept as its *prototype*, which is the move at the first place. The move
//! at another place tests and writes the variables that lie so many cells further on. In the prototype's expressions,
//! the cells under the pattern and the place's `x` and `y` have special numbers, which a [`Placement`] resolves.

use std::sync::Arc;

use super::{
    Board, Condition, Count, Description, Expr, Filter, Label, Move, Point, Reader, Size, Source, Symbols,
    Test, Value, Var, Write,
};

/// It is added to a variable that moves with the place. No real variable has so high a number.
pub const RELATIVE: Var = 1 << 30;

/// These stand for the place's `x` and `y`.
pub const COORDINATES: [Var; 2] = [Var::MAX - 1, Var::MAX];

#[derive(Debug)]
pub struct Schema {
    pub prototype: Move,
    /// The places make a rectangle of this size, with the prototype's at its top left.
    pub size: Size,
    /// Whether its moves are numbered from the last place to the first, as those that point left or up are.
    pub is_backward: bool,
}

/// Where a move lies, against its prototype. The default is for a move that is ground already.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    /// What is added to the prototype's cells and marks.
    pub offset: usize,
    point: Point,
}

impl Schema {
    pub fn move_count(&self) -> usize {
        self.size.width * self.size.height
    }

    /// The placement of its move with this number.
    pub fn placement(&self, board: &Board, nth: usize) -> Placement {
        let nth = if self.is_backward { self.move_count() - 1 - nth } else { nth };
        self.placed(board, nth % self.size.width, nth / self.size.width)
    }

    /// The number and the placement of its move that lies so many cells after the prototype, if there is one.
    pub fn at_offset(&self, board: &Board, offset: usize) -> Option<(usize, Placement)> {
        let (across, down) = (offset % board.width, offset / board.width);
        if across >= self.size.width || down >= self.size.height {
            return None;
        }
        let nth = down * self.size.width + across;
        Some((
            if self.is_backward { self.move_count() - 1 - nth } else { nth },
            self.placed(board, across, down),
        ))
    }

    fn placed(&self, board: &Board, across: usize, down: usize) -> Placement {
        let (x, y) = self.prototype.label.places.first().copied().unwrap_or_default();
        Placement { offset: down * board.width + across, point: (x + across as i64, y + down as i64) }
    }
}

impl Placement {
    /// The variable that a prototype's write goes to. Only counters are computed, and they have no place.
    pub fn target(self, write: &Write) -> Var {
        if matches!(write.source, Source::Compute(_)) { write.var } else { write.var + self.offset }
    }

    /// The real variable that an expression means.
    fn variable(self, var: Var) -> Var {
        if var >= RELATIVE { var - RELATIVE + self.offset } else { var }
    }

    fn coordinate(self, var: Var) -> Option<i64> {
        let axis = var.checked_sub(COORDINATES[0])?;
        Some([self.point.0, self.point.1][axis])
    }

    /// A state as the prototype's expressions read it here.
    pub fn reader(self, state: &impl Reader) -> impl Reader {
        Placed { state, placement: self }
    }

    /// The ground move at this place.
    pub fn instance(self, prototype: &Move, symbols: &Symbols) -> Move {
        let grounder = Grounder { placement: self, symbols };
        let shifted = |vars: &[Var]| vars.iter().map(|var| var + self.offset).collect();
        let write = |write: &Write| {
            let source = match &write.source {
                Source::Copy(cell) => Source::Copy(cell + self.offset),
                Source::Compute(value) => Source::Compute(grounder.expr(value)),
                same => same.clone(),
            };
            Write { var: self.target(write), source }
        };
        let words = |words: &Description| {
            let values = words.values.iter().map(|value| grounder.expr(value)).collect();
            Box::new(Description { phrases: words.phrases.clone(), values })
        };
        let own = &prototype.label;
        let label = Label {
            places: own.places.iter().map(|_| self.point).collect(),
            matched: shifted(&own.matched),
            written: shifted(&own.written),
            loops: own.loops.clone(),
            words: own.words.as_deref().map(words),
            ..**own
        };
        let test = |test: &Test| Test { var: test.var + self.offset, values: test.values.clone() };
        Move {
            label: Arc::new(label),
            tests: prototype.tests.iter().map(test).collect(),
            guard: grounder.condition(&prototype.guard),
            writes: prototype.writes.iter().map(write).collect(),
            cost: grounder.expr(&prototype.cost),
            stages: prototype.stages.clone(),
        }
    }

    fn count(self, count: &Count) -> Count {
        let like = count.filter.like.iter().map(|&cell| self.variable(cell)).collect();
        Count { cells: count.cells.clone(), filter: Filter { like, ..count.filter.clone() } }
    }
}

struct Placed<'a, R> {
    state: &'a R,
    placement: Placement,
}

impl<R: Reader> Reader for Placed<'_, R> {
    #[inline]
    fn value(&self, var: Var) -> Value {
        self.placement.coordinate(var).unwrap_or_else(|| self.state.value(self.placement.variable(var)))
    }

    fn symbols(&self) -> &Symbols {
        self.state.symbols()
    }

    fn count(&self, count: &Count) -> i64 {
        if count.filter.like.iter().all(|&cell| cell < RELATIVE) {
            self.state.count(count)
        } else {
            self.state.count(&self.placement.count(count))
        }
    }
}

/// Fills a placement in, and folds what then becomes constant. A schema's totals never depend on the place.
struct Grounder<'a> {
    placement: Placement,
    symbols: &'a Symbols,
}

impl Reader for Grounder<'_> {
    fn value(&self, _: Var) -> Value {
        unreachable!("only constants are folded")
    }

    fn symbols(&self) -> &Symbols {
        self.symbols
    }
}

impl Grounder<'_> {
    fn expr(&self, expr: &Expr) -> Expr {
        let placed = match expr {
            Expr::Cell(cell) => Expr::Cell(self.placement.variable(*cell)),
            Expr::Counter(var) => self.placement.coordinate(*var).map_or_else(|| expr.clone(), Expr::number),
            Expr::Count(count) => Expr::Count(self.placement.count(count)),
            Expr::Element(layer, point) => Expr::element(layer, point.each_ref().map(|part| self.expr(part))),
            Expr::Total(..) => return expr.clone(),
            _ => expr.map_parts(&mut |part| self.expr(part)),
        };
        let value = if placed.has_constant_operands() { placed.evaluate(self).ok() } else { None };
        value.map_or(placed, Expr::Constant)
    }

    fn condition(&self, condition: &Condition) -> Condition {
        let variable = |var: &Var| self.placement.variable(*var);
        let each = |parts: &[Condition]| parts.iter().map(|part| self.condition(part)).collect();
        match condition {
            Condition::Constant(_) => condition.clone(),
            Condition::Holds(var, values) => Condition::Holds(variable(var), values.clone()),
            Condition::Same(first, second) => Condition::Same(variable(first), variable(second)),
            Condition::Compare(..) => condition.map_exprs(&mut |side| self.expr(side)),
            Condition::Not(inner) => Condition::Not(Box::new(self.condition(inner))),
            Condition::All(parts) => Condition::All(each(parts)),
            Condition::Any(parts) => Condition::Any(each(parts)),
        }
    }
}
