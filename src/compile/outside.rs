//! Starts and goals that come from outside the file.

use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;

use super::compiler::Compiler;
use super::drawing::{Drawing, SAME_SHAPE, needs_symbol, no_cell_under};
use crate::error::{Error, Problem, SourceText};
use crate::model::{Model, Span, State};
use crate::syntax::tree::{Cell, Form, Goal, Mark, Position, Symbol};
use crate::syntax::{self, typographic_quote};

/// A text from outside, which its problems point into.
#[derive(Clone, Copy)]
pub struct Outside<'t> {
    name: &'static str,
    text: &'t str,
}

impl<'t> Outside<'t> {
    pub fn new(name: &'static str, text: &'t str) -> Self {
        Self { name, text }
    }

    pub fn blame(self, problem: Problem) -> Error {
        Error::in_source(&Arc::new(SourceText::new(self.name, self.text)), vec![problem])
    }

    pub fn goal(self) -> Result<Goal<'t>, Error> {
        syntax::parse_outside(self.text).map_err(|problem| self.blame(problem))
    }

    pub fn position(self) -> Result<Position<'t>, Error> {
        match self.goal()? {
            Goal::Position(position) => Ok(position),
            other => Err(self.blame(not_a_picture(other.span()))),
        }
    }
}

fn not_a_picture(span: Span) -> Problem {
    let problem = Problem::new("a picture is needed here").at(span, "this does not draw the cells");
    problem.hint("write the rows with `/` between them: `1 2/3 _`")
}

fn unknown_symbol<'a>(symbol: &Symbol, known: impl Iterator<Item = &'a str> + Clone) -> Problem {
    const LISTED: usize = 16;
    let problem = Problem::new(format!("this puzzle has no symbol `{}`", symbol.text));
    let problem = problem.at(symbol.span.clone(), "unknown symbol");
    let letters: HashSet<char> = known.clone().filter_map(|name| name.chars().exactly_one().ok()).collect();
    if symbol.text.chars().all(|c| letters.contains(&c) && !c.is_numeric()) {
        return problem.hint("put `/` between rows, and spaces between all the cells or between none");
    }
    let more = if known.clone().nth(LISTED).is_some() { " ..." } else { "" };
    let all = format!("its symbols are: {}{more}", known.clone().take(LISTED).join(" "));
    typographic_quote(symbol.text, symbol.span.start)
        .unwrap_or_else(|| problem.suggest(symbol.text, known, &all))
}

impl Compiler<'_> {
    /// A symbol that the file never mentions is refused, unless some rule can carry it about.
    pub fn check_outside_start(&self, start: &Position) -> Result<(), Problem> {
        let vocabulary = &self.vocabulary;
        for symbol in start.symbols().filter(|symbol| !vocabulary.mentions(symbol.text)) {
            let is_mistyped = !symbol.quoted && typographic_quote(symbol.text, 0).is_some();
            if is_mistyped || !vocabulary.carries_any {
                return Err(unknown_symbol(symbol, vocabulary.spellings()));
            }
        }
        Ok(())
    }

    /// A symbol that is in neither the start nor the rules would make the goal unreachable by a mere slip.
    pub fn check_outside_goal(&self, goal: &Position) -> Result<(), Problem> {
        let symbols = &self.vocabulary.symbols;
        let started: Vec<&str> = self.start.iter().unique().map(|&symbol| symbols.name(symbol)).collect();
        let is_started: HashSet<&str> = started.iter().copied().collect();
        let mut unknown =
            goal.symbols().filter(|it| !is_started.contains(it.text) && !self.vocabulary.mentions(it.text));
        let others = self.vocabulary.spellings().filter(|name| !is_started.contains(name));
        unknown
            .next()
            .map_or(Ok(()), |symbol| Err(unknown_symbol(symbol, started.iter().copied().chain(others))))
    }
}

/// A picture on the model's own board and of its own symbols, with the start's counters.
pub fn read_state(model: &Model, picture: &str) -> Result<State, Error> {
    if model.cell_count() == 0 && picture.trim().is_empty() {
        return Ok(model.start.clone());
    }
    let outside = Outside::new("picture", picture);
    state(model, &outside.position()?).map_err(|problem| outside.blame(problem))
}

fn state(model: &Model, position: &Position) -> Result<State, Problem> {
    let Position::Drawn(picture) = position else { return Err(not_a_picture(position.span())) };
    let drawing = Drawing::new(picture, |cell| plain_repeat(model, cell))?;
    let mut state = model.start.clone();
    for (under, cell) in drawing.over(&model.board, "picture", SAME_SHAPE)? {
        match (under, &cell.mark) {
            (Some(var), Mark::Symbol(symbol)) => {
                let known = (0..model.symbols.count() as i64).map(|known| model.symbols.name(known));
                state.values[var] =
                    model.symbols.find(symbol.text).ok_or_else(|| unknown_symbol(symbol, known))?;
            }
            (None, Mark::Symbol(_)) => return Err(no_cell_under(cell)),
            (_, Mark::Gap) => {}
            _ => return Err(needs_symbol(cell, "state")),
        }
    }
    Ok(state)
}

/// Only the params of a file outlive its compilation.
fn plain_repeat(model: &Model, cell: &Cell) -> Result<usize, Problem> {
    let Some(repeat) = &cell.repeat else { return Ok(1) };
    let count = match repeat.form {
        Form::Number(number) => Some(number),
        Form::Name(name) => model.params.iter().find(|(param, _)| param == name).map(|(_, value)| *value),
        _ => None,
    };
    count.and_then(|count| u32::try_from(count).ok()).map(|count| count as usize).ok_or_else(|| {
        let problem = Problem::new("this repeat is not a count of cells");
        problem.at(repeat.span.clone(), "how many?").hint("write a small number or a param, as in `R{3}`")
    })
}
