//! Numbers and phrases that several reports share, and the wrapping of prose.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::app::record::result::limit_name;
use crate::engine::budget::{Limit, Stats};
use crate::engine::solver::{Answer, Outcome};
use crate::language::compile::Level;
use crate::language::error::{Error, grouped, printable};

/// The columns that text is laid out for.
pub const PAGE_WIDTH: usize = 96;

pub fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", seconds * 1000.0) } else { format!("{seconds:.2} s") }
}

/// Such as `level 3: Two boxes`.
pub fn level_name(level: &Level) -> String {
    let title = short_title(level, 60).map(|title| format!(": {title}"));
    format!("level {}{}", level.number(), title.unwrap_or_default())
}

/// At most so many characters of a level's title, unless that only repeats its number.
pub fn short_title(level: &Level, length: usize) -> Option<String> {
    let title = level.title().filter(|&title| !title.is_empty() && title != level.number().to_string())?;
    let is_long = title.chars().nth(length).is_some();
    Some(printable(&if is_long { format!("{title:.0$}...", length - 3) } else { title.to_owned() }))
}

pub fn work(stats: &Stats) -> String {
    let [generated, visited, expanded] = [stats.generated, stats.visited, stats.expanded].map(grouped);
    let depth = grouped(stats.max_depth);
    let time = duration(stats.seconds);
    format!("{generated} generated, {visited} visited, {expanded} expanded, max depth {depth}, {time}")
}

/// Where a text will be shown, which decides whether it may name a command-line flag.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Terminal,
    Page,
}

/// Why a search stopped, as a clause. In a terminal it ends with the flag that raises the limit.
pub fn stop_reason(limit: Limit, medium: Medium) -> &'static str {
    macro_rules! with_flag {
        ($reason:literal, $flag:literal) => {
            match medium {
                Medium::Terminal => concat!($reason, " (", $flag, ")"),
                Medium::Page => $reason,
            }
        };
    }
    match limit {
        Limit::Depth => with_flag!("the depth limit was reached", "--max-depth"),
        Limit::States => with_flag!("the state limit was reached", "--max-states"),
        Limit::Time => with_flag!("the time limit was reached", "--time-limit"),
        // No flag can raise what the shell allows.
        #[cfg(feature = "cli")]
        Limit::Memory if crate::engine::budget::is_under_ulimit() => {
            with_flag!("the memory limit was reached", "ulimit, unless --memory-limit is lower")
        }
        Limit::Memory => with_flag!("the memory limit was reached", "--memory-limit"),
        Limit::Incomplete => "the method is incomplete, and gave up",
        Limit::Interrupted => "the search was interrupted",
    }
}

/// Why a search stopped, as a clause for the terminal.
pub fn stopped_by(limit: Limit) -> &'static str {
    stop_reason(limit, Medium::Terminal)
}

/// Why a search stopped, as a sentence for a page.
pub fn stop_sentence(limit: Limit) -> String {
    format!("Stopped: {}.", stop_reason(limit, Medium::Page))
}

/// How a run ended, for a table.
pub fn outcome_word(result: Result<&Answer, &Error>) -> String {
    match result.map(|answer| &answer.outcome) {
        Ok(Outcome::Solved(solution)) => if solution.optimal { "optimal" } else { "solved" }.to_owned(),
        Ok(Outcome::Unsolvable(_)) => "unsolvable".to_owned(),
        Ok(Outcome::Stopped(limit)) => format!("stopped ({})", limit_name(*limit)),
        Err(_) => "in error".to_owned(),
    }
}

/// Such as `2 optimal, 1 unsolvable`.
pub fn tally(words: impl IntoIterator<Item = String>) -> String {
    words
        .into_iter()
        .sorted_unstable()
        .dedup_with_count()
        .map(|(count, word)| format!("{} {word}", grouped(count)))
        .join(", ")
}

/// Writes prose, broken between words to fit the page.
pub fn write_paragraph(out: &mut dyn Write, indent: usize, text: &str) -> io::Result<()> {
    for line in text.lines() {
        let mut row = String::new();
        for word in printable(line).split_inclusive(' ') {
            if !row.is_empty() && indent + row.width() + word.trim_end().width() > PAGE_WIDTH {
                writeln!(out, "{:indent$}{}", "", std::mem::take(&mut row).trim_end())?;
            }
            row.push_str(word);
        }
        writeln!(out, "{:indent$}{}", "", row.trim_end())?;
    }
    Ok(())
}
