//! Writes boards in the forms that `--board` reads.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::ron_board::{Picture, RonBoard};
use crate::app::record::data::{VERSION, write_ron};
use crate::language::compile::Setup;
use crate::language::error::Problem;
use crate::language::model::{Model, State, quote};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// The rows alone
    Picture,
    /// A line `rows cols`, then the rows, with 0 for the blank
    Header,
    /// With the params, the counters and any --goal
    Ron,
}

pub struct BoardWriter<'a> {
    model: &'a Model,
    setup: &'a Setup,
    form: Form,
}

impl<'a> BoardWriter<'a> {
    /// Fails if the form cannot hold this puzzle's states.
    pub fn new(model: &'a Model, setup: &'a Setup, form: Option<Form>) -> Result<Self, Problem> {
        let has_counters = !model.counters.is_empty();
        let form = form.unwrap_or(if has_counters { Form::Ron } else { Form::Picture });
        let writer = Self { model, setup, form };
        if has_counters && form != Form::Ron {
            return Err(
                Problem::new("this puzzle has counters, which only RON can hold").hint("use --form ron")
            );
        }
        let is_number = |cell: &String| cell.parse::<usize>().is_ok();
        if form == Form::Header
            && (model.board.shape.is_staggered()
                || !writer.rows(&model.start).iter().flatten().all(is_number))
        {
            return Err(
                Problem::new("the header form is for full rectangles of numbers").hint("use --form picture")
            );
        }
        Ok(writer)
    }

    /// For the same puzzle with other marks.
    pub fn for_model(&self, model: &'a Model) -> Self {
        Self { model, ..*self }
    }

    pub fn extension(&self) -> &'static str {
        if self.form == Form::Ron { "ron" } else { "txt" }
    }

    pub fn write(&self, out: &mut dyn Write, state: &State) -> io::Result<()> {
        let (board, rows) = (&self.model.board, self.rows(state));
        match self.form {
            Form::Ron => write_ron(out, &self.record(state)),
            Form::Header => {
                writeln!(out, "{} {}", board.height, board.width)?;
                rows.iter().try_for_each(|row| writeln!(out, "{}", row.join(" ")))
            }
            Form::Picture => {
                let width = rows.iter().flatten().map(|cell| cell.width()).max().unwrap_or(0);
                let padded = |cell: &String| " ".repeat(width - cell.width()) + cell;
                // A first row of words could pass for a title.
                if width > 1 && rows[0].iter().any(|cell| cell.contains(char::is_alphabetic)) {
                    writeln!(out, "start")?;
                }
                let end = if self.model.is_flat { "/" } else { "" };
                rows.iter().try_for_each(|row| writeln!(out, "{}{end}", row.iter().map(padded).join(" ")))
            }
        }
    }

    fn rows(&self, state: &State) -> Vec<Vec<String>> {
        let Self { model, form, .. } = *self;
        let spell = |cell: &Option<usize>| match cell.map(|cell| model.spelling(state, cell)) {
            None => "-".to_owned(),
            Some("_") if form == Form::Header => "0".to_owned(),
            Some(_)
                if let Some(cell) = *cell
                    && !model.marks_at(state, cell).is_empty() =>
            {
                model.marked_cell(state, cell).into_owned()
            }
            Some(name) => quote(name, model.board.width > 1 || form == Form::Header).into_owned(),
        };
        model.board.rows().map(|row| row.iter().map(spell).collect()).collect()
    }

    fn record(&self, state: &State) -> RonBoard {
        RonBoard {
            version: Some(VERSION),
            params: self.setup.params.iter().cloned().collect(),
            start: (self.model.cell_count() > 0).then(|| Picture::Text(self.model.marked_picture(state))),
            goal: self.setup.goal.clone().map(Picture::Text),
            counters: self
                .model
                .counter_values(state)
                .map(|(name, value)| (name.to_owned(), value))
                .collect(),
        }
    }
}
