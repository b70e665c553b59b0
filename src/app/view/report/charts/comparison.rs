//! A comparison as one page.

use std::io::{self, Write};

use itertools::Itertools;

use super::page::{self, text};
use super::{bars, by_depth};
use crate::app::puzzle::Puzzle;
use crate::app::record::comparison::{Comparison, solution};
use crate::app::view::report::comparison::{Sample, remarks, scope};
use crate::app::view::report::means::{COST, DEPTH, EXPANDED, LENGTH, Measure, TIME, VISITED};
use crate::language::syntax::opening_comment;

pub const MEASURES: [Measure; 6] = [COST, VISITED, TIME, LENGTH, EXPANDED, DEPTH];

type Writer<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + 'a;

pub struct Section<'a> {
    heading: String,
    write: Box<Writer<'a>>,
}

impl<'a> Section<'a> {
    pub fn new(heading: impl Into<String>, write: impl Fn(&mut dyn Write) -> io::Result<()> + 'a) -> Self {
        Self { heading: heading.into(), write: Box::new(write) }
    }
}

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
        sections.push(Section::new(common.as_common_ground(), |out| write_means(out, common)));
    }
    let heading = if has_many_boards { "Over all boards" } else { "Every run" };
    sections.push(Section::new(heading, |out| write_means(out, whole)));
    sections.extend(by_depth::sections(whole.comparison));
    sections.push(Section::new("The figures", move |out| {
        let (table, caveats) = whole.table();
        page::write_table(out, &table)?;
        page::write_footnotes(out, &caveats)?;
        let Some(common) = common else { return Ok(()) };
        writeln!(out, "<h3>{}</h3>", common.as_common_ground())?;
        page::write_table(out, &common.table().0)
    }));
    sections
}

fn write_means(out: &mut dyn Write, sample: &Sample) -> io::Result<()> {
    writeln!(out, "<div class=\"charts\">")?;
    MEASURES.iter().try_for_each(|measure| bars::write_means(out, sample, measure))?;
    writeln!(out, "</div>")
}

/// The rule file's opening comment, and the params on which all the boards agree.
fn write_about(out: &mut dyn Write, puzzles: &[&Puzzle]) -> io::Result<()> {
    let Some(first) = puzzles.first() else { return Ok(()) };
    let params = first.model.params.iter();
    let shared = params.filter(|param| puzzles.iter().all(|puzzle| puzzle.model.params.contains(param)));
    let mut paragraphs = opening_comment(&first.source.text);
    paragraphs.push(shared.map(|(name, value)| format!("{name} = {value}")).join(", "));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    if paragraphs.is_empty() {
        return Ok(());
    }
    writeln!(out, "<details><summary>About the puzzle</summary>")?;
    paragraphs.iter().try_for_each(|paragraph| writeln!(out, "<p>{}</p>", text(paragraph)))?;
    writeln!(out, "</details>")
}
