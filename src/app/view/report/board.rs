//! Draws boards as text, with changed cells in brackets and, on a terminal, in colour.

use std::ops::Range;

use anstyle::{Ansi256Color, AnsiColor, Color, Style};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::block::Block;
use super::clues::{self, Edges};
use crate::language::error::printable;
use crate::language::model::{Colour, Model, Size, State, Var};

const CHANGED: Style = AnsiColor::Yellow.on_default().bold();
const HEADING: Style = Style::new().bold();

/// Boards up to this wide get room for brackets between their cells.
const ROOMY_WIDTH: usize = 12;
/// The most cells that are listed for a mark which the board cannot show.
const LISTED_MARKS: usize = 8;
/// The most columns and rows that a summary shows of a board.
const CORNER: (usize, usize) = (64, 40);

/// Draws one puzzle's boards. Marked cells stand in brackets, and in colour if that is on.
#[derive(Clone, Copy)]
pub struct Artist<'a> {
    pub model: &'a Model,
    colour: bool,
    clips: bool,
    shows_clues: bool,
}

/// The part of a board that is drawn.
pub struct Window {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl<'a> Artist<'a> {
    pub fn new(model: &'a Model, colour: bool) -> Self {
        Self { model, colour, clips: false, shows_clues: false }
    }

    /// An artist that shows only the top left corner of a huge board, if `clips` is set.
    pub fn clipping(self, clips: bool) -> Self {
        Self { clips, ..self }
    }

    /// An artist that draws a state with what a player needs beside it: its edge lists, its regions and its clues.
    pub fn with_clues(self) -> Self {
        Self { shows_clues: true, ..self }
    }

    pub fn heading(&self, text: &str) -> String {
        self.paint(HEADING, &printable(text))
    }

    /// A spelling in the colour of its symbol's look, or else of its mark's.
    pub fn coloured(&self, spelling: &str) -> String {
        let Model { looks, marks, symbols, .. } = self.model;
        let of_symbol = || looks.symbols.get(&symbols.find(spelling)?)?.colour;
        let of_mark = || looks.marks.get(&marks.laid_by(spelling)?)?.colour;
        let colour = if self.colour { of_symbol().or_else(of_mark).and_then(terminal_colour) } else { None };
        self.paint(Style::new().fg_color(colour), &printable(spelling))
    }

    /// The board and the counters, with whatever differs from `before` marked.
    pub fn state(&self, state: &State, before: Option<&State>) -> Block {
        let model = self.model;
        let changed = |var: Var| before.is_some_and(|before| before.values[var] != state.values[var]);
        let changed_in = |cell: Var| {
            changed(cell)
                || model
                    .marks
                    .changing
                    .iter()
                    .filter_map(|&mark| model.mark_variable(mark, cell))
                    .any(changed)
        };
        let mut board = if self.shows_clues {
            let sums = clues::sums_in_cells(model);
            let text = |cell| sums.get(&cell).map_or_else(|| model.spelling(state, cell), String::as_str);
            clues::beside_maps(model, self.board(text, changed_in, &Edges::of(model)), |labels| {
                self.labels(labels)
            })
        } else {
            self.board(|cell| model.spelling(state, cell), changed_in, &Edges::default())
        };
        // A game's marks are in the cells' characters, and its one counter says only that it is won.
        if model.game().is_some() {
            return board;
        }
        for line in self.unspelled_marks(state) {
            board.push(line);
        }
        if model.counters.is_empty() {
            return board;
        }
        let counters = model.counter_values(state).zip(model.cell_count()..).map(|((name, value), var)| {
            let text = format!("{name}={value}");
            if changed(var) { format!("[{}]", self.paint(CHANGED, &text)) } else { format!(" {text} ") }
        });
        let counters = Block::line(counters.collect::<String>());
        if board.lines.len() == 1 { board.beside(1, &counters) } else { board.above(counters) }
    }

    /// A line for each changing mark that lies where no alias shows it.
    fn unspelled_marks(&self, state: &State) -> Vec<String> {
        let model = self.model;
        let line = |&mark: &usize| {
            let cells = model.cells().filter(|&cell| model.unspelled_marks(state, cell).contains(&mark));
            let points = cells.map(|cell| format!("{:?}", model.board.point(cell))).collect_vec();
            let more = if points.len() > LISTED_MARKS { " ..." } else { "" };
            let listed = points.iter().take(LISTED_MARKS).join(" ");
            (!points.is_empty())
                .then(|| printable(&format!(" {} at {listed}{more}", model.marks.names[mark])))
        };
        model.marks.changing.iter().filter_map(line).collect()
    }

    /// The board with these cells marked.
    pub fn marking(&self, state: &State, is_marked: impl Fn(Var) -> bool) -> Block {
        self.board(|cell| self.model.spelling(state, cell), is_marked, &Edges::default())
    }

    /// The board with a label in each cell.
    pub fn labels(&self, labels: &[String]) -> Block {
        self.board(|cell| &labels[cell], |_| false, &Edges::default())
    }

    fn board<'t>(&self, text: impl Fn(Var) -> &'t str, marked: impl Fn(Var) -> bool, edges: &Edges) -> Block {
        let board = &self.model.board;
        let (columns, rows) = if self.clips { CORNER } else { (usize::MAX, usize::MAX) };
        let window = Window { columns: 0..board.width.min(columns), rows: 0..board.height.min(rows) };
        let mut block = self.draw_within(edges, &window, |cell| Some(text(cell)), marked);
        if board.width > columns || board.height > rows {
            let (width, height) = (board.width, board.height);
            block.push(format!(" ... a corner of {width} x {height} cells; --full shows them all"));
        }
        block
    }

    /// Draws the cells of a window that have a text. Every line begins with room for a bracket.
    pub fn draw<'t>(
        &self,
        window: &Window,
        text: impl Fn(Var) -> Option<&'t str>,
        marked: impl Fn(Var) -> bool,
    ) -> Block {
        self.draw_within(&Edges::default(), window, text, marked)
    }

    fn draw_within<'t>(
        &self,
        edges: &Edges,
        window: &Window,
        text: impl Fn(Var) -> Option<&'t str>,
        marked: impl Fn(Var) -> bool,
    ) -> Block {
        let board = &self.model.board;
        let spell = |x: usize, y: usize| {
            let cell = board.cell_at((x as i64, y as i64))?;
            Some((text(cell)?, marked(cell)))
        };
        let [above, below] = edges.above_and_below(&window.columns);
        let first_row = above.len();
        let mut rows = above;
        rows.extend(window.rows.clone().map(|y| window.columns.clone().map(|x| spell(x, y)).collect_vec()));
        rows.extend(below);
        let width =
            rows.iter().flatten().flatten().map(|(text, _)| printable(text).width()).max().unwrap_or(1);
        let pitch = width + if window.columns.len() <= ROOMY_WIDTH { 2 } else { 1 };
        let is_staggered = board.shape.is_staggered();
        let pitch = if is_staggered { pitch.next_multiple_of(2) } else { pitch };
        // A hexagon's lower rows begin further right, which leaves an empty margin on the left.
        let half_cells_before = |(y, rows_below)| {
            2 * board.shape.row_range(Size::of(board), y).start.saturating_sub(window.columns.start)
                + rows_below
        };
        let least = window.rows.clone().zip((0..rows.len()).rev()).map(half_cells_before).min();
        let margin = least.filter(|_| rows.len() == window.rows.len()).unwrap_or(0) * pitch / 2;
        let mut block = Block::default();
        for (row, rows_below) in rows.iter().zip((0..rows.len()).rev()).filter(|(row, _)| !row.is_empty()) {
            let indent = if is_staggered { rows_below * pitch / 2 } else { 0 };
            let line = " ".repeat(indent) + self.row(row, width, pitch - width).trim_end();
            block.push(line.get(margin..).unwrap_or_default().to_owned());
        }
        if rows.is_empty() {
            return block;
        }
        // Every board of a puzzle is equally wide, whether or not its last column has a bracket.
        let block = block.widened((window.columns.len() * pitch + 2 + width).saturating_sub(pitch));
        edges.round(block, first_row, &window.rows)
    }

    /// One pair of brackets goes round each run of marked cells, in the gaps between cells.
    fn row(&self, cells: &[Option<(&str, bool)>], width: usize, gap: usize) -> String {
        let mut line = String::new();
        let mut is_open = false;
        for (x, cell) in cells.iter().enumerate() {
            let (text, is_marked) = cell.unwrap_or_default();
            let shown = printable(text);
            let spaces = " ".repeat(if x == 0 { 0 } else { gap - 1 });
            line += &match (is_open, is_marked) {
                (false, true) => spaces + "[",
                (true, false) => format!("]{spaces}"),
                _ => spaces + " ",
            };
            line += &" ".repeat(width - shown.width());
            line += &if is_marked { self.paint(CHANGED, &shown) } else { self.coloured(text) };
            is_open = is_marked;
        }
        if is_open { line + "]" } else { line }
    }

    fn paint(&self, style: Style, text: &str) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

/// Black and white are left to the terminal, since either may be its background.
fn terminal_colour(colour: Colour) -> Option<Color> {
    Some(match colour {
        Colour::Red => AnsiColor::Red.into(),
        Colour::Yellow => AnsiColor::Yellow.into(),
        Colour::Green => AnsiColor::Green.into(),
        Colour::Teal => AnsiColor::Cyan.into(),
        Colour::Blue => AnsiColor::BrightBlue.into(),
        Colour::Purple => AnsiColor::Magenta.into(),
        Colour::Grey => AnsiColor::BrightBlack.into(),
        Colour::Orange => Ansi256Color(208).into(),
        Colour::Pink => Ansi256Color(211).into(),
        Colour::Brown => Ansi256Color(130).into(),
        Colour::Black | Colour::White => return None,
    })
}
