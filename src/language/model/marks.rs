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
