//! The report of `review` on one level: each finding as a sentence, with the boards that show it.

pub mod pack;
pub mod sentences;

use std::io::{self, Write};

use itertools::Itertools;

use self::sentences::ReviewSentences;
use super::block::{Block, write_across};
use super::board::Artist;
use super::steps::Detail;
use super::words::Medium;
use super::words::write_paragraph;
use super::{answer, opening};
use crate::app::design::{Findings, Fork, Review};
use crate::app::import::move_line;
use crate::app::puzzle::Puzzle;
use crate::app::record::result::path;
use crate::language::error::{plural, printable};
use crate::language::model::{Model, MoveId};

/// So many moves of each of two solutions are listed.
const MOVES_SHOWN: usize = 12;
const LETTERS_SHOWN: usize = 500;

pub fn write(out: &mut dyn Write, puzzle: &Puzzle, artist: &Artist, review: &Review) -> io::Result<()> {
    let Some(findings) = review.findings() else {
        return answer::write(
            out,
            puzzle,
            artist,
            &review.answer,
            Detail { full: false, boards: false, shows_frontier: false },
        );
    };
    let model = &puzzle.model;
    let artist = &artist.clipping(true);
    let sentences = ReviewSentences::new(model, findings, Medium::Terminal);
    opening::write(out, puzzle, artist)?;
    writeln!(out, "\n{}", artist.heading(&sentences.cost))?;
    let moves = &findings.solution.moves;
    let letters = move_line::in_letters(model, moves).filter(|letters| letters.len() <= LETTERS_SHOWN);
    let words = || (moves.len() <= 2 * MOVES_SHOWN).then(|| move_line::in_words(model, moves));
    if let Some(line) = letters.or_else(words).filter(|line| !line.is_empty()) {
        write_paragraph(out, 0, &format!("Moves: {line}"))?;
    }

    write_topic(out, &sentences.uniqueness)?;
    if let Ok(Some(rival)) = &findings.alternative {
        write_fork(out, artist, &Fork::new(model, &findings.solution, rival))?;
    }

    write_topic(out, &sentences.pieces)?;
    write_needless(out, artist, findings)?;
    write_topic(out, &sentences.rules)?;

    write_topic(out, &sentences.lost)?;
    if let Some(sentence) = &sentences.fatal {
        write_paragraph(out, 0, sentence)?;
    }
    if let Ok(Some(fatal)) = &findings.fatal
        && let Some((before, after)) = path(model, &fatal.moves).tuple_windows().last()
    {
        write!(
            out,
            "\n{}",
            artist.state(&before, None).before_arrow(&artist.state(&after, Some(&before))).indented(1)
        )?;
    }
    Ok(())
}

fn write_topic(out: &mut dyn Write, text: &str) -> io::Result<()> {
    writeln!(out)?;
    write_paragraph(out, 0, text)
}

fn write_needless(out: &mut dyn Write, artist: &Artist, findings: &Findings) -> io::Result<()> {
    let cells: foldhash::HashSet<_> = findings.needless_inside().flat_map(|piece| &piece.cells).collect();
    if cells.is_empty() {
        return Ok(());
    }
    write!(out, "\n{}", artist.marking(&artist.model.start, |cell| cells.contains(&cell)).indented(1))
}

fn write_fork(out: &mut dyn Write, artist: &Artist, fork: &Fork) -> io::Result<()> {
    let place = match fork.shared {
        0 => "At the start".to_owned(),
        shared => format!("After {}", plural(shared, "move")),
    };
    let board = Block::line(place).above(artist.state(&fork.state, None).indented(1));
    let branch =
        |(name, moves): (&str, &&[MoveId])| Block::line(name).above(numbered(artist.model, fork, moves));
    let branches = ["One way", "Another"].into_iter().zip(&fork.branches).map(branch);
    let branches = branches.reduce(|one, other| one.beside(3, &other)).unwrap_or_default();
    write_across(out, [board, branches].map(|block| block.indented(1)))?;
    if fork.rejoins {
        writeln!(out, "\nThen they meet again, and go on alike.")?;
    }
    Ok(())
}

fn numbered(model: &Model, fork: &Fork, moves: &[MoveId]) -> Block {
    let before = fork.shared;
    let digits = (before + moves.len().min(MOVES_SHOWN)).to_string().len();
    let mut block = Block::default();
    for (number, told) in (before + 1..).zip(model.tell_moves(&fork.state, moves).take(MOVES_SHOWN)) {
        block.push(format!("{number:>digits$}. {}", printable(&told)));
    }
    if moves.len() > MOVES_SHOWN {
        block.push(format!("... {}", plural(moves.len() - MOVES_SHOWN, "more move")));
    }
    block
}
