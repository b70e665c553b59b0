//! The report of `explore`: a histogram of the states by depth, their totals, and any check of a heuristic.

use std::io::{self, Write};

use super::block::write_across;
use super::board::Artist;
use super::opening;
use super::table::Table;
use super::words::{stopped_by, work};
use crate::app::puzzle::Puzzle;
use crate::engine::budget::Limit;
use crate::engine::enumerate::{Audit, Census, Endings, Orders};
use crate::language::error::{grouped, plural, printable};

/// Past this many layers, each row of the table stands for several.
const MAX_ROWS: usize = 100;
const BAR_WIDTH: u128 = 40;

pub fn write(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    artist: &Artist,
    census: &Census,
    with_solutions: bool,
) -> io::Result<()> {
    let artist = &artist.clipping(true);
    opening::write(out, puzzle, artist)?;
    write!(out, "\n{}", layer_table(&census.layers))?;
    if !census.farthest.is_empty() && census.stopped.is_none() {
        let count = census.layers.last().copied().unwrap_or(0);
        let some = if count > census.farthest.len() as u64 {
            format!(" ({} of {})", census.farthest.len(), grouped(count))
        } else {
            String::new()
        };
        writeln!(out, "\nFarthest from the start{some}:")?;
        write_across(out, census.farthest.iter().map(|state| artist.state(state, None).indented(1)))?;
    }
    let states = plural(census.states(), "state");
    let depth = plural(census.depth(), "move");
    let headline = match census.stopped {
        None => format!("{states} can be reached, the farthest in {depth}."),
        Some(limit) => format!("Stopped with {states} within {depth}: {}.", stopped_by(limit)),
    };
    writeln!(out, "\n{}", artist.heading(&headline))?;
    let nearest = census.fewest_moves.map(|moves| format!(", the nearest {} away", plural(moves, "move")));
    writeln!(out, "Goal states: {}{}", grouped(census.goal_states), nearest.unwrap_or_default())?;
    writeln!(out, "Dead ends: {}", grouped(census.dead_ends))?;
    if with_solutions {
        let missing =
            if census.stopped.is_some() { "not known" } else { "undefined, since a state can recur" };
        let spell = |count: &Option<String>| count.as_ref().map_or(missing.to_owned(), grouped);
        writeln!(out, "Solutions: {}", spell(&census.solutions))?;
        writeln!(out, "Shortest solutions: {}", spell(&census.shortest_solutions))?;
        if let Some(endings) = &census.endings {
            write_endings(out, endings)?;
        }
    }
    writeln!(out, "Work: {}", work(&census.stats))
}

/// A designer may mean either by "solutions": the sequences of moves, or the positions that they end in.
fn write_endings(out: &mut dyn Write, endings: &Endings) -> io::Result<()> {
    let positions = grouped(endings.positions);
    write!(out, "End positions: {positions}")?;
    if endings.up_to_symmetry < endings.positions {
        // The rules may have fewer symmetries than the board, and then the number is not the published one.
        let classes = grouped(endings.up_to_symmetry);
        write!(
            out,
            ", or {classes} up to symmetry (using {} symmetries of the rules and the start)",
            endings.symmetries
        )?;
    }
    writeln!(out)?;
    let how = match endings.orders {
        Orders::One => return Ok(()),
        Orders::Unknown => "Several can end in the same position.".to_owned(),
        Orders::Some => "Those with the same end position are just orders of the same moves.".to_owned(),
        Orders::Every { moves } => {
            format!(
                "These are just orders of the same {moves} moves for each end position: {positions} x {moves}!"
            )
        }
    };
    writeln!(out, "A solution is a sequence of moves. {how}")
}

pub fn write_goal_count(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    artist: &Artist,
    count: Result<u64, Limit>,
) -> io::Result<()> {
    opening::write(out, puzzle, &artist.clipping(true))?;
    let headline = match count {
        Ok(count) => format!("Goal states: {}", grouped(count)),
        Err(limit) => format!("Stopped: {}.", stopped_by(limit)),
    };
    writeln!(out, "\n{}", artist.heading(&headline))
}

fn layer_table(layers: &[u64]) -> Table<3> {
    let per_row = layers.len().div_ceil(MAX_ROWS).max(1);
    let totals = || layers.chunks(per_row).map(|chunk| (chunk.len(), chunk.iter().sum::<u64>()));
    let largest = totals().map(|(_, states)| states).max().unwrap_or(0).max(1);
    let mut table = Table::new(["depth", "states", ""]);
    for (first, (count, states)) in (0..).step_by(per_row).zip(totals()) {
        let depths = if count == 1 { format!("{first}") } else { format!("{first}..{}", first + count - 1) };
        let bar = (u128::from(states) * BAR_WIDTH).div_ceil(u128::from(largest));
        table.push([depths, grouped(states), "#".repeat(bar as usize)]);
    }
    table
}

pub fn write_audit(out: &mut dyn Write, artist: &Artist, audit: &Result<Audit, Limit>) -> io::Result<()> {
    let audit = match audit {
        Ok(audit) => audit,
        Err(limit) => return writeln!(out, "\nThe heuristic was not checked: {}.", stopped_by(*limit)),
    };
    let name = printable(&audit.heuristic);
    match &audit.overestimate {
        None => writeln!(out, "\n`{name}` is admissible: it never exceeds the true cost to a goal.")?,
        Some(fault) => {
            let (estimate, cost) =
                (artist.model.decimal(fault.estimate), artist.model.decimal(fault.true_cost));
            writeln!(
                out,
                "\n`{name}` is not admissible. Here it says {estimate}, but the true cost is {cost}:"
            )?;
            write!(out, "{}", artist.state(&fault.state, None).indented(1))?;
        }
    }
    let Some(fault) = &audit.inconsistency else {
        return writeln!(out, "`{name}` is consistent: no move lowers it by more than the move costs.");
    };
    let before = artist.model.decimal(fault.estimate);
    let after = artist.model.decimal(fault.next_estimate);
    let by = printable(&artist.model.tell_move(fault.by, &fault.state));
    writeln!(
        out,
        "`{name}` is not consistent. It falls from {before} to {after} across `{by}`, which costs {}:",
        artist.model.decimal(fault.cost)
    )?;
    let from = artist.state(&fault.state, None);
    let to = artist.state(&fault.next, Some(&fault.state));
    write!(out, "{}", from.before_arrow(&to).indented(1))
}
