//! The short names that a maze's states have in a trace: the walker's place, as in `(5,3)`.
//!
//! Cells that it has emptied follow in brackets, as in `(5,3)[1,1 7,1]`.

use itertools::Itertools;

use crate::language::model::{Model, Source, State, Value, Var};

/// The one symbol that moves put down, where they leave nothing else behind but blanks.
pub struct Walker<'a> {
    model: &'a Model,
    symbol: Value,
    blank: Value,
    /// The cell where it starts.
    home: Var,
}

impl<'a> Walker<'a> {
    pub fn of(model: &'a Model) -> Option<Self> {
        let is_plain =
            model.number_variables().is_empty() && model.moves.iter().all(|each| each.stages.is_empty());
        let blank = model.symbols.blank().filter(|_| is_plain && model.board.height > 1)?;
        let written = model.moves.iter().flat_map(|each| each.changes()).map(|write| &write.source);
        let Ok(&Source::Constant(symbol)) =
            written.filter(|&source| *source != Source::Constant(blank)).all_equal_value()
        else {
            return None;
        };
        let home = model.start.values.iter().positions(|&value| value == symbol).exactly_one().ok()?;
        Some(Self { model, symbol, blank, home })
    }

    /// `None` if its place and the emptied cells do not tell the whole state.
    pub fn name(&self, state: &State) -> Option<String> {
        let place = state.values.iter().position(|&value| value == self.symbol)?;
        let start = &self.model.start.values;
        let is_emptied =
            |&cell: &Var| cell != self.home && cell != place && state.values[cell] != start[cell];
        let emptied = (0..start.len()).filter(is_emptied).collect_vec();
        let point = |&cell: &Var| {
            let (x, y) = self.model.board.point(cell);
            format!("{x},{y}")
        };
        let list = if emptied.is_empty() {
            String::new()
        } else {
            format!("[{}]", emptied.iter().map(point).join(" "))
        };
        (self.state(place, &emptied) == *state).then(|| format!("({}){list}", point(&place)))
    }

    /// The state whose name begins the text, with or without its round brackets, and what follows the name.
    pub fn read<'t>(&self, text: &'t str) -> Option<(State, &'t str)> {
        let (place, rest) = self.cell_at(text.strip_prefix('(').unwrap_or(text))?;
        let mut rest = rest.trim_start().strip_prefix(')').unwrap_or(rest);
        let mut emptied = Vec::new();
        if let Some((mut list, after)) = rest.strip_prefix('[').and_then(|list| list.split_once(']')) {
            while !list.trim().is_empty() {
                let (cell, others) = self.cell_at(list)?;
                emptied.push(cell);
                list = others;
            }
            rest = after;
        }
        Some((self.state(place, &emptied), rest))
    }

    fn cell_at<'t>(&self, text: &'t str) -> Option<(Var, &'t str)> {
        let number = |text: &'t str| {
            let text = text.trim_start();
            let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
            Some((text[..text.len() - rest.len()].parse().ok()?, rest))
        };
        let (x, rest) = number(text)?;
        let (y, rest) = number(rest.trim_start().strip_prefix(',')?)?;
        Some((self.model.board.cell_at((x, y))?, rest))
    }

    fn state(&self, place: Var, emptied: &[Var]) -> State {
        let mut state = self.model.start.clone();
        for &cell in emptied.iter().chain([&self.home]) {
            state.values[cell] = self.blank;
        }
        state.values[place] = self.symbol;
        state
    }
}
