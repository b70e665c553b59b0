//! The report of `explain`: what each analysis found or why it declined, and the plan of the portfolio.

use std::io::{self, Write};

use itertools::Itertools;

use super::board::Artist;
use super::words::{stopped_by, write_paragraph};
use super::{opening, proof, rules};
use crate::app::puzzle::Puzzle;
use crate::engine::portfolio::Explanation;
use crate::language::error::printable;

pub fn write(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    artist: &Artist,
    explanation: &Explanation,
) -> io::Result<()> {
    opening::write_title(out, puzzle, artist)?;
    writeln!(out, "{}.", rules::size(&puzzle.model))?;
    for (applies, heading) in [(true, "Found"), (false, "Declined")] {
        let mut findings =
            explanation.findings.iter().filter(|finding| finding.applies == applies).peekable();
        if findings.peek().is_some() {
            writeln!(out, "\n{}", artist.heading(heading))?;
        }
        for finding in findings {
            writeln!(out, "  {}", finding.topic)?;
            write_paragraph(out, 4, &finding.text)?;
        }
    }
    if let Some(reason) = &explanation.proof {
        writeln!(out, "\n{}", artist.heading("The start is unsolvable."))?;
        proof::write(out, &artist.clipping(true), reason)?;
    }
    if !explanation.method.is_empty() {
        writeln!(out, "\n{}", artist.heading(&format!("Method: {}", explanation.method)))?;
        write_paragraph(out, 2, &explanation.reason)?;
    }
    if explanation.plan.len() > 1 {
        write_plan(out, artist, explanation)?;
    }
    if let Some(limit) = explanation.stopped {
        writeln!(out, "\nThis is incomplete: {}.", stopped_by(limit))?;
    }
    Ok(())
}

fn write_plan(out: &mut dyn Write, artist: &Artist, explanation: &Explanation) -> io::Result<()> {
    writeln!(out, "\n{}", artist.heading("The plan, in the order in which the methods begin"))?;
    for (step, number) in explanation.plan.iter().zip(1..) {
        writeln!(out, "  {number}. {}", printable(&step.method()))?;
        write_paragraph(out, 5, &step.reason)?;
    }
    writeln!(out, "\n{}", artist.heading("Not in the plan"))?;
    for (method, reason) in explanation.declined.iter().unique_by(|(method, _)| method) {
        write_paragraph(out, 2, &format!("{method}: {reason}."))?;
    }
    Ok(())
}
