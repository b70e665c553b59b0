//! What is worked out for each new text: its problems at once, and then the least cost of its start and its levels.
//!
//! The first step is what `rulesolve check` does. The searches wait for a pause in the typing and share one thread.
//! They also find the problems that only another level has, or that only show in some state.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::document::{Document, Findings};
use super::outline::Outline;
use super::pool::{Failure, Pool, guarded, limits};
use crate::app::puzzle::Puzzle;
use crate::app::view::report::answer::{best_so_far, verdict};
use crate::app::view::report::words::stop_sentence;
use crate::engine::solver::{Options, Outcome};
use crate::language::compile::{Level, Rulebook, Setup};
use crate::language::error::{Error, Problem};
use crate::language::model::Span;

const COMPILE_TIME: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(300);
/// For the search of one level, and for all the levels of one text.
const LEVEL_TIME: Duration = Duration::from_secs(2);
const TEXT_TIME: Duration = Duration::from_secs(60);
const MAX_LEVELS: usize = 1_000;
/// A file of many easy levels gets its costs in batches, since each report repeats all the earlier ones.
const BATCH_TIME: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub struct Analyst {
    /// It has two threads, so that a compilation which is slow to stop does not hold up the next.
    compilers: Pool,
    searcher: Pool,
}

/// The searches that are left for one document.
struct Agenda {
    document: Arc<Document>,
    puzzle: Puzzle,
    /// Each with its statement. `None` stands for the file's own start.
    levels: VecDeque<(Option<Level>, Span)>,
    not_before: Instant,
    spent: Duration,
}

impl Analyst {
    pub fn new() -> Self {
        Self { compilers: Pool::new(2), searcher: Pool::new(1) }
    }

    pub fn analyse(&self, document: Arc<Document>) {
        let analyst = self.clone();
        self.compilers.run(move || analyst.check(document));
    }

    fn check(self, document: Arc<Document>) {
        let not_before = Instant::now() + PAUSE;
        let compiled = guarded(COMPILE_TIME, &document.control, || compile(&document));
        let outline = guarded(COMPILE_TIME, &document.control, || Outline::new(&document.lines.text));
        let problems = match &compiled {
            Ok(Ok(puzzle)) => {
                let statement = outline.as_ref().ok().and_then(|outline| match puzzle.level() {
                    Some(_) => outline.levels.first(),
                    None => outline.start.as_ref(),
                });
                with_notes_at(&document, puzzle, statement.unwrap_or(&(0..0)))
            }
            Ok(Err(error)) => error.problems.clone(),
            Err(failure) => {
                let problem = Problem::warning(format!("this file was not checked: {failure}"));
                vec![problem.hint("`rulesolve check` may take longer, and more memory")]
            }
        };
        document.report(Findings { problems, ..Findings::default() });
        let (Ok(Ok(puzzle)), Ok(outline)) = (compiled, outline) else { return };
        let start = outline.start.filter(|_| puzzle.level().is_none()).map(|span| (None, span));
        let levels = puzzle.levels().iter().cloned().map(Some).zip(outline.levels);
        let levels = start.into_iter().chain(levels).take(MAX_LEVELS).collect();
        self.search_later(Agenda { document, puzzle, levels, not_before, spent: Duration::ZERO });
    }

    /// Each batch goes to the back of the queue, so that the open documents take turns.
    fn search_later(self, mut agenda: Agenda) {
        self.searcher.clone().run(move || {
            if agenda.document.control.is_stopped() {
                return;
            }
            thread::sleep(agenda.not_before.saturating_duration_since(Instant::now()));
            agenda.search_batch();
            if !agenda.levels.is_empty() && agenda.spent < TEXT_TIME {
                self.search_later(agenda);
            }
        });
    }
}

pub fn compile(document: &Document) -> Result<Puzzle, Error> {
    if document.is_game_without_headings() {
        let problem = Problem::new("this is not a whole PuzzleScript game");
        return Err(problem
            .hint("it needs the headings OBJECTS and COLLISIONLAYERS, each on a line of its own")
            .into());
    }
    Puzzle::lay_out(&Rulebook::parse(&document.source())?, &Setup::default())
}

/// The puzzle's notes and warnings. The notes are about its start or its level, and are put on that statement's first line.
fn with_notes_at(document: &Document, puzzle: &Puzzle, statement: &Span) -> Vec<Problem> {
    let line = document.lines.rest_of_line(statement.start);
    let notes = puzzle.notes().iter().map(|note| Problem::warning(note).at(line.clone(), ""));
    notes.chain(puzzle.warnings.iter().cloned()).collect()
}

impl Agenda {
    fn search_batch(&mut self) {
        let began = Instant::now();
        let mut findings = Findings::default();
        while began.elapsed() < BATCH_TIME
            && let Some((level, statement)) = self.levels.pop_front()
        {
            let line = self.document.lines.rest_of_line(statement.start);
            let work = || {
                let puzzle = self.lay_out(level.as_ref())?;
                findings.problems.extend(self.own_warnings(&puzzle, &statement));
                self.search(&puzzle)
            };
            match guarded(COMPILE_TIME, &self.document.control, work) {
                Ok(Ok(words)) => findings.costs.push((line, words)),
                Ok(Err(error)) => findings.problems.extend(
                    error
                        .problems
                        .into_iter()
                        .map(|it| if it.label.is_some() { it } else { it.at(line.clone(), "") }),
                ),
                Err(Failure::Stopped(limit)) => findings.costs.push((line, stop_sentence(limit))),
                Err(failure) => findings.problems.push(Problem::warning(failure.to_string()).at(line, "")),
            }
        }
        self.spent += began.elapsed();
        self.document.report(findings);
    }

    /// The puzzle has tables of its own, so that those of a search are dropped with it.
    fn lay_out(&self, level: Option<&Level>) -> Result<Puzzle, Error> {
        level.map_or_else(|| Ok(self.puzzle.with_own_tables()), |level| self.puzzle.with_level(level))
    }

    /// A rule that one level has no use for may well serve another, so only what concerns the level itself is kept.
    fn own_warnings(&self, puzzle: &Puzzle, statement: &Span) -> Vec<Problem> {
        let mut problems = with_notes_at(&self.document, puzzle, statement);
        // A note that the first level has too may be about the whole file, and is shown only there.
        problems.retain(|problem| {
            let is_inside = problem.label.as_ref().is_some_and(|(span, _)| statement.contains(&span.start));
            is_inside && !self.puzzle.notes().contains(&problem.message)
        });
        problems
    }

    /// What a short search proves about a level, in the words of `rulesolve solve`.
    fn search(&self, puzzle: &Puzzle) -> Result<String, Error> {
        let control = self.document.control.clone();
        let options = Options { threads: Some(1), limits: limits(LEVEL_TIME), control, ..Options::default() };
        let answer = puzzle.solve(&options)?;
        Ok(match (&answer.outcome, &answer.best) {
            (Outcome::Solved(solution), _) => verdict(&puzzle.model, solution),
            (Outcome::Unsolvable(_), _) => "Unsolvable.".to_owned(),
            (Outcome::Stopped(limit), None) => stop_sentence(*limit),
            (Outcome::Stopped(limit), Some(best)) => {
                format!("{} {}", stop_sentence(*limit), best_so_far(&puzzle.model, best))
            }
        })
    }
}
