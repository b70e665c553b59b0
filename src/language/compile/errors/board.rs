//! What can be wrong with a board, a start, a goal or a level.

use crate::language::error::{ErrorKind, Message, ProblemKind, plural};
use crate::language::model::{Decimal, RowLayout, Shape, Size, quote};
use itertools::Itertools;

const STICKER_HINT: &str = "give the cells in the goal's order, with its colours on the same sides; \
    the comment at the top of the rule file may say how";

const PIECES_NAMED: usize = 3;

pub enum BoardError<'a> {
    OffInStart,
    MarksInMap,
    MissingRows { shape: Shape, rows: usize, wanted: usize },
    RowsSeparatedBySpaces,
    BoardInOneColumn,
    WordOfNearLength { length: usize, count: usize },
    MostlyGaps,
    NoGoal,
    NoStart,
    NoStartOrGoal,
    LevelWithoutGoal,
    GapInFixedBoard,
    GapForBlank,
    RowLength { shape: Shape, row: usize, length: usize, wanted: usize },
    SymbolsRunTogether { text: &'a str },
    UnknownSymbol { text: &'a str, known: Vec<&'a str> },
    UnknownNode { name: &'a str, known: Vec<&'a str> },
    GoalSymbolMissing { name: &'a str, is_drawn: bool, known: Vec<&'a str> },
    GoalCellMissing { x: i64, y: i64, size: String },
    GoalMarkMissing { name: &'a str },
    GoalFitsNowhere { size: String },
    GoalForOtherSize { size: String, cause: String },
    GoalOffTrack { name: &'a str, x: i64, y: i64, cause: String },
    FixedStickersDiffer { stickers: String, wanted: String },
    ImpossiblePieces { pieces: Vec<String> },
    MissingPiece { piece: String },
    StartWithoutBoard,
    SizeRuledOut { shape: Shape, size: Size, stated: Size, params: Vec<&'a str> },
    PictureSize { what: &'a str, drawn: String, wanted: String, hint: &'a str },
    GapOverCell { what: &'a str, x: i64, y: i64 },
    SymbolOverGap,
    WildcardInState { what: &'a str },
    CannotFold { shape: Shape, length: usize, sizes: Vec<Size> },
    GoalOnAbsentMark { name: String },
    NeededSymbolMissing { name: &'a str, has_clear_shape: bool },
    NotAPicture,
    BrokenPiece { cell: String },
    RepeatNotACount,
    EmptySide { length: i64 },
    NoCellAt { x: i64, y: i64, size: String },
    FillWithoutSize,
    StartSize { shape: Shape, size: Size, stated: Size },
    EmptyStart,
    ForbiddenStart { cause: String, state: String },
    LevelsOfGraph,
    GraphLacks { keyword: &'a str, example: &'a str },
    RepeatedEstimate { node: &'a str, name: &'a str, first: Decimal },
}

impl ErrorKind for BoardError<'_> {
    const KIND: ProblemKind = ProblemKind::Compile;

    fn message(self) -> Message {
        match self {
            Self::RowsSeparatedBySpaces => Message::new("these words look like rows, but a row ends at `/`")
                .label("each word would be one cell")
                .hint("put `/` between the rows, in place of the spaces"),
            Self::WordOfNearLength { length, count } => {
                Message::new(format!("this word has {length} characters, and a whole board has {count}"))
                    .label("beside a whole board")
                    .hint("correct it if it is the puzzle, or leave it out if it is the solution")
            }
            Self::BoardInOneColumn => Message::new("the start is one column, but its cells would fill a board")
                .hint("write the cells of each row side by side; a final `/` keeps it one column"),
            Self::MostlyGaps => {
                Message::new("the start is mostly gaps, so its `-` may be meant as empty cells")
                    .label("`-` means that there is no cell")
                    .hint("write the symbol that the puzzle's own board has in an empty cell")
            }
            Self::NoGoal => Message::new("this file has no goal").hint(
                "add a line such as `goal BB__RR`, `goal sorted` or `goal when \
                     count(o) == 1`",
            ),
            Self::NoStart => Message::new("this file has no start").hint("add a line such as `start RR__BB`"),
            Self::NoStartOrGoal => Message::new("this file has no start and no goal").hint(
                "a whole puzzle can be three lines:\nstart R_\ngoal _R\nrule slide: R_ \
                     -> _R",
            ),
            Self::LevelWithoutGoal => Message::new("this level has no goal, and nor has the rule file")
                .label("it begins here")
                .hint("write a line that begins with `goal` directly below its rows"),
            Self::GapInFixedBoard => Message::new("the start has a gap, but this puzzle's board has none")
                .label("`-` means that there is no cell")
                .hint("write `_` for a blank, or put `alias '-' = _` in the rule file"),
            Self::GapForBlank => {
                Message::new("the start has a gap and no blank, so its `-` may be meant as one")
                    .label("`-` means that there is no cell")
                    .hint("write `_` for a blank, or put `alias '-' = _` in the rule file")
            }
            Self::RowLength { shape, row, length, wanted } => match shape.row_layout() {
                RowLayout::Single => Message::new(format!("a {} has only one row", shape.name()))
                    .label("a second row")
                    .hint("write all the cells in one row"),
                RowLayout::Equal => {
                    Message::new(format!("the rows of a {} must all be of one length", shape.name()))
                        .label(format!("this row has {}, but the first has {wanted}", plural(length, "cell")))
                        .hint(
                            "write `-` where there is no cell; if any row has spaces between its \
                     cells, all rows need them",
                        )
                }
                RowLayout::Growing => Message::new(format!(
                    "row {} of a {} has {}",
                    row + 1,
                    shape.name(),
                    plural(wanted, "cell")
                ))
                .label(format!("this row has {}", plural(length, "cell")))
                .hint("draw one cell in the first row, two in the second, and so on"),
RowLayout::Hexagonal => Message::new("the rows of a hexagon grow by one cell down to the middle, and then shrink again")
.label(format!("row {} has {}, which does not fit the first row", row + 1, plural(length, "cell")))
.hint("a hexagon of side 3 has rows of 3, 4, 5, 4 and 3 cells; write `-` where there is no cell"),
},
Self::MissingRows { shape, rows, wanted } => Message::new(format!("a {} with this first row has {}", shape.noun(), plural(wanted, "row")))
.label(format!("this has {rows}"))
.hint("draw every row, and write `-` where there is no cell"),
Self::OffInStart => Message::new("a start says only which marks lie in a cell")
.label("this follows `off`")
.hint("leave it out; a mark that is not named does not lie there"),
Self::MarksInMap => Message::new("a map cannot hold marks")
.label("a cell with marks")
.hint("write one number or word for each cell, and lay marks in the start"),
            Self::SymbolsRunTogether { text } => Message::new(format!("this puzzle has no symbol `{text}`"))
                .label("unknown symbol")
                .hint("put `/` between rows, and spaces between all the cells or between none"),
            Self::UnknownSymbol { text, known } => {
                const LISTED: usize = 16;
                let more = if known.len() > LISTED { " ..." } else { "" };
                let all = format!("its symbols are: {}{more}", known.iter().take(LISTED).join(" "));
                Message::new(format!("this puzzle has no symbol `{text}`"))
                    .label("unknown symbol")
                    .suggest(text, known, &all)
            }
            Self::UnknownNode { name, known } => {
                const LISTED: usize = 20;
                let more = if known.len() > LISTED { " ..." } else { "" };
                let all = known.iter().take(LISTED).map(|name| quote(name, true)).join(" ");
                Message::new(format!("the graph has no node `{name}`")).label("unknown node").suggest(
                    name,
                    known,
                    &format!("its nodes are: {all}{more}"),
                )
            }
            Self::GoalSymbolMissing { name, is_drawn, known } => {
                let verb = if is_drawn { "holds" } else { "needs" };
                let advice =
                    format!("put `{name}` in the start, or write a goal with the symbols that it has");
                Message::new(format!(
                    "the goal {verb} `{name}`, which is not in the start and which no rule \
                     creates"
                ))
                .label("it can never be reached")
                .suggest(name, known, &advice)
            }
            Self::GoalCellMissing { x, y, size } => {
                Message::new(format!("the goal names ({x}, {y}), but a board of {size} has no cell there"))
                    .label("no cell")
                    .hint(
                        "put `/` between the start's rows, and `_` in empty cells, or give \
                     another goal; (0, 0) is at the top left",
                    )
            }
            Self::GoalMarkMissing { name } => {
                Message::new(format!("the goal needs the mark `{name}`, but no cell has it"))
                    .label("no cell")
                    .hint("draw the mark in the start, or give another goal")
            }
            Self::GoalFitsNowhere { size } => {
                Message::new(format!("the goal's pattern fits nowhere on a board of {size}"))
                    .label("no cell")
                    .hint("check its directions and its loops, and that the board has the marks that its `if` asks for")
            }
            Self::GoalForOtherSize { size, cause } => {
                Message::new(format!("the goal cannot hold on this board of {size}{cause}"))
                    .label("it is for other boards")
                    .hint("give this board's goal with `--goal`")
            }
            Self::GoalOffTrack { name, x, y, cause } => Message::new(format!(
                "the goal needs `{name}` at ({x}, {y}), but `{name}` could not get \
                     there even on an empty board{cause}"
            ))
            .label("it is for other boards")
            .hint("give this board's goal with `--goal`"),
            Self::FixedStickersDiffer { stickers, wanted } => {
                Message::new(format!("the stickers {stickers} never move, and the goal has `{wanted}` there"))
                    .hint(STICKER_HINT)
            }
            Self::ImpossiblePieces { pieces } => {
                let named = pieces.iter().take(PIECES_NAMED).join("; ");
                let others = pieces.len().saturating_sub(PIECES_NAMED);
                let more = if others > 0 { format!("; and {others} more") } else { String::new() };
                Message::new(format!("these stickers move together, but make no real piece: {named}{more}"))
                    .hint(STICKER_HINT)
            }
            Self::MissingPiece { piece } => {
                Message::new(format!("the start lacks the piece `{piece}`, so it has another too often"))
                    .hint(STICKER_HINT)
            }
            Self::StartWithoutBoard => {
                Message::new("this puzzle has only counters, so it takes no start picture")
                    .hint("its params may set their first values")
            }
            Self::SizeRuledOut { shape, size, stated, params } => {
                let hint = if params.is_empty() {
                    format!(
                        "the rules are written for that size; `board {}` alone would allow any",
                        shape.name()
                    )
                } else {
                    format!(
                        "the rules read `{}`, so `--set` must agree with the start",
                        params.iter().join("` and `")
                    )
                };
                let (drawn, wanted) = (size.describe(shape), stated.describe(shape));
                Message::new(format!("the start has {drawn}, but this puzzle's board has {wanted}"))
                    .label("this does not fit")
                    .hint(hint)
            }
            Self::PictureSize { what, drawn, wanted, hint } => {
                Message::new(format!("the {what} has {drawn}, but the board has {wanted}"))
                    .label("this does not fit")
                    .hint(hint)
            }
            Self::GapOverCell { what, x, y } => {
                Message::new(format!("the {what} has a gap at ({x}, {y}), but the board has a cell there"))
                    .label("`-` means that there is no cell")
                    .hint("the gaps are those of the start; an empty cell is `_`")
            }
            Self::SymbolOverGap => Message::new("this symbol is drawn over a gap")
                .label("the board has no cell here")
                .hint("write `-` wherever the start has one"),
            Self::WildcardInState { what } => {
                Message::new(format!("a {what} must say what is in every cell"))
                    .label("`?` belongs in goals and patterns")
                    .hint("write a symbol; a question mark as a symbol needs quotes: `'?'`")
            }
            Self::CannotFold { shape, length, sizes } => {
                let cause = if sizes.is_empty() {
                    format!("its {length} cells fill no {} of several rows", shape.name())
                } else {
                    let sizes = sizes.iter().map(|size| format!("{}x{}", size.width, size.height));
                    format!("it could be {}", sizes.format(" or "))
                };
                Message::new(format!("the start is on one line, and {cause}"))
                    .label("this puzzle has several rows")
                    .hint("put `/` between the rows; a final `/` keeps it one row")
            }
            Self::GoalOnAbsentMark { name } => {
                Message::new(format!("this goal asks for nothing, since no cell has the mark `{name}`"))
                    .label("the start lays none")
                    .hint("draw the mark in the start, or give another goal with `--goal`")
            }
            Self::NeededSymbolMissing { name, has_clear_shape } => {
                let advice = if has_clear_shape {
                    format!("write `{name}` in its cell")
                } else {
                    "put `/` between the rows".into()
                };
                Message::new(format!("every move needs `{name}`, and the start has none")).hint(advice)
            }
            Self::NotAPicture => Message::new("a picture is needed here")
                .label("this does not draw the cells")
                .hint("write the rows with `/` between them: `1 2/3 _`"),
            Self::BrokenPiece { cell } => Message::new(format!("the {cell}")).hint(
                "draw each piece whole, in the way of the puzzle's own board, and \
                     write a wall as that does",
            ),
            Self::RepeatNotACount => Message::new("this repeat is not a count of cells")
                .label("how many?")
                .hint("write a small number or a param, as in `R{3}`"),
            Self::EmptySide { length } => Message::new("a board needs at least one cell each way")
                .label(format!("this comes to {length}"))
                .hint("give a size of 1 or more"),
            Self::NoCellAt { x, y, size } => Message::new(format!("there is no cell at ({x}, {y})"))
                .label(format!("the board has {size}"))
                .hint("coordinates are (x, y), and count from (0, 0) at the top left"),
            Self::FillWithoutSize => {
                Message::new("`all` needs to know the board's size").label("how many cells?").hint(
                    "give it in the `board` statement, as in `board grid(4, 3)`, or draw \
                     the start",
                )
            }
            Self::StartSize { shape, size, stated } => {
                let drawn = size.describe(shape);
                let wanted = stated.describe(shape);
                Message::new(format!("the start has {drawn}, but the board has {wanted}"))
                    .label("this does not fit")
                    .hint(format!(
                        "a size gives the width first; `board {}` alone takes the start's",
                        shape.name()
                    ))
            }
            Self::EmptyStart => Message::new("the start has no cells")
                .label("nothing is drawn")
                .hint("draw at least one; `-` is a gap, and an empty cell is `_`"),
            Self::ForbiddenStart { cause, state } => {
                Message::new(format!("the start is a state that `never` forbids{cause}\nit is {state}"))
                    .label("this holds at the start")
                    .hint("change the start or the condition")
            }
            Self::LevelsOfGraph => {
                Message::new("a graph has no levels").hint("name other nodes with `--start` and `--goal`")
            }
            Self::GraphLacks { keyword, example } => Message::new(format!("this file has no {keyword}"))
                .hint(format!("add a line such as `{keyword} {example}`")),
            Self::RepeatedEstimate { node, name, first } => {
                Message::new(format!("`{node}` is in the heuristic `{name}` twice"))
                    .label(format!("a line above gives it {first}"))
                    .hint("remove one of the two lines")
            }
        }
    }
}
