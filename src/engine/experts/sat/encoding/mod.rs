//! Encoding a puzzle as clauses.
//!
//! There is a Boolean for each action, which says that it is made. From those, `moves` derives a literal for each fact
//! of the last state. The goal and the `never`s are conditions on that state, and `conditions` encodes them with the help
//! of the other files:
//!
//! | File | Encodes | As |
//! |---|---|---|
//! | `numbers` | Any expression | A literal for each of its values |
//! | `linear` | Comparisons of counts and sums | Clauses, or a decision diagram |
//! | `combinations` | Sums of cells that all differ | A variable for each set of digits |
//! | `measures` | `distinct`, and places that depend on the state | Counts and gates |
//! | `runs` | `runs` | An automaton |
//! | `connectivity` | `connected` and `group` | Cuts, which are added when an assignment breaks them |
//! | `guards` | What a move asks of the state in which it is made | What follows for the last state |
//! | `pigeonhole`, `paths` | Nothing new | Implied clauses, which resolution would take long to find |
//!
//! Every solution of the puzzle satisfies the formula. The reverse need not hold, so [`Encoder::refine`] adds clauses
//! against an assignment that breaks a condition, and the search deals with the order of the moves.

mod combinations;
mod conditions;
mod connectivity;
mod guards;
mod linear;
mod measures;
mod moves;
mod numbers;
mod paths;
mod pigeonhole;
mod runs;

use std::sync::Arc;

use foldhash::{HashMap, HashSet, HashSetExt};
use smallvec::SmallVec;

use super::actions::{ActionId, Actions, Fact};
use super::formula::{FALSE, Formula, Literal, Literals};
use crate::engine::budget::Budget;
use crate::language::model::{Condition, Model, State, Value, ValueSet, Var};
pub use linear::DecisionDiagram;

/// A literal for each value that something can take. Exactly one of them is true.
pub type Cases<T> = SmallVec<[(T, Literal); 2]>;

/// A condition on the last state, which need not hold if one of the literals is true.
pub struct Constraint {
    pub condition: Condition,
    pub unless: Literals,
}

/// In every solution, this many of the cells hold one of the symbols.
pub struct KnownCount {
    pub cells: Arc<[Var]>,
    pub symbols: ValueSet,
    pub least: usize,
    pub most: usize,
}

/// The actions that lead to a fact and away from it.
pub struct FactActions {
    pub producers: SmallVec<[ActionId; 2]>,
    pub consumers: SmallVec<[ActionId; 2]>,
    /// The fact holds at some time.
    pub reached: Literal,
}

/// Where in a condition the encoder is.
#[derive(Clone, Default)]
struct Context {
    /// What is being encoded need not hold if one of these is true.
    unless: Literals,
    /// Facts that hold if none of those is true.
    given: SmallVec<[Fact; 2]>,
    /// A literal for the condition is being defined, so nothing may be put off.
    is_definition: bool,
}

pub struct Encoder<'a> {
    pub formula: Formula,
    pub model: &'a Model,
    pub actions: &'a Actions,
    /// For each action, that it is made.
    pub made: Vec<Literal>,
    /// For each variable, in the order of [`Actions::values`].
    facts: Vec<Vec<FactActions>>,
    /// For each variable, the values that it may have in the last state.
    pub last_values: Vec<Cases<Value>>,
    /// By the index of a literal of `last_values`, the cell and the symbol that it stands for.
    cell_facts: Vec<Option<Fact>>,
    /// For each action, lists of facts. One of each list must be reached before the action is made.
    pub needs: Vec<Vec<Vec<Fact>>>,
    /// Whether the clauses leave out something that the moves ask for.
    pub order_matters: bool,
    pub known_counts: Vec<KnownCount>,
    context: Context,
    definitions: HashMap<Condition, Literal>,
    /// The clauses of two literals that the conditions came to.
    pairs: HashSet<[Literal; 2]>,
    postponed: Vec<conditions::Postponed>,
    connected_sets: Vec<connectivity::ConnectedSet>,
    groups: connectivity::Groups,
}

const PAIRS_PER_ACTION: usize = 8;

impl<'a> Encoder<'a> {
    /// Encodes the moves alone.
    pub fn new(model: &'a Model, actions: &'a Actions, budget: &Budget) -> Self {
        let mut encoder = Self {
            formula: Formula::new(budget),
            model,
            actions,
            made: Vec::new(),
            facts: Vec::new(),
            last_values: Vec::new(),
            cell_facts: Vec::new(),
            needs: Vec::new(),
            order_matters: false,
            known_counts: Vec::new(),
            context: Context::default(),
            definitions: HashMap::default(),
            // An action usually conflicts with some others, and growing the set step by step takes longer than filling it.
            pairs: HashSet::with_capacity(PAIRS_PER_ACTION * actions.all.len()),
            postponed: Vec::new(),
            connected_sets: Vec::new(),
            groups: connectivity::Groups::default(),
        };
        encoder.encode_moves();
        encoder
    }

    /// Encodes all that is asked of the last state, and the guards.
    pub fn encode(&mut self, mut constraints: Vec<Constraint>) {
        // Simple conditions go first, since each value that they rule out makes the others smaller.
        constraints.sort_by_cached_key(|constraint| conditions::rank(&constraint.condition));
        let ranks =
            constraints.chunk_by(|a, b| conditions::rank(&a.condition) == conditions::rank(&b.condition));
        for (index, alike) in ranks.enumerate() {
            for Constraint { condition, unless } in alike {
                self.context.unless.clone_from(unless);
                self.require(condition, true);
            }
            self.context.unless.clear();
            if index == 0 {
                self.encode_guards();
            }
            self.drop_impossible_values();
        }
        if constraints.is_empty() {
            self.encode_guards();
        }
        self.add_pigeonhole_clauses();
        self.add_crossing_clauses();
        if !self.actions.is_filling() {
            self.add_path_clauses();
        }
    }

    fn drop_impossible_values(&mut self) {
        self.formula.propagate();
        for values in &mut self.last_values {
            let is_possible = |literal: Literal| self.formula.simplified(literal) != FALSE;
            // After a conflict no value may be left, and the encoder counts on there being one.
            if values.iter().any(|&(_, literal)| is_possible(literal)) {
                values.retain(|&mut (_, literal)| is_possible(literal));
            }
        }
    }

    /// The actions of the last assignment.
    pub fn chosen(&self) -> Vec<ActionId> {
        (0..self.made.len()).filter(|&id| self.formula.is_true(self.made[id])).collect()
    }

    /// The last state of the last assignment.
    pub fn last_state(&self, chosen: &[ActionId]) -> State {
        let mut state = self.actions.state_after(&self.model.start, chosen);
        for (var, values) in self.last_values.iter().enumerate() {
            if !self.actions.changes_once[var] {
                let held = values.iter().find(|(_, literal)| self.formula.is_true(*literal));
                state.values[var] = held.expect("every variable has a value").0;
            }
        }
        state
    }

    /// Adds clauses against the last assignment if it breaks a condition, and says whether it did.
    pub fn refine(&mut self, state: &State) -> bool {
        let has_cuts = self.add_cuts();
        self.encode_broken_conditions(state) || has_cuts
    }

    /// Literals of which one is true unless the variable ends as in the last assignment.
    pub fn differences(&self, var: Var) -> Literals {
        if self.actions.is_additive[var] {
            let changes_it = |id: &ActionId| self.actions.all[*id].increments.iter().any(|it| it.0 == var);
            let made = (0..self.made.len()).filter(changes_it).map(|id| self.made[id]);
            return made.map(|made| made.is(!self.formula.is_true(made))).collect();
        }
        let literals = self.last_values[var].iter().map(|&(_, literal)| literal);
        literals.filter(|&literal| self.formula.is_true(literal)).map(|literal| !literal).collect()
    }
}
