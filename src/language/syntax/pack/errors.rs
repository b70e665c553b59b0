//! What can be wrong with a pack of levels.

use crate::language::error::{ErrorKind, Message, Problem, ProblemKind, plural, printable};
use crate::language::syntax::level_text::Line;
use crate::language::syntax::limits::{LimitError, too_many_cells};
use crate::language::syntax::run_length::RunLengthError;

pub fn too_large(what: &str) -> Problem {
    LimitError::PackSize { what }.without_span()
}

pub fn no_level() -> Problem {
    PackError::NoLevel.without_span()
}

pub(super) fn run_length_problem(error: RunLengthError, line: Line) -> Problem {
    if error == RunLengthError::TooLong {
        return too_many_cells(line.span());
    }
    PackError::RunLength { error }.at(line.span())
}

/// Something that keeps a pack, or one of its levels, from being read.
pub enum PackError<'a> {
    NumberedBoards,
    DamagedTiles,
    LoneWord { text: &'a str },
    OddNumber { text: &'a str },
    NoLevel,
    RunLength { error: RunLengthError },
    StrayStatement,
    TitleOrRow,
    EmptyLineInLevel,
    UnknownSymbol { text: &'a str },
    NoBoardOnLine { cell_count: usize },
    BoardLength { count: usize, cell_count: usize },
    RowLength { count: usize, width: usize },
    TextInGrid,
    GridHeight { rows: usize, height: usize },
    GapInWalls,
    FirstRowOutOfLine,
    WrappedRow,
    NoMover { movers: String },
    RowWithoutWall,
    DamagedXml { reason: String },
    XmlEntities,
    MarkupInRow,
    MissingRows { rows: usize },
    UnknownSymbolInXml { text: &'a str },
    XmlWithoutSpaces,
}

impl ErrorKind for PackError<'_> {
    const KIND: ProblemKind = ProblemKind::Syntax;

    fn message(self) -> Message {
        match self {
            Self::NumberedBoards => {
                Message::new("these lines look like several boards, each after its number")
                    .label("every line has the same tiles")
                    .hint("remove the other figures, and write one board on each line")
            }
            Self::DamagedTiles => {
                Message::new("these rows look like several boards, but a tile or a row is wrong")
                    .label("in or near this board")
                    .hint("give each board every tile once, and put an empty line between the boards")
            }
            Self::LoneWord { text } => {
                Message::new(format!("`{:.40}` could be text or a cell", printable(text)))
                    .label("the other rows have no words")
                    .hint("put `;` before a line of text, or single quotes round a cell that is a word")
            }
            Self::OddNumber { text } => {
                Message::new(format!("`{:.40}` is not a tile's number", printable(text)))
                    .label("here")
                    .hint("write plain digits, or put a tile that is no number in single quotes")
            }
            Self::NoLevel => Message::new("this pack holds no level")
                .hint("a level is its rows, one on each line, in the rule file's symbols"),
            Self::RunLength { error } => Message::new(format!("this row {error}")).label("this row").hint(
                "a number stands before the character or the brackets that it repeats: \
                     `4#`, `2(#-)`",
            ),
            Self::StrayStatement => Message::new("this statement belongs to no level")
                .label("no rows are above it")
                .hint("write it directly below its level's last row"),
            Self::TitleOrRow => Message::new("this could be a title or a row of the level")
                .label("as long as a row")
                .hint("put `;` before a title, or spaces between the cells of a row"),
            Self::EmptyLineInLevel => Message::new("there is an empty line inside this level")
                .label("below this row")
                .hint("remove it, or write `_` on it for a row of blanks"),
            Self::UnknownSymbol { text } => {
                Message::new(format!("this puzzle has no symbol `{:.40}`", printable(text)))
                    .label("among the rows of a level")
                    .hint("correct the row, or put text on a line of its own that begins with `;`")
            }
            Self::NoBoardOnLine { cell_count } => {
                Message::new(format!("this line does not have one word of {cell_count} characters"))
                    .label("the other lines do")
                    .hint("write a board on each line, and put `;` before any other")
            }
            Self::BoardLength { count, cell_count } => {
                Message::new(format!("this board has {}, and it needs {cell_count}", plural(count, "cell")))
                    .label("a character for each cell")
            }
            Self::RowLength { count, width } => Message::new(format!(
                "this row has {}, and the board has {width} in a row",
                plural(count, "cell")
            ))
            .label("this row"),
            Self::TextInGrid => Message::new("this line is no row").label("inside a grid"),
            Self::GridHeight { rows, height } => {
                Message::new(format!("this grid has {}, and the board has {height}", plural(rows, "row")))
                    .label("it begins here")
            }
            Self::GapInWalls => Message::new("this level is not walled in")
                .label("its walls have a gap")
                .hint("look for a row or a wall that is missing"),
            Self::FirstRowOutOfLine => {
                Message::new("this level's first row is out of line, so it is not walled in")
                    .label("move this row until it closes the walls")
                    .hint("a copy that begins at the first wall loses the spaces before it")
            }
            Self::WrappedRow => Message::new("this line ends in the middle of a row")
                .label("here")
                .hint("join it to the next line, or break it after a `|`"),
            Self::NoMover { movers } => {
                Message::new("nothing in this level can move").label(format!("it has no {movers}"))
            }
            Self::RowWithoutWall => Message::new("this row has no wall").label("inside a level"),
            Self::DamagedXml { reason } => {
                Message::new(printable(&format!("this XML is damaged: {:.200}", reason)))
            }
            Self::XmlEntities => Message::new("this XML declares entities, which a pack may not"),
            Self::MarkupInRow => Message::new("this row is not plain text")
                .label("here")
                .hint("write the row's characters themselves, on one line"),
            Self::MissingRows { rows } => {
                Message::new(format!("this level has only {}", plural(rows, "row")))
                    .label("fewer than it should have")
            }
            Self::UnknownSymbolInXml { text } => {
                Message::new(format!("this puzzle has no symbol `{}`", printable(text))).label("here")
            }
            Self::XmlWithoutSpaces => Message::new("these rules cannot take a level in XML")
                .hint("its spaces are cells, so the rule file needs `alias ' ' = _`"),
        }
    }
}
