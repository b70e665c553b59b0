//! What is known of a puzzle. Each fact is worked out on first use.

use std::sync::{Arc, OnceLock};

use crate::analysis::Finding;
use crate::analysis::counts::{fixed_counts, most_states};
use crate::analysis::goal_states::goal_states;
use crate::analysis::pagoda::{self, Pagodas};
use crate::analysis::potential::{FixedLength, fixed_cost};
use crate::analysis::reverse::reverse;
use crate::analysis::sequences::Sequences;
use crate::analysis::shuffles::Shuffles;
use crate::analysis::simplify::Simplified;
use crate::analysis::symmetry::{self, Symmetries};
use crate::analysis::tokens::Tokens;
use crate::analysis::trades::Trades;
use crate::budget::{Budget, Limit};
use crate::model::{Cost, Model, MoveId, State};
use crate::packed::{Layout, Machine, Words};

pub struct Facts<'a> {
    pub compiled: &'a Model,
    /// With its moves in the order, and at the costs, that the search is to use.
    pub simple: Simplified,
    pub layout: Arc<Layout>,
    pub budget: Budget,
    known: Known,
}

#[derive(Default)]
struct Known {
    machine: OnceLock<Machine>,
    backward: OnceLock<Result<Backward, MoveId>>,
    counts: OnceLock<Vec<Option<usize>>>,
    only_goal: OnceLock<Option<State>>,
    sequences: OnceLock<Sequences>,
    symmetries: OnceLock<Symmetries>,
    pagodas: OnceLock<Pagodas>,
    fixed_length: OnceLock<Result<FixedLength, Finding>>,
    trades: OnceLock<Option<Trades>>,
    shuffles: OnceLock<Option<Shuffles>>,
    tokens: OnceLock<Option<Arc<Tokens>>>,
}

/// Moves that lead from a state to all that it can have come from, and perhaps to others.
pub struct Backward {
    pub machine: Machine,
    /// For each of its moves, the forward one.
    pub forward: Vec<MoveId>,
}

impl<'a> Facts<'a> {
    pub fn new(compiled: &'a Model, simple: Simplified, budget: Budget) -> Self {
        let layout = Arc::new(Layout::new(&simple.domains));
        Self { compiled, simple, layout, budget, known: Known::default() }
    }

    pub fn start<W: Words>(&self) -> W {
        self.layout.pack(&self.compiled.start)
    }

    pub fn machine(&self) -> &Machine {
        self.known.machine.get_or_init(|| Machine::new(&self.layout, &self.simple.model))
    }

    /// Fails with a move that overwrites more than can be guessed back.
    pub fn backward(&self) -> Result<&Backward, MoveId> {
        let backward = self.known.backward.get_or_init(|| {
            let reversed = reverse(&self.simple)?;
            Ok(Backward { machine: Machine::new(&self.layout, &reversed.model), forward: reversed.forward })
        });
        backward.as_ref().map_err(|&id| id)
    }

    /// For each symbol, how many cells hold it, if no move can change that.
    pub fn counts(&self) -> &[Option<usize>] {
        self.known.counts.get_or_init(|| fixed_counts(&self.simple))
    }

    /// No more states than this can be reached.
    pub fn most_states(&self) -> f64 {
        most_states(&self.simple, self.counts())
    }

    /// The goal state, if there is just one.
    pub fn only_goal(&self) -> Option<&State> {
        self.known.only_goal.get_or_init(|| goal_states(&self.simple, self.counts(), 1)?.pop()).as_ref()
    }

    /// What every move costs, if that is the same and above 0, so that the cheapest way is the shortest.
    pub fn step_cost(&self) -> Option<Cost> {
        self.simple.uniform_cost().filter(|&cost| cost > 0)
    }

    /// A cost that no move is below.
    pub fn least_step(&self) -> Cost {
        self.simple.model.moves.iter().map(|the_move| self.simple.least_cost(the_move)).min().unwrap_or(0)
    }

    pub fn sequences(&self) -> &Sequences {
        self.known.sequences.get_or_init(|| Sequences::new(&self.simple))
    }

    pub fn symmetries(&self) -> &Symmetries {
        self.known.symmetries.get_or_init(|| symmetry::find(&self.simple))
    }

    pub fn pagodas(&self) -> Result<&Pagodas, Limit> {
        get_or_try(&self.known.pagodas, || pagoda::find(&self.simple, &self.budget))
    }

    /// The length of every solution, or why it is not known to be fixed.
    pub fn fixed_length(&self) -> Result<&Result<FixedLength, Finding>, Limit> {
        get_or_try(&self.known.fixed_length, || fixed_cost(&self.simple, &self.budget))
    }

    pub fn trades(&self) -> Option<&Trades> {
        self.known.trades.get_or_init(|| Trades::find(&self.simple)).as_ref()
    }

    pub fn shuffles(&self) -> Option<&Shuffles> {
        self.known.shuffles.get_or_init(|| Shuffles::find(&self.simple)).as_ref()
    }

    /// The pieces that shuffles carry, or else the symbols of which there are always just as many.
    pub fn tokens(&self) -> Option<&Arc<Tokens>> {
        let find = || {
            // Pieces forget when a move is allowed, which pays only if it makes them larger than a cell.
            let pieces = self.shuffles().and_then(|shuffles| {
                let pieces = Tokens::of_pieces(&self.simple, shuffles)?;
                (shuffles.is_exact || !pieces.are_single_cells()).then_some(pieces)
            });
            pieces.or_else(|| Tokens::of_symbols(&self.simple, self.counts())).map(Arc::new)
        };
        self.known.tokens.get_or_init(find).as_ref()
    }
}

fn get_or_try<T>(cell: &OnceLock<T>, find: impl FnOnce() -> Result<T, Limit>) -> Result<&T, Limit> {
    match cell.get() {
        Some(known) => Ok(known),
        None => find().map(|found| cell.get_or_init(|| found)),
    }
}
