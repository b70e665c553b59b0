//! Numbers and stock phrases.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::budget::{Limit, Stats};
use crate::error::{grouped, printable};

/// The columns that text is laid out for.
pub const PAGE_WIDTH: usize = 96;

pub fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", seconds * 1000.0) } else { format!("{seconds:.2} s") }
}

pub fn work(stats: &Stats) -> String {
    let [generated, visited, expanded] = [stats.generated, stats.visited, stats.expanded].map(grouped);
    let depth = grouped(stats.max_depth);
    let time = duration(stats.seconds);
    format!("{generated} generated, {visited} visited, {expanded} expanded, max depth {depth}, {time}")
}

pub fn stopped_by(limit: Limit) -> &'static str {
    match limit {
        Limit::Depth => "the depth limit was reached (--max-depth)",
        Limit::States => "the state limit was reached (--max-states)",
        Limit::Time => "the time limit was reached (--time-limit)",
        Limit::Memory => "the memory limit was reached (--memory-limit)",
        Limit::Incomplete => "the method is incomplete, and gave up",
        Limit::Interrupted => "the search was interrupted",
    }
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
