//! What can be wrong with a rule, a step or a pattern.

use crate::language::error::{ErrorKind, Message, ProblemKind, alternatives, plural};
use crate::language::model::{Direction, Shape};

pub enum RuleError<'a> {
    TallPatternTurned { shape: Shape },
    TallPatternDiagonal,
    CellWrittenTwice { x: i64, y: i64 },
    CounterWrittenTwice,
    NothingWithChange,
    NothingFollows { name: &'a str },
    NoEffect { name: &'a str },
    SlideWithPattern,
    SlideWithoutDirection,
    SlideOfNegatedSet,
    ShortCycle,
    ActionNeedsRow { action: &'a str, label: &'a str },
    DirectionsWithoutPattern { noun: &'a str },
    StepWithoutEffect,
    CounterInAllStep,
    RuleVariableInStep { letter: char },
    VariableInLoopList,
    ReadsState { fixed: &'a str, what: &'a str },
    NeedsBoard,
    PartCount { left: usize, right: usize },
    EmptyPattern,
    SetOnRightSide,
    StepWithoutDirection { word: &'a str },
    NoPlace { word: &'a str, fixed: Option<&'a str> },
    NotOnShape { shape: Shape, thing: &'a str, name: &'a str },
    NoCellNumber { value: i64, count: usize },
    NegativeRepeat { count: i64 },
    UnevenPattern { lengths: String },
    AmbiguousDirection { shape: Shape },
    SideSizes { reads: String, writes: usize },
    SideShapes { left: &'a str },
    SometimesUnbound { letter: char },
    BlankSlides,
    SlideTooShort { steps: i64 },
    NegativeRounds { number: i64 },
    UntilWithoutRay,
}

impl ErrorKind for RuleError<'_> {
    const KIND: ProblemKind = ProblemKind::Compile;

    fn message(self) -> Message {
        match self {
            Self::TallPatternTurned { shape } => Message::new(format!(
                "on a {}, a pattern of several rows can only point `right`, unmirrored",
                shape.noun()
            ))
            .label("it cannot be turned so")
            .hint("remove the directions, and write a rule for each way that it can lie"),
            Self::TallPatternDiagonal => Message::new("a pattern of several rows cannot go diagonally")
                .label("it cannot be turned so")
                .hint("draw the diagonal, with `-` around it: `A-/-B`"),
            Self::CellWrittenTwice { x, y } => {
                Message::new(format!("this rule writes the cell ({x}, {y}) twice"))
                    .label("the second write")
                    .hint(
                        "a move's writes all happen at once; on a right side, only `?` does \
                     not write its cell",
                    )
            }
            Self::CounterWrittenTwice => Message::new("this rule writes one counter twice")
                .label("the second write")
                .hint("a move's actions all happen at once, so combine the two into one"),
            Self::NothingWithChange => Message::new("`do nothing` must be all that its rule does")
                .label("the rule changes something too")
                .hint("remove `do nothing`; follow-ups run after any rule"),
            Self::NothingFollows { name } => Message::new(format!("the rule `{name}` changes nothing"))
                .label("no follow-up comes after it")
                .hint("`do nothing` lets a turn pass, for a statement that begins with `then`"),
            Self::NoEffect { name } => Message::new(format!("the rule `{name}` changes nothing"))
                .label("it has neither a right side nor an action")
                .hint(
                    "say what the pattern becomes, as in `R_ -> _R`, or add an action with \
                     `do`",
                ),
            Self::SlideWithPattern => {
                Message::new("`slide` cannot go with a pattern, or with another action on cells")
                    .label("this `slide`")
                    .hint("it stands for the piece's own patterns; use `if` to ask for more")
            }
            Self::SlideWithoutDirection => Message::new("which way does this piece slide?")
                .label("this `slide`")
                .hint("list directions before the `:`, as in `(any)`"),
            Self::SlideOfNegatedSet => {
                Message::new("a piece cannot be a set with `not`").label("this `slide`").hint(
                    "to move each other symbol as a piece, loop: `for ?p in [not _ #]: do \
                     slide ?p`",
                )
            }
            Self::ShortCycle => Message::new("a `cycle` needs two or more symbols, all different")
                .label("which symbol follows which?")
                .hint(
                    "list each once, with spaces between; the last steps to the first: \
                     `cycle 0 1 2 at here`",
                ),
            Self::ActionNeedsRow { action, label } => {
                let amount = if action == "rotate" { " 1" } else { "" };
                Message::new(format!("`{action}` needs a one-row pattern with no right side"))
                    .label(label)
                    .hint(format!("for example `?{{3}} do {action}{amount}`; `permute` moves any cells"))
            }
            Self::DirectionsWithoutPattern { noun } => {
                Message::new(format!("this {noun} has directions, but no pattern to turn"))
                    .label("nothing points these ways")
                    .hint("remove the directions, or add a pattern such as `?`")
            }
            Self::StepWithoutEffect => {
                Message::new("this step can never change anything").label("so it would never match").hint(
                    "say what the pattern becomes, as in `o_ -> _o`, or add an action with \
                     `do`",
                )
            }
            Self::CounterInAllStep => Message::new("an `all` step cannot set a counter")
                .label("each match would set it")
                .hint("set it in a step of its own, or leave out `all` and `repeat` the step"),
            Self::RuleVariableInStep { letter } => {
                Message::new(format!("a step cannot use `?{letter}`, which its rule's pattern binds"))
                    .label("a step matches by itself")
                    .hint(format!(
                        "to share the symbol, loop over it in the rule: `for ?{letter} in [not \
                     _ #]`; or take another letter"
                    ))
            }
            Self::VariableInLoopList => Message::new("a loop must list its symbols one by one")
                .label("this holds a `?` name")
                .hint("list them all, and leave some out with `if`"),
            Self::ReadsState { fixed, what } if fixed.starts_with("the place") => {
Message::new(format!("{fixed} must be known before the search"))
.label(format!("{what} changes from state to state"))
.hint("name cells that stay the same; a pattern, `count` and totals can follow the state")
}
Self::ReadsState { fixed, what } => {
                Message::new(format!("{fixed} must be known before the search"))
                    .label(format!("{what} changes from state to state"))
                    .hint(
                        "in a rule, loop over the possible values, and choose one with `if`: \
                     `for k in 1..5: ... if k == ...`",
                    )
            }
            Self::NeedsBoard => Message::new("this needs a board, but the puzzle has only counters")
                .label("there are no cells")
                .hint("add a `start`, or use only counters here"),
            Self::PartCount { left, right } => {
                let reads = plural(left, "part");
                let writes = right;
                Message::new(format!("this rule reads {reads} but writes {writes}"))
                    .label("the right side")
                    .hint("write the same `&` parts on both sides; `?` leaves a cell as it is")
            }
            Self::EmptyPattern => Message::new("this pattern has no cell")
                .label("`|` and `-` are not cells")
                .hint("add a symbol, or `?` for any cell"),
            Self::SetOnRightSide => {
                Message::new("a set cannot be written to a cell").label("which of its symbols?").hint(
                    "write `?` to leave the cell as it is, or loop over the symbols: `for \
                     ?p in [A B]`",
                )
            }
            Self::StepWithoutDirection { word } => {
                Message::new(format!("this step reads `{word}`, but lists no direction"))
                    .label("it is the step's own, and not the move's")
                    .hint("for the way that the move points, write `(ahead)` before the step's `:`")
            }
            Self::NoPlace { word, fixed } => {
                let hint = match fixed {
                    Some("a repeat" | "a loop's bound") => {
                        "loops and repeats come before the place; loop over the values, and \
                     choose one with `if`"
                    }
                    _ => {
                        "it needs a rule with a pattern, such as `?`; inside a total over cells, `here`, \
                     `x` and `y` are each cell's"
                    }
                };
                Message::new(format!("`{word}` has no meaning here"))
                    .label("no pattern has been matched")
                    .hint(hint)
            }
            Self::NotOnShape { shape, thing, name } => {
                let steps = Direction::ALL.into_iter().filter(|&way| shape.step(way).is_some());
                let steps = alternatives(steps.map(|way| format!("`{}`", way.name())));
                let taller = if shape == Shape::Line {
                    "; for a grid, draw more rows or write `board grid`"
                } else {
                    ""
                };
                Message::new(format!("a {} has no {thing} `{name}`", shape.noun()))
                    .label("not on this board")
                    .hint(format!("a step on a {} goes {steps}{taller}", shape.noun()))
            }
            Self::NoCellNumber { value, count } => Message::new(format!("there is no cell number {value}"))
                .label(format!("the board has {}", plural(count, "cell")))
                .hint(format!("cells are numbered from 0 to {} in reading order, skipping gaps", count - 1)),
            Self::NegativeRepeat { count } => {
                Message::new("a cell cannot be repeated a negative number of times")
                    .label(format!("this comes to {count}"))
                    .hint("a repeat is zero or more; `max(0, ...)` keeps it so")
            }
            Self::UnevenPattern { lengths } => {
                Message::new("the rows of a pattern must all be of one length")
                    .label(format!("their lengths are {lengths}"))
                    .hint("fill the short ones with `-`, a place that the pattern does not look at")
            }
            Self::AmbiguousDirection { shape } => {
                Message::new(format!("which way does this pattern point on a {}?", shape.noun()))
                    .label("one row of several cells, and no direction")
                    .hint(
                        "before the `:`, write `(right)` for only as drawn, or `(any)` for \
                     every direction",
                    )
            }
            Self::SideSizes { reads, writes } => {
                Message::new(format!("this rule reads {reads} but writes {writes}"))
                    .label("the right side")
                    .hint(
                        "give both sides the same shape; if either has a space between cells, \
                     each word is one cell",
                    )
            }
            Self::SideShapes { left } => Message::new("the two sides of this rule have different shapes")
                .label(format!("the left side has {left} here"))
                .hint(
                    "`-` and `|` stand in the same places on both sides; `?` leaves a cell \
                     as it is",
                ),
            Self::SometimesUnbound { letter } => {
                Message::new(format!("`?{letter}` is not always given a symbol"))
                    .label("on the left side, it can be repeated zero times")
                    .hint(
                        "let its repeat begin at 1, and write a rule of its own for the case \
                     of none",
                    )
            }
            Self::BlankSlides => Message::new("the blank cannot slide")
                .label("this piece includes `_`")
                .hint("leave it out: `for ?p in [not _ #]`"),
            Self::SlideTooShort { steps } => Message::new("a piece slides at least one step")
                .label(format!("this comes to {steps}"))
                .hint("begin the loop at 1; for the other way, list that direction"),
            Self::UntilWithoutRay => Message::new("`until` can only follow rays")
.label("this is no ray")
.hint("put a star after a direction: `right* until #`, or `neighbours* until #` for every direction"),
Self::NegativeRounds { number } => {
                Message::new("a stage cannot be repeated a negative number of times")
                    .label(format!("this comes to {number}"))
                    .hint("the number of rounds is zero or more; `max(0, ...)` keeps it so")
            }
        }
    }
}
