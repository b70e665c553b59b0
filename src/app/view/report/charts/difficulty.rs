//! A pack's reviews as one page, with its difficulty curve.

use std::io::{self, Write};

use itertools::Itertools;

use super::page::{open_figure, write_head, write_table};
use super::plot::{MARKERS, Plot};
use super::scale::Scale;
use crate::app::view::report::review::pack::{COLUMNS, KEY, Summary};
use crate::app::view::report::table::Table;
use crate::app::view::report::words::tally;
use crate::language::error::plural;

/// The most levels whose numbers stand under a curve.
const MAX_LABELS: usize = 8;

pub struct Entry<'a> {
    pub number: usize,
    pub title: &'a str,
    pub summary: &'a Summary,
}

pub fn write_page(out: &mut dyn Write, title: &str, entries: &[Entry]) -> io::Result<()> {
    write_head(out, &format!("{title}: levels reviewed"))?;
    let outcomes = tally(entries.iter().map(|entry| entry.summary.outcome.clone()));
    writeln!(out, "<p>{}: {outcomes}.</p>", plural(entries.len(), "level"))?;
    writeln!(out, "<div class=\"charts\">")?;
    let costs = entries.iter().map(|entry| Some(entry.summary.cost?.to_f64())).collect_vec();
    write_curve(out, "Least cost", entries, &costs, 0)?;
    let shares = entries.iter().map(|entry| Some(100.0 * entry.summary.lost?.share())).collect_vec();
    write_curve(out, "Lost states, in per cent", entries, &shares, 4)?;
    writeln!(
        out,
        "</div>\n<p>A filled dot is a level with a unique solution. A level has no dot where the figure is not known.</p>"
    )?;

    let [cost, unique, needless, rules, lost, fatal] = COLUMNS;
    let mut table = Table::new(["level", "title", cost, unique, needless, rules, lost, fatal, ""]);
    for Entry { number, title, summary } in entries {
        let [cost, unique, needless, rules, lost, fatal] = summary.cells.clone();
        let title = format!("{title:.60}");
        table.push([
            number.to_string(),
            title,
            cost,
            unique,
            needless,
            rules,
            lost,
            fatal,
            summary.remark.clone(),
        ]);
    }
    write_table(out, &table)?;
    writeln!(out, "<p><small>{KEY}</small></p>\n</html>")
}

/// `column` has each level's value in words.
fn write_curve(
    out: &mut dyn Write,
    title: &str,
    entries: &[Entry],
    values: &[Option<f64>],
    column: usize,
) -> io::Result<()> {
    let scale = Scale::linear(values.iter().flatten().copied().fold(0.0, f64::max));
    let count = entries.len() as f64;
    let across = |position: usize| (position as f64 + 0.5) / count;
    let labels = entries.iter().enumerate().map(|(position, entry)| (across(position), entry.number));
    open_figure(out, title, "")?;
    let mut plot =
        Plot::open(out, title, &scale, "level", labels.step_by(entries.len().div_ceil(MAX_LABELS)))?;

    let points = values.iter().enumerate().map(|(position, value)| Some((across(position), (*value)?)));
    // The line breaks at a level that has no value.
    for (from, to) in points.clone().tuple_windows().filter_map(|(from, to)| Option::zip(from, to)) {
        plot.join(from, to, MARKERS[0], true)?;
    }
    let radius = (200.0 / count).clamp(2.0, 5.0);
    for (point, Entry { number, title, summary }) in points.zip(entries) {
        let Some(point) = point else { continue };
        let tip = format!("level {number} {title:.60}: {}", summary.cells[column]);
        plot.dot(point, radius, MARKERS[0], summary.is_unique == Some(true), &tip)?;
    }
    plot.close()?;
    writeln!(out, "</figure>")
}
