//! Reads one rule as its author wrote it.

use super::errors::{Mistake, Slip};
use super::names::{Meaning, NameId, Names};
use super::parser::{Kind, Word, span_of};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::Span;
use crate::language::model::turn::Movement::{self, Action, Down, Left, Right, Still, Up};
use crate::language::model::turn::{Commands, Object};

/// What stands before a name in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Modifier {
    None,
    No,
    Exactly(Movement),
    /// So many quarter turns clockwise from the rule's direction.
    Turned(usize),
    OneOf(Choice),
}

/// A word for several movements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    Horizontal,
    Vertical,
    Orthogonal,
    Moving,
    Parallel,
    Perpendicular,
}

impl Choice {
    /// Its movements, in a rule that goes in this direction.
    pub fn movements(self, direction: Movement) -> &'static [Movement] {
        match (self, direction.is_horizontal()) {
            (Self::Horizontal, _) | (Self::Parallel, true) | (Self::Perpendicular, false) => &[Left, Right],
            (Self::Vertical | Self::Parallel | Self::Perpendicular, _) => &[Up, Down],
            (Self::Orthogonal, _) => &[Up, Down, Left, Right],
            (Self::Moving, _) => &Movement::KEYS,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Object(Object),
    Property(NameId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub modifier: Modifier,
    pub subject: Subject,
}

/// A cell of a pattern, with its replacement.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub before: Vec<Term>,
    pub after: Vec<Term>,
    pub follows_ellipsis: bool,
}

#[derive(Clone, Debug, Default)]
pub struct WrittenRule {
    pub joins_group: bool,
    pub is_late: bool,
    pub is_rigid: bool,
    pub directions: Vec<Movement>,
    pub rows: Vec<Vec<Cell>>,
    /// Otherwise it has only commands on the right.
    pub has_replacement: bool,
    pub commands: Commands,
    pub span: Span,
}

/// One side of a cell.
#[derive(Default)]
struct Side {
    terms: Vec<Term>,
    is_ellipsis: bool,
}

fn modifier(word: &str) -> Option<Modifier> {
    Some(match word {
        "no" => Modifier::No,
        "up" => Modifier::Exactly(Up),
        "down" => Modifier::Exactly(Down),
        "left" => Modifier::Exactly(Left),
        "right" => Modifier::Exactly(Right),
        "action" => Modifier::Exactly(Action),
        "stationary" => Modifier::Exactly(Still),
        ">" => Modifier::Turned(0),
        "v" => Modifier::Turned(1),
        "<" => Modifier::Turned(2),
        "^" => Modifier::Turned(3),
        "horizontal" => Modifier::OneOf(Choice::Horizontal),
        "vertical" => Modifier::OneOf(Choice::Vertical),
        "orthogonal" => Modifier::OneOf(Choice::Orthogonal),
        "moving" => Modifier::OneOf(Choice::Moving),
        "parallel" => Modifier::OneOf(Choice::Parallel),
        "perpendicular" => Modifier::OneOf(Choice::Perpendicular),
        _ => return None,
    })
}

/// `None` if PuzzleScript passes the rule over.
pub fn read(
    line: &[Word],
    names: &Names,
    warnings: &mut Vec<Problem>,
) -> Result<Option<WrittenRule>, Problem> {
    let mut rule = WrittenRule { span: span_of(line), ..WrittenRule::default() };
    if let Some(word) = line.iter().find(|word| matches!(word.text.as_str(), "random" | "randomdir")) {
        return Err(Mistake::Chance.at(word.span.clone()));
    }
    if line.iter().all(|word| word.kind != Kind::arrow) {
        return Err(Mistake::NoArrow.at(rule.span));
    }
    let prefix = line.iter().take_while(|word| !matches!(word.kind, Kind::open | Kind::arrow)).count();
    read_prefix(&line[..prefix], &mut rule)?;
    let Some([left, right]) = read_sides(&line[prefix..], names, &mut rule, warnings)? else {
        return Ok(None);
    };
    if left.is_empty() {
        return Err(Mistake::NoPattern.at(rule.span));
    }
    rule.has_replacement = !right.is_empty();
    if rule.has_replacement && left.len() != right.len() {
        warnings.push(Slip::PatternCounts.at(rule.span));
        return Ok(None);
    }
    let mut right = right.into_iter();
    for row in left {
        rule.rows.push(pair_up(row, right.next()).map_err(|mistake| mistake.at(rule.span.clone()))?);
    }
    Ok(Some(rule))
}

fn read_prefix(words: &[Word], rule: &mut WrittenRule) -> Result<(), Problem> {
    for word in words {
        match (word.text.as_str(), modifier(&word.text)) {
            ("+", _) => rule.joins_group = true,
            ("late", _) => rule.is_late = true,
            ("rigid", _) => rule.is_rigid = true,
            (_, Some(Modifier::Exactly(direction @ (Up | Down | Left | Right)))) => {
                rule.directions.push(direction)
            }
            (
                _,
                Some(Modifier::OneOf(choice @ (Choice::Horizontal | Choice::Vertical | Choice::Orthogonal))),
            ) => {
                rule.directions.extend(choice.movements(Right));
            }
            (text, _) => return Err(Mistake::RulePrefix(text).at(word.span.clone())),
        }
    }
    if rule.directions.is_empty() {
        rule.directions = vec![Up, Down, Left, Right];
    }
    rule.is_rigid &= !rule.is_late;
    Ok(())
}

/// Gives the rows on the left of the arrow and those on its right, and notes the commands.
fn read_sides(
    words: &[Word],
    names: &Names,
    rule: &mut WrittenRule,
    warnings: &mut Vec<Problem>,
) -> Result<Option<[Vec<Vec<Side>>; 2]>, Problem> {
    let mut sides = [Vec::new(), Vec::new()];
    let mut is_right = false;
    let mut open_bracket: Option<&Word> = None;
    let (mut row, mut cell) = (Vec::new(), Side::default());
    let mut pending: Option<(Modifier, &Word)> = None;
    for word in words {
        let (text, span) = (word.text.as_str(), word.span.clone());
        match (word.kind, open_bracket) {
            (Kind::open, None) => open_bracket = Some(word),
            (Kind::open, Some(_)) if cell.terms.is_empty() => warnings.push(Slip::Stray(text).at(span)),
            (Kind::arrow, Some(open)) if !is_right && row.is_empty() && cell.terms.is_empty() => {
                // PuzzleScript passes over such an arrow, so the rule has no right side and does nothing.
                warnings.push(Slip::PatternCounts.at(open.span.clone()));
                return Ok(None);
            }
            (Kind::open | Kind::arrow, Some(open)) => {
                return Err(Mistake::UnclosedBracket.at(open.span.clone()));
            }
            (Kind::bar | Kind::close, Some(_)) => {
                if let Some((_, word)) = pending {
                    return Err(Mistake::DanglingModifier.at(word.span.clone()));
                }
                row.push(std::mem::take(&mut cell));
                if word.kind == Kind::close {
                    sides[usize::from(is_right)].push(std::mem::take(&mut row));
                    open_bracket = None;
                }
            }
            (Kind::close, None) => {
                warnings.push(Slip::PatternCounts.at(span));
                return Ok(None);
            }
            (Kind::arrow, None) if is_right => return Err(Mistake::SecondArrow.at(span)),
            (Kind::arrow, None) => is_right = true,
            (Kind::message, _) => {}
            (_, Some(_)) if let Some(modifier) = modifier(text) => {
                if let Some((_, word)) = pending {
                    return Err(Mistake::DanglingModifier.at(word.span.clone()));
                } else if rule.is_late && modifier != Modifier::No {
                    warnings.push(Slip::LateMovement.at(span));
                } else {
                    pending = Some((modifier, word));
                }
            }
            (_, Some(_)) if text == "..." => cell.is_ellipsis = true,
            (_, Some(_)) if let Some(name) = names.meanings.get_index_of(text) => {
                let modifier = pending.take().map_or(Modifier::None, |(modifier, _)| modifier);
                match &names.meanings[name] {
                    Meaning::Property(_) => {
                        cell.terms.push(Term { modifier, subject: Subject::Property(name) })
                    }
                    Meaning::Aggregate(_) if modifier == Modifier::No => {
                        return Err(Mistake::NegatedAggregate(text).at(span));
                    }
                    meaning => {
                        let subjects = meaning.objects().iter().map(|&object| Subject::Object(object));
                        cell.terms.extend(subjects.map(|subject| Term { modifier, subject }));
                    }
                }
            }
            _ => read_command(word, names, &mut rule.commands, warnings)?,
        }
    }
    match open_bracket {
        Some(open) => Err(Mistake::UnclosedBracket.at(open.span.clone())),
        None => Ok(Some(sides)),
    }
}

fn read_command(
    word: &Word,
    names: &Names,
    commands: &mut Commands,
    warnings: &mut Vec<Problem>,
) -> Result<(), Problem> {
    let text = word.text.as_str();
    let is_sound = text.strip_prefix("sfx").is_some_and(|number| number.parse::<u8>().is_ok());
    // A name hides a command that is spelled the same.
    let is_name = names.meanings.contains_key(text);
    match text {
        // A checkpoint only says where a restart leads, and a key that restarts is no move.
        _ if is_sound || text == "checkpoint" => {}
        "cancel" if !is_name => commands.cancel = true,
        "restart" if !is_name => commands.restart = true,
        "win" if !is_name => commands.win = true,
        "again" if !is_name => commands.again = true,
        _ if is_name || modifier(text).is_some() || matches!(text, "|" | "..." | "rigid" | "late") => {
            warnings.push(Slip::Stray(text).at(word.span.clone()));
        }
        _ => {
            let known = names
                .meanings
                .keys()
                .map(String::as_str)
                .chain(["cancel", "restart", "win", "again"])
                .collect();
            return Err(Mistake::UnknownName { name: text, known }.at(word.span.clone()));
        }
    }
    Ok(())
}

/// Joins each cell of a pattern with its replacement.
fn pair_up(left: Vec<Side>, right: Option<Vec<Side>>) -> Result<Vec<Cell>, Mistake<'static>> {
    if let Some(right) = right.as_ref().filter(|right| right.len() != left.len()) {
        return Err(Mistake::CellCounts { left: left.len(), right: right.len() });
    }
    let mut right = right.into_iter().flatten();
    let mut cells: Vec<Cell> = Vec::new();
    let mut follows_ellipsis = false;
    for before in left {
        let mut after = right.next().unwrap_or(Side { terms: Vec::new(), is_ellipsis: before.is_ellipsis });
        let is_crowded = before.is_ellipsis && before.terms.len() + after.terms.len() > 0;
        if before.is_ellipsis != after.is_ellipsis || is_crowded || (before.is_ellipsis && cells.is_empty()) {
            return Err(Mistake::Ellipsis);
        }
        if !before.is_ellipsis {
            after.terms.retain(|term| term.modifier != Modifier::No || !before.terms.contains(term));
            cells.push(Cell { before: before.terms, after: after.terms, follows_ellipsis });
        }
        follows_ellipsis = before.is_ellipsis;
    }
    if follows_ellipsis || cells.iter().filter(|cell| cell.follows_ellipsis).count() > 2 {
        return Err(Mistake::Ellipsis);
    }
    Ok(cells)
}
