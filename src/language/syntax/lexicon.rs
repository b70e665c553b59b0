//! The keywords and the built-in names of the language.

use super::tree::{Heading, NamedPlace};
use crate::language::model::{Direction, Fact, RESERVED_WORDS, Shape};

/// Words of the language that stay free for names, since files had them as names first.
const UNRESERVED: [&str; 8] = ["let", "level", "look", "graph", "slide", "nothing", "list", "hex"];

/// Each statement's keyword, and an example of the statement.
pub const STATEMENTS: [(&str, &str); 19] = [
    ("puzzle", "puzzle \"Peg line\""),
    ("param", "param n = 3"),
    ("let", "let block = [not # _]"),
    ("board", "board grid(4, 3)"),
    ("alias", "alias 0 . = _"),
    ("counter", "counter fuel in 0..5 = 0"),
    ("start", "start RR__BB"),
    ("goal", "goal BB__RR"),
    (
        "rule",
        "rule NAME \"WORDS\" (DIRECTIONS) for LOOPS: PATTERN -> PATTERN if CONDITION do ACTIONS cost NUMBER",
    ),
    (
        "then",
        "then repeat N times all (DIRECTIONS) for LOOPS: PATTERN -> PATTERN if ... else (DIRECTIONS): ...",
    ),
    ("never", "never fuel > 3"),
    ("map", "map terrain 1 2/3 4"),
    ("list", "list top 2, 3 1, 0"),
    ("table", "table roads"),
    ("heuristic", "heuristic pegs = count(o) - 1"),
    ("expect", "expect moves 8 with n = 2"),
    ("level", "level \"Two boxes\""),
    ("graph", "graph"),
    ("look", "look A = block red \"your car\""),
];

pub const FACTS: [(&str, Fact); 8] = [
    ("moves", Fact::Moves),
    ("cost", Fact::Cost),
    ("states", Fact::States),
    ("goal_states", Fact::GoalStates),
    ("solutions", Fact::Solutions),
    ("shortest_solutions", Fact::ShortestSolutions),
    ("depth", Fact::Depth),
    ("unsolvable", Fact::Unsolvable),
];

pub const FUNCTIONS: [&str; 5] = ["min", "max", "abs", "count", "sum"];

/// Built-in functions whose names stay free. A name that a file declares hides them.
pub const TOTALS: [&str; 3] = ["product", "every", "some"];
pub const GLOBALS: [&str; 3] = ["distinct", "connected", "runs"];
pub const COORDINATES: [&str; 4] = ["x", "y", "dx", "dy"];

/// The words that end a pattern.
pub const CLAUSES: [&str; 3] = ["if", "do", "cost"];

pub const ACTIONS: [&str; 6] = ["cycle", "reverse", "rotate", "permute", "slide", "nothing"];

pub fn headings() -> impl Iterator<Item = (&'static str, Heading)> + Clone {
    let single = Direction::ALL.into_iter().map(|way| (way.name(), Heading::One(way)));
    single.chain([("any", Heading::Any), ("diagonals", Heading::Diagonals)])
}

pub fn named_places() -> impl Iterator<Item = (&'static str, NamedPlace)> + Clone {
    let named = [
        ("here", NamedPlace::Here),
        ("matched", NamedPlace::Matched),
        ("neighbours", NamedPlace::Neighbours),
        ("neighbors", NamedPlace::Neighbours),
        ("row", NamedPlace::Row),
        ("column", NamedPlace::Column),
        ("diagonals", NamedPlace::Diagonals),
    ];
    named.into_iter().chain(Direction::ALL.map(|way| (way.name(), NamedPlace::Step(way))))
}

/// What the language means by a word, if it has taken it: "a direction", say.
pub fn meaning_of(word: &str) -> Option<&'static str> {
    let mut others = (STATEMENTS.iter().map(|(keyword, _)| *keyword))
        .chain(Shape::ALL.map(Shape::name))
        .chain(FACTS.map(|(name, _)| name))
        .chain(FUNCTIONS)
        .chain(ACTIONS)
        .chain(RESERVED_WORDS)
        .chain(["and", "or", "in", "with", "times", "mirrored"]);
    if COORDINATES.contains(&word) {
        Some("a coordinate of a move")
    } else if headings().any(|(name, _)| name == word) {
        Some("a direction")
    } else if named_places().any(|(name, _)| name == word) {
        Some("a place")
    } else {
        (others.any(|other| other == word) && !UNRESERVED.contains(&word)).then_some("a word of the language")
    }
}

impl NamedPlace {
    /// For rays, it is the name before the star.
    pub fn name(self) -> &'static str {
        let plain = match self {
            Self::Ray(direction) => Self::Step(direction),
            Self::NeighbourRays => Self::Neighbours,
            Self::DiagonalRays => Self::Diagonals,
            other => other,
        };
        named_places().find(|(_, named_place)| *named_place == plain).expect("every place is listed").0
    }
}
