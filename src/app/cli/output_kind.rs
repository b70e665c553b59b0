//! Recognises earlier outputs, which are the only files that a new output may replace.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// An output is known by so many of its first bytes. They hold the longest title.
const HEAD_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub enum OutputKind {
    Page,
    Graph,
    Comparison,
    CourseworkSolution,
    CourseworkStats,
}

impl OutputKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Page => "a page",
            Self::Graph => "a graph",
            Self::Comparison => "a table of runs",
            Self::CourseworkSolution => "a solution file",
            Self::CourseworkStats => "a stats file",
        }
    }

    /// Whether the file is empty or an output of this kind. One that cannot be read is neither.
    pub fn may_replace(self, path: &Path) -> bool {
        let mut head = Vec::new();
        let read = File::open(path).and_then(|file| file.take(HEAD_BYTES as u64).read_to_end(&mut head));
        let text = String::from_utf8_lossy(&head);
        read.is_ok() && (text.trim().is_empty() || self.begins_with(&text, head.len() < HEAD_BYTES))
    }

    fn begins_with(self, text: &str, is_whole: bool) -> bool {
        let lines: Vec<_> = text.trim_end().lines().collect();
        match self {
            Self::Page => {
                let is_replay = text.contains("<title>rulesolve") && text.contains("default-src 'none'");
                let is_chart = [": strategies compared</title>", ": levels reviewed</title>"]
                    .iter()
                    .any(|title| text.contains(title));
                lines[0] == "<!doctype html>" && (is_replay || is_chart)
            }
            Self::Graph => lines[0] == "digraph states {" && text.contains("labelloc=t, fontname=Helvetica"),
            Self::Comparison => {
                // The separator can be any mark.
                let heading = lines[0].replace(|c: char| !c.is_alphanumeric(), "");
                heading.starts_with("boarddepthrunstrategy") && heading.ends_with("millisecondsdetail")
            }
            Self::CourseworkSolution => match lines[..] {
                ["-1" | "0"] => true,
                [length, moves] => {
                    let fits = length.parse().is_ok_and(|length: usize| length == moves.len() || !is_whole);
                    fits && moves.chars().all(|letter| "LRUD".contains(letter))
                }
                _ => false,
            },
            Self::CourseworkStats => match &lines[..] {
                [counts @ .., milliseconds] if counts.len() == 4 => {
                    let has_three_decimals =
                        milliseconds.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
                    counts.iter().all(|count| count.parse::<i64>().is_ok())
                        && milliseconds.parse::<f64>().is_ok()
                        && has_three_decimals
                }
                _ => false,
            },
        }
    }
}
