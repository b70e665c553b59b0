//! Printing the boards that were made, or writing a file for each.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::{Args, Batch, Made};
use crate::cli::exit::Exit;
use crate::cli::files::Files;
use crate::cli::limited;
use crate::cli::terminal::{self, Format};
use crate::design::Decided;
use crate::error::{Error, grouped, plural, printable};
use crate::formats::board::BoardWriter;
use crate::formats::data::Lazy;
use crate::formats::output_file;
use crate::formats::pack::PackWriter;
use crate::formats::result::{Numbers, numbers};
use crate::model::{Cost, Model};
use crate::solve::Options;

pub struct Output<'a> {
    pub args: &'a Args,
    pub model: &'a Model,
    pub files: BoardWriter<'a>,
    /// The levels' own, as statements.
    pub goals: Vec<String>,
    /// Without it, each board is a line.
    pub pack: Option<PackWriter>,
    pub options: &'a Options,
}

#[derive(Serialize)]
pub struct Record {
    start: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    counters: Option<Numbers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<Cost>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    goals: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

impl Output<'_> {
    pub fn deliver(&self, mut batch: Batch, format: Format) -> Result<Decided<Exit>, Error> {
        if let Some(folder) = &self.args.out {
            self.write_files(folder, &mut batch)?;
        }
        let has_own_counters = |board: &Made| !PackWriter::holds(self.model, &board.state);
        if self.pack.is_some()
            && self.args.out.is_none()
            && !format.is_data()
            && batch.boards.iter().any(has_own_counters)
        {
            terminal::note(
                "A level cannot set counters, so `--levels` cannot read this. `--out DIR` writes files that can.",
            );
        }
        let records = Lazy(|| batch.boards.iter().map(|board| self.record(board)));
        let text = |out: &mut dyn Write| match &self.args.out {
            Some(folder) => {
                let count = plural(batch.boards.len(), "board");
                writeln!(out, "Wrote {count} to {}.", printable(&folder.to_string_lossy()))
            }
            None => batch.boards.iter().try_for_each(|board| self.write_text(out, board)),
        };
        if self.args.out.is_none()
            && let Err(limit) = limited::rehearse(self.options, |out| format.write(out, &records, text))
        {
            return Ok(Err(limit));
        }
        format.print(&records, text).map(|()| Ok(batch.exit))
    }

    fn model_of<'b>(&'b self, board: &'b Made) -> &'b Model {
        board.own_model.as_deref().unwrap_or(self.model)
    }

    fn record(&self, board: &Made) -> Record {
        let model = self.model_of(board);
        Record {
            start: model.marked_picture(&board.state),
            counters: (!model.counters.is_empty()).then(|| numbers(model.counter_values(&board.state))),
            distance: board.distance,
            goals: self.goals.clone(),
            file: self.args.out.as_ref().map(|folder| self.path(folder, board).display().to_string()),
        }
    }

    fn write_text(&self, out: &mut dyn Write, board: &Made) -> io::Result<()> {
        let model = self.model_of(board);
        match self.pack.as_ref().zip(board.distance) {
            Some((pack, distance)) => pack.write(out, board.number, distance, model, &board.state),
            None => writeln!(
                out,
                "{}",
                printable(&model.with_counters(model.marked_picture(&board.state), &board.state))
            ),
        }
    }

    /// The batch keeps the boards that there was time to write.
    fn write_files(&self, folder: &Path, Batch { boards, exit }: &mut Batch) -> Result<(), Error> {
        fs::create_dir_all(folder).map_err(|fault| output_file::failure(folder, &fault))?;
        if self.pack.is_some() {
            // Each search finds other levels, so they join those of an earlier one.
            let mut next = 1;
            for board in boards.iter_mut() {
                board.number = next;
                while self.path(folder, board).exists() {
                    board.number += 1;
                }
                next = board.number + 1;
            }
        }
        let budget = limited::output_budget(self.options);
        let paths =
            boards.iter().take_while(|_| budget.check_time().is_ok()).map(|board| self.path(folder, board));
        Files::of_puzzle(&self.args.puzzle)
            .writing("the new board", paths.filter(|path| path.exists()))
            .check()?;
        for (written, board) in boards.iter().enumerate() {
            if let Err(limit) = budget.check_time() {
                let what =
                    format!("Only {} of {} were written", grouped(written), plural(boards.len(), "board"));
                *exit = limited::cut_short(&what, limit, self.options);
                boards.truncate(written);
                break;
            }
            let writer = self.files.for_model(self.model_of(board));
            output_file::write(&self.path(folder, board), |out| writer.write(out, &board.state))?;
        }
        Ok(())
    }

    /// Rows, columns, distance and number: `4x4_07_00001.txt`.
    fn path(&self, folder: &Path, board: &Made) -> std::path::PathBuf {
        let distance = board.distance.map_or("random".to_owned(), |distance| format!("{distance:02}"));
        let (height, width) = (self.model.board.height, self.model.board.width);
        folder.join(format!("{height}x{width}_{distance}_{:05}.{}", board.number, self.files.extension()))
    }
}
