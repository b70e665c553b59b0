//! What a caller can ask of a search.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::effort::Effort;
use crate::engine::budget::{Control, Limits};
use crate::engine::search::{GoalTest, Repeats, Ties, Weight};
use crate::language::error::Problem;
use crate::language::model::Cost;

/// A way to search.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Strategy {
    /// The method that the rules call for.
    #[default]
    Auto,
    /// Depth-first, with cycles checked on the path only.
    Backtrack,
    /// Depth-first, remembering states.
    Dfs,
    /// Breadth-first.
    Bfs,
    /// Iterative deepening.
    Iddfs,
    /// Uniform-cost search.
    Ucs,
    /// Best-first by the heuristic alone.
    Greedy,
    /// Best-first by cost plus heuristic.
    AStar,
    /// Iterative deepening on cost plus heuristic.
    IdaStar,
    /// From the start and from the goal, until the two meet.
    Bidirectional,
    /// Breadth-first, keeping only the best states of each layer.
    Beam,
    /// Elimination, for moves that commute and add constants.
    Linear,
    /// Light chasing.
    Chase,
    /// Recursive best-first search.
    Rbfs,
    /// Hill climbing, with random restarts.
    Hill,
    /// Simulated annealing.
    Anneal,
    /// A SAT solver, for moves that only decide cells.
    Sat,
    /// Best-first width search, which finds some solution and proves nothing about its cost.
    Bfws,
}

impl Strategy {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    #[cfg(any(feature = "fronts", test))]
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        <Self as strum::VariantArray>::VARIANTS.iter().copied()
    }

    /// Whether it is one of the textbook's searches of states.
    pub(crate) fn is_textbook(self) -> bool {
        !matches!(self, Self::Auto | Self::Linear | Self::Chase | Self::Sat | Self::Bfws)
    }

    pub(crate) fn uses_heuristic(self) -> bool {
        matches!(
            self,
            Self::Greedy | Self::AStar | Self::IdaStar | Self::Beam | Self::Rbfs | Self::Hill | Self::Anneal
        )
    }
}

/// The heuristics that are derived from the rules.
pub const BUILT_IN_HEURISTICS: [&str; 6] = ["auto", "zero", "hamming", "manhattan", "distance", "pdb"];

/// The analyses that may cut a search short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prune {
    /// Refuse a start that differs from every goal in something that no move changes.
    pub invariants: bool,
    /// Drop states that weigh less than every goal, under weights that no move raises.
    pub pagoda: bool,
    /// Treat mirror images as one state.
    pub symmetry: bool,
    /// Skip sequences of moves that a shorter or earlier sequence equals.
    pub moves: bool,
    /// Treat states as one if they differ only by an exchange of symbols that the rules treat alike.
    pub exchange: bool,
    /// Where moves only fill blanks, fill the one with the fewest options first. For [`Strategy::Auto`].
    pub cover: bool,
    /// Where moves carry a few tokens, match those to their goal cells, and fold walks into the next real
    /// move. For [`Strategy::Auto`].
    pub tokens: bool,
    /// Where rows or columns are interchangeable, sort them, and count the runs in them. For [`Strategy::Auto`].
    pub vessels: bool,
    /// Where a head uses cells up, drop states in which it has cut itself off. For [`Strategy::Auto`].
    pub trails: bool,
    /// Where moves only decide cells, hand the puzzle to a SAT solver. For [`Strategy::Auto`].
    pub sat: bool,
    /// Where one token walks about, make a walk and the move that ends it one move. For [`Strategy::Auto`] and [`Strategy::Bfws`].
    pub macros: bool,
    /// Bound the cost by what each token needs with every door open, and drop dead ends. For the same two.
    pub projection: bool,
    /// Bound the cost by the player's way to all that must be collected or opened. For the same two.
    pub landmarks: bool,
    /// Search first without the counters that only set limits. For [`Strategy::Auto`].
    pub counters: bool,
    /// Where moves are fixed permutations, refuse a start outside their group. [`Strategy::Auto`] also solves through its subgroups.
    pub group: bool,
}

impl Prune {
    /// No analysis, so that the counts are the textbook's.
    pub const NONE: Self = Self::every(false);
    /// Every analysis that applies.
    pub const ALL: Self = Self::every(true);

    const fn every(is_on: bool) -> Self {
        Self {
            invariants: is_on,
            pagoda: is_on,
            symmetry: is_on,
            moves: is_on,
            exchange: is_on,
            cover: is_on,
            tokens: is_on,
            vessels: is_on,
            trails: is_on,
            sat: is_on,
            macros: is_on,
            projection: is_on,
            landmarks: is_on,
            counters: is_on,
            group: is_on,
        }
    }
}

/// How to solve or explore. Start from `Options::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The way to search.
    pub strategy: Strategy,
    /// `zero`, `hamming`, `manhattan`, `distance`, `pdb`, or one that the file names. The default is `auto`.
    pub heuristic: Option<String>,
    /// The default is all for [`Strategy::Auto`] and [`Strategy::Bfws`], and none for any other strategy.
    pub prune: Option<Prune>,
    /// Rules to try before the others, by name.
    pub order: Vec<String>,
    /// The order among equal priorities.
    pub ties: Ties,
    /// When a named strategy tests a state.
    pub goal_test: GoalTest,
    /// What a named strategy does with a state that it meets again.
    pub repeats: Repeats,
    /// Decides the random choices of [`Strategy::Hill`] and [`Strategy::Anneal`].
    pub seed: u64,
    /// Any solution will do.
    pub any: bool,
    /// For `astar`, `idastar` and `auto`: a solution will do if it costs at most this many times the least.
    pub weight: Option<f64>,
    /// How many states of each layer a beam keeps.
    pub beam_width: Option<usize>,
    /// The default is every core. A named best-first or bidirectional search takes more than one only if
    /// this is set, since that changes its counts.
    pub threads: Option<usize>,
    /// The default, for a run that shares the cores with others.
    pub(crate) thread_share: Option<usize>,
    /// How far the search may go.
    pub limits: Limits,
    /// Shows progress to another thread, which can also stop the search.
    pub control: Control,
    /// Seek the fewest moves, whatever they cost.
    pub(crate) fewest_moves: bool,
    /// All that matters is whether a solution costs no more than this. The search ends with one that does, or
    /// stops once its lower bound is higher.
    pub(crate) threshold: Option<Cost>,
    /// When exploring, count the solutions too.
    pub count_solutions: bool,
    pub(crate) effort: Effort,
}

impl Options {
    pub(crate) fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.or(self.thread_share).unwrap_or_else(cores).min(crate::engine::budget::thread_limit())
    }

    pub(crate) fn checked_weight(&self) -> Result<Weight, Problem> {
        let Some(weight) = self.weight else { return Ok(Weight::ONE) };
        if !matches!(self.strategy, Strategy::Auto | Strategy::AStar | Strategy::IdaStar) {
            let problem = Problem::new(format!("`{}` has no bound to weigh", self.strategy.name()));
            return Err(problem.hint("a weight is for `astar`, `idastar` and `auto`"));
        }
        Weight::new(weight).ok_or_else(|| {
            Problem::new("a weight must be a number from 1 to 1000000")
                .hint("1 asks for the cheapest solution")
        })
    }

    /// Whether only the textbook's own loop does what is asked.
    pub(crate) fn has_conventions(&self) -> bool {
        matches!(self.ties, Ties::Alphabetical | Ties::Cheapest)
            || self.goal_test != GoalTest::Expand
            || self.repeats != Repeats::Reopen
    }

    /// Refuses a convention that the strategy would pass over.
    pub(crate) fn check_conventions(&self) -> Result<(), Problem> {
        use Strategy::*;
        let is_textbook = self.strategy.is_textbook();
        let takes_repeats = match self.repeats {
            Repeats::Reopen => true,
            Repeats::Closed => {
                matches!(self.strategy, Dfs | Bfs | Ucs | Greedy | AStar | Beam | Bidirectional)
            }
            Repeats::Tree => is_textbook && !matches!(self.strategy, Beam | Bidirectional),
            Repeats::Stale => matches!(self.strategy, Bfs | Ucs | Greedy | AStar),
            Repeats::First => matches!(self.strategy, Bfs | Dfs),
            Repeats::Path => matches!(self.strategy, Dfs | Backtrack | Iddfs | IdaStar | Rbfs),
        };
        if !takes_repeats && !matches!(self.repeats, Repeats::Closed | Repeats::Tree) {
            let (strategy, rule) = (self.strategy.name(), <&str>::from(self.repeats));
            let problem = Problem::new(format!("`{strategy}` cannot follow `--repeats {rule}`"));
            return Err(problem.hint("`--textbook` gives each strategy the rule that its book has"));
        }
        let lacks = match self.goal_test {
            _ if !takes_repeats && self.repeats == Repeats::Tree => "cannot be made a tree search",
            _ if !takes_repeats => "takes no closed set",
            GoalTest::Generate if !is_textbook || self.strategy == Bidirectional => "has its own goal test",
            _ if matches!(self.ties, Ties::Alphabetical | Ties::Cheapest) && !is_textbook => {
                "breaks ties in its own way"
            }
            _ => return Ok(()),
        };
        let problem = Problem::new(format!("`{}` {lacks}", self.strategy.name()));
        Err(problem
            .hint("`bfs`, `dfs`, `ucs`, `greedy` and `astar` take this convention, as in `--strategy bfs`"))
    }

    pub(crate) fn pruning(&self) -> Prune {
        self.prune.unwrap_or(if matches!(self.strategy, Strategy::Auto | Strategy::Bfws) {
            Prune::ALL
        } else {
            Prune::NONE
        })
    }
}
