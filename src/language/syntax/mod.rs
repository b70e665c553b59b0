//! The parser, from text to a syntax `tree` in which every part has its span.
//!
//! A file is first split into paragraphs, and each is then parsed as one statement with the grammar in
//! `grammar/pz.pest`. So a mistake in one statement does not hide those in the others. `diagnosis` explains a statement
//! that does not parse, `errors` holds the messages, and `pack` reads files of levels.

mod arrows;
mod cell;
#[cfg(feature = "fronts")]
mod comment;
#[cfg(feature = "api")]
mod continuation;
mod corrections;
mod diagnosis;
mod drawing;
mod errors;
mod expected;
mod expression;
mod fields;
mod graph;
mod indentation;
mod keyword;
mod level;
mod level_text;
mod lexicon;
mod limits;
mod lints;
mod look;
mod node;
mod pack;
mod parser;
mod quotation;
mod rule;
pub mod run_length;
mod spelling;
mod statement;
pub mod tree;

#[cfg(feature = "fronts")]
pub use comment::opening_comment;
pub use corrections::{CorrectedText, correct_first_indent, correct_keywords};
pub use fields::{EmptyField, find_empty_field};
#[cfg(feature = "fronts")]
pub use fields::{SEPARATORS, split_outside_quotes};
pub use keyword::mistyped_goal;
pub use level_text::{LevelText, Notation};
pub use lexicon::{ACTIONS, COORDINATES, FUNCTIONS, GLOBALS, TOTALS, meaning_of, named_places};
#[cfg(feature = "fronts")]
pub use limits::MAX_PACK_BYTES;
pub use limits::{MAX_CELLS, MAX_FILE_BYTES, MAX_NESTING, MAX_TERMS, too_many_cells};
pub use lints::correct_lints;
pub use pack::{Alphabet, OwnBoard, split_pack};
pub use spelling::{false_arrow, typographic_quote};
#[cfg(feature = "api")]
pub use {
    continuation::expected_after,
    expected::Expected,
    level_text::{DATA_KEYWORDS, Line},
    lexicon::{FACTS, STATEMENTS, headings},
    limits::code,
    look::{COLOURS, FIGURES},
    spelling::first_word,
};

use itertools::Itertools;

use drawing::Origin;
use node::{Node, NodeKind};
use tree::{File, Goal, GoalLine, Position, Unread};

use crate::language::error::{ErrorKind, MAX_PROBLEMS, Problem};
use errors::SyntaxError;
use parser::{parse_as, parse_in};

/// Every statement that can be read, and what is wrong with each of the others.
pub fn parse<'s>(text: &'s str) -> Result<File<'s>, Problem> {
    limits::check_text(text)?;
    let outline = Node::parse(NodeKind::file, text, 0).expect("any text is a list of paragraphs");
    let is_graph = outline[0].all(NodeKind::paragraph).any(|it| spelling::first_word(it.text()) == "graph");
    let mut file = File { graph: is_graph.then(tree::Graph::default), ..File::default() };
    let (whole, mut failures) = (text, 0);
    for paragraph in outline[0].all(NodeKind::paragraph) {
        let text = paragraph.text();
        let offset = paragraph.span().start;
        file.statements.push(paragraph.span());
        let read = |file: &mut File<'s>| {
            keyword::check_keyword(text, offset)?;
            if let Some(read) = file.graph.as_mut().and_then(|graph| graph::add(graph, text, offset)) {
                return read;
            }
            if spelling::first_word(text) == "level" {
                file.levels.push(level::in_rule_file(text, offset)?);
                return Ok(());
            }

            statement::add(file, &parse_in(whole, NodeKind::statement, text, offset)?[0])
        };
        let Err(problem) = read(&mut file) else { continue };
        if text.starts_with(char::is_whitespace) {
            return Err(indentation::unindent_statements(whole, offset, problem));
        }
        // The rows of a picture that was not indented are one mistake.
        let keyword = keyword::intended_keyword(text);
        if keyword.is_some() || file.unread.last().is_none_or(|last| last.keyword.is_some()) {
            file.unread.push(Unread { keyword, text, offset, problem });
        }
        failures += 1;
        if failures == MAX_PROBLEMS {
            break;
        }
    }
    indentation::indent_rows(text, &mut file);
    let declarations = file.levels.iter().flat_map(|level| level.declarations(text));
    let of_data = declarations.filter(|(keyword, _)| !["param", "counter"].contains(keyword));
    file.level_data = of_data.unique_by(|(_, name)| name.text).collect();
    if file.spaces_are_cells() {
        for level in &mut file.levels {
            level.take_by_character();
        }
        pack::first_row::check_own_levels(&mut file, text);
    }
    Ok(file)
}

/// A start or a goal from outside the file. Commas may stand between its cells.
pub fn parse_outside(text: &str) -> Result<GoalLine<'_>, Problem> {
    limits::check_text(text)?;
    let body = text.trim_start_matches('\u{feff}');
    let offset = text.len() - body.len();
    if body.trim().is_empty() {
        return Err(SyntaxError::EmptyPicture.without_span());
    }
    // A doubled `/` would start a comment, and silently drop the rows after it.
    let mut ends = limits::code(body).filter(|(_, c)| !c.is_whitespace()).map(|(at, c)| at + c.len_utf8());
    if let Some(at) = ends.find(|&end| body[end..].starts_with("//")) {
        return Err(SyntaxError::DoubledSlash.at(offset + at..offset + at + 2));
    }
    let nodes = parse_as(NodeKind::outside, body, offset)?;
    let mut goal = statement::goal(&nodes, Origin::Outside)?;
    if let Goal::Position(Position::Drawn(picture)) = &mut goal.target {
        picture.is_closed = nodes.iter().any(|node| node.kind() == NodeKind::slash);
    }
    Ok(goal)
}
