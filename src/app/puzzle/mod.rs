//! A compiled rule file, and everything that can be asked of it.
//!
//! [`Puzzle`] is the library's front door. It joins a model to the text that it came from, so that any failure of the
//! engine becomes an error that points into that text. It also holds the tables that several searches can share.

#[cfg(feature = "cli")]
pub mod embedding;
#[cfg(feature = "fronts")]
mod fronts;
mod shapes;

pub(crate) use shapes::ShapeCache;

use std::path::Path;
use std::sync::Arc;

use web_time::Instant;

use crate::engine::budget::{Budget, Limit, Stats};
use crate::engine::enumerate::Census;
use crate::engine::solver::{Answer, Options, Outcome, Request, Solution, SolveError, TableCache};
use crate::engine::{enumerate, portfolio};
use crate::language::compile::{Level, Rulebook, Setup};
use crate::language::error::{Error, Problem, SourceText};
use crate::language::model::{Decimal, EvaluationError, Model, MoveId, State};
use crate::language::{compile, gallery};

/// A compiled rule file. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) book: Rulebook,
    pub(crate) model: Model,
    pub(crate) warnings: Arc<[Problem]>,
    setup: Arc<Setup>,
    level: Option<Level>,
    table_cache: Arc<TableCache>,
    shapes: Arc<ShapeCache>,
}

/// One rule, at one place, in one direction. It means something only to the puzzle that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(MoveId);

impl Move {
    /// Its position among all the moves of its puzzle, in the language's order.
    #[inline]
    pub fn index(self) -> usize {
        self.0
    }
}

impl Puzzle {
    /// Reads and compiles a rule file in UTF-8.
    pub fn load(path: impl AsRef<Path>, setup: &Setup) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        // One byte past the limit is enough for the compiler to refuse the file.
        let read =
            |file| std::io::read_to_string(std::io::Read::take(file, compile::MAX_FILE_BYTES as u64 + 1));
        let text = std::fs::File::open(path).and_then(read);
        Self::compile(
            &name,
            &text.map_err(|error| Problem::new(format!("cannot read {name}: {error}")))?,
            setup,
        )
    }

    /// Compiles one of the rule files that are built in, such as `pegline`.
    pub fn bundled(name: &str, setup: &Setup) -> Result<Self, Error> {
        let unknown = || {
            let problem = Problem::new(format!("no bundled puzzle is named `{name}`"));
            problem.suggest(name, gallery::all().map(|(name, _)| name), "`rulesolve list` shows them")
        };
        Self::compile(name, gallery::find(name).ok_or_else(unknown)?, setup)
    }

    /// Compiles a rule file's text. `name` is what error messages call it.
    pub fn compile(name: &str, text: &str, setup: &Setup) -> Result<Self, Error> {
        Self::lay_out(&Rulebook::parse(&Arc::new(SourceText::new(name, text)))?, setup)
    }

    /// Compiles rules that are already parsed.
    pub(crate) fn lay_out(book: &Rulebook, setup: &Setup) -> Result<Self, Error> {
        let (model, warnings) = book.compile(setup)?;
        Ok(Self::of_model(book, setup.clone(), model, warnings.into(), Arc::default()))
    }

    fn of_model(
        book: &Rulebook,
        setup: Setup,
        model: Model,
        warnings: Arc<[Problem]>,
        table_cache: Arc<TableCache>,
    ) -> Self {
        Self {
            book: book.clone(),
            model,
            warnings,
            level: setup.level.as_ref().or(book.default_level()).cloned(),
            setup: Arc::new(setup),
            table_cache,
            shapes: Arc::default(),
        }
    }

    pub(crate) fn source(&self) -> &Arc<SourceText> {
        self.book.source()
    }

    /// The rule file's own levels.
    pub fn levels(&self) -> &[Level] {
        self.book.levels()
    }

    /// The level that it was laid out on, unless that is the file's `start`.
    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    /// The levels of a pack that is written for these rules. `name` is what error messages call it.
    pub fn read_pack(&self, name: &str, text: &str) -> Result<Vec<Level>, Error> {
        self.book.read_pack(&Arc::new(SourceText::new(name, text)), &self.setup.params)
    }

    /// The same rules and params on a level, from [`levels`](Self::levels) or [`read_pack`](Self::read_pack). Levels
    /// that differ only in which symbol starts where are compiled once, and share their analyses and tables.
    pub fn with_level(&self, level: &Level) -> Result<Self, Error> {
        let setup = Setup { level: Some(level.clone()), start: None, ..Setup::clone(&self.setup) };
        self.shapes.start_from(self, level);
        Ok(Self { shapes: self.shapes.clone(), ..self.shapes.lay_out(&self.book, setup)? })
    }

    /// The same rules and goals from another picture of the same board. The two puzzles share their
    /// moves and any pattern databases, which is far quicker than compiling each.
    ///
    /// They share nothing, not even their states, if the picture lays marks, if the rules take their
    /// symbols or pieces from the start, or if the goal is `sorted` and the picture has other symbols.
    pub fn with_start(&self, picture: &str) -> Result<Self, Error> {
        if compile::can_restart(&self.model, picture) {
            let (start, notes) = compile::read_start(&self.model, picture)?;
            if self.has_goals_for(&start) {
                return self.restarted(start, notes);
            }
        }
        let setup = Setup { start: Some(picture.to_owned()), ..Setup::clone(&self.setup) };
        Self::lay_out(&self.book, &setup)
    }

    /// How the start and the goal were read, wherever that could surprise: that one line was folded into
    /// rows, say. The wording may change.
    pub fn notes(&self) -> &[String] {
        &self.model.notes
    }

    /// The first state.
    pub fn start(&self) -> State {
        self.model.start.clone()
    }

    /// The moves that are allowed in a state, in the language's order.
    pub fn moves(&self, state: &State) -> Result<Vec<Move>, Error> {
        let successors =
            self.model.successors(self.check_state(state)?).map_err(|fault| self.blame(&fault))?;
        Ok(successors.into_iter().map(|(id, ..)| Move(id)).collect())
    }

    /// The state after a move, or `None` if the move is not allowed there.
    pub fn apply(&self, state: &State, Move(id): Move) -> Result<Option<State>, Error> {
        if id >= self.model.moves.len() {
            return Ok(None);
        }
        let step = self.model.apply(self.check_state(state)?, id).map_err(|fault| self.blame(&fault))?;
        Ok(step.map(|(next, _)| next))
    }

    /// Whether a state is a goal.
    pub fn is_goal(&self, state: &State) -> Result<bool, Error> {
        self.model.is_goal(self.check_state(state)?).map_err(|fault| self.blame(&fault))
    }

    /// A state as one line: its picture, then any counters. The wording may change.
    pub fn show_state(&self, state: &State) -> String {
        self.check_state(state)
            .map_or_else(|problem| problem.message, |state| self.model.describe_state(state))
    }

    /// A move as one line, such as `jump left at (2, 0)`. The wording may change.
    pub fn show_move(&self, Move(id): Move) -> String {
        if id < self.model.moves.len() {
            self.model.describe_move(id)
        } else {
            "a move of another puzzle".to_owned()
        }
    }

    /// Looks for the cheapest solution, or a proof that there is none.
    pub fn solve(&self, options: &Options) -> Result<Answer, Error> {
        let began = Instant::now();
        self.run_portfolio(options).or_else(|fault| {
            let mut options = options.clone();
            options.limits.since.get_or_insert(began);
            self.solve_without_endless_keys(&options).ok_or(fault)
        })
    }

    fn run_portfolio(&self, options: &Options) -> Result<Answer, Error> {
        let stopped = |limit, stats| Answer::stopped(limit, options.strategy, stats);
        // The portfolio has the task made only if a method needs it.
        let work = |request: &Request| portfolio::solve(request, None);
        self.check_answer(self.with_prepared_request(options, &|_| (), work, stopped)?)
    }

    /// A key of a game whose turns never end can be part of no solution, so the other keys may still give one. If they
    /// give none, that fault is the likely cause, and is the better thing to report.
    fn solve_without_endless_keys(&self, options: &Options) -> Option<Answer> {
        let game =
            Self { model: self.model.without_endless_keys()?, table_cache: Arc::default(), ..self.clone() };
        let mut answer = game.run_portfolio(options).ok()?;
        let note =
            "In some states a key starts `again` turns that never end, and there it counts as no move.";
        answer.notes.push(note.to_owned());
        (!matches!(answer.outcome, Outcome::Unsolvable(_))).then_some(answer)
    }

    /// A cost as the rule file would write it. `units` is a [`Solution::cost`], an [`Answer::lower_bound`] or a bound of
    /// `idastar`, from this puzzle.
    pub fn decimal_cost(&self, units: u64) -> Decimal {
        self.model.decimal(units)
    }

    /// Visits and counts every reachable state.
    pub fn explore(&self, options: &Options) -> Result<Census, Error> {
        if options.count_solutions {
            self.model.require_ground_moves()?;
        }
        self.with_prepared_request(options, &|_| (), enumerate::take_census, Census::stopped)
    }

    /// How many goal states can be reached, by whatever method is fastest, or else the limit that was met.
    pub fn count_goal_states(&self, options: &Options) -> Result<Result<u64, Limit>, Error> {
        let options = Options { count_solutions: false, ..options.clone() };
        self.with_prepared_request(&options, &|_| (), enumerate::count_goal_states, |limit, _| Err(limit))
    }

    /// A fault in a reachable state, as an error that shows the statement and the state.
    pub(crate) fn blame(&self, fault: &EvaluationError) -> Error {
        Error::in_source(self.source(), vec![compile::describe_evaluation_error(&self.model, fault)])
    }

    /// The same rules and goals from a start that a user gave, which must suit them.
    pub(crate) fn restarted(&self, start: State, notes: Vec<String>) -> Result<Self, Error> {
        let model = compile::restart(&self.model, start, notes, &self.source().text);
        Ok(Self {
            model: model.map_err(|problem| Error::in_source(self.source(), vec![problem]))?,
            ..self.clone()
        })
    }

    /// A `sorted` goal is made of the start's symbols, so it suits only a start with as many of each.
    fn has_goals_for(&self, start: &State) -> bool {
        let symbols = |state: &State| {
            let mut cells = state.values[..self.model.cell_count()].to_vec();
            cells.sort_unstable();
            cells
        };
        !self.model.has_sorted_goal || symbols(start) == symbols(&self.model.start)
    }

    /// "Unsolvable" is no answer where the goal names a cell that the board lacks.
    fn check_answer(&self, answer: Answer) -> Result<Answer, Error> {
        if matches!(answer.outcome, Outcome::Unsolvable(_)) {
            self.check_goal_cells()?;
        }
        Ok(answer)
    }

    /// Fails if the goal names a cell that the board lacks.
    fn check_goal_cells(&self) -> Result<(), Error> {
        match compile::missing_cell(&self.model) {
            Some(problem) => Err(Error::in_source(self.source(), vec![problem])),
            None => Ok(()),
        }
    }

    /// Fails if the state cannot be one of this puzzle's.
    fn check_state<'a>(&self, state: &'a State) -> Result<&'a State, Problem> {
        let is_symbol = |value: &i64| (0..self.model.symbols.count() as i64).contains(value);
        let fits = state.values.len() == self.model.var_count()
            && state.values[..self.model.cell_count()].iter().all(is_symbol);
        if !fits {
            return Err(Problem::new("this state belongs to another puzzle"));
        }
        Ok(state)
    }

    /// `stopped` gives the result if a limit is met before `prepare` is done.
    fn with_prepared_request<T>(
        &self,
        options: &Options,
        prepare: &dyn Fn(&Request),
        work: impl FnOnce(&Request) -> Result<T, SolveError>,
        stopped: impl FnOnce(Limit, Stats) -> T,
    ) -> Result<T, Error> {
        let budget = Budget::new(&options.limits, &options.control);
        let done =
            match budget.enforce(|| Request::new(&self.model, options, &self.table_cache).inspect(prepare)) {
                Ok(request) => request.and_then(|request| work(&request)),
                Err(limit) => Ok(stopped(limit, budget.idle_stats())),
            };
        done.map_err(|failure| self.describe_failure(failure))
    }

    fn describe_failure(&self, failure: SolveError) -> Error {
        match failure {
            SolveError::Request(problem) => Error::in_source(self.source(), vec![problem]),
            SolveError::Evaluation(fault) => self.blame(&fault),
        }
    }
}

impl Solution {
    /// The moves from the start to a goal.
    pub fn moves(&self) -> Vec<Move> {
        self.moves.iter().copied().map(Move).collect()
    }

    /// What the moves cost together. In a graph with decimals it counts in the last decimal place that the file needs,
    /// so `0.25 + 1` is 125. [`Puzzle::decimal_cost`] gives the decimal.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Whether the method proves that no solution costs less.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sorted_goal_follows_the_symbols_of_a_new_start() {
        let rules = "start 2 1 1\ngoal sorted\nrule swap: ?a ?b -> ?b ?a\n";
        let puzzle = Puzzle::compile("swaps", rules, &Setup::default()).unwrap();
        // Sorting by swaps of neighbours takes one swap for each pair that is out of order.
        for (start, inversions) in [("1 2 1", 1), ("2 2 1", 2), ("2 1 2", 1), ("1 2 2", 0)] {
            let answer = puzzle.with_start(start).unwrap().solve(&Options::default()).unwrap();
            assert_eq!(answer.solution().map(Solution::cost), Some(inversions), "{start}");
        }
    }
}
