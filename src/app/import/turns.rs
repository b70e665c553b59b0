//! Moves as cubers write them (Singmaster's notation): `R`, `R2` and `R'`.
//!
//! It applies where every rule is one permutation of the whole board, or that permutation's powers for each value of
//! one loop. The value 1 is the bare name, and the last value has a prime, unless the loop has -1 for that.

use itertools::Itertools;

use crate::app::record::move_name::MoveName;
use crate::language::model::{Model, Move, MoveId, Source, Term, Var};

/// A higher power is not checked, and so is no turn.
const MAX_POWER: u64 = 1000;

pub struct Turns {
    /// What is written for each move.
    usual: Vec<String>,
    /// All that is read for one. `R3` is `R'` on a cube, and `R2'` undoes `R2`.
    accepted: Vec<(String, MoveId)>,
}

impl Turns {
    /// `None` unless every move is a turn.
    pub fn of(model: &Model) -> Option<Self> {
        if model.moves.is_lifted() || model.graph.is_some() {
            return None;
        }
        let mut by_rule = vec![Vec::new(); model.rules.len()];
        for (id, the_move) in model.moves.iter().enumerate() {
            by_rule[the_move.label.rule].push((id, power(the_move)?, origins(model, the_move)?));
        }
        let mut usual = vec![String::new(); model.moves.len()];
        let mut others = Vec::new();
        for (rule, moves) in model.rules.iter().zip(&by_rule) {
            let with_power = |wanted| moves.iter().find(|&&(_, power, _)| power == wanted);
            let (_, _, single) = with_power(1)?;
            let primed = with_power(-1).or(moves.last())?.0;
            for (id, power, origins) in moves {
                if *origins != repeated(single, *power) {
                    return None;
                }
                let name = &rule.name;
                let numbered = format!("{name}{}{}", power.abs(), if *power < 0 { "'" } else { "" });
                usual[*id] = match power {
                    1 => name.clone(),
                    _ if *id == primed => format!("{name}'"),
                    _ => numbered.clone(),
                };
                others.push((numbered, *id));
                let inverse = repeated(origins, -1);
                if let Some((undoing, ..)) =
                    moves.iter().find(|(_, _, other)| *power > 0 && *other == inverse)
                {
                    let number = if *power == 1 { String::new() } else { power.to_string() };
                    others.push((format!("{name}{number}'"), *undoing));
                }
            }
        }
        Some(Self { accepted: usual.iter().cloned().zip(0..).chain(others).collect(), usual })
    }

    /// `None` if two moves are spelled alike, as when one rule is called `R` and another `R2`.
    pub fn write(&self, moves: &[MoveId]) -> Option<String> {
        let is_clear = moves.iter().all(|&id| self.split(&self.usual[id]) == Some(vec![id]));
        is_clear.then(|| moves.iter().map(|&id| &self.usual[id]).join(" "))
    }

    /// `None` if the text does not begin with a turn, or gives its moves in words. Cubers group turns in round brackets,
    /// which mean nothing by themselves.
    pub fn read(&self, text: &str) -> Option<Vec<MoveName>> {
        let text = text.replace(['’', '‘', '′', '`', '´'], "'");
        let words = text.split(|c: char| c.is_whitespace() || ",;()".contains(c));
        let words = words.filter(|word| !word.is_empty());
        if text.contains('=') || words.clone().any(|word| word.parse::<i64>().is_ok()) {
            return None;
        }
        self.split(words.clone().next()?)?;
        let mut names = Vec::new();
        for word in words {
            match self.split(word) {
                Some(ids) => {
                    names.extend(ids.iter().map(|&id| MoveName::Turn(self.usual[id].clone(), Some(id))))
                }
                None => names.push(MoveName::Turn(word.to_owned(), None)),
            }
        }
        Some(names)
    }

    /// The turns of a word, which may run several together. The longest spelling that fits is taken each time.
    fn split(&self, mut word: &str) -> Option<Vec<MoveId>> {
        let mut ids = Vec::new();
        while !word.is_empty() {
            let fitting = self.accepted.iter().rev().filter(|(spelling, _)| word.starts_with(spelling));
            let (spelling, id) = fitting.max_by_key(|(spelling, _)| spelling.len())?;
            word = &word[spelling.len()..];
            ids.push(*id);
        }
        Some(ids)
    }
}

/// The value of the move's one loop, or 1 if it has none. `None` if it has a pattern or a direction.
fn power(the_move: &Move) -> Option<i64> {
    let label = &the_move.label;
    match label.loops[..] {
        _ if label.direction.is_some() || !label.matched.is_empty() => None,
        [] => Some(1),
        [(_, Term::Number(power))] if power.unsigned_abs() <= MAX_POWER => Some(power),
        _ => None,
    }
}

/// For each cell, the cell whose symbol the move puts there. `None` if it writes anything else.
fn origins(model: &Model, the_move: &Move) -> Option<Vec<Var>> {
    let mut origins = model.cells().collect_vec();
    for write in &the_move.writes {
        let Source::Copy(from) = write.source else { return None };
        *origins.get_mut(write.var)? = Some(from).filter(|&from| model.is_cell(from))?;
    }
    Some(origins)
}

fn repeated(origins: &[Var], times: i64) -> Vec<Var> {
    let mut result = (0..origins.len()).collect_vec();
    for cell in 0..origins.len() {
        let origin = (0..times.abs()).fold(cell, |cell, _| origins[cell]);
        if times < 0 {
            result[origin] = cell;
        } else {
            result[cell] = origin;
        }
    }
    result
}
