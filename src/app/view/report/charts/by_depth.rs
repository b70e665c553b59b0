//! The sections of a comparison's page that plot each measure against solution depth.
//!
//! Boards are grouped by their solution depth, and runs by their strategy.

use std::io::{self, Write};

use indexmap::IndexMap;
use itertools::Itertools;

use super::lines::{self, Group, Series};
use super::section::{MEASURES, Section};
use crate::app::record::comparison::{Comparison, Entry};

/// Past this many solution depths, each group stands for several.
const MAX_GROUPS: usize = 10;

/// A section that compares the strategies, and one for each strategy that has several runs. There are none if all the
/// boards have the same depth.
pub fn sections(comparison: &Comparison) -> Vec<Section<'_>> {
    let groups = groups(&comparison.entries);
    if groups.len() < 2 {
        return Vec::new();
    }
    let mut strategies: IndexMap<&str, Vec<usize>> = IndexMap::new();
    for (index, run) in comparison.runs.iter().enumerate() {
        strategies.entry(run.options.strategy.name()).or_default().push(index);
    }
    let alone = |&run: &usize| Series { name: comparison.runs[run].name.clone(), runs: vec![run] };
    let pooled = |(strategy, runs): (&&str, &Vec<usize>)| match &runs[..] {
        [only] => alone(only),
        _ => Series { name: format!("{strategy} ({} runs)", runs.len()), runs: runs.clone() },
    };
    let mut parts = Vec::new();
    if strategies.len() > 1 || comparison.runs.len() == 1 {
        parts.push(("By strategy".to_owned(), strategies.iter().map(pooled).collect_vec()));
    }
    for (strategy, runs) in strategies.iter().filter(|(_, runs)| runs.len() > 1) {
        let options = || runs.iter().map(|&run| &comparison.runs[run].options);
        let has_one_heuristic = options().map(|options| &options.heuristic).all_equal();
        let has_one_order = options().map(|options| &options.order).all_equal();
        let difference = if has_one_order {
            "heuristic"
        } else if has_one_heuristic {
            "order"
        } else {
            "heuristic and order"
        };
        parts.push((format!("{strategy}, by {difference}"), runs.iter().map(alone).collect()));
    }
    let section = |(heading, series): (String, Vec<Series>)| {
        let groups = groups.clone();
        Section::new(heading, move |out| write_charts(out, &series, &groups))
    };
    parts.into_iter().map(section).collect()
}

fn write_charts(out: &mut dyn Write, series: &[Series], groups: &[Group]) -> io::Result<()> {
    writeln!(
        out,
        "<p class=\"note\">A board's solution depth is the length of the shortest solution that any run found, \
         so a board that none solved is left out. Marks at one depth stand side by side.</p>"
    )?;
    writeln!(out, "<div class=\"charts\">")?;
    for measure in &MEASURES {
        lines::write(out, measure, series, groups)?;
    }
    writeln!(out, "</div>")
}

fn groups(entries: &[Entry]) -> Vec<Group<'_>> {
    let solved = entries
        .iter()
        .filter_map(|entry| Some((entry.depth()?, entry)))
        .sorted_by_cached_key(|(depth, _)| *depth)
        .collect_vec();
    let (Some(&(least, _)), Some(&(most, _))) = (solved.first(), solved.last()) else { return Vec::new() };
    let distinct = solved.iter().map(|(depth, _)| depth).dedup().count();
    let step = if distinct <= MAX_GROUPS { 1 } else { (most - least + 1).div_ceil(MAX_GROUPS) };
    let first_of = |depth: usize| depth - (depth - least) % step;
    let chunks = solved.chunk_by(|(one, _), (other, _)| first_of(*one) == first_of(*other));
    let group = |chunk: &[(usize, _)]| Group {
        depths: chunk[0].0..=chunk[chunk.len() - 1].0,
        mean_depth: chunk.iter().map(|&(depth, _)| depth as f64).sum::<f64>() / chunk.len() as f64,
        entries: chunk.iter().map(|&(_, entry)| entry).collect(),
    };
    chunks.map(group).collect()
}
