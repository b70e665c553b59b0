//! Many levels, as a table whose rows are written one at a time.

use unicode_width::UnicodeWidthStr;

use super::words::{duration, outcome_word, short_title, tally};
use crate::app::record::result::gist;
use crate::engine::solver::Answer;
use crate::language::compile::Level;
use crate::language::error::{Error, grouped, plural, printable};

const TITLE_LENGTH: usize = 32;

pub struct LevelTable {
    /// 0 if no level has a title.
    title_width: usize,
}

impl LevelTable {
    pub fn new<'a>(levels: impl IntoIterator<Item = &'a Level>) -> Self {
        let titles = levels.into_iter().filter_map(|level| short_title(level, TITLE_LENGTH));
        Self { title_width: titles.map(|title| title.width().max("title".len())).max().unwrap_or(0) }
    }

    pub fn heading(&self) -> String {
        self.line(None, ["length", "cost", "visited", "time"].map(String::from), "outcome")
    }

    /// `run` names the search, where a level has several.
    pub fn row(&self, level: &Level, run: Option<&str>, result: Result<&Answer, &Error>) -> String {
        let answer = result.ok();
        let solution = answer.and_then(Answer::solution);
        let figures = [
            solution.map(|solution| grouped(solution.moves.len())),
            solution.map(|solution| grouped(solution.cost)),
            answer.map(|answer| grouped(answer.stats.visited)),
            answer.map(|answer| duration(answer.stats.seconds)),
        ];
        let outcome = match result {
            Ok(_) => outcome_word(result),
            Err(error) => error_cell(error),
        };
        self.line(
            Some(level),
            figures.map(Option::unwrap_or_default),
            &run.map(|run| format!("{run}: {outcome}")).unwrap_or(outcome),
        )
    }

    fn line(
        &self,
        level: Option<&Level>,
        [length, cost, visited, time]: [String; 4],
        outcome: &str,
    ) -> String {
        let name = self.name_of(level);
        format!("{name}{length:>6}  {cost:>6}  {visited:>11}  {time:>9}  {}\n", printable(outcome))
    }

    /// The columns that begin a level's row, or else the heading.
    pub fn name_of(&self, level: Option<&Level>) -> String {
        let Some(level) = level else { return self.name("level", "title") };
        self.name(&level.number().to_string(), &short_title(level, TITLE_LENGTH).unwrap_or_default())
    }

    fn name(&self, number: &str, title: &str) -> String {
        match self.title_width {
            0 => format!("{number:>5}  "),
            width => format!("{number:>5}  {title}{}  ", " ".repeat(width - title.width())),
        }
    }
}

pub fn error_cell(error: &Error) -> String {
    format!("error: {:.200}", gist(error).lines().next().unwrap_or_default())
}

/// The last line, from each level's word for how it ended.
pub fn total(outcomes: Vec<String>, seconds: f64) -> String {
    format!("{} in {}: {}.", plural(outcomes.len(), "level"), duration(seconds), tally(outcomes))
}
