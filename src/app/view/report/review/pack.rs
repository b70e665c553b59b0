//! The reviews of many levels: a row for each, and the levels that are the same.

use super::sentences::percent;
use crate::app::design::{Duplicate, Lost, Needless, Review, Verdict};
use crate::app::record::result::limit_name;
use crate::app::view::report::levels::{LevelTable, error_cell};
use crate::engine::budget::Limit;
use crate::language::compile::Level;
use crate::language::error::{Error, grouped, printable};
use crate::language::model::{Decimal, Model};

pub const COLUMNS: [&str; 6] = ["cost", "unique", "needless", "rules", "lost", "fatal"];

pub const KEY: &str = "needless: pieces inside the outer wall. rules: needless rules. lost: states that reach no goal. \
fatal: the earliest fatal move. ?: left open by a limit.";

/// All that is kept of a level's review.
#[derive(Default)]
pub struct Summary {
    pub cost: Option<Decimal>,
    pub is_unique: Option<bool>,
    pub lost: Option<Lost>,
    pub cells: [String; 6],
    /// For the total: `unique`, `unsolvable` and so on.
    pub outcome: String,
    /// Whatever the cells do not say.
    pub remark: String,
}

impl Summary {
    pub fn new(model: &Model, review: &Review) -> Self {
        let findings = match &review.verdict {
            Verdict::Solvable(findings) => findings,
            Verdict::Unsolvable => return Self::without_findings("unsolvable".to_owned()),
            Verdict::Open(limit) => return Self::stopped(*limit),
        };
        let is_unique = findings.alternative.as_ref().ok().map(Option::is_none);
        let fatal = match &findings.fatal {
            Ok(Some(fatal)) => Some(grouped(fatal.moves.len())),
            Ok(None) => Some("-".to_owned()),
            Err(_) => None,
        };
        let outcome = match is_unique {
            Some(true) => "unique",
            Some(false) => "not unique",
            None => "solved",
        };
        let cost = model.decimal(findings.solution.cost);
        let cells = [
            Some(cost.grouped()),
            is_unique.map(|is_unique| if is_unique { "yes" } else { "no" }.to_owned()),
            count(&findings.pieces, findings.needless_inside().count()),
            count(&findings.rules, findings.rules.proved.len()),
            findings.lost.ok().map(percent),
            fatal,
        ];
        Self {
            cost: Some(cost),
            is_unique,
            lost: findings.lost.ok(),
            cells: cells.map(|cell| cell.unwrap_or("?".to_owned())),
            outcome: outcome.to_owned(),
            remark: String::new(),
        }
    }

    pub fn stopped(limit: Limit) -> Self {
        Self::without_findings(format!("stopped ({})", limit_name(limit)))
    }

    pub fn faulty(error: &Error) -> Self {
        Self { remark: error_cell(error), ..Self::without_findings("in error".to_owned()) }
    }

    fn without_findings(outcome: String) -> Self {
        Self { remark: outcome.clone(), outcome, ..Self::default() }
    }

    pub fn row(&self, table: &LevelTable, level: &Level) -> String {
        line(&table.name_of(Some(level)), &self.cells, &self.remark)
    }
}

fn count<T>(needless: &Needless<T>, proved: usize) -> Option<String> {
    needless.all().map(|_| grouped(proved))
}

pub fn heading(table: &LevelTable) -> String {
    line(&table.name_of(None), &COLUMNS.map(String::from), "")
}

fn line(name: &str, [cost, unique, needless, rules, lost, fatal]: &[String; 6], remark: &str) -> String {
    let line = format!(
        "{name}{cost:>6}  {unique:>6}  {needless:>8}  {rules:>5}  {lost:>5}  {fatal:>5}  {}",
        printable(remark)
    );
    line.trim_end().to_owned() + "\n"
}

/// Such as `level 1, mirrored`.
pub fn likeness(twin: &Duplicate, levels: &[Level]) -> String {
    let ways = [
        (twin.motion.turns > 0 && !twin.motion.is_reflected, ", turned"),
        (twin.motion.is_reflected, ", mirrored"),
        (twin.is_renamed, ", with other symbols"),
    ];
    let how: String = ways.iter().filter(|(applies, _)| *applies).map(|(_, words)| *words).collect();
    format!("level {}{how}", levels[twin.of].number())
}

pub fn twin_sentence(level: &Level, twin: &Duplicate, levels: &[Level]) -> String {
    format!("Level {} is the same as {}.", level.number(), likeness(twin, levels))
}
