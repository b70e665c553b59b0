//! The report of `solve`: the puzzle, then the solution, the proof or the limit that was met, then the work done.

use std::io::{self, Write};

use itertools::Itertools;

use super::board::Artist;
use super::steps::Detail;
use super::table::Table;
use super::words::{duration, stopped_by, work, write_paragraph};
use super::{opening, proof, steps};
use crate::app::puzzle::Puzzle;
use crate::app::record::result::shown_bound;
use crate::engine::budget::Iteration;
use crate::engine::solver::answer::ChaseTable;
use crate::engine::solver::{Answer, Outcome, Solution};
use crate::language::error::{grouped, plural, printable};
use crate::language::model::Model;

/// A summary shows this many iterations from each end of a longer list.
const ITERATIONS_SHOWN: usize = 20;

pub fn write(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    artist: &Artist,
    answer: &Answer,
    detail: Detail,
) -> io::Result<()> {
    let artist = &artist.clipping(!detail.full);
    opening::write(out, puzzle, artist)?;
    if let Some(table) = &answer.chase {
        write_chase(out, table)?;
    }
    match &answer.outcome {
        Outcome::Solved(solution) => {
            steps::write(out, artist, answer.strategy, &solution.moves, detail)?;
            writeln!(out, "\n{}", artist.heading(&verdict(&puzzle.model, solution)))?;
        }
        Outcome::Unsolvable(reason) => {
            writeln!(out, "\n{}", artist.heading("Unsolvable: no sequence of moves reaches a goal."))?;
            proof::write(out, artist, reason)?;
            writeln!(out)?;
            if let Some(sentence) = idle_rules(&puzzle.model, answer) {
                write_paragraph(out, 0, &sentence)?;
            }
        }
        Outcome::Stopped(limit) => {
            if let Some(best) = &answer.best {
                steps::write(out, artist, answer.strategy, &best.moves, detail)?;
            }
            writeln!(out, "\n{}", artist.heading(&format!("Stopped: {}.", stopped_by(*limit))))?;
            match &answer.best {
                Some(best) => writeln!(out, "{}", best_so_far(&puzzle.model, best))?,
                None => writeln!(out, "No solution was found, but there may be one.")?,
            }
        }
    }
    for note in &answer.notes {
        write_paragraph(out, 0, note)?;
    }
    write_work(out, &puzzle.model, answer, detail)
}

pub fn best_so_far(model: &Model, best: &Solution) -> String {
    format!("The best solution so far has {}.", size(model, best))
}

fn size(model: &Model, solution: &Solution) -> String {
    let moves = plural(solution.moves.len(), "move");
    if model.shows_costs() {
        format!("{moves} at a cost of {}", model.decimal(solution.cost).grouped())
    } else {
        moves
    }
}

pub fn verdict(model: &Model, solution: &Solution) -> String {
    let found = format!("Solved in {}", size(model, solution));
    let (best, better) = if model.shows_costs() { ("cheapest", "cheaper") } else { ("shortest", "shorter") };
    if solution.moves.is_empty() {
        format!("{found}: the start is a goal.")
    } else if solution.optimal {
        format!("{found}, which is the {best}.")
    } else {
        format!("{found}. There may be a {better} way.")
    }
}

/// The strategy, and its heuristic if it had one.
pub fn method(answer: &Answer) -> String {
    match &answer.heuristic {
        Some(heuristic) => format!("{} with {heuristic}", answer.strategy.name()),
        None => answer.strategy.name().to_owned(),
    }
}

/// The sentence that names the rules which never fired, if there are any.
pub fn idle_rules(model: &Model, answer: &Answer) -> Option<String> {
    if answer.idle_rules.is_empty() {
        return None;
    }
    let names = answer.idle_rules.iter().map(|&rule| &model.rules[rule].name).join(", ");
    Some(format!("Rules that never fired: {names}."))
}

fn write_work(out: &mut dyn Write, model: &Model, answer: &Answer, detail: Detail) -> io::Result<()> {
    let method = method(answer);
    if answer.stats.generated == 0 {
        return writeln!(out, "No search was made ({method}, {}).", duration(answer.stats.seconds));
    }
    writeln!(out, "{method}: {}", work(&answer.stats))?;
    if let Some(largest) = answer.stats.max_frontier.filter(|_| detail.shows_frontier) {
        let branching =
            answer.stats.branching.map(|factor| format!(", effective branching factor {factor:.2}"));
        writeln!(out, "Largest frontier {}{}", grouped(largest), branching.unwrap_or_default())?;
    }
    if answer.iterations.is_empty() {
        return Ok(());
    }
    let mut table = Table::new(["bound", "generated", "visited", "expanded"]);
    let hidden = if detail.full {
        0..0
    } else {
        ITERATIONS_SHOWN..answer.iterations.len().saturating_sub(ITERATIONS_SHOWN)
    };
    for (index, pass) in answer.iterations.iter().enumerate() {
        if !hidden.contains(&index) {
            let bound = shown_bound(model, answer.strategy, pass.bound).grouped();
            table.push([bound, grouped(pass.generated), grouped(pass.visited), grouped(pass.expanded)]);
        } else if index == hidden.start {
            table.push(["..."; 4].map(String::from));
        }
    }
    let total = |count: fn(&Iteration) -> u64| grouped(answer.iterations.iter().map(count).sum::<u64>());
    table.push([
        "total".into(),
        total(|pass| pass.generated),
        total(|pass| pass.visited),
        total(|pass| pass.expanded),
    ]);
    write!(out, "\n{table}")
}

fn write_chase(out: &mut dyn Write, chase: &ChaseTable) -> io::Result<()> {
    writeln!(
        out,
        "\nChase the lights down. What is left in the bottom row => what to press in the top row:"
    )?;
    for (bottom, top) in &chase.rows {
        writeln!(out, "  {} => {}", printable(bottom), printable(top))?;
    }
    if chase.is_basis {
        writeln!(out, "These rows are a basis: for a sum of bottom rows, press the sum of their top rows.")?;
    }
    Ok(())
}
