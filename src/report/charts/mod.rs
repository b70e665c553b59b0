//! A comparison as one page of bar charts, which needs no script and no network.

mod bars;
pub mod difficulty;
mod scale;

use std::io::{self, Write};
use std::ops::RangeInclusive;

use html_escape::encode_text;
use indexmap::IndexMap;
use itertools::Itertools;

use super::comparison::{DEPTH, EXPANDED, LENGTH, Measure, TIME, VISITED, scope, table};
use super::table::Table;
use crate::error::printable;
use crate::formats::comparison::{Comparison, Entry, solution};

const STYLE: &str = include_str!("page.css");
const MEASURES: [Measure; 5] = [LENGTH, VISITED, EXPANDED, DEPTH, TIME];
/// Past this many solution depths, each group of bars stands for several.
const MAX_GROUPS: usize = 10;

/// A name, with the positions of the runs that it stands for.
type Series<'a> = (&'a str, Vec<usize>);

/// The boards whose solution depth lies in a range.
struct Group<'a> {
    depths: RangeInclusive<usize>,
    entries: Vec<&'a Entry>,
}

pub fn write_page(out: &mut dyn Write, title: &str, comparison: &Comparison) -> io::Result<()> {
    write_head(out, &format!("{title}: strategies compared"))?;
    writeln!(out, "<p>{}</p>", scope(comparison))?;
    write_table(out, &table(comparison))?;
    writeln!(
        out,
        "<p>The charts count only the runs that found a solution. A board's solution depth is the"
    )?;
    writeln!(out, "length of the shortest solution that any run found for it.</p>")?;

    let runs = || comparison.runs.iter().enumerate();
    let groups = by_depth(&comparison.entries);
    if groups.len() > 1 {
        let mut strategies: IndexMap<&str, Vec<usize>> = IndexMap::new();
        runs()
            .for_each(|(index, run)| strategies.entry(run.options.strategy.name()).or_default().push(index));
        write_section(out, "By strategy", &strategies.clone().into_iter().collect_vec(), &groups)?;
        for (strategy, members) in strategies.iter().filter(|(_, members)| members.len() > 1) {
            let series =
                members.iter().map(|&index| (&*comparison.runs[index].name, vec![index])).collect_vec();
            let has_heuristics =
                members.iter().any(|&index| comparison.runs[index].options.heuristic.is_some());
            let heading = format!("{strategy}, by {}", if has_heuristics { "heuristic" } else { "order" });
            write_section(out, &heading, &series, &groups)?;
        }
    }
    writeln!(out, "<h2>Every run, over all boards</h2>\n<div class=\"charts\">")?;
    let entries = comparison.entries.iter().collect_vec();
    for measure in &MEASURES {
        let bars = runs().map(|(index, run)| (&*run.name, mean(measure, &entries, &[index]))).collect_vec();
        bars::write_rows(out, measure.name, &bars)?;
    }
    writeln!(out, "</div>\n</html>")
}

fn write_head(out: &mut dyn Write, title: &str) -> io::Result<()> {
    let title = printable(title);
    let title = encode_text(&title);
    writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
    writeln!(out, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
    writeln!(out, "<title>{title}</title>\n<style>\n{STYLE}</style>\n<h1>{title}</h1>")
}

fn write_section(out: &mut dyn Write, heading: &str, series: &[Series], groups: &[Group]) -> io::Result<()> {
    let names = series.iter().map(|(name, _)| *name).collect_vec();
    writeln!(out, "<h2>{heading}</h2>\n<div class=\"charts\">")?;
    for measure in &MEASURES {
        let columns = groups.iter().map(|Group { depths, entries }| {
            let label = [depths.start(), depths.end()].into_iter().dedup().join("\u{2013}");
            (label, series.iter().map(|(_, runs)| mean(measure, entries, runs)).collect())
        });
        bars::write_columns(out, measure.name, &names, &columns.collect_vec())?;
    }
    writeln!(out, "</div>")
}

fn mean(measure: &Measure, entries: &[&Entry], runs: &[usize]) -> Option<f64> {
    let answers = entries.iter().flat_map(|entry| runs.iter().flat_map(|&run| &entry.answers[run]));
    measure.mean(answers.filter(|answer| solution(answer).is_some()))
}

fn by_depth(entries: &[Entry]) -> Vec<Group<'_>> {
    let solved = entries
        .iter()
        .filter_map(|entry| Some((entry.depth()?, entry)))
        .sorted_by_key(|(depth, _)| *depth)
        .collect_vec();
    let (Some(&(least, _)), Some(&(most, _))) = (solved.first(), solved.last()) else { return Vec::new() };
    let distinct = solved.iter().map(|(depth, _)| depth).dedup().count();
    let step = if distinct <= MAX_GROUPS { 1 } else { (most - least + 1).div_ceil(MAX_GROUPS) };
    let first_of = |depth: usize| depth - (depth - least) % step;
    let chunks = solved.chunk_by(|(one, _), (other, _)| first_of(*one) == first_of(*other));
    let group = |chunk: &[(usize, _)]| {
        let first = first_of(chunk[0].0);
        Group {
            depths: first..=most.min(first + step - 1),
            entries: chunk.iter().map(|&(_, entry)| entry).collect(),
        }
    };
    chunks.map(group).collect()
}

fn write_table<const COLUMNS: usize>(out: &mut dyn Write, table: &Table<COLUMNS>) -> io::Result<()> {
    writeln!(out, "<table>")?;
    for (index, row) in table.rows().iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        let class = |column| if table.is_numeric(column) { " class=\"number\"" } else { "" };
        let mut cells = row
            .iter()
            .enumerate()
            .map(|(column, cell)| format!("<{tag}{}>{}</{tag}>", class(column), encode_text(cell)));
        writeln!(out, "<tr>{}</tr>", cells.join(""))?;
    }
    writeln!(out, "</table>")
}
