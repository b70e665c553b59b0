//! Splits a game into sections, lines and words, by `grammar/puzzlescript.pest`.

use pest::Parser as _;
use pest::iterators::Pair;

use super::comments::blank_out;
use crate::language::checkpoint;
use crate::language::model::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/puzzlescript.pest"]
struct Parser;

pub use Rule as Kind;

#[derive(Clone, Debug)]
pub struct Word {
    pub kind: Kind,
    /// In lower case.
    pub text: String,
    pub span: Span,
}

/// A blank line has no words.
pub type Line = Vec<Word>;

/// The lines of each section. One that is missing has none.
#[derive(Default)]
pub struct Sections {
    /// The byte at which a comment starts that runs to the end of the file.
    pub unclosed_comment: Option<usize>,
    pub prelude: Vec<Line>,
    pub objects: Vec<Line>,
    pub legend: Vec<Line>,
    pub layers: Vec<Line>,
    pub rules: Vec<Line>,
    pub win_conditions: Vec<Line>,
    pub levels: Vec<Line>,
}

pub fn span_of(line: &[Word]) -> Span {
    line.first().map_or(0, |word| word.span.start)..line.last().map_or(0, |word| word.span.end)
}

/// The error is the byte at which the grammar gave up.
pub fn parse(text: &str) -> Result<Sections, usize> {
    let (text, unclosed_comment) = blank_out(text);
    let game = Parser::parse(Kind::game, &text).map_err(|error| match error.location {
        pest::error::InputLocation::Pos(start) | pest::error::InputLocation::Span((start, _)) => start,
    })?;
    let mut sections = Sections { unclosed_comment, ..Sections::default() };
    for section in game.flat_map(Pair::into_inner) {
        let lines = match section.as_rule() {
            Kind::prelude => &mut sections.prelude,
            Kind::objects => &mut sections.objects,
            Kind::legend => &mut sections.legend,
            Kind::layers => &mut sections.layers,
            Kind::rules => &mut sections.rules,
            Kind::win_conditions => &mut sections.win_conditions,
            Kind::levels => &mut sections.levels,
            // Sounds have no bearing on play.
            _ => continue,
        };
        lines.extend(section.into_inner().map(|line| match line.as_rule() {
            Kind::row | Kind::level_message | Kind::ignored => vec![word(line)],
            _ => line.into_inner().map(word).collect(),
        }));
    }
    Ok(sections)
}

fn word(pair: Pair<Kind>) -> Word {
    let (text, start) = (pair.as_str().trim_end(), pair.as_span().start());
    checkpoint::spend(8 + text.len());
    Word { kind: pair.as_rule(), text: text.to_lowercase(), span: start..start + text.len() }
}
