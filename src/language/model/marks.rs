//! Marks, such as targets, which lie under cells and never change.

use super::{Value, Var};

/// A mark's position in [`Marks::names`].
pub type MarkId = usize;

#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub names: Vec<String>,
    /// In file order.
    pub spellings: Vec<MarkedSpelling>,
    /// For each cell. Empty if the file has no marks.
    pub under: Vec<Option<MarkId>>,
}

/// `alias * = $ on target`.
#[derive(Clone, Debug)]
pub struct MarkedSpelling {
    pub text: String,
    #[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts draw marks"))]
    pub symbol: Value,
    pub mark: MarkId,
}

impl Marks {
    pub fn at(&self, cell: Var) -> Option<MarkId> {
        self.under.get(cell).copied().flatten()
    }

    /// The mark that a spelling lays.
    pub fn laid_by(&self, text: &str) -> Option<MarkId> {
        self.spellings.iter().find(|spelling| spelling.text == text).map(|spelling| spelling.mark)
    }

    /// The first spelling of this symbol on this mark.
    #[cfg(any(feature = "fronts", test))]
    pub fn spelling(&self, symbol: Value, mark: MarkId) -> Option<&str> {
        let fits = |spelling: &&MarkedSpelling| (spelling.symbol, spelling.mark) == (symbol, mark);
        self.spellings.iter().find(fits).map(|spelling| spelling.text.as_str())
    }
}

#[cfg(any(feature = "fronts", test))]
impl super::Model {
    /// What a board shows in a cell: the spelling of its symbol on its mark if there is one, or else the symbol.
    pub fn spelling(&self, state: &super::State, cell: Var) -> &str {
        let symbol = state.values[cell];
        let marked = self.marks.at(cell).and_then(|mark| self.marks.spelling(symbol, mark));
        marked.unwrap_or_else(|| self.symbols.name(symbol))
    }

    /// The picture with the marks, wherever a spelling shows them.
    pub fn marked_picture(&self, state: &super::State) -> String {
        self.picture_by(|cell| self.spelling(state, cell))
    }

    /// The start with its marks, as `--start` reads it back onto the same board.
    #[cfg(feature = "fronts")]
    pub fn as_start(&self) -> String {
        let picture = self.marked_picture(&self.start);
        if self.board.height == 1 && !picture.ends_with('/') { picture + "/" } else { picture }
    }

    /// Whether those spellings show every mark.
    pub fn can_spell(&self, state: &super::State) -> bool {
        let shows = |(mark, &symbol): (&Option<MarkId>, _)| {
            mark.is_none_or(|mark| self.marks.spelling(symbol, mark).is_some())
        };
        self.marks.under.iter().zip(&state.values).all(shows)
    }
}
