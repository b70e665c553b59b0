//! What a review or a design found, in words that serve the terminal and the page alike.

use itertools::Itertools;

use crate::app::design::{Findings, Harvest, Lost, Needless, Piece, Progress};
use crate::app::view::report::words::stopped_by;
use crate::engine::budget::Limit;
use crate::language::error::{grouped, plural};
use crate::language::model::{Cost, Model};

/// So many pieces, or moves on the way to a fatal one, are named.
const NAMED: usize = 8;

/// Such as `19 moves`, or `cost 7` where that is not the number of moves.
pub fn measure(model: &Model, cost: Cost) -> String {
    if model.has_costs() { format!("cost {}", grouped(cost)) } else { plural(cost, "move") }
}

pub fn cost(model: &Model, Findings { solution, .. }: &Findings) -> String {
    let moves = plural(solution.moves.len(), "move");
    match model.has_costs() {
        _ if solution.moves.is_empty() => "The start is a goal already.".to_owned(),
        true => format!("The least cost is {}, in {moves}.", grouped(solution.cost)),
        false => format!("The shortest solution has {moves}."),
    }
}

pub fn uniqueness(model: &Model, findings: &Findings) -> String {
    let (best, aside) =
        if model.has_costs() { ("cheapest", "order and free moves") } else { ("shortest", "order") };
    match &findings.rival {
        Ok(None) => format!("Unique: every {best} solution makes the same moves, {aside} aside."),
        Ok(Some(_)) => format!("Not unique: two {best} solutions make different moves."),
        Err(limit) => format!("Whether it is unique is not known: {}.", stopped_by(*limit)),
    }
}

pub fn pieces(model: &Model, findings: &Findings) -> String {
    let inside = findings.needless_inside().collect_vec();
    let name = |piece: &&Piece| {
        let (x, y) = model.board.point(piece.cells[0]);
        format!("{} at ({x}, {y})", model.symbols.name(piece.outline[0].1))
    };
    let what_stays = match (findings.only_fills_blanks, &findings.rival) {
        (true, Ok(None)) => "the solution stays unique",
        (true, _) => "there are still several solutions",
        (false, _) => "the least cost and the uniqueness stay the same",
    };
    let found = match inside.len() {
        0 if findings.pieces.limit.is_some() => "No piece was shown to be needless.".to_owned(),
        0 if findings.pieces.tried == 0 => "There are no pieces that could be taken away.".to_owned(),
        0 if findings.pieces.proved.is_empty() => "No piece is needless.".to_owned(),
        0 => "No piece inside the outer wall is needless.".to_owned(),
        1 => format!("1 needless piece: {}. Without it {what_stays}.", name(&inside[0])),
        count @ ..=NAMED => {
            format!(
                "{count} needless pieces: {}. Without any one of them {what_stays}.",
                inside.iter().map(name).join(", ")
            )
        }
        count => format!("{} needless pieces. Without any one of them {what_stays}.", grouped(count)),
    };
    let of_the_wall = match findings.pieces.proved.len() - inside.len() {
        0 => String::new(),
        count => format!(" The outer wall has {} to spare.", plural(count, "cell")),
    };
    found + &of_the_wall + &undecided(&findings.pieces, "piece")
}

pub fn rules(model: &Model, findings: &Findings) -> String {
    let names = findings.rules.proved.iter().map(|&rule| format!("`{}`", model.rules[rule].name)).join(", ");
    let found = match findings.rules.proved.len() {
        0 if findings.rules.limit.is_some() => "No rule was shown to be needless.".to_owned(),
        0 => "No rule is needless.".to_owned(),
        1 => format!("The level can do without the rule {names}."),
        _ => format!("The level can do without any one of the rules {names}."),
    };
    found + &undecided(&findings.rules, "rule")
}

fn undecided<T>(needless: &Needless<T>, part: &str) -> String {
    let which = if needless.tried == 0 { format!("every {part}") } else { plural(needless.undecided, part) };
    let left = |limit| format!(" That leaves {which} undecided: {}.", stopped_by(limit));
    needless.limit.map(left).unwrap_or_default()
}

pub fn lost(findings: &Findings) -> String {
    match findings.lost {
        Ok(Lost::Never) => "A player cannot get lost: every move can be taken back.".to_owned(),
        Ok(Lost::Counted { lost: 0, of }) => {
            format!(
                "A player cannot get lost: the start reaches {}, and each can reach a goal.",
                plural(of, "state")
            )
        }
        Ok(count @ Lost::Counted { lost, of }) => {
            let (share, lost, of) = (percent(count), grouped(lost), grouped(of));
            format!("Lost: {share}. The start reaches {of} states, and {lost} of them can reach no goal.")
        }
        Err(Limit::States) => {
            "How many states are lost is not known: there are too many to list (--max-states).".to_owned()
        }
        Err(limit) => format!("How many states are lost is not known: {}.", stopped_by(limit)),
    }
}

/// Only none is 0%, and only all is 100%.
pub fn percent(lost: Lost) -> String {
    match lost.share() * 100.0 {
        share if share > 0.0 && share < 1.0 => "<1%".to_owned(),
        share if share > 99.0 && share < 100.0 => ">99%".to_owned(),
        share => format!("{share:.0}%"),
    }
}

/// `None` if the sentence on lost states says it all.
pub fn fatal(model: &Model, findings: &Findings) -> Option<String> {
    let moves = match &findings.fatal {
        Ok(Some(fatal)) => &fatal.moves,
        Ok(None) if findings.lost.is_ok_and(|lost| lost.share() == 0.0) => return None,
        Ok(None) => return Some("No move is fatal until a goal has been reached.".to_owned()),
        Err(_) => return Some("The earliest fatal move is not known.".to_owned()),
    };
    let told = model.tell_moves(&model.start, moves).collect_vec();
    let (last, before) = told.split_last()?;
    let way = match before.len() {
        1..=NAMED => format!(", after {}", before.join("; ")),
        _ => String::new(),
    };
    Some(format!("The earliest fatal move is move {}: {last}{way}.", grouped(moves.len())))
}

/// How far a search for layouts has come.
pub fn standing(model: &Model, progress: &Progress) -> String {
    let best = progress
        .best
        .map_or("none to offer yet".to_owned(), |best| format!("the best so far: {}", measure(model, best)));
    format!("{} tried, {best}", plural(progress.tries, "layout"))
}

pub fn harvest_notes(model: &Model, harvest: &Harvest) -> Vec<String> {
    let Progress { tries, too_hard, given, best } = harvest.progress;
    let found = best.map_or("None of them can be offered".to_owned(), |best| {
        format!("The best: {}", measure(model, best))
    });
    let given =
        given.map(|given| format!(" The given level: {}.", measure(model, given))).unwrap_or_default();
    let mut notes = vec![format!("Tried {}. {found}.{given}", plural(tries, "layout"))];
    if best.is_none() || best <= harvest.progress.given && !harvest.only_fills_blanks {
        notes.push("A longer search may find a harder level.".to_owned());
    }
    if too_hard > 0 {
        notes.push(format!(
            "{} of them were too hard to solve within the limit on states or memory.",
            grouped(too_hard)
        ));
    }
    if harvest.only_fills_blanks {
        notes.push(
            "Moves only fill blanks, so the levels are ranked by the search that they take.".to_owned(),
        );
    }
    notes
}
