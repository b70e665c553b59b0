//! Charts with a labelled bar for each run. They are HTML, so that a name wraps where SVG would cut or shrink it.

use std::io::{self, Write};

use itertools::Itertools;

use super::page::{open_figure, run_name, text, write_footnotes};
use super::scale::Scale;
use crate::app::view::report::comparison::Sample;
use crate::app::view::report::means::{Caveat, Measure};
use crate::engine::solver::{Answer, Outcome};
use crate::language::error::{Error, grouped};

/// How a run may end: the class that draws it, and its words in the key.
const ENDINGS: [(&str, &str); 4] = [
    ("solid", "solved"),
    ("dotted", "proved unsolvable"),
    ("striped", "stopped, which does not mean unsolvable"),
    ("hollow", "in error"),
];

/// A run that has no figure says how it ended instead.
pub fn write_means(out: &mut dyn Write, sample: &Sample, measure: &Measure) -> io::Result<()> {
    let means = sample.means(measure);
    let scale = Scale::new(means.iter().flatten().map(|mean| mean.value));
    open_figure(out, measure.name, &scale.remark(sample.entries.len() > 1))?;
    let longest = means.iter().flatten().map(|mean| scale.position(mean.value)).fold(f64::EPSILON, f64::max);
    let room = means.iter().flatten().map(|mean| mean.marked().len()).max().unwrap_or(0);
    writeln!(out, "<dl class=\"bars\" style=\"--figure: {room}ch\">")?;
    for (&run, mean) in sample.runs.iter().zip(&means) {
        write!(out, "<dt>{}</dt><dd>", run_name(sample.name(run)))?;
        match mean {
            Some(mean) => {
                let class = if mean.caveats.is_empty() { "solid" } else { "striped" };
                let share = scale.position(mean.value) / longest;
                write!(out, "<i class=\"{class}\" style=\"--share: {share:.4}\"></i>{}", mean.marked())?;
            }
            None => write!(out, "<small>{}</small>", text(&sample.outcomes(run)))?,
        }
        writeln!(out, "</dd>")?;
    }
    writeln!(out, "</dl>")?;
    write_footnotes(out, &Caveat::among(means.iter().flatten()))?;
    writeln!(out, "</figure>")
}

/// Each bar is all the boards, divided by how the run ended on them.
pub fn write_outcomes(out: &mut dyn Write, sample: &Sample) -> io::Result<()> {
    let boards = sample.entries.len();
    open_figure(out, "Outcomes", &format!("of {} boards", grouped(boards)))?;
    writeln!(out, "<ul class=\"key\">")?;
    for ending in
        sample.runs.iter().flat_map(|&run| sample.results(run)).map(ending).sorted_unstable().dedup()
    {
        let (class, words) = ENDINGS[ending];
        writeln!(out, "<li><i class=\"{class}\"></i>{words}</li>")?;
    }
    writeln!(out, "</ul>\n<dl class=\"bars outcomes\">")?;
    for &run in &sample.runs {
        write!(out, "<dt>{}</dt><dd><span class=\"stack\">", run_name(sample.name(run)))?;
        for (count, ending) in sample.results(run).map(ending).sorted_unstable().dedup_with_count() {
            write!(out, "<i class=\"{}\" style=\"flex: {count}\"></i>", ENDINGS[ending].0)?;
        }
        // A narrow line breaks between the counts, and not after a number.
        let counts = text(&sample.outcomes(run)).replace(", ", ",</span> <span>");
        writeln!(out, "</span><span class=\"counts\"><span>{counts}</span></span></dd>")?;
    }
    writeln!(out, "</dl></figure>")
}

/// A position in [`ENDINGS`].
fn ending(result: &Result<Answer, Error>) -> usize {
    match result.as_ref().map(|answer| &answer.outcome) {
        Ok(Outcome::Solved(_)) => 0,
        Ok(Outcome::Unsolvable(_)) => 1,
        Ok(Outcome::Stopped(_)) => 2,
        Err(_) => 3,
    }
}
