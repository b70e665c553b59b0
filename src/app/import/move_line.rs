//! A solution on one line: turns, the rules' letters, LURD, or the moves in words.
//!
//! Letters are written only if playing them back gives the very same moves. A line that is read becomes a list of
//! names, which [`Playback`] resolves state by state.

use itertools::Itertools;

use super::playback::{Meaning, Playback};
use super::turns::Turns;
use crate::app::record::move_name::{MoveName, is_lurd, lurd_letter};
use crate::language::error::printable;
use crate::language::model::{Model, MoveId};
use crate::language::syntax::run_length;

/// The most moves that a line with run lengths may stand for.
const MAX_EXPANDED_MOVES: usize = 1_000_000;

/// Turns, the rules' names or else LURD, if a reader could tell each move from them.
pub fn in_letters(model: &Model, moves: &[MoveId]) -> Option<String> {
    if let Some(turns) = Turns::of(model) {
        return turns.write(moves);
    }
    let names =
        || has_letters_for_names(model).then(|| moves.iter().map(|&id| &model.rule_of(id).name).join(""));
    let lurd = || moves.iter().map(|&id| lurd_letter(model, id)).collect::<Option<String>>();
    // Other programs go by the direction alone, so the case must not be needed.
    let is_clear =
        |line: &String| names_in(model, line, false).is_some_and(|names| play_as(model, &names, moves));
    names().filter(is_clear).or_else(|| lurd().filter(is_clear))
}

pub fn in_words(model: &Model, moves: &[MoveId]) -> String {
    printable(&moves.iter().map(|&id| model.describe_move(id)).join("; "))
}

/// `None` if the text does not even begin with a move. It may be broken into several lines.
pub fn read(model: &Model, text: &str) -> Option<Vec<MoveName>> {
    if let Some(turns) = Turns::of(model).and_then(|turns| turns.read(text)) {
        return Some(turns);
    }
    let expanded = expand_lurd(text).filter(|_| model.graph.is_none() && !has_digits_in_names(model));
    let text = expanded.as_deref().unwrap_or(text);
    // LURD that is all in one case says nothing about rules.
    names_in(model, text, text.contains(char::is_lowercase) && text.contains(char::is_uppercase))
}

/// LURD as `.sok` files write it, where `3r2(dL)` is `rrrdLdL` and `*` marks the player's place in the game.
fn expand_lurd(text: &str) -> Option<String> {
    let is_allowed = |c: char| is_lurd(c) || run_length::is_sign(c) || c.is_whitespace() || c == '*';
    // In `R2 U`, as cubes are turned, the number belongs to the move before it.
    let has_suffix = text.split([' ', '\t']).any(|word| word.ends_with(|c: char| c.is_ascii_digit()));
    if has_suffix || !text.chars().all(is_allowed) {
        return None;
    }
    let packed = text.replace(|c: char| c.is_whitespace() || c == '*', "");
    let expanded = run_length::expand(&packed, MAX_EXPANDED_MOVES).ok()?;
    (packed.contains(run_length::is_sign) || text.contains('*'))
        .then(|| expanded.iter().map(|(_, c)| c).collect())
}

fn has_digits_in_names(model: &Model) -> bool {
    model.rules.iter().any(|rule| rule.name.contains(|c: char| c.is_ascii_digit()))
}

fn names_in(model: &Model, text: &str, case_counts: bool) -> Option<Vec<MoveName>> {
    if model.graph.is_some() {
        return arrows_in(model, text);
    }
    let is_rule = |name: &str| model.rules.iter().any(|rule| rule.name == name);
    let letters = text.chars().filter(|&c| !c.is_whitespace() && c != ',');
    if has_letters_for_names(model) && letters.clone().all(|letter| is_rule(letter.encode_utf8(&mut [0; 4])))
    {
        return Some(letters.map(MoveName::Letter).collect());
    }
    if letters.clone().all(is_lurd) && !is_rule(text.trim()) {
        return Some(letters.map(|letter| MoveName::Lurd { letter, case_counts }).collect());
    }
    let phrases =
        text.split(['\n', '\r']).flat_map(phrases).map(str::trim).filter(|phrase| !phrase.is_empty());
    let names = phrases.map(|phrase| MoveName::Words(phrase.to_owned())).collect_vec();
    let first = names.first()?;
    let begins_with_rule = text.split([' ', ';']).find(|word| !word.is_empty()).is_some_and(is_rule);
    if !begins_with_rule && (model.moves.is_lifted() || !first.may_fit_some(model)) {
        return None;
    }
    Some(names)
}

/// The moves of a graph, whose nodes may be called `L` or `'a;b'`.
fn arrows_in(model: &Model, text: &str) -> Option<Vec<MoveName>> {
    let mut is_quoted = false;
    let phrases = text.split(|c| {
        is_quoted ^= c == '\'';
        !is_quoted && ";\n\r".contains(c)
    });
    let phrases = phrases.map(str::trim).filter(|phrase| !phrase.is_empty());
    let names = phrases.map(|phrase| MoveName::Words(phrase.to_owned())).collect_vec();
    let is_move = |name: &MoveName| name.may_fit_some(model);
    if !text.contains(" to ") && !names.first().is_none_or(is_move) {
        return None;
    }
    Some(names)
}

/// The parts between semicolons. One that a quote follows is a symbol.
fn phrases(line: &str) -> Vec<&str> {
    let mut phrases = Vec::new();
    let mut start = 0;
    for (end, _) in line.match_indices(';') {
        if !line[end + 1..].starts_with('\'') {
            phrases.push(&line[start..end]);
            start = end + 1;
        }
    }
    phrases.push(&line[start..]);
    phrases
}

fn has_letters_for_names(model: &Model) -> bool {
    model.rules.iter().all(|rule| rule.name.chars().count() == 1)
}

/// Whether playing the names from the start makes just these moves.
fn play_as(model: &Model, names: &[MoveName], moves: &[MoveId]) -> bool {
    if names.len() != moves.len() {
        return false;
    }
    let mut playback = Playback::new(model);
    for (name, &id) in names.iter().zip(moves) {
        if playback.find(name) != Ok(Meaning::One(id)) {
            return false;
        }
        let made = playback.make(id);
        if made.is_err() {
            return false;
        }
    }
    true
}
