//! Charts of a measure against solution depth, with a line for each series.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::page::{open_figure, run_name, write_footnotes, write_rows};
use super::plot::{MARKERS, Plot};
use super::scale::{Scale, round_step};
use crate::app::record::comparison::Entry;
use crate::app::view::report::means::{Caveat, Mean, Measure};
use crate::language::error::grouped;

/// The least share of the width that the marks at one depth are spread over.
const MIN_SLOT_WIDTH: f64 = 0.09;
/// The share of the width between two series' marks at one depth, where there is room.
const SERIES_GAP: f64 = 0.03;

/// The runs that are pooled into one line of a chart.
pub struct Series {
    pub name: String,
    /// The positions of the runs that it stands for.
    pub runs: Vec<usize>,
}

/// The boards whose solution depth lies in a range.
#[derive(Clone)]
pub struct Group<'a> {
    pub depths: RangeInclusive<usize>,
    pub mean_depth: f64,
    pub entries: Vec<&'a Entry>,
}

impl Group<'_> {
    pub fn label(&self) -> String {
        [self.depths.start(), self.depths.end()].into_iter().dedup().join("\u{2013}")
    }
}

struct Line<'a> {
    name: &'a str,
    /// One for each group.
    means: Vec<Option<Mean>>,
}

/// No marker is used twice in a chart, so many series make several charts on one scale.
pub fn write(out: &mut dyn Write, measure: &Measure, series: &[Series], groups: &[Group]) -> io::Result<()> {
    let means = |runs| groups.iter().map(|group| measure.mean(&group.entries, runs)).collect();
    let lines =
        series.iter().map(|series| Line { name: &series.name, means: means(&series.runs) }).collect_vec();
    let scale = Scale::new(lines.iter().flat_map(|line| &line.means).flatten().map(|mean| mean.value));
    let parts = lines.len().div_ceil(MARKERS.len());
    for (index, lines) in lines.chunks(lines.len().div_ceil(parts)).enumerate() {
        let part = if parts > 1 { format!(", {} of {parts}", index + 1) } else { String::new() };
        open_figure(out, measure.name, &(scale.remark(true) + &part))?;
        write_plot(out, measure, &scale, lines, groups)?;
        write_key(out, lines)?;
        write_figures(out, lines, groups)?;
        writeln!(out, "</figure>")?;
    }
    Ok(())
}

fn write_plot(
    out: &mut dyn Write,
    measure: &Measure,
    scale: &Scale,
    lines: &[Line],
    groups: &[Group],
) -> io::Result<()> {
    let (least, most) = (*groups[0].depths.start(), *groups[groups.len() - 1].depths.end());
    let span = (most - least) as f64;
    let slot = MIN_SLOT_WIDTH.max(1.0 / (span + 1.0));
    let across = |depth: f64| slot / 2.0 + (1.0 - slot) * (depth - least as f64) / span;
    let step = round_step(span, if most < 1000 { 8.0 } else { 5.0 }).max(1.0) as usize;
    let labels =
        (least.next_multiple_of(step)..=most).step_by(step).map(|depth| (across(depth as f64), depth));
    let mut plot = Plot::open(out, measure.name, scale, "solution depth", labels)?;

    // Series often have equal means, and would hide one another.
    let apart = SERIES_GAP.min(0.8 * slot / lines.len() as f64);
    let point = |index: usize, group: &Group, mean: &Mean| {
        (across(group.mean_depth) + apart * (index as f64 - (lines.len() - 1) as f64 / 2.0), mean.value)
    };
    for (index, (line, marker)) in lines.iter().zip(MARKERS).enumerate() {
        for ((left, from), (right, to)) in groups.iter().zip(&line.means).tuple_windows() {
            let (Some(from), Some(to)) = (from, to) else { continue };
            let is_solid = from.caveats.is_empty() && to.caveats.is_empty();
            plot.join(point(index, left, from), point(index, right, to), marker, is_solid)?;
        }
    }
    for (index, (line, marker)) in lines.iter().zip(MARKERS).enumerate() {
        for (group, mean) in groups.iter().zip(&line.means) {
            let Some(mean) = mean else { continue };
            let tip = format!("{}, depth {}: {}", line.name, group.label(), mean.marked());
            plot.mark(point(index, group, mean), marker, mean.caveats.is_empty(), &tip)?;
        }
    }
    plot.close()
}

fn write_key(out: &mut dyn Write, lines: &[Line]) -> io::Result<()> {
    writeln!(out, "<ul class=\"key\">")?;
    for (line, marker) in lines.iter().zip(MARKERS) {
        let absence = if line.means.iter().all(Option::is_none) { " <small>solved none</small>" } else { "" };
        writeln!(out, "<li>{}{}{absence}</li>", marker.sample(true), run_name(line.name))?;
    }
    writeln!(out, "</ul>")?;
    for caveat in caveats(lines) {
        writeln!(out, "<p class=\"note\">Hollow mark: {}</p>", caveat.meaning())?;
    }
    Ok(())
}

fn write_figures(out: &mut dyn Write, lines: &[Line], groups: &[Group]) -> io::Result<()> {
    let row = |name: &str, cells: Vec<String>| [vec![name.to_owned()], cells].concat();
    let mut rows = vec![
        row("depth", groups.iter().map(Group::label).collect()),
        row("boards", groups.iter().map(|group| grouped(group.entries.len())).collect()),
    ];
    for line in lines {
        let cells = line.means.iter().map(|mean| mean.as_ref().map(Mean::marked).unwrap_or_default());
        rows.push(row(line.name, cells.collect()));
    }
    writeln!(out, "<details><summary>Figures</summary>")?;
    write_rows(out, &rows, |column| column > 0)?;
    write_footnotes(out, &caveats(lines))?;
    writeln!(out, "</details>")
}

fn caveats(lines: &[Line]) -> Vec<Caveat> {
    Caveat::among(lines.iter().flat_map(|line| &line.means).flatten())
}
