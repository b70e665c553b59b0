//! Marks, such as targets or snow, which lie under cells.
//!
//! A mark that no rule lays or lifts is fixed, and is no part of the state. Any other is a changing mark, with a variable
//! for each cell.

use super::Value;

/// A mark's position in [`Marks::names`].
pub type MarkId = usize;
/// Ascending, without repeats.
pub type MarkSet = Vec<MarkId>;

#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub names: Vec<String>,
    /// In file order.
    pub spellings: Vec<MarkedSpelling>,
    /// The fixed marks of each cell. Empty if the file has no marks.
    pub under: Vec<MarkSet>,
    /// The changing marks, in the order of their names, which is also that of their variables.
    pub changing: Vec<MarkId>,
    /// Whether a level can hold `(SYMBOL on MARK)`. It cannot if each of its characters is a cell.
    pub levels_take_brackets: bool,
}

/// `alias * = $ on target`.
#[derive(Clone, Debug)]
pub struct MarkedSpelling {
    pub text: String,
    #[cfg_attr(not(any(feature = "fronts", test)), expect(dead_code, reason = "only the fronts draw marks"))]
    pub symbol: Value,
    pub mark: MarkId,
}

impl Marks {
    /// The fixed marks of a cell.
    pub fn at(&self, cell: usize) -> &[MarkId] {
        self.under.get(cell).map_or(&[], Vec::as_slice)
    }

    pub fn find(&self, name: &str) -> Option<MarkId> {
        self.names.iter().position(|known| known == name)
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

    /// Whether a level can show this symbol on just these marks.
    #[cfg(any(feature = "fronts", test))]
    pub fn can_spell(&self, symbol: Value, marks: &[MarkId]) -> bool {
        match *marks {
            [] => true,
            [mark] if self.spelling(symbol, mark).is_some() => true,
            _ => self.levels_take_brackets,
        }
    }
}
