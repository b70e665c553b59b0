//! The sorts of word that a rule file holds.

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    // The language's own words.
    Statement,
    Keyword,
    Direction,
    Place,
    Action,
    /// A function, or a value such as `x`.
    Value,
    Fact,
    Shape,
    Look,
    // The words that a file brings.
    Param,
    Counter,
    Let,
    Mark,
    Map,
    List,
    Table,
    /// A loop's number.
    Loop,
    /// A `?` name.
    Variable,
    Alias,
    /// A symbol of the board, or a node of a graph.
    Symbol,
    /// An object of a PuzzleScript game, or a name from its legend.
    Object,
}

impl Kind {
    pub const PLACES: [Self; 3] = [Self::Place, Self::Mark, Self::Let];

    pub const IN_EXPRESSIONS: [Self; 10] = [
        Self::Value,
        Self::Param,
        Self::Counter,
        Self::Let,
        Self::Mark,
        Self::Map,
        Self::List,
        Self::Table,
        Self::Loop,
        Self::Variable,
    ];

    pub fn is_symbol(self) -> bool {
        matches!(self, Self::Alias | Self::Symbol)
    }
}
