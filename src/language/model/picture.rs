//! States and moves as one line of text.

use std::borrow::Cow;

use itertools::Itertools;

use super::{Label, MarkId, Model, MoveId, State, Term, Value, Var, quote};
use crate::language::checkpoint;

impl Model {
    /// The state alone, as `--start` reads it: spaces between cells and `/` between rows. Of the marks, it shows those
    /// that change.
    pub fn picture(&self, state: &State) -> String {
        if let Some(game) = self.game() {
            return self.picture_by(&|cell| game.legend.write(&game.objects_at(state, cell)));
        }
        self.picture_by(&|cell| {
            self.write_cell(state.values[cell], self.changing_marks_at(state, cell).collect())
        })
    }

    fn picture_by<'a>(&self, text: &dyn Fn(Var) -> Cow<'a, str>) -> String {
        checkpoint::spend(self.var_count());
        let spell = |cell: &Option<Var>| cell.map_or("-".into(), text);
        let end = if self.is_flat { "/" } else { "" };
        self.board.rows().map(|row| row.iter().map(spell).join(" ")).join("/") + end
    }

    /// A symbol on some marks, as a picture writes it without aliases: `o`, or `(o on hole snow)`.
    pub fn write_cell(&self, symbol: Value, marks: Vec<MarkId>) -> Cow<'_, str> {
        let name = self.symbols.name(symbol);
        if marks.is_empty() {
            return quote(name, self.board.width > 1 || self.graph.is_some());
        }
        let marks = marks.into_iter().map(|mark| &self.marks.names[mark]).sorted_unstable().join(" ");
        format!("({} on {marks})", quote(name, true)).into()
    }

    pub fn counter_values<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (&'a str, i64)> {
        let names = self.counters.iter().map(|counter| counter.name.as_str());
        names.zip(state.values[self.cell_count()..].iter().copied())
    }

    /// The picture and then the counters: `R _ B  fuel=2`.
    pub fn describe_state(&self, state: &State) -> String {
        if self.game().is_some() {
            return self.picture(state);
        }
        self.with_counters(self.picture(state), state)
    }

    pub fn with_counters(&self, picture: String, state: &State) -> String {
        let counters = self.counter_values(state).map(|(name, value)| format!("{name}={value}")).join(" ");
        [picture, counters].iter().filter(|part| !part.is_empty()).join("  ")
    }

    /// Such as `skate k=3 down at (1, 0)`. A one-cell pattern shows no direction unless it turned.
    pub fn describe_move(&self, id: MoveId) -> String {
        self.describe_label(&self.rule_of(id).name, &self.moves[id].label)
    }

    /// The same for any rewrite, under this name.
    pub fn describe_label(&self, name: &str, label: &Label) -> String {
        if let Some(arrow) = self.describe_arrow(label) {
            return arrow;
        }
        // The name of a key says which way it goes.
        if self.game().is_some() {
            return name.to_owned();
        }
        let mut words = vec![name.to_owned()];
        words.extend(label.loops.iter().map(|(name, value)| format!("{name}={}", self.symbols.show(*value))));
        let points = label.places.is_empty() || label.matched.len() > label.places.len();
        let direction = label.direction.filter(|&way| points || way != super::Direction::Right);
        words.extend(direction.map(|way| way.name().to_owned()));
        if label.mirrored {
            words.push("mirrored".to_owned());
        }
        if !label.places.is_empty() && self.cell_count() > 1 {
            words.push(format!("at {}", label.places.iter().map(|(x, y)| format!("({x}, {y})")).join(" & ")));
        }
        words.join(" ")
    }
}

impl Model {
    /// `S to A`, or `S to A (cost 3)` if other arrows go the same way. `None` unless the model is a graph.
    fn describe_arrow(&self, label: &Label) -> Option<String> {
        self.graph.as_ref()?;
        let name = |node| quote(self.symbols.name(node), true);
        let [(_, Term::Symbol(from)), (_, Term::Symbol(to)), ref rest @ ..] = label.loops[..] else {
            return None;
        };
        let cost = rest.first().map(|(_, cost)| format!(" (cost {})", self.symbols.show(*cost)));
        Some(format!("{} to {}{}", name(from), name(to), cost.unwrap_or_default()))
    }

    /// The node that a move of a graph leads to.
    #[cfg(feature = "fronts")]
    pub fn destination(&self, id: MoveId) -> Option<&str> {
        match (&self.graph, self.moves[id].write_to(0)?) {
            (Some(_), &super::Source::Constant(node)) => Some(self.symbols.name(node)),
            _ => None,
        }
    }
}

#[cfg(any(feature = "fronts", test))]
impl Model {
    /// All the marks of a cell, the changing ones first.
    pub fn marks_at(&self, state: &State, cell: Var) -> Vec<MarkId> {
        self.changing_marks_at(state, cell).chain(self.marks.at(cell).iter().copied()).collect()
    }

    /// What a board shows in a cell: the spelling of its symbol on one of its marks if there is one, or else the symbol.
    pub fn spelling(&self, state: &State, cell: Var) -> &str {
        if let Some(game) = self.game() {
            return game.legend.sketch(&game.objects_at(state, cell));
        }
        let symbol = state.values[cell];
        let marked =
            self.marks_at(state, cell).into_iter().find_map(|mark| self.marks.spelling(symbol, mark));
        marked.unwrap_or_else(|| self.symbols.name(symbol))
    }

    /// The changing marks of a cell that its [`spelling`](Self::spelling) does not show.
    pub fn unspelled_marks(&self, state: &State, cell: Var) -> impl Iterator<Item = MarkId> {
        self.changing_marks_at(state, cell)
            .filter(move |&mark| self.marks.laid_by(self.spelling(state, cell)) != Some(mark))
    }

    /// A cell with all its marks, as a picture writes it. That is with an alias if one fits.
    pub fn marked_cell(&self, state: &State, cell: Var) -> Cow<'_, str> {
        if let Some(game) = self.game() {
            return game.legend.write(&game.objects_at(state, cell));
        }
        let (symbol, marks) = (state.values[cell], self.marks_at(state, cell));
        match marks[..] {
            [mark] if let Some(spelling) = self.marks.spelling(symbol, mark) => {
                quote(spelling, self.board.width > 1)
            }
            _ => self.write_cell(symbol, marks),
        }
    }

    /// The picture with all the marks.
    pub fn marked_picture(&self, state: &State) -> String {
        self.picture_by(&|cell| self.marked_cell(state, cell))
    }

    /// The start with its marks, as `--start` reads it back onto the same board.
    #[cfg(feature = "fronts")]
    pub fn as_start(&self) -> String {
        let picture = self.marked_picture(&self.start);
        if self.board.width.min(self.board.height) == 1 && !picture.ends_with('/') {
            picture + "/"
        } else {
            picture
        }
    }

    /// Whether a level can show the state with all its marks.
    pub fn can_spell(&self, state: &State) -> bool {
        self.marks.names.is_empty()
            || self.cells().all(|cell| self.marks.can_spell(state.values[cell], &self.marks_at(state, cell)))
    }
}
