//! Pattern databases for any puzzle: each holds the exact costs of one smaller puzzle.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::graph::Graph;
use super::heuristic::Guide;
use super::parallel::map_on_threads;
use super::task::Task;
use crate::analysis::abstraction::{Pattern, Plan, plan};
use crate::model::{Cost, Value, Var};
use crate::packed::{Machine, Relabelling, Words};
use crate::search::{Edge, Halt, Lease, Limit};

/// Each lookup through a symmetry costs as much as the first, and gains less.
const MOST_VIEWS: usize = 2;

/// A pattern's size is only estimated, so its table may grow this many times larger before it is given up.
const OVERRUN: u64 = 4;

/// The cost of a pattern from which no goal can be reached.
const NO_WAY: u32 = u32::MAX;

struct Databases<W> {
    plan: Plan,
    tables: Vec<Table<W>>,
}

struct Table<W> {
    /// The state's pattern, and those of its mirror images.
    views: Relabelling,
    costs: HashMap<W, u32>,
    _memory: Lease,
}

/// The largest that were built so far.
struct Built<W>(Mutex<Option<(u64, Arc<Databases<W>>)>>);

impl<W> Default for Built<W> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl Task<'_> {
    /// Tables of about `size` states each, or why there are none. If none fits the limits, the guide is zero.
    pub fn databases<W: Words>(&self, size: u64) -> Result<Result<Guide<'_, W>, &'static str>, Halt> {
        let plan = match plan(&self.simple, self.counts(), size as f64) {
            Ok(plan) => plan,
            Err(why) => return Ok(Err(why)),
        };
        let (shelved, start) = (self.shelved::<Built<W>>(), self.layout.pack::<W>(&self.compiled.start));
        let mut built = shelved.0.lock().unwrap_or_else(PoisonError::into_inner);
        let covers_start = |table: &Table<W>| table.costs.contains_key(&table.views.image(&start, 0));
        let databases = match &*built {
            Some((known_size, known))
                if (*known_size >= size || known.plan == plan) && known.tables.iter().all(covers_start) =>
            {
                known.clone()
            }
            _ => {
                let tables = map_on_threads(self.threads(), &plan.patterns, |pattern| {
                    self.table(pattern, plan.additive, size)
                });
                let tables: Vec<Table<W>> =
                    tables.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
                if tables.is_empty() {
                    return Ok(Ok(Guide::zero()));
                }
                built.insert((size, Arc::new(Databases { plan, tables }))).1.clone()
            }
        };
        Ok(Ok(Guide::new("pdb", true, Arc::new(move |state: &W| Ok(databases.estimate(state))))))
    }

    /// `None` if the table would be too large.
    fn table<W: Words>(
        &self,
        pattern: &Pattern,
        additive: bool,
        size: u64,
    ) -> Result<Option<Table<W>>, Halt> {
        let (layout, simple) = (&self.layout, &self.simple);
        let vars: Vec<Var> = layout
            .live_vars()
            .filter(|&var| pattern.image(simple, var, layout.domains[var].value(0), false).is_some())
            .collect();
        let symmetries = self
            .prune
            .symmetry
            .then(|| self.symmetries())
            .filter(|_| matches!(pattern, Pattern::Symbols { .. }));
        let mirrors: Vec<_> =
            symmetries.iter().flat_map(|found| &found.relabelled).take(MOST_VIEWS - 1).collect();
        let view = |index: usize, var: Var, value: Value| {
            let (var, value) = index.checked_sub(1).map_or((var, value), |index| {
                (mirrors[index].cells[var], mirrors[index].symbols[value as usize])
            });
            Some((var, pattern.image(simple, var, value, false)?))
        };
        let own = |_, var, value| Some((var, pattern.image(simple, var, value, true)?));
        let (Some(views), Some(own)) = (
            Relabelling::new(layout, &vars, mirrors.len() + 1, view),
            Relabelling::new(layout, &vars, 1, own),
        ) else {
            return Ok(None);
        };

        let model = pattern.model(simple);
        let machine = Machine::new(layout, &model);
        let successors = |state: &W, edges: &mut Vec<Edge<W>>| {
            let before = own.image(state, 0);
            // A move that carries another pattern's symbol is paid for there.
            let emit = |by, cost, state| {
                edges.push(Edge {
                    by,
                    cost: if additive && own.image(&state, 0) == before { 0 } else { cost },
                    state,
                })
            };
            machine.successors(state, emit).expect("a pattern's moves compute nothing");
            Ok(())
        };
        let state_bytes = W::bytes(layout.words);
        let graph = match Graph::new(
            layout.pack(&model.start),
            successors,
            (size * OVERRUN, state_bytes),
            &self.budget,
        ) {
            Err(Halt::Limit(Limit::States | Limit::Memory)) => return Ok(None),
            graph => graph?,
        };
        let goals: Vec<usize> = (0..graph.states.len())
            .filter(|&id| matches!(machine.is_goal(&graph.states[id]), Ok(true)))
            .collect();
        let costs = graph
            .costs_to(&goals, &self.budget)?
            .into_iter()
            .map(|cost| cost.map_or(NO_WAY, |cost| cost.min(Cost::from(NO_WAY - 1)) as u32));
        let Ok(memory) = self.budget.lease(graph.states.len() * (state_bytes + 9) * 2) else {
            return Ok(None);
        };
        Ok(Some(Table { views, costs: graph.states.into_iter().zip(costs).collect(), _memory: memory }))
    }
}

impl<W: Words> Databases<W> {
    fn estimate(&self, state: &W) -> Option<Cost> {
        let mut largest = 0;
        for view in 0..self.tables[0].views.len() {
            let mut total = 0;
            for table in &self.tables {
                // A mirror image need not be reachable from the start, and then it is not in the table.
                let cost = table.costs.get(&table.views.image(state, view)).copied().unwrap_or(0);
                if cost == NO_WAY {
                    return None;
                }
                total = if self.plan.additive { total + Cost::from(cost) } else { total.max(cost.into()) };
            }
            largest = largest.max(total);
        }
        Some(largest)
    }
}
