//! A comparison of runs as one HTML page: the outcomes, bar charts of the means, line charts by depth, and the tables.

use std::io::{self, Write};

use itertools::Itertools;

use super::page::{self, text};
use super::section::{MEASURES, Section};
use super::{bars, by_depth};
use crate::app::puzzle::Puzzle;
use crate::app::record::comparison::{Comparison, solution};
use crate::app::view::report::comparison::{Sample, remarks, scope};
use crate::language::syntax::opening_comment;

pub fn write_page(out: &mut dyn Write, title: &str, comparison: &Comparison) -> io::Result<()> {
    page::write_head(out, &format!("{title}: strategies compared"))?;
    writeln!(out, "<p>{} {}</p>", scope(comparison), text(&remarks(comparison).join(" ").replace('`', "")))?;
    write_about(out, &comparison.entries.iter().flat_map(|entry| &entry.puzzle).collect_vec())?;

    let whole = Sample::whole(comparison);
    let common = whole.solved_by_all().filter(|common| !common.entries.is_empty());
    let sections = sections(&whole, common.as_ref());
    writeln!(out, "<nav>")?;
    for (index, section) in sections.iter().enumerate() {
        writeln!(out, "<a href=\"#part-{index}\">{}</a>", section.heading)?;
    }
    writeln!(out, "</nav>")?;
    for (index, section) in sections.iter().enumerate() {
        writeln!(out, "<section id=\"part-{index}\"><h2>{}</h2>", section.heading)?;
        (section.write)(out)?;
        writeln!(out, "</section>")?;
    }
    writeln!(out, "</html>")
}

/// The means that can be compared come before those that cannot.
fn sections<'a>(whole: &'a Sample, common: Option<&'a Sample>) -> Vec<Section<'a>> {
    let mut sections = Vec::new();
    let has_many_boards = whole.entries.len() > 1;
    let mut results = whole.runs.iter().flat_map(|&run| whole.results(run));
    if has_many_boards && results.any(|result| result.as_ref().ok().and_then(solution).is_none()) {
        sections.push(Section::new("How the runs ended", |out| bars::write_outcomes(out, whole)));
    }
    if let Some(common) = common {
        sections.push(Section::new(common.solved_by_all_heading(), |out| write_means(out, common)));
    }
    let heading = if has_many_boards { "Over all boards" } else { "Every run" };
    sections.push(Section::new(heading, |out| write_means(out, whole)));
    sections.extend(by_depth::sections(whole.comparison));
    sections.push(Section::new("The figures", move |out| {
        let (table, caveats) = whole.table();
        page::write_table(out, &table)?;
        page::write_footnotes(out, &caveats)?;
        let Some(common) = common else { return Ok(()) };
        writeln!(out, "<h3>{}</h3>", common.solved_by_all_heading())?;
        page::write_table(out, &common.table().0)
    }));
    sections
}

fn write_means(out: &mut dyn Write, sample: &Sample) -> io::Result<()> {
    writeln!(out, "<div class=\"charts\">")?;
    for measure in &MEASURES {
        bars::write_means(out, sample, measure)?;
    }
    writeln!(out, "</div>")
}

/// The rule file's opening comment, and the params on which all the boards agree.
fn write_about(out: &mut dyn Write, puzzles: &[&Puzzle]) -> io::Result<()> {
    let Some(first) = puzzles.first() else { return Ok(()) };
    let params = first.model.params.iter();
    let shared = params.filter(|param| puzzles.iter().all(|puzzle| puzzle.model.params.contains(param)));
    let mut paragraphs = opening_comment(&first.source().text);
    paragraphs.push(shared.map(|(name, value)| format!("{name} = {value}")).join(", "));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    if paragraphs.is_empty() {
        return Ok(());
    }
    writeln!(out, "<details><summary>About the puzzle</summary>")?;
    for paragraph in &paragraphs {
        writeln!(out, "<p>{}</p>", text(paragraph))?;
    }
    writeln!(out, "</details>")
}
