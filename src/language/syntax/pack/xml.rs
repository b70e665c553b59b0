//! Packs in XML, as `.slc` files are: each `Level` element has an `L` for each row, and its title as `Id`.

use itertools::Itertools;
use roxmltree::{Document, Node, ParsingOptions};

use super::alphabet::Alphabet;
use super::errors::PackError;
use super::rows;
use crate::language::error::{ErrorKind, Problem};
use crate::language::syntax::level_text::Line;
use crate::language::syntax::limits::LimitError;
use crate::language::syntax::{LevelText, MAX_NESTING};

/// The parser compares each attribute of an element with all the others.
const MAX_ATTRIBUTES: usize = 100;

pub fn is_xml(text: &str) -> bool {
    ["<?xml", "<!--", "<!DOCTYPE", "<SokobanLevels", "<Level"]
        .iter()
        .any(|start| body(text).starts_with(start))
}

fn body(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

pub fn levels(text: &str, alphabet: &Alphabet) -> Result<Vec<LevelText>, Problem> {
    let body = Line { text, offset: 0 }.part(body(text));
    check_limits(body.text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(body.text, options)
        .map_err(|error| PackError::DamagedXml { reason: error.to_string() }.without_span())?;
    let levels = document.descendants().filter(|node| node.has_tag_name("Level"));
    Ok(levels.map(|node| level(node, body, alphabet)).collect())
}

/// Refuses what would take the parser too deep or too long. It has no such limits of its own.
fn check_limits(text: &str) -> Result<(), Problem> {
    if text.contains("<!ENTITY") {
        return Err(PackError::XmlEntities.without_span());
    }
    let mut depth: usize = 0;
    let mut rest = text;
    while let Some((_, tag)) = rest.split_once('<') {
        let sections = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")];
        if let Some((start, end)) = sections.iter().find(|(start, _)| tag.starts_with(start)) {
            rest = tag[start.len()..].split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let mut quote = None;
        let mut attributes = 0;
        let end = tag.find(|c| {
            match quote {
                Some(open) if c == open => quote = None,
                None if c == '"' || c == '\'' => {
                    quote = Some(c);
                    attributes += 1;
                }
                _ => {}
            }
            quote.is_none() && c == '>'
        });
        let (inside, after) = tag.split_at(end.unwrap_or(tag.len()));
        if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.ends_with('/') {
            depth += 1;
        }
        if depth > MAX_NESTING || attributes > MAX_ATTRIBUTES {
            return Err(LimitError::XmlNesting { max_attributes: MAX_ATTRIBUTES }.without_span());
        }
        rest = after;
    }
    Ok(())
}

fn level(node: Node, body: Line, alphabet: &Alphabet) -> LevelText {
    let source = |node: Node| body.part(&body.text[node.range()]);
    let mut lines = Vec::new();
    let mut fault = None;
    for row in node.children().filter(|child| child.has_tag_name("L")) {
        // A level's rows are places in its file, so each must stand there as it is.
        let text = row.text().unwrap_or_default();
        let written = source(row).text;
        let inside = written.find('>').map_or(written, |end| &written[end + 1..]);
        let inside = inside.strip_prefix("<![CDATA[").unwrap_or(inside);
        if inside.starts_with(text) && row.children().count() <= 1 && !text.contains('\n') {
            lines.push(body.part(&inside[..text.len()]));
        } else {
            fault.get_or_insert(PackError::MarkupInRow.at(source(row).span()));
        }
    }
    let height = node.attribute("Height").and_then(|height| height.trim().parse().ok());
    if lines.len() < height.unwrap_or(0).max(1) {
        let tag = source(node).text.split_inclusive('>').next().unwrap_or(source(node).text);
        fault.get_or_insert(PackError::MissingRows { rows: lines.len() }.at(body.part(tag).span()));
    }
    if let Some(foreign) = lines.iter().find_map(|&line| alphabet.foreign(line)) {
        fault.get_or_insert(PackError::UnknownSymbolInXml { text: foreign.text }.at(foreign.span()));
    }
    if !alphabet.spaces_are_cells {
        fault = Some(PackError::XmlWithoutSpaces.without_span());
    }
    let mut level = rows::level(&lines, alphabet);
    level.title = node.attribute("Id").map(|title| title.split_whitespace().join(" "));
    level.fault = fault.or_else(|| alphabet.walls.as_ref()?.check(&lines, alphabet));
    level
}
