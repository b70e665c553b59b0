//! From a strategy's name to its loop in `search`.

use itertools::Itertools;

use super::bidirectional;
use crate::engine::search;
use crate::engine::search::{
    Beam, Conventions, Ending, Halt, Meter, Observer, Reversible, Run, Spelling, Ties,
};
use crate::engine::solver::spaces::Memory;
use crate::engine::solver::{EarlyExit, Request, Strategy};
use crate::language::model::{Cost, Model, State, Value};

const DEFAULT_BEAM_WIDTH: usize = 1000;

/// A beam gives up after this many layers without getting nearer, since a large space has no end.
const BEAM_PATIENCE: usize = 1000;

/// A strategy, with what it needs besides the space.
#[derive(Clone)]
pub enum Algorithm {
    Backtrack,
    Dfs,
    Bfs,
    Iddfs,
    Ucs,
    Greedy,
    AStar,
    IdaStar,
    Bidirectional { goals: Vec<State>, least_step: Cost },
    Beam(Beam),
    Rbfs,
    Hill,
    Anneal,
}

impl Algorithm {
    pub fn named(request: &Request) -> Result<Self, EarlyExit> {
        let options = request.options;
        Ok(match options.strategy {
            Strategy::Backtrack => Self::Backtrack,
            Strategy::Dfs => Self::Dfs,
            Strategy::Bfs => Self::Bfs,
            Strategy::Iddfs => Self::Iddfs,
            Strategy::Ucs => Self::Ucs,
            Strategy::Greedy => Self::Greedy,
            Strategy::AStar => Self::AStar,
            Strategy::IdaStar => Self::IdaStar,
            Strategy::Bidirectional => Self::Bidirectional {
                goals: bidirectional::goals(&request.facts)?,
                least_step: request.facts.least_step(),
            },
            Strategy::Beam => Self::Beam(Beam {
                width: options.beam_width.unwrap_or(DEFAULT_BEAM_WIDTH).max(1),
                patience: BEAM_PATIENCE,
            }),
            Strategy::Rbfs => Self::Rbfs,
            Strategy::Hill => Self::Hill,
            Strategy::Anneal => Self::Anneal,
            Strategy::Auto | Strategy::Linear | Strategy::Chase | Strategy::Sat | Strategy::Bfws => {
                unreachable!("these are no textbook searches")
            }
        })
    }

    pub fn strategy(&self) -> Strategy {
        match self {
            Self::Backtrack => Strategy::Backtrack,
            Self::Dfs => Strategy::Dfs,
            Self::Bfs => Strategy::Bfs,
            Self::Iddfs => Strategy::Iddfs,
            Self::Ucs => Strategy::Ucs,
            Self::Greedy => Strategy::Greedy,
            Self::AStar => Strategy::AStar,
            Self::IdaStar => Strategy::IdaStar,
            Self::Bidirectional { .. } => Strategy::Bidirectional,
            Self::Beam(_) => Strategy::Beam,
            Self::Rbfs => Strategy::Rbfs,
            Self::Hill => Strategy::Hill,
            Self::Anneal => Strategy::Anneal,
        }
    }

    pub fn memory(&self) -> Memory {
        match self {
            Self::Backtrack | Self::Iddfs | Self::IdaStar | Self::Rbfs | Self::Hill | Self::Anneal => {
                Memory::Path
            }
            Self::Bidirectional { .. } => Memory::Bidirectional,
            _ => Memory::States,
        }
    }

    /// Under the request's conventions. `pack` and `unpack` go between plain states and the space's.
    pub fn run<S: Reversible>(
        &self,
        request: &Request,
        (space, meter, observer): (&S, &mut Meter, &mut impl Observer<S::State>),
        pack: impl Fn(&State) -> S::State,
        unpack: impl Fn(&S::State) -> State,
    ) -> Result<Ending, Halt> {
        let options = request.options;
        let alphabet = (options.ties == Ties::Alphabetical).then(|| Alphabet::of(request.facts.compiled));
        let spell = alphabet.map(|alphabet| move |state: &S::State| alphabet.spell(unpack(state)));
        let run = &mut Run::new(space, meter, observer);
        run.conventions = Conventions {
            ties: options.ties,
            goal_test: options.goal_test,
            repeats: options.repeats,
            spell: spell.as_ref().map(|spell| spell as _),
        };
        match self {
            Self::Backtrack => search::backtrack(run),
            Self::Dfs => search::dfs(run),
            Self::Bfs => search::bfs(run),
            Self::Iddfs => search::iddfs(run),
            Self::Ucs => search::ucs(run),
            Self::Greedy => search::greedy(run),
            Self::AStar => search::astar(run),
            Self::IdaStar => search::idastar(run),
            Self::Bidirectional { goals, least_step } => {
                search::bidirectional(run, goals.iter().map(pack).collect(), *least_step)
            }
            Self::Beam(beam) => search::beam(run, *beam),
            Self::Rbfs => search::rbfs(run),
            Self::Hill => search::hill(run, options.seed),
            Self::Anneal => search::anneal(run, options.seed),
        }
    }
}

/// The order of pictures: cell by cell, with numbers from low to high, then words whatever their case, then the blank.
struct Alphabet {
    /// For each symbol.
    ranks: Vec<Value>,
    cell_count: usize,
}

impl Alphabet {
    fn of(model: &Model) -> Self {
        let symbols = &model.symbols;
        let key = |&symbol: &Value| {
            let (name, number) = (symbols.name(symbol), symbols.term(symbol).number().ok());
            (name == "_", number.is_none(), number, name.to_lowercase(), name)
        };
        let mut ranks = vec![0; symbols.count()];
        for (symbol, rank) in (0..symbols.count() as Value).sorted_by_cached_key(key).zip(0..) {
            ranks[symbol as usize] = rank;
        }
        Self { ranks, cell_count: model.cell_count() }
    }

    fn spell(&self, State { mut values }: State) -> Spelling {
        for held in values[..self.cell_count].iter_mut() {
            *held = self.ranks[*held as usize];
        }
        values.into()
    }
}
