//! What only the command line and the playground ask of a puzzle.

use super::Puzzle;
use crate::engine::budget::{Limit, Stats};
use crate::engine::enumerate::Audit;
use crate::engine::{enumerate, portfolio};
use crate::language::compile::{Level, Rulebook, Setup};

use crate::engine::portfolio::Explanation;
use crate::engine::solver::{Answer, EarlyExit, Options, Request, SolveError, Strategy, Watcher};
use crate::engine::successors::with_words;
use crate::language::error::{Error, Problem};
use crate::language::model::{Model, MoveId, State};

impl Puzzle {
    /// The same rules and goals from another state, sharing the compiled moves and any tables.
    pub(crate) fn starting_from(&self, start: State) -> Self {
        let mut puzzle = self.clone();
        puzzle.model.start = start;
        puzzle
    }

    /// The same rules, params and goals, compiled anew for this model's start and marks.
    pub(crate) fn redrawn(&self, book: &Rulebook, like: &Model) -> Result<Self, Error> {
        Self::lay_out(book, &Setup { start: Some(like.as_start()), ..Setup::clone(&self.setup) })
    }

    /// Whether compiling the rules for this start, with the same marks, is sure to give these moves and goals.
    pub(crate) fn has_rules_for(&self, start: &State) -> bool {
        self.model.cell_count() == 0 || !self.model.is_tailored && self.has_goals_for(start)
    }

    /// The same puzzle with only these of its moves, which are numbered anew.
    pub(crate) fn keeping_moves(&self, kept: &[MoveId]) -> Self {
        let mut puzzle = self.with_own_tables();
        puzzle.model.moves = kept.iter().map(|&id| self.model.moves[id].clone()).collect::<Vec<_>>().into();
        puzzle
    }

    /// The params that replace the file's, with their values: the set-up's, and the level's own.
    pub(crate) fn replacing_params(&self) -> Vec<(String, i64)> {
        let of_level = self.level().map(Level::own_names).unwrap_or_default();
        let is_replaced = |name: &String| {
            of_level.contains(&name.as_str()) || self.setup.params.iter().any(|(set, _)| set == name)
        };
        self.model.params.iter().filter(|(name, _)| is_replaced(name)).cloned().collect()
    }

    /// Fails for a game, whose levels cannot be made or written.
    pub(crate) fn require_rule_file(&self) -> Result<(), Error> {
        if self.model.game().is_none() {
            return Ok(());
        }
        let problem = Problem::new("levels cannot be made for a PuzzleScript game");
        Err(problem.hint("draw one in its LEVELS section, and `review` will judge it").into())
    }

    /// The level that was asked for, as against the file's default.
    pub(crate) fn chosen_level(&self) -> Option<&Level> {
        self.setup.level.as_ref()
    }

    /// The same puzzle, but the tables that are built for it are dropped with it.
    pub(crate) fn with_own_tables(&self) -> Self {
        Self { table_cache: Default::default(), ..self.clone() }
    }

    /// The notes on the board, and then the compiler's warnings.
    pub(crate) fn notes_and_warnings(&self) -> Vec<Problem> {
        self.notes().iter().map(Problem::warning).chain(self.warnings.iter().cloned()).collect()
    }

    pub(crate) fn watch(&self, options: &Options, watcher: Watcher) -> Result<Answer, Error> {
        let stopped = |limit, stats| Answer::stopped(limit, options.strategy, stats);
        self.check_answer(self.with_request(
            options,
            |request| portfolio::solve(request, Some(watcher)),
            stopped,
        )?)
    }

    /// The statements that replace the file's goals: the set-up's, or else the level's.
    pub(crate) fn replacing_goals(&self) -> Vec<String> {
        match &self.setup.goal {
            Some(goal) => vec![format!("goal {}", goal.trim().replace('\n', "\n  "))],
            None => self.level().iter().flat_map(|level| level.goal_statements()).map(Into::into).collect(),
        }
    }

    /// Holds `options.heuristic` against the true costs.
    pub(crate) fn audit(&self, options: &Options) -> Result<Result<Audit, Limit>, Error> {
        self.within_limits(
            options,
            |request| with_words!(request.facts.layout().words, W => enumerate::audit::<W>(request)),
        )
    }

    pub(crate) fn explain(&self, options: &Options) -> Result<Explanation, Error> {
        let options = Options { strategy: Strategy::Auto, prune: Some(options.pruning()), ..options.clone() };
        let explain = |request: &Request| {
            let explained = request.within_budget(|| portfolio::explain(request));
            explained.or_else(|exit| request.account_for(exit).map(Explanation::stopped))
        };
        let explanation =
            self.with_prepared_request(&options, &|_| (), explain, |limit, _| Explanation::stopped(limit))?;
        if explanation.proof.is_some() {
            self.check_goal_cells()?;
        }
        Ok(explanation)
    }

    /// Runs work that reads the task. `stopped` gives the result if a limit is met before that is made.
    fn with_request<T>(
        &self,
        options: &Options,
        work: impl FnOnce(&Request) -> Result<T, SolveError>,
        stopped: impl FnOnce(Limit, Stats) -> T,
    ) -> Result<T, Error> {
        self.model.require_ground_moves()?;
        self.with_prepared_request(options, &|request| _ = request.facts.staged(), work, stopped)
    }

    /// Runs work that needs the facts of the puzzle.
    pub(crate) fn within_limits<T>(
        &self,
        options: &Options,
        work: impl FnOnce(&Request) -> Result<T, EarlyExit>,
    ) -> Result<Result<T, Limit>, Error> {
        let bounded = |request: &Request| {
            let done = request.within_budget(|| {
                let _room = request.memory_for_successors()?;
                work(request)
            });
            done.map(Ok).or_else(|exit| request.account_for(exit).map(Err))
        };
        self.with_request(options, bounded, |limit, _| Err(limit))
    }
}
