//! Parses a `level` statement, and the rows and statements of any level once it is wanted.

use itertools::Itertools;

use super::drawing::Origin;
use super::errors::SyntaxError;
use super::level_text::{LevelText, Line, Notation};
use super::limits::{MAX_CELLS, check_plain, too_many_cells};
use super::node::NodeKind;
use super::pack::rows::{character_cell, grid_rows, run_length_rows};
use super::parser::{parse_as, parse_in};
use super::statement;
use super::tree::{Cell, File, Glyph, GoalLine, Picture, Position, Row, Symbol};
use crate::language::error::{ErrorKind, Mend, Problem};
use crate::language::model::Span;

/// A `level` statement.
pub fn in_rule_file(text: &str, offset: usize) -> Result<LevelText, Problem> {
    let mut lines = Line::split(text, offset);
    let heading = lines.next().expect("a statement has a line");
    let mut level = LevelText::new(Notation::Picture);
    let mut rest = heading.text["level".len()..].trim_start();
    if let Some(quoted) = rest.strip_prefix('"') {
        let (title, after) = quoted
            .split_once('"')
            .ok_or_else(|| SyntaxError::UnclosedTitle.at(heading.part(&rest[..1]).span()))?;
        level.title = Some(title.to_owned());
        rest = after.trim_start();
    }
    let inline = heading.part(rest).content();
    if !inline.text.is_empty() {
        level.rows.push(inline.span());
    }
    let mut has_passed_empty_line = false;
    for line in lines {
        has_passed_empty_line |= line.text.trim().is_empty() && !level.rows.is_empty();
        if line.content().text.is_empty() {
            continue;
        }
        let rows_above = level.rows.len();
        level.add(line);
        if has_passed_empty_line && level.rows.len() > rows_above {
            level.row_below_empty_line.get_or_insert(line.content().span());
        }
    }
    if !inline.text.is_empty() && level.rows.len() > 1 {
        let title = inline.text.trim_matches(|c| "'\"‘’“”„".contains(c));
        return Err(SyntaxError::UnquotedTitle.at(inline.span()).mend(Mend::replace(format!("\"{title}\""))));
    }
    if level.rows.is_empty() {
        return Err(SyntaxError::LevelWithoutPicture.at(heading.content().span()));
    }
    Ok(level)
}

impl LevelText {
    /// `file` is the whole text that it was found in.
    pub fn start<'s>(&self, file: &'s str) -> Result<Position<'s>, Problem> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let span = self.rows[0].start..self.rows[self.rows.len() - 1].end;
        let whole = Line { text: &file[span.clone()], offset: span.start };
        check_plain(whole.text, whole.offset)?;
        let lines = self.rows.iter().map(|row| whole.part(&file[row.clone()])).collect_vec();
        let rows = match self.notation {
            Notation::Picture => return picture(whole, Origin::File),
            Notation::Typed => return picture(whole, Origin::Outside),
            Notation::Word => vec![row(whole)?],
            Notation::RunLength => run_length_rows(&lines, &self.stand_ins)?,
            Notation::Grid { width, dash_is_gap } => grid_rows(&lines, width, dash_is_gap)?,
            Notation::Characters => {
                let indent = shared_indent(&lines);
                if whole.text.len() > MAX_CELLS + lines.len() * (indent + 2) {
                    return Err(too_many_cells(span));
                }
                lines.iter().map(|line| row(line.part(&line.text[indent..]))).try_collect()?
            }
        };
        let is_closed = self.notation != Notation::Word;
        Ok(Position::Drawn(Picture { rows: filled_out(rows, &span)?, is_closed, span }))
    }

    /// Its statements other than goals, as a file that has no others. All their spans are `shift` bytes further on.
    pub fn data<'s>(&self, file: &'s str, shift: usize) -> Result<File<'s>, Problem> {
        let mut statements = File::default();
        for span in &self.data {
            let text = &file[span.clone()];
            check_plain(text, span.start + shift)?;
            statement::add(&mut statements, &parse_as(NodeKind::statement, text, span.start + shift)?[0])?;
        }
        Ok(statements)
    }

    pub fn goals<'s>(&self, file: &'s str) -> Result<Vec<GoalLine<'s>>, Problem> {
        let goal = |span: &Span| {
            let text = &file[span.clone()];
            check_plain(text, span.start)?;
            let parts =
                parse_in(file, NodeKind::statement, text, span.start)?[0].children().skip(1).collect_vec();
            statement::goal(
                &parts,
                if self.notation == Notation::Typed { Origin::Outside } else { Origin::File },
            )
        };
        self.goals.iter().map(goal).collect()
    }
}

fn picture(whole: Line<'_>, origin: Origin) -> Result<Position<'_>, Problem> {
    let nodes = parse_as(NodeKind::level_picture, whole.text, whole.offset)?;
    let mut position = statement::position(&nodes[0], origin)?;
    if let Position::Drawn(picture) = &mut position {
        picture.is_closed = nodes.iter().any(|node| node.kind() == NodeKind::slash);
    }
    Ok(position)
}

/// In bytes.
fn shared_indent(lines: &[Line]) -> usize {
    let shared_with_first = |line: &Line| {
        let pairs = line.text[..line.indent()].chars().zip(lines[0].text.chars());
        pairs.take_while(|(own, first)| own == first).map(|(own, _)| own.len_utf8()).sum()
    };
    lines.iter().map(shared_with_first).min().unwrap_or(0)
}

fn characters(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    line.text.split_inclusive(|_| true).map(move |character| line.part(character))
}

fn row(line: Line<'_>) -> Result<Row<'_>, Problem> {
    Ok(Row { cells: characters(line).map(character_cell).try_collect()?, span: line.span() })
}

/// With blanks at the end of the short rows.
fn filled_out<'s>(mut rows: Vec<Row<'s>>, span: &Span) -> Result<Vec<Row<'s>>, Problem> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if width.saturating_mul(rows.len()) > MAX_CELLS {
        return Err(too_many_cells(span.clone()));
    }
    for row in &mut rows {
        let space = || Symbol { text: " ", quoted: true, span: row.span.clone() };
        let blank = || Cell::plain(Glyph::Symbol(space()), row.span.clone());
        row.cells.resize_with(width, blank);
    }
    Ok(rows)
}
