//! What solving found, for a person.

use std::io::{self, Write};

use itertools::Itertools;

use super::board::Artist;
use super::steps::Detail;
use super::table::Table;
use super::words::{duration, stopped_by, work, write_paragraph};
use super::{opening, proof, steps};
use crate::app::puzzle::Puzzle;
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
            if !answer.idle_rules.is_empty() {
                let names = answer.idle_rules.iter().map(|&rule| &puzzle.model.rules[rule].name).join(", ");
                write_paragraph(out, 0, &format!("Rules that never fired: {names}."))?;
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
    answer.notes.iter().try_for_each(|note| write_paragraph(out, 0, note))?;
    write_work(out, answer, detail)
}

pub fn best_so_far(model: &Model, best: &Solution) -> String {
    format!("The best solution so far has {}.", size(model, best))
}

fn size(model: &Model, solution: &Solution) -> String {
    let moves = plural(solution.moves.len(), "move");
    if model.has_costs() { format!("{moves} at a cost of {}", grouped(solution.cost)) } else { moves }
}

pub fn verdict(model: &Model, solution: &Solution) -> String {
    let found = format!("Solved in {}", size(model, solution));
    let (best, better) = if model.has_costs() { ("cheapest", "cheaper") } else { ("shortest", "shorter") };
    match (solution.moves.is_empty(), solution.optimal) {
        (true, _) => format!("{found}: the start is a goal."),
        (_, true) => format!("{found}, which is the {best}."),
        (_, false) => format!("{found}. There may be a {better} way."),
    }
}

fn write_work(out: &mut dyn Write, answer: &Answer, detail: Detail) -> io::Result<()> {
    let strategy = answer.strategy.name();
    let method =
        answer.heuristic.as_ref().map_or(strategy.to_owned(), |name| format!("{strategy} with {name}"));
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
            table.push([pass.bound, pass.generated, pass.visited, pass.expanded].map(grouped));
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
