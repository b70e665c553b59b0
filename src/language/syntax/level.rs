//! Levels. Finding one only notes where its parts lie, and they are parsed when it is wanted.

use itertools::Itertools;

use super::drawing::Origin;
use super::limits::{MAX_CELLS, check_plain, too_many_cells};
use super::node::Kind;
use super::pack::rows::{grid_rows, run_length_rows};
use super::spelling::first_word;
use super::tree::{Cell, File, Glyph, GoalLine, Picture, Position, Row, Symbol};
use super::{parse_as, statement};
use crate::language::error::Problem;
use crate::language::model::Span;

/// The statements that a level can have in place of the file's statement of the same name.
const DATA_KEYWORDS: [&str; 2] = ["param", "counter"];

/// Its spans count from the start of its rule file or pack.
#[derive(Clone, Debug)]
pub struct LevelText {
    pub title: Option<String>,
    pub notation: Notation,
    /// At least one, unless there is a fault.
    pub rows: Vec<Span>,
    /// Whole statements.
    pub goals: Vec<Span>,
    /// Whole `param` and `counter` statements.
    pub data: Vec<Span>,
    /// The indentation of the last statement, if that is one of `data`.
    data_indent: Option<usize>,
    /// The first row that has an empty line between it and the row above.
    row_below_empty_line: Option<Span>,
    /// Found while it was told apart from the text around it.
    pub fault: Option<Problem>,
    /// What was passed over that could have been a row.
    pub notes: Vec<String>,
    /// The moves that a `.sok` file gives for it.
    pub solutions: Vec<Span>,
    /// In [`Notation::RunLength`], the characters that stand for one of the rule file's spellings.
    pub(super) stand_ins: Vec<(char, &'static str)>,
}

/// How a level's rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// As a `start` is.
    Picture,
    /// As `--start` is, perhaps with commas.
    Typed,
    /// Each character is a cell, spaces included.
    Characters,
    /// The same, but `|` ends a row too, and a number repeats the next character or brackets.
    RunLength,
    /// A character for each cell, with any spaces and bars between them.
    Grid { width: usize, dash_is_gap: bool },
    /// One word, with a character for each cell of the rule file's own board.
    Word,
}

/// A line without its line break.
#[derive(Clone, Copy)]
pub struct Line<'s> {
    pub text: &'s str,
    pub offset: usize,
}

impl<'s> Line<'s> {
    /// The lines of a text that lies `offset` bytes into its file, however they end.
    pub fn split(text: &'s str, offset: usize) -> impl Iterator<Item = Self> {
        let whole = Self { text, offset };
        text.lines().flat_map(|line| line.split('\r')).map(move |line| whole.part(line))
    }

    /// `part` must be a slice of its text.
    pub fn part(self, part: &'s str) -> Self {
        Self { text: part, offset: self.offset + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    pub fn span(self) -> Span {
        self.offset..self.offset + self.text.len()
    }

    /// Without any comment, or the spaces at its end.
    pub fn content(self) -> Self {
        self.part(self.text.split("//").next().unwrap_or(self.text).trim_end())
    }

    pub fn is_goal(self) -> bool {
        first_word(self.text.trim_start()) == "goal"
    }

    /// Whether it begins with `param` or `counter` and a name. Below a level's first row, that is a statement.
    pub fn is_data(self) -> bool {
        let mut words = self.content().text.split_whitespace();
        let is_name = |word: &str| word.trim_start_matches('_').starts_with(char::is_alphabetic);
        words.next().is_some_and(|word| DATA_KEYWORDS.contains(&word)) && words.next().is_some_and(is_name)
    }

    /// In bytes.
    fn indent(self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }
}

/// A `level` statement.
pub fn in_rule_file(text: &str, offset: usize) -> Result<LevelText, Problem> {
    let mut lines = Line::split(text, offset);
    let heading = lines.next().expect("a statement has a line");
    let mut level = LevelText::new(Notation::Picture);
    let mut rest = heading.text["level".len()..].trim_start();
    if let Some(quoted) = rest.strip_prefix('"') {
        let (title, after) = quoted.split_once('"').ok_or_else(|| {
            let problem =
                Problem::new("this title is never closed").at(heading.part(&rest[..1]).span(), "this quote");
            problem.hint("end it with `\"`, on the same line")
        })?;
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
        return Err(Problem::new("this is neither a title nor a row")
            .at(inline.span(), "the rows are below")
            .hint("put a title in plain double quotes: `level \"Two boxes\"`"));
    }
    if level.rows.is_empty() {
        return Err(Problem::new("this level has no picture")
            .at(heading.content().span(), "no rows follow")
            .hint("draw its rows on indented lines below, and any goal below those"));
    }
    Ok(level)
}

impl LevelText {
    pub(super) fn new(notation: Notation) -> Self {
        Self {
            title: None,
            notation,
            rows: Vec::new(),
            goals: Vec::new(),
            data: Vec::new(),
            data_indent: None,
            row_below_empty_line: None,
            fault: None,
            notes: Vec::new(),
            solutions: Vec::new(),
            stand_ins: Vec::new(),
        }
    }

    /// Takes the next line as a row, a statement or more of a statement.
    pub(super) fn add(&mut self, line: Line) {
        let span = line.content().span();
        let statement = span.start + line.indent()..span.end;
        if line.is_goal() {
            self.goals.push(statement);
            self.data_indent = None;
        } else if line.is_data() && !self.rows.is_empty() {
            self.data.push(statement);
            self.data_indent = Some(line.indent());
        } else if let (Some(indent), Some(last)) = (self.data_indent, self.data.last_mut()) {
            if line.indent() > indent {
                last.end = span.end;
            } else {
                let problem = Problem::new("this line is neither a row nor part of a statement")
                    .at(span, "it is below the level's statements")
                    .hint("put all the rows first, and indent a line further to continue a statement");
                self.fault.get_or_insert(problem);
            }
        } else if let Some(goal) = self.goals.last_mut() {
            goal.end = span.end;
        } else {
            self.rows.push(span);
        }
    }

    /// Where spaces are cells, an empty line could be a row of them or mere layout.
    pub(super) fn take_by_character(&mut self) {
        self.notation = Notation::Characters;
        if let Some(row) = self.row_below_empty_line.clone() {
            let problem = Problem::new("it is not clear whether an empty line is a row of this level")
                .at(row, "the empty line is above this row")
                .hint("write `_` on it for a row of blanks, or else remove it");
            self.fault.get_or_insert(problem);
        }
    }

    /// `file` is the whole text that it was found in.
    pub fn start<'s>(&self, file: &'s str) -> Result<Position<'s>, Problem> {
        self.fault.clone().map_or(Ok(()), Err)?;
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

    /// Its `param` and `counter` statements, as a file that has no others.
    pub fn data<'s>(&self, file: &'s str) -> Result<File<'s>, Problem> {
        let mut statements = File::default();
        for span in &self.data {
            let text = &file[span.clone()];
            check_plain(text, span.start)?;
            statement::add(&mut statements, &parse_as(Kind::statement, text, span.start)?[0])?;
        }
        Ok(statements)
    }

    pub fn goals<'s>(&self, file: &'s str) -> Result<Vec<GoalLine<'s>>, Problem> {
        let goal = |span: &Span| {
            let text = &file[span.clone()];
            check_plain(text, span.start)?;
            let parts = parse_as(Kind::statement, text, span.start)?[0].children().skip(1).collect_vec();
            statement::goal(
                &parts,
                if self.notation == Notation::Typed { Origin::Outside } else { Origin::File },
            )
        };
        self.goals.iter().map(goal).collect()
    }
}

fn picture(whole: Line<'_>, origin: Origin) -> Result<Position<'_>, Problem> {
    let nodes = parse_as(Kind::level_picture, whole.text, whole.offset)?;
    let mut position = statement::position(&nodes[0], origin)?;
    if let Position::Drawn(picture) = &mut position {
        picture.is_closed = nodes.iter().any(|node| node.kind() == Kind::slash);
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
    Ok(Row { cells: characters(line).map(cell).try_collect()?, span: line.span() })
}

pub(super) fn cell(character: Line<'_>) -> Result<Cell<'_>, Problem> {
    if character.text == "\t" {
        return Err(Problem::new("it is not clear how many cells this tab stands for")
            .at(character.span(), "a tab")
            .hint("each character of a level is a cell, so use spaces"));
    }
    // Web pages keep a level's spaces by making them unbreakable.
    let text = if character.text.trim().is_empty() { " " } else { character.text };
    let glyph = Glyph::Symbol(Symbol { text, quoted: false, span: character.span() });
    Ok(Cell { glyph, repeat: None, span: character.span() })
}

/// With blanks at the end of the short rows.
fn filled_out<'s>(mut rows: Vec<Row<'s>>, span: &Span) -> Result<Vec<Row<'s>>, Problem> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if width.saturating_mul(rows.len()) > MAX_CELLS {
        return Err(too_many_cells(span.clone()));
    }
    for row in &mut rows {
        let blank = || Cell {
            glyph: Glyph::Symbol(Symbol { text: " ", quoted: true, span: row.span.clone() }),
            repeat: None,
            span: row.span.clone(),
        };
        row.cells.resize_with(width, blank);
    }
    Ok(rows)
}
