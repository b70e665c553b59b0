//! States and moves as one line of text.

use itertools::Itertools;

use super::{Label, Model, MoveId, State, Term, Var, quote};
use crate::language::checkpoint;

impl Model {
    /// The state alone, as `--start` reads it: spaces between cells and `/` between rows.
    pub fn picture(&self, state: &State) -> String {
        self.picture_by(|cell| self.symbols.name(state.values[cell]))
    }

    fn picture_by<'a>(&self, spelling: impl Fn(Var) -> &'a str) -> String {
        checkpoint::spend(self.var_count());
        let spaced = self.board.width > 1 || self.graph.is_some();
        let spell = |cell: &Option<Var>| match cell {
            Some(cell) => quote(spelling(*cell), spaced),
            None => "-".into(),
        };
        let end = if self.keeps_one_row { "/" } else { "" };
        self.board.rows().map(|row| row.iter().map(spell).join(" ")).join("/") + end
    }

    pub fn counter_values<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (&'a str, i64)> {
        let names = self.counters.iter().map(|counter| counter.name.as_str());
        names.zip(state.values[self.cell_count()..].iter().copied())
    }

    /// The picture and then the counters: `R _ B  fuel=2`.
    pub fn describe_state(&self, state: &State) -> String {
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
    /// What a board shows in a cell: the spelling of its symbol on its mark if there is one, or else the symbol.
    pub fn spelling(&self, state: &State, cell: Var) -> &str {
        let symbol = state.values[cell];
        let marked = self.marks.at(cell).and_then(|mark| self.marks.spelling(symbol, mark));
        marked.unwrap_or_else(|| self.symbols.name(symbol))
    }

    /// The picture with the marks, wherever a spelling shows them.
    pub fn marked_picture(&self, state: &State) -> String {
        self.picture_by(|cell| self.spelling(state, cell))
    }

    /// The start with its marks, as `--start` reads it back onto the same board.
    #[cfg(feature = "fronts")]
    pub fn as_start(&self) -> String {
        let picture = self.marked_picture(&self.start);
        if self.board.height == 1 && !picture.ends_with('/') { picture + "/" } else { picture }
    }

    /// Whether those spellings show every mark.
    pub fn can_spell(&self, state: &State) -> bool {
        let shows = |(mark, &symbol): (&Option<super::MarkId>, _)| {
            mark.is_none_or(|mark| self.marks.spelling(symbol, mark).is_some())
        };
        self.marks.under.iter().zip(&state.values).all(shows)
    }
}
