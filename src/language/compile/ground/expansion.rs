//! The tests, writes and cost of a rule at one site.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::SmallVec;

use super::fold;
use super::layout::Layout;
use super::site::{GroundSymbol, Site};
use crate::language::compile::errors::RuleError;
use crate::language::compile::formula::{Fixed, SymbolRef};
use crate::language::compile::names::Mark;
use crate::language::compile::template::{Content, Effect, Run, Template};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{
    Condition, Expr, Label, Move, Source, Span, StageId, Term, Test, Value, ValueSet, Var, Write, test_on,
};

/// A move that has no label yet.
pub struct Expansion {
    pub tests: Vec<Test>,
    pub guard: Condition,
    pub writes: Vec<Write>,
    pub cost: Expr,
    pub stages: Arc<[StageId]>,
    /// The variables of the writes, and the cells that it fills with what they hold.
    pub written: Written,
}

type Written = SmallVec<[Var; 8]>;

/// A cell of the board, and the cells of the two sides that lie on it.
type Matched<'r> = (Var, &'r Run, Option<&'r Run>);

/// A write, and the text that asks for it. No source means that it cannot change the variable.
type PendingWrite<'r> = (Var, Option<Source>, &'r Span);

impl Expansion {
    /// `None` if it matches in no state.
    pub fn new(
        template: &Template,
        layouts: &[Layout],
        stages: &Arc<[StageId]>,
        site: &mut Site,
    ) -> Result<Option<Self>, Problem> {
        let runs = layouts.iter().flat_map(|layout| &layout.cells);
        let mut matched: Vec<Matched> =
            site.matched.iter().zip(runs).map(|(&cell, &(_, read, written))| (cell, read, written)).collect();
        // In the board's order, so that a pattern and its turned twin come out alike.
        matched.sort_unstable_by_key(|(cell, ..)| *cell);
        site.slots.clear();
        site.slots.resize(template.slot_count, None);
        for (cell, read, _) in &matched {
            if let Content::SymbolRef(SymbolRef::Cell(slot, _)) = read.content {
                site.slots[slot].get_or_insert(*cell);
            }
        }

        let Some((mark_tests, of_fixed_marks)) = site.mark_tests(&matched) else { return Ok(None) };
        let (mut tests, conditions) = site.tests(&matched)?;
        tests.extend(mark_tests);
        let authors = template.guard.iter().map(|guard| site.condition(guard));
        let guard = fold::all(of_fixed_marks.into_iter().chain(conditions).map(Ok).chain(authors))?;
        if guard == Condition::FALSE {
            return Ok(None);
        }
        let (writes, written) = site.writes(template, &matched, &tests)?;
        let cost = site.expr(&template.cost)?;
        Ok(Some(Self { tests, guard, writes, cost, stages: stages.clone(), written }))
    }

    /// Whether it neither changes anything by itself, nor can fault.
    pub fn is_idle(&self) -> bool {
        self.writes.is_empty()
            && !fold::can_fail(&self.guard)
            && self.cost.as_number().is_some_and(|cost| cost >= 0)
    }

    pub fn labelled(self, label: Label) -> Move {
        Move {
            label: Arc::new(label),
            tests: self.tests,
            guard: self.guard,
            writes: self.writes,
            cost: self.cost,
            stages: self.stages,
        }
    }
}

impl Site<'_> {
    /// What the left side asks of the changing marks, in ascending order. `None` if a fixed mark is not as it asks. At an
    /// open place that cannot be known, so the fixed marks give conditions.
    fn mark_tests(&mut self, matched: &[Matched]) -> Option<(Vec<Test>, Vec<Condition>)> {
        let (mut tests, mut conditions) = (Vec::new(), Vec::new());
        for &(cell, read, _) in matched {
            for (mark, is_on) in &read.marks {
                let wanted = Value::from(*is_on);
                match mark {
                    Mark::Fixed(map) if self.is_lifting => conditions.push(self.map_holds(map, cell, wanted)),
                    Mark::Fixed(map) if map.values[cell] == Term::Number(wanted) => {}
                    Mark::Fixed(_) => return None,
                    Mark::Changing(layer) => {
                        tests.push(Test { var: layer.first + cell, values: ValueSet::one(wanted) })
                    }
                }
            }
        }
        tests.sort_unstable_by_key(|test| test.var);
        Some((tests, conditions))
    }

    /// What the left side asks of single cells, and what it asks of several together.
    fn tests(&mut self, matched: &[Matched]) -> Result<(Vec<Test>, Vec<Condition>), Problem> {
        let mut tests = Vec::<Test>::new();
        let mut conditions = Vec::new();
        for &(var, read, _) in matched {
            let condition = match &read.content {
                Content::Set(selector) => {
                    let filter = self.filter(selector)?;
                    self.takes(&filter, var)?
                }
                Content::SymbolRef(held) => match self.held(held)? {
                    GroundSymbol::Cell(first) if first == var => continue,
                    GroundSymbol::Cell(first) => Condition::Same(first, var),
                    GroundSymbol::Symbol(symbol) => {
                        let repeated = tests
                            .last()
                            .map(|test| &test.values)
                            .filter(|last| last.single() == Some(symbol));
                        Condition::Holds(var, repeated.cloned().unwrap_or_else(|| ValueSet::one(symbol)))
                    }
                },
                _ => continue,
            };
            self.quota.make::<(Test, ValueSet)>(1)?;
            match condition {
                Condition::Holds(var, values) => tests.push(Test { var, values }),
                other => conditions.push(other),
            }
        }
        tests.shrink_to_fit();
        Ok((tests, conditions))
    }

    fn writes(
        &mut self,
        template: &Template,
        matched: &[Matched],
        tests: &[Test],
    ) -> Result<(Vec<Write>, Written), Problem> {
        let mut pending: Vec<PendingWrite> = Vec::new();
        for &(cell, read, written) in matched {
            let Some(Run { content: Content::SymbolRef(held), span, .. }) = written else { continue };
            let source = match (self.held(held)?, held, &read.content) {
                (_, SymbolRef::Cell(slot, _), Content::SymbolRef(SymbolRef::Cell(own, _))) if slot == own => {
                    None
                }
                (GroundSymbol::Cell(from), ..) => Some(Source::Copy(from)),
                (GroundSymbol::Symbol(symbol), ..) => {
                    let is_there = test_on(tests, cell).and_then(ValueSet::single) == Some(symbol);
                    (!is_there).then_some(Source::Constant(symbol))
                }
            };
            pending.push((cell, source, span));
        }
        for (effect, span) in &template.effects {
            let sources = self.effect(effect)?;
            self.quota.work(sources.len())?;
            let pending_write =
                |(var, source)| (var, Some(source).filter(|source| *source != Source::Copy(var)), span);
            pending.extend(sources.into_iter().map(pending_write));
            if pending.len() > self.board.cell_count() + template.effects.len() {
                break;
            }
        }
        for &(cell, _, written) in matched {
            let Some(Run { marks, span, .. }) = written else { continue };
            for (mark, is_on) in marks {
                let Mark::Changing(layer) = mark else { unreachable!("a mark that is written changes") };
                let (var, value) = (layer.first + cell, Value::from(*is_on));
                let is_so = test_on(tests, var).and_then(ValueSet::single) == Some(value);
                pending.push((var, (!is_so).then_some(Source::Constant(value)), span));
            }
        }
        pending.sort_by_key(|(var, ..)| *var);
        if let Some((_, (var, _, span))) =
            pending.iter().tuple_windows().find(|(first, second)| first.0 == second.0)
        {
            return Err(self.written_twice(*var, span));
        }
        let count = pending.iter().filter(|(_, source, _)| source.is_some()).count();
        self.quota.make::<Write>(count)?;
        let written = pending.iter().map(|(var, ..)| *var).collect();
        let mut writes = Vec::with_capacity(count);
        writes
            .extend(pending.into_iter().filter_map(|(var, source, _)| Some(Write { var, source: source? })));
        Ok((writes, written))
    }

    fn written_twice(&self, var: Var, span: &Span) -> Problem {
        if var < self.board.cell_count() {
            let (x, y) = self.board.point(var);
            RuleError::CellWrittenTwice { x, y }.at(span.clone())
        } else {
            RuleError::CounterWrittenTwice.at(span.clone())
        }
    }

    fn effect(&mut self, effect: &Effect) -> Result<Vec<(Var, Source)>, Problem> {
        Ok(match effect {
            Effect::Assign(position, value) => {
                vec![(self.board.cell_count() + position, Source::Compute(self.expr(value)?))]
            }
            Effect::Cycle(members, places) => {
                self.require_place()?;
                self.quota.make::<Value>(members.len())?;
                let symbol = |held: &SymbolRef| match *held {
                    SymbolRef::Symbol(symbol) => Some(symbol),
                    SymbolRef::Loop(position) => Some(self.loops[position]),
                    SymbolRef::Cell(..) => None,
                };
                let cycle: Arc<[Value]> = members.iter().filter_map(symbol).collect();
                let cells = self.cells(places)?;
                self.quota.work(cells.len() * (cycle.len() / 8))?;
                cells.into_iter().map(|cell| (cell, Source::Cycle(cycle.clone()))).collect()
            }
            Effect::Reverse => self
                .matched
                .iter()
                .zip(self.matched.iter().rev())
                .map(|(&to, &from)| (to, Source::Copy(from)))
                .collect(),
            Effect::Rotate(amount) => {
                let amount = self.number(amount)?;
                carry(&self.matched, amount).collect()
            }
            Effect::Permute(orbits, times) => {
                self.require_place()?;
                let times = times.as_ref().map_or(Ok(1), |times| self.number(times))?;
                let mut sources = Vec::new();
                for orbit in orbits {
                    let cells: Vec<_> = orbit.iter().map(|cell| self.numbered_cell(cell)).try_collect()?;
                    sources.extend(carry(&cells, times));
                }
                sources
            }
        })
    }

    fn numbered_cell(&mut self, number: &Fixed) -> Result<Var, Problem> {
        let value = self.number(number)?;
        let count = self.board.cell_count();
        Var::try_from(value)
            .ok()
            .filter(|&cell| cell < count)
            .ok_or_else(|| RuleError::NoCellNumber { value, count }.at(number.span.clone()))
    }
}

/// Each cell's symbol goes `amount` cells onward in the list, wrapping round.
fn carry(cells: &[Var], amount: i64) -> impl Iterator<Item = (Var, Source)> {
    let targets = cells.iter().cycle().skip(amount.rem_euclid(cells.len() as i64) as usize);
    cells.iter().zip(targets).map(|(&from, &to)| (to, Source::Copy(from)))
}
