//! Printing the boards that were made, or writing a file for each.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::args::Args;
use super::batch::{Batch, GeneratedBoard};
use crate::app::cli::exit::Exit;
use crate::app::cli::files::Files;
use crate::app::cli::terminal::Format;
use crate::app::cli::{limited, output_file};
use crate::app::design::Decided;
use crate::app::import::board::BoardWriter;
use crate::app::import::pack::PackWriter;
use crate::app::record::data::Lazy;
use crate::app::record::result::{Numbers, numbers};
use crate::engine::solver::Options;
use crate::language::error::{Error, Problem, grouped, plural, printable};
use crate::language::model::{Decimal, Model};

pub struct Output<'a> {
    pub args: &'a Args,
    pub model: &'a Model,
    pub files: BoardWriter<'a>,
    /// The levels' own goals, as statements.
    pub goals: Vec<String>,
    /// The params that replace the rule file's.
    pub params: &'a [(String, i64)],
    /// The writer for levels. Plain boards have none, and are printed one to a line.
    pub pack: Option<PackWriter>,
    pub options: &'a Options,
}

#[derive(Serialize)]
pub struct Record {
    start: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    counters: Option<Numbers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<Decimal>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    goals: Vec<String>,
    #[serde(skip_serializing_if = "Numbers::is_empty")]
    params: Numbers,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

impl Output<'_> {
    pub fn deliver(&self, mut batch: Batch, format: Format) -> Result<Decided<Exit>, Error> {
        if let Some(folder) = &self.args.out {
            self.write_files(folder, &mut batch)?;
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
            && let Err(limit) = limited::dry_run(self.options, |out| format.write(out, &records, text))
        {
            return Ok(Err(limit));
        }
        format.print(&records, text).map(|()| Ok(batch.exit))
    }

    fn model_of<'b>(&'b self, board: &'b GeneratedBoard) -> &'b Model {
        board.own_model.as_deref().unwrap_or(self.model)
    }

    /// `--distance` counts moves, and every other distance is a cost.
    fn distance(&self, board: &GeneratedBoard) -> Option<Decimal> {
        let distance = board.distance?;
        Some(if self.args.distance.is_some() {
            Decimal::whole(distance)
        } else {
            self.model.decimal(distance)
        })
    }

    fn record(&self, board: &GeneratedBoard) -> Record {
        let model = self.model_of(board);
        Record {
            start: model.marked_picture(&board.state),
            counters: (!model.counters.is_empty()).then(|| numbers(model.counter_values(&board.state))),
            distance: self.distance(board),
            goals: self.goals.clone(),
            params: numbers(self.params.iter().cloned()),
            file: self.args.out.as_ref().map(|folder| self.path(folder, board).display().to_string()),
        }
    }

    fn write_text(&self, out: &mut dyn Write, board: &GeneratedBoard) -> io::Result<()> {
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
        for board in boards.iter().take_while(|_| budget.check_time().is_ok()) {
            self.check_nothing_is_lost(&self.path(folder, board), board)?;
        }
        for (written, board) in boards.iter().enumerate() {
            if let Err(limit) = budget.check_time() {
                let what =
                    format!("Only {} of {} were written", grouped(written), plural(boards.len(), "board"));
                *exit = limited::cut_short(&what, limit, self.options);
                boards.truncate(written);
                break;
            }
            let path = self.path(folder, board);
            if !path.exists() {
                output_file::create(&path, |out| self.write_board(out, board))?;
            }
        }
        Ok(())
    }

    fn write_board(&self, out: &mut dyn Write, board: &GeneratedBoard) -> io::Result<()> {
        self.files.for_model(self.model_of(board)).write(out, &board.state)
    }

    /// A file may be in a board's place only if it is that very board, as when a command is run again.
    fn check_nothing_is_lost(&self, path: &Path, board: &GeneratedBoard) -> Result<(), Error> {
        let Ok(existing) = fs::metadata(path) else { return Ok(()) };
        let mut contents = Vec::new();
        self.write_board(&mut contents, board).map_err(|fault| output_file::failure(path, &fault))?;
        if existing.len() == contents.len() as u64 && fs::read(path).is_ok_and(|old| old == contents) {
            return Ok(());
        }
        let message =
            format!("{} exists already, and is not the board that would replace it", path.display());
        Err(Problem::new(printable(&message))
            .hint("give `--out` another folder, or remove the old files")
            .into())
    }

    /// Rows, columns, distance and number: `4x4_07_00001.txt`.
    fn path(&self, folder: &Path, board: &GeneratedBoard) -> std::path::PathBuf {
        let distance = self.distance(board).map_or("random".to_owned(), |distance| format!("{distance:02}"));
        let (height, width) = (self.model.board.height, self.model.board.width);
        folder.join(format!("{height}x{width}_{distance}_{:05}.{}", board.number, self.files.extension()))
    }
}
