//! Puzzles, states, moves and answers in the command's own words and records.

use std::io;

use crate::app::puzzle::{Move, Puzzle};
use crate::app::record::data::write_json;
use crate::app::record::result::ResultRecord;
use crate::app::view::report::answer;
use crate::app::view::report::board::Artist;
use crate::app::view::report::steps::Detail;
use crate::app::view::report::words::outcome_word;
use crate::app::view::watch::scene;
use crate::engine::solver::{Answer, Outcome};
use crate::language::error::{Error, printable};
use crate::language::model::State;

/// The puzzle's own title, or else the name of its file.
pub fn title(puzzle: &Puzzle) -> String {
    printable(scene::title(puzzle))
}

/// The notes on how the board was read, and then the compiler's warnings, each with its source lines.
pub fn warnings(puzzle: &Puzzle) -> Vec<String> {
    let render = |problem| Error::in_source(puzzle.source(), vec![problem]).render(false);
    puzzle.notes_and_warnings().into_iter().map(render).collect()
}

/// A state as one line, safe to print on a terminal.
pub fn picture(puzzle: &Puzzle, state: &State) -> String {
    printable(&puzzle.show_state(state))
}

/// Each cell with its marks, as a picture writes it. A gap in the board is `None`.
pub fn rows(puzzle: &Puzzle, state: &State) -> Vec<Vec<Option<String>>> {
    let spell = |cell: &Option<usize>| cell.map(|cell| puzzle.model.marked_cell(state, cell).into_owned());
    puzzle.model.board.rows().map(|row| row.iter().map(spell).collect()).collect()
}

/// The counters by name. That of a game is left out, since it says only that the level is won.
pub fn counters<'a>(puzzle: &'a Puzzle, state: &'a State) -> Vec<(&'a str, i64)> {
    if puzzle.model.game().is_some() { Vec::new() } else { puzzle.model.counter_values(state).collect() }
}

/// A move as one line, safe to print on a terminal.
pub fn move_name(puzzle: &Puzzle, the_move: Move) -> String {
    printable(&puzzle.show_move(the_move))
}

/// The name of the rule that a move of this puzzle comes from.
pub fn move_rule(puzzle: &Puzzle, Move(id): Move) -> &str {
    &puzzle.model.rule_of(id).name
}

/// How a search ended, in one line.
pub fn verdict(puzzle: &Puzzle, answer: &Answer) -> String {
    match &answer.outcome {
        Outcome::Solved(solution) => answer::verdict(&puzzle.model, solution),
        _ => outcome_word(Ok(answer)),
    }
}

/// What `solve` prints.
pub fn answer_text(puzzle: &Puzzle, answer: &Answer) -> String {
    let detail = Detail { full: false, boards: true, shows_frontier: false };
    written(|out| answer::write(out, puzzle, &Artist::new(&puzzle.model, false), answer, detail))
}

/// What `solve --format json` prints.
pub fn answer_json(puzzle: &Puzzle, answer: &Answer) -> String {
    written(|out| {
        write_json(out, &ResultRecord::new(&puzzle.model, answer, true).of_level(puzzle.chosen_level()))
    })
}

fn written(write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("a vector takes all that is written");
    String::from_utf8_lossy(&bytes).into_owned()
}
