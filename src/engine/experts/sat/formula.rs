//! A formula in conjunctive normal form, held by the SAT solver. No other file knows which library that is.
//!
//! The formula folds constants, and makes each gate only once, by the Tseitin encoding. It also keeps the record from
//! which a refutation is checked.

use std::cell::Cell;
use std::ops::Not;

use batsat::{Callbacks, ClauseKind, SolverInterface, SolverOpts, lbool};
use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use crate::engine::budget::{Budget, Lease, Limit, Stats};
use crate::engine::proof::refutation::{Refutation, Step};
use crate::engine::search::{Halt, Meter};
use crate::language::checkpoint;

/// Of no more literals than this, each pair gets a clause to keep them from both being true.
pub const MAX_PAIRWISE: usize = 25;
/// The most literals that a formula ever has room for.
pub const MAX_SIZE: usize = 40_000_000;
/// The decisions between two looks at the limits.
const CHECK_INTERVAL: u64 = 64;

/// Twice the number of a variable, plus 1 if it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Literal(u32);

pub const TRUE: Literal = Literal(0);
pub const FALSE: Literal = Literal(1);

pub type Literals = SmallVec<[Literal; 8]>;

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Literal {
    /// The literal that says that this one has this truth.
    pub fn is(self, truth: bool) -> Self {
        if truth { self } else { !self }
    }

    /// A small number that no other literal has.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    fn native(self) -> batsat::Lit {
        batsat::Lit::new(batsat::Var::unsafe_from_idx(self.0 / 2), self.0.is_multiple_of(2))
    }
}

pub struct Formula {
    solver: batsat::Solver<Monitor>,
    /// The gate for each disjunction, by its inputs in ascending order.
    gates: HashMap<Literals, Literal>,
    buffer: Vec<batsat::Lit>,
    literal_count: usize,
    /// Once it has more literals than this, nothing large is added to it.
    pub max_size: usize,
    memory: Lease,
}

/// Hears from the solver as it works, and tells it when to stop.
struct Monitor {
    budget: Budget,
    record: Option<Refutation>,
    /// The counters before this call of the solver.
    before: Stats,
    decisions: Cell<u64>,
    max_decisions: Cell<u64>,
}

impl Monitor {
    /// Each decision of the solver counts as a state.
    fn work(&self, before: Stats) -> Stats {
        let decisions = self.decisions.get();
        Stats {
            generated: before.generated + decisions,
            visited: before.visited + decisions,
            expanded: before.expanded + decisions,
            ..before
        }
    }

    fn note(&mut self, step: Step, clause: &[batsat::Lit]) {
        if let Some(record) = &mut self.record {
            record.record(step, clause.iter().map(batsat::Lit::idx));
        }
    }
}

impl Callbacks for Monitor {
    fn on_new_clause(&mut self, clause: &[batsat::Lit], _: ClauseKind) {
        self.note(Step::Learnt, clause);
    }

    fn on_delete_clause(&mut self, clause: &[batsat::Lit]) {
        self.note(Step::Deleted, clause);
    }

    fn stop(&self) -> bool {
        let decisions = self.decisions.get();
        if decisions >= self.max_decisions.get() {
            return true;
        }
        self.decisions.set(decisions + 1);
        if (decisions + 1).is_multiple_of(CHECK_INTERVAL) {
            self.budget.control.publish(&self.work(self.before));
            if self.budget.check().is_err() {
                self.max_decisions.set(0);
            }
        }
        false
    }
}

impl Formula {
    pub fn new(budget: &Budget) -> Self {
        let monitor = Monitor {
            budget: budget.clone(),
            record: Some(Refutation::default()),
            before: Stats::default(),
            decisions: Cell::new(0),
            max_decisions: Cell::new(0),
        };
        let mut formula = Self {
            solver: batsat::Solver::new(SolverOpts::default(), monitor),
            gates: HashMap::default(),
            buffer: Vec::new(),
            literal_count: 0,
            max_size: MAX_SIZE,
            memory: budget.empty_lease(),
        };
        // The first variable is the constant.
        formula.variable();
        formula.buffer.push(TRUE.native());
        formula.add_buffer();
        formula
    }

    /// A new variable. The solver tries false first.
    pub fn variable(&mut self) -> Literal {
        Literal(2 * self.solver.new_var_default().idx())
    }

    /// How many literals its clauses have in all.
    pub fn size(&self) -> usize {
        self.literal_count
    }

    pub fn is_full(&self) -> bool {
        self.literal_count > self.max_size
    }

    /// The literal, or a constant if the clauses are known to force one.
    pub fn simplified(&self, literal: Literal) -> Literal {
        match self.solver.raw_value_lit(literal.native()) {
            value if value == lbool::TRUE => TRUE,
            value if value == lbool::FALSE => FALSE,
            _ => literal,
        }
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        self.buffer.clear();
        for literal in clause {
            if self.simplified(literal) == TRUE {
                return;
            }
            self.buffer.push(literal.native());
        }
        self.add_buffer();
    }

    fn add_buffer(&mut self) {
        checkpoint::spend(4 + self.buffer.len());
        self.literal_count += self.buffer.len();
        self.solver.cb_mut().note(Step::Given, &self.buffer);
        self.solver.add_clause_reuse(&mut self.buffer);
    }

    /// A literal that is true just when one of these is.
    pub fn or(&mut self, inputs: impl IntoIterator<Item = Literal>) -> Literal {
        self.gate(inputs).0
    }

    pub fn and(&mut self, inputs: impl IntoIterator<Item = Literal>) -> Literal {
        !self.or(inputs.into_iter().map(Not::not))
    }

    /// As [`or`](Self::or) of `inside`, where exactly one literal of the two lists is true. Knowing that saves some gates,
    /// and lets the rest propagate in both directions.
    pub fn among(&mut self, inside: &[Literal], outside: &[Literal]) -> Literal {
        match (inside, outside) {
            (_, []) => return TRUE,
            ([], _) => return FALSE,
            (&[only], _) => return only,
            (_, &[only]) => return !only,
            _ => {}
        }
        let (gate, is_new) = self.gate(inside.iter().copied());
        if is_new {
            self.add(outside.iter().copied().chain([gate]));
            for &other in outside {
                self.add([!other, !gate]);
            }
        }
        gate
    }

    /// The disjunction's literal, and whether it had to be made.
    fn gate(&mut self, inputs: impl IntoIterator<Item = Literal>) -> (Literal, bool) {
        let mut inputs: Literals =
            inputs.into_iter().map(|input| self.simplified(input)).filter(|&input| input != FALSE).collect();
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => return (FALSE, false),
            [only] | [only @ TRUE, ..] => return (only, false),
            _ => {}
        }
        if let Some(&gate) = self.gates.get(&inputs) {
            return (gate, false);
        }
        let gate = self.variable();
        self.add(inputs.iter().copied().chain([!gate]));
        for &input in &inputs {
            self.add([!input, gate]);
        }
        self.gates.insert(inputs, gate);
        (gate, true)
    }

    /// For many literals this is the sequential encoding (Sinz, 2005).
    pub fn at_most_one(&mut self, literals: &[Literal]) {
        if literals.len() <= MAX_PAIRWISE {
            for [&first, &second] in literals.iter().array_combinations() {
                self.add([!first, !second]);
            }
            return;
        }
        let mut earlier = literals[0];
        for &literal in &literals[1..] {
            let so_far = self.variable();
            self.add([!earlier, !literal]);
            self.add([!earlier, so_far]);
            self.add([!literal, so_far]);
            earlier = so_far;
        }
    }

    /// Propagates the unit clauses, so that [`simplified`](Self::simplified) knows more.
    pub fn propagate(&mut self) {
        self.solver.simplify();
    }

    /// The literals that are known to be true, in the order in which that was found.
    #[cfg(any(feature = "play", feature = "api"))]
    pub fn known(&self) -> impl Iterator<Item = Literal> {
        self.solver.proved_at_lvl_0().iter().map(|literal| Literal(literal.idx()))
    }

    /// Whether the formula can be satisfied with all the assumptions true.
    pub fn solve(&mut self, assumptions: &[Literal], meter: &mut Meter) -> Result<bool, Halt> {
        let assumptions = assumptions.iter().map(|literal| literal.native()).collect_vec();
        loop {
            self.lease_memory()?;
            meter.check()?;
            let states_left =
                meter.budget.limits.max_states.map(|most| most.saturating_sub(meter.stats.visited));
            let turn_left = meter.yield_at - meter.stats.generated;
            let monitor = self.solver.cb_mut();
            monitor.before = meter.stats;
            monitor.decisions.set(0);
            monitor
                .max_decisions
                .set(turn_left.min(states_left.map_or(u64::MAX, |left| left.saturating_add(1))));
            let verdict = self.solver.solve_limited(&assumptions);
            meter.add(self.solver.cb().work(Stats::default()))?;
            if verdict != lbool::UNDEF {
                return Ok(verdict == lbool::TRUE);
            }
        }
    }

    fn lease_memory(&mut self) -> Result<(), Limit> {
        const BYTES_PER_VARIABLE: usize = 100;
        const BYTES_PER_LITERAL: usize = 16;
        let record = self.solver.cb().record.as_ref().map_or(0, Refutation::bytes);
        let variables = self.solver.num_vars() as usize;
        self.memory.cover(BYTES_PER_VARIABLE * variables + BYTES_PER_LITERAL * self.literal_count + record)
    }

    /// Whether the literal is true in the last assignment that was found. A newer variable is neither true nor false.
    pub fn is_true(&self, literal: Literal) -> bool {
        self.solver.value_lit(literal.native()) == lbool::TRUE
    }

    /// After a failure: whether this assumption was among its causes.
    pub fn is_in_core(&self, assumption: Literal) -> bool {
        self.solver.unsat_core_contains_lit(!assumption.native())
    }

    /// Gives the record of the run so far, and keeps none from now on.
    pub fn take_record(&mut self) -> Option<Refutation> {
        self.solver.cb_mut().record.take()
    }
}
