//! A pack's reviews as one page, with its difficulty curve.

use std::io::{self, Write};

use html_escape::encode_text;
use itertools::Itertools;

use super::bars::{COLOURS, WIDTH, tick_label, write_text};
use super::scale::Scale;
use super::{write_head, write_table};
use crate::error::plural;
use crate::report::review::pack::{COLUMNS, KEY, Summary};
use crate::report::table::Table;
use crate::report::words::tally;

const LEFT: f64 = 60.0;
const FOOT: f64 = 230.0;
const RISE: f64 = 220.0;
/// The most levels whose numbers stand under a curve.
const MOST_LABELS: usize = 12;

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
    let costs = entries.iter().map(|entry| Some(entry.summary.cost? as f64)).collect_vec();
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
    writeln!(out, "<figure><figcaption>{title}</figcaption>")?;
    writeln!(out, r#"<svg viewBox="0 0 {WIDTH} {}" role="img" aria-label="{title}">"#, FOOT + 44.0)?;
    let y = |value: f64| FOOT - RISE * scale.position(value);
    for &tick in &scale.ticks {
        writeln!(out, r#"<line x1="{LEFT}" x2="{WIDTH}" y1="{0:.1}" y2="{0:.1}"/>"#, y(tick))?;
        write_text(out, (LEFT - 6.0, y(tick) + 4.0), "end", &tick_label(tick))?;
    }
    let slot = (WIDTH - LEFT) / entries.len() as f64;
    let x = |position: usize| LEFT + slot * (position as f64 + 0.5);
    for (position, entry) in entries.iter().enumerate().step_by(entries.len().div_ceil(MOST_LABELS)) {
        write_text(out, (x(position), FOOT + 18.0), "middle", &entry.number.to_string())?;
    }
    write_text(out, ((LEFT + WIDTH) / 2.0, FOOT + 38.0), "middle", "level")?;

    let colour = COLOURS[0];
    let known = || values.iter().enumerate().filter_map(|(position, value)| Some((position, (*value)?)));
    // The line breaks at a level that has no value.
    let stroke = |(position, value): (usize, f64)| {
        let goes_on = position.checked_sub(1).is_some_and(|before| values[before].is_some());
        format!("{}{:.1} {:.1}", if goes_on { 'L' } else { 'M' }, x(position), y(value))
    };
    writeln!(out, r#"<path d="{}" fill="none" stroke="{colour}"/>"#, known().map(stroke).join(""))?;
    for (position, value) in known() {
        let Entry { number, title, summary } = &entries[position];
        let fill = if summary.is_unique == Some(true) { colour } else { "#fff" };
        let (x, y, radius) = (x(position), y(value), (slot / 2.0).clamp(2.0, 5.0));
        let tip = crate::error::printable(&format!("level {number} {title:.60}: {}", summary.cells[column]));
        write!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{colour}">"#)?;
        writeln!(out, "<title>{}</title></circle>", encode_text(&tip))?;
    }
    writeln!(out, "</svg></figure>")
}
