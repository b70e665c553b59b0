//! What can be wrong with a game.
//!
//! A [`Mistake`] stops it from being read. A [`Slip`] is something that PuzzleScript plays all the same, and it is given
//! the same meaning here.

use crate::language::error::{ErrorKind, Message, ProblemKind};

pub enum Mistake<'a> {
    Unreadable,
    MistypedHeading(&'a str),
    UnknownSetting { word: &'a str, known: &'a [&'a str] },
    RealTime,
    Chance,
    UnknownName { name: &'a str, known: Vec<&'a str> },
    ObjectTwice(&'a str),
    NoLayer(&'a str),
    Missing(&'a str),
    Definition,
    MixedDefinition(&'a str),
    AggregateInLayer(&'a str),
    NegatedAggregate(&'a str),
    SharedLayer(&'a str, &'a str),
    RulePrefix(&'a str),
    NoArrow,
    SecondArrow,
    UnclosedBracket,
    NoPattern,
    DanglingModifier,
    CellCounts { left: usize, right: usize },
    Ellipsis,
    UnboundProperty(&'a str),
    UnboundMovement,
    Loop,
    WinCondition,
    UnknownKey(char),
    AmbiguousKey(char),
    NoLevels,
    AllInComment,
    PictureSize { width: usize, height: usize },
    EndlessStart,
    TooMany { things: &'a str, most: usize },
}

impl ErrorKind for Mistake<'_> {
    const KIND: ProblemKind = ProblemKind::Compile;

    fn message(self) -> Message {
        match self {
            Self::Unreadable => Message::new("this line cannot be read").hint("remove it, or put it in round brackets"),
            Self::MistypedHeading(heading) => {
                Message::new("this is not the heading of a section").hint(format!("write `{heading}`"))
            }
            Self::UnknownSetting { word, known } => Message::new(format!("there is no setting called `{word}`"))
                .suggest(word, known.iter().copied(), "only settings stand before OBJECTS; put other text in round brackets"),
            Self::RealTime => Message::new("a game that runs in real time cannot be solved")
                .label("this makes turns pass without a key")
                .hint("without this line, the game is solved as if it waited for each key"),
            Self::Chance => Message::new("a game with chance cannot be solved")
                .label("this leaves the outcome to chance")
                .hint("if it only serves the look of the game, remove the rule"),
            Self::UnknownName { name, known } => Message::new(format!("nothing is called `{name}`"))
                .suggest(name, known, "define it under OBJECTS, or higher up in LEGEND"),
            Self::ObjectTwice(name) => {
                Message::new(format!("there is already an object called `{name}`")).hint("rename one of the two")
            }
            Self::NoLayer(name) => {
                Message::new(format!("`{name}` is in no collision layer")).hint("add it to a line of COLLISIONLAYERS")
            }
            Self::Missing(name) => Message::new(format!("the game has no `{name}`"))
                .hint(format!("call an object `{name}`, or define that name in LEGEND")),
            Self::Definition => Message::new("this is not a definition")
                .hint("write `A = B`, `A = B or C` or `A = B and C`, without mixing `and` and `or`"),
            Self::MixedDefinition(name) => Message::new(format!("`{name}` would mix `and` with `or`"))
                .hint("a name that is defined with one of them cannot be used with the other"),
            Self::AggregateInLayer(name) => Message::new(format!("`{name}` is several objects in one cell, so it cannot be in one layer"))
                .hint("put each of its objects in a layer"),
            Self::NegatedAggregate(name) => Message::new(format!("`no` cannot stand before `{name}`, which is defined with `and`"))
                .hint("write `no` before each object that must be absent"),
            Self::SharedLayer(one, other) => Message::new(format!("`{one}` and `{other}` share a layer, so they cannot share a cell"))
                .hint("leave one out, or give it a layer of its own"),
            Self::RulePrefix(word) => Message::new(format!("a rule cannot start with `{word}`"))
                .hint("before its first `[`, a rule may have `+`, `late`, `rigid`, and directions such as `up` or `horizontal`"),
            Self::NoArrow => Message::new("this rule has no `->`")
                .hint("write it as `[ > Player | Crate ] -> [ > Player | > Crate ]`, with any comment at the end"),
            Self::SecondArrow => Message::new("a rule has only one `->`").hint("put each rule on a line of its own"),
            Self::UnclosedBracket => Message::new("this `[` is not closed").hint("add a `]`"),
            Self::NoPattern => Message::new("this rule has no pattern").hint("put one in square brackets before the `->`"),
            Self::DanglingModifier => Message::new("this must be followed by an object").hint("write it as `> Player` or `no Wall`"),
            Self::CellCounts { left, right } => {
                Message::new(format!("a pattern and its replacement differ in length: {left} on the left, and {right} on the right"))
                    .hint("give both sides the same number of `|`")
            }
            Self::Ellipsis => Message::new("an ellipsis is out of place in this rule")
                .hint("`...` stands alone between two cells, at the same place on both sides, and at most twice in a pattern"),
            Self::UnboundProperty(name) => Message::new(format!("the left side does not say which object `{name}` is"))
                .hint("name it in the same cell on the left, or in just one cell there"),
            Self::UnboundMovement => Message::new("the left side does not say which way a movement on the right goes")
                .hint("name a direction, or use the same word just once on the left"),
            Self::Loop => Message::new("`startloop` and `endloop` do not pair up").hint("end each loop before the next starts"),
            Self::WinCondition => Message::new("this is not a win condition")
                .hint("write it as `all Target on Crate`, `some Player on Exit` or `no Fruit`"),
            Self::UnknownKey(key) => Message::new(format!("the legend has no `{key}`")).hint(format!("add a line such as `{key} = Wall` to LEGEND")),
            Self::AmbiguousKey(key) => Message::new(format!("`{key}` is defined with `or`, so a level cannot hold it"))
                .hint("define it with `and`, or use a character that means one object"),
            Self::PictureSize { width, height } => Message::new(format!("this is not a picture of {width} x {height} cells"))
                .hint("give every row the same length, and put `/` between rows"),
            Self::NoLevels => Message::new("the game has no levels").hint("draw one under LEVELS"),
            Self::AllInComment => Message::new("this comment never ends, so the game has no levels").hint("add a `)`"),
            Self::EndlessStart => Message::new("the `again` turns at the start of this level never end")
                .hint("the game takes no key until they do, so let some rule stop them"),
            Self::TooMany { things, most } => {
                Message::new(format!("a game can have at most {most} {things}")).hint("make do with fewer")
            }
        }
    }
}

pub enum Slip<'a> {
    NameTaken(&'a str),
    TwoLayers(&'a str),
    Stray(&'a str),
    LateMovement,
    AfterComment,
    PatternCounts,
    NeverMatches,
    RaggedLevel,
    UnclosedComment,
    LostObject { lost: &'a str, kept: &'a str },
}

impl ErrorKind for Slip<'_> {
    const KIND: ProblemKind = ProblemKind::Compile;
    const IS_WARNING: bool = true;

    fn message(self) -> Message {
        match self {
            Self::NameTaken(name) => {
                Message::new(format!("`{name}` is already defined, and keeps its first meaning"))
                    .hint("remove one of the definitions")
            }
            Self::TwoLayers(name) => {
                Message::new(format!("`{name}` is in several layers, and only the last counts"))
                    .hint("take it out of the others")
            }
            Self::Stray(word) => {
                Message::new(format!("`{word}` means nothing here, and is passed over")).hint("remove it")
            }
            Self::LateMovement => Message::new("a late rule sees no movements, so this one is passed over")
                .hint("remove it, or remove `late`"),
            Self::AfterComment => Message::new("a rule ends at its first comment, so this is passed over")
                .hint("move the comment to the end of the line"),
            Self::PatternCounts => {
                Message::new("the sides of this rule differ in their square brackets, so it is passed over")
                    .hint("give each pattern on the left one replacement on the right")
            }
            Self::NeverMatches => {
                Message::new("this rule never matches, since it needs two objects of one layer in one cell")
                    .hint("leave one out, or give it a layer of its own")
            }
            Self::UnclosedComment => {
                Message::new("this comment never ends, so the rest of the file is passed over")
                    .hint("add a `)`")
            }
            Self::LostObject { lost, kept } => Message::new(format!(
                "`{lost}` is left out of this cell, since it shares a layer with `{kept}`"
            ))
            .hint("take it out of this character in LEGEND, or give it a layer of its own"),
            Self::RaggedLevel => Message::new("this row is cut or padded to the length of the level's first")
                .hint("give every row the same length"),
        }
    }
}
