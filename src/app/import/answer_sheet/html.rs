//! The text of an answer that was typed into a learning platform, which hands it over as HTML.
//!
//! Paragraphs become lines, and tables and struck-out text are written as in Markdown.

use std::borrow::Cow;

use super::vocabulary::word_at;

const OPENINGS: [&str; 4] = ["<!doctype html", "<html", "<p>", "<p "];

/// A text that is not HTML stays as it is.
pub fn plain_text(text: &str) -> Cow<'_, str> {
    let begins_with = |opening: &str| {
        text.trim_start().get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening))
    };
    if !OPENINGS.into_iter().any(begins_with) {
        return Cow::Borrowed(text);
    }
    let mut plain = String::new();
    let (mut is_hidden, mut is_preformatted, mut is_in_table) = (false, false, false);
    for piece in text.split('<').skip(1) {
        let is_tag = piece.starts_with(|c: char| c.is_ascii_alphabetic() || "/!".contains(c));
        let (tag, content) = piece.split_once('>').filter(|_| is_tag).unwrap_or(("", piece));
        let opens = !tag.starts_with('/');
        match word_at(tag.trim_start_matches('/')).to_ascii_lowercase().as_str() {
            _ if tag.is_empty() => plain.push('<'),
            "title" | "style" | "script" => is_hidden = opens,
            "td" | "th" if opens => plain.push('|'),
            "tr" => plain.push_str(if opens { "\n" } else { "|" }),
            block @ ("table" | "pre") => {
                *(if block == "pre" { &mut is_preformatted } else { &mut is_in_table }) = opens;
                plain.push('\n');
            }
            "p" | "div" | "br" | "li" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                if is_in_table {
                    plain.push(' ');
                } else if !plain.ends_with('\n') && !plain.is_empty() {
                    plain.push('\n');
                }
            }
            name if ["s", "del", "strike"].contains(&name) || tag.contains("line-through") => {
                plain.push_str("~~")
            }
            _ => {}
        }
        if !is_hidden {
            let content =
                if is_preformatted { content.to_owned() } else { content.replace(['\r', '\n'], " ") };
            plain += &html_escape::decode_html_entities(&content).replace('\u{a0}', " ");
        }
    }
    Cow::Owned(plain)
}
