//! What a review or a search for harder levels found, in sentences that serve both the terminal and the page.

use itertools::Itertools;
use serde::Serialize;

use crate::app::design::{DesignResult, Findings, Lost, Needless, Piece, Progress};
use crate::app::view::report::words::{Medium, stop_reason};
use crate::engine::budget::Limit;
use crate::language::error::{grouped, plural};
use crate::language::model::{Cost, Model};

/// The most pieces that a sentence names, and the most moves on the way to a fatal one.
const MAX_NAMED: usize = 8;

/// A sentence on each topic of a review.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewSentences {
    pub cost: String,
    pub uniqueness: String,
    pub pieces: String,
    pub rules: String,
    pub lost: String,
    /// It is left out if the sentence on lost states says it all.
    pub fatal: Option<String>,
}

impl ReviewSentences {
    pub fn new(model: &Model, findings: &Findings, medium: Medium) -> Self {
        Self {
            cost: cost(model, findings),
            uniqueness: uniqueness(model, findings, medium),
            pieces: pieces(model, findings, medium),
            rules: rules(model, findings, medium),
            lost: lost(findings, medium),
            fatal: fatal(model, findings),
        }
    }
}

/// Such as `19 moves`, or `cost 7` where that is not the number of moves.
pub fn measure(model: &Model, cost: Cost) -> String {
    let cost = model.decimal(cost);
    if model.shows_costs() { format!("cost {}", cost.grouped()) } else { plural(cost, "move") }
}

fn cost(model: &Model, Findings { solution, .. }: &Findings) -> String {
    let moves = plural(solution.moves.len(), "move");
    if solution.moves.is_empty() {
        "The start is a goal already.".to_owned()
    } else if model.shows_costs() {
        format!("The least cost is {}, in {moves}.", model.decimal(solution.cost).grouped())
    } else {
        format!("The shortest solution has {moves}.")
    }
}

fn uniqueness(model: &Model, findings: &Findings, medium: Medium) -> String {
    let (best, aside) =
        if model.shows_costs() { ("cheapest", "order and free moves") } else { ("shortest", "order") };
    match &findings.alternative {
        Ok(None) if findings.only_fills_cells && !model.shows_costs() => {
            "Unique: there is no other way to fill the board in.".to_owned()
        }
        Ok(Some(other)) if other.cost > findings.solution.cost => format!(
            "Not unique: the board can also be filled in with {}, though in just one way with the fewest.",
            plural(other.moves.len(), "move")
        ),
        Ok(None) => format!("Unique: every {best} solution makes the same moves, {aside} aside."),
        Ok(Some(_)) => format!("Not unique: two {best} solutions make different moves."),
        Err(limit) => format!("Whether it is unique is not known: {}.", stop_reason(*limit, medium)),
    }
}

fn pieces(model: &Model, findings: &Findings, medium: Medium) -> String {
    let inside = findings.needless_inside().collect_vec();
    let name = |piece: &&Piece| {
        let (x, y) = model.board.point(piece.cells[0]);
        format!("{} at ({x}, {y})", piece.name(model))
    };
    let what_stays = match (findings.only_fills_cells, &findings.alternative) {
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
        count @ ..=MAX_NAMED => {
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
    found + &of_the_wall + &undecided(&findings.pieces, "piece", medium)
}

fn rules(model: &Model, findings: &Findings, medium: Medium) -> String {
    let names = findings.rules.proved.iter().map(|&rule| format!("`{}`", model.rules[rule].name)).join(", ");
    let found = match findings.rules.proved.len() {
        0 if findings.rules.limit.is_some() => "No rule was shown to be needless.".to_owned(),
        0 => "No rule is needless.".to_owned(),
        1 => format!("The level can do without the rule {names}."),
        _ => format!("The level can do without any one of the rules {names}."),
    };
    found + &undecided(&findings.rules, "rule", medium)
}

/// The sentence on the pieces or rules that a limit left undecided. It is empty if there are none.
fn undecided<T>(needless: &Needless<T>, part: &str, medium: Medium) -> String {
    let which = if needless.tried == 0 { format!("every {part}") } else { plural(needless.undecided, part) };
    let left = |limit| format!(" That leaves {which} undecided: {}.", stop_reason(limit, medium));
    needless.limit.map(left).unwrap_or_default()
}

fn lost(findings: &Findings, medium: Medium) -> String {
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
            let flag = if medium == Medium::Terminal { " (--max-states)" } else { "" };
            format!("How many states are lost is not known: there are too many to list{flag}.")
        }
        Err(limit) => format!("How many states are lost is not known: {}.", stop_reason(limit, medium)),
    }
}

/// The share of lost states. It is rounded to 0% or 100% only if it is exactly that.
pub fn percent(lost: Lost) -> String {
    match lost.share() * 100.0 {
        share if share > 0.0 && share < 1.0 => "<1%".to_owned(),
        share if share > 99.0 && share < 100.0 => ">99%".to_owned(),
        share => format!("{share:.0}%"),
    }
}

fn fatal(model: &Model, findings: &Findings) -> Option<String> {
    let moves = match &findings.fatal {
        Ok(Some(fatal)) => &fatal.moves,
        Ok(None) if findings.lost.is_ok_and(|lost| lost.share() == 0.0) => return None,
        Ok(None) => return Some("No move is fatal until a goal has been reached.".to_owned()),
        Err(_) => return Some("The earliest fatal move is not known.".to_owned()),
    };
    let told = model.tell_moves(&model.start, moves).collect_vec();
    let (last, before) = told.split_last()?;
    let way = match before.len() {
        1..=MAX_NAMED => format!(", after {}", before.join("; ")),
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

pub fn harvest_notes(model: &Model, harvest: &DesignResult) -> Vec<String> {
    let Progress { tries, too_hard, given, best } = harvest.progress;
    let found = best.map_or("None of them can be offered".to_owned(), |best| {
        format!("The best: {}", measure(model, best))
    });
    let given =
        given.map(|given| format!(" The given level: {}.", measure(model, given))).unwrap_or_default();
    let mut notes = vec![format!("Tried {}. {found}.{given}", plural(tries, "layout"))];
    if best.is_none() || best <= harvest.progress.given && !harvest.only_fills_cells {
        notes.push("A longer search may find a harder level.".to_owned());
    }
    if too_hard > 0 {
        notes.push(format!(
            "{} of them were too hard to solve within the limit on states or memory.",
            grouped(too_hard)
        ));
    }
    if harvest.only_fills_cells {
        notes.push(
            "Moves only fill blanks, so the levels are ranked by the search that they take.".to_owned(),
        );
    }
    notes
}
