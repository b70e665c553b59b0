//! The text of an answer that was typed into a learning platform, which hands it over as HTML.
//!
//! Paragraphs become lines, and tables, pictures and struck-out text are written as in Markdown. Moodle and Canvas give
//! a whole page, and Blackboard puts the HTML among the plain lines of a receipt.

use std::borrow::Cow;

use foldhash::HashSet;

use super::vocabulary::word_at;

/// No plain answer has one of these.
const SIGNS: [&str; 9] =
    ["<html", "<!doctype html", "<img ", "</p>", "</div>", "</span>", "</li>", "</table>", "</pre>"];

/// The elements that show or lead to something that is not read. Word's drawings are such as `v:imagedata`.
const PICTURES: [&str; 9] = ["img", "svg", "canvas", "object", "embed", "iframe", "video", "a", "v"];

/// A text that is not HTML stays as it is.
pub fn plain_text(text: &str) -> Cow<'_, str> {
    let lowercase = text.to_ascii_lowercase();
    let is_page = lowercase.trim_start().starts_with('<');
    if !SIGNS.iter().any(|sign| lowercase.contains(sign)) && !lowercase.trim_start().starts_with("<p>") {
        return Cow::Borrowed(text);
    }
    let (mut plain, mut rest, mut title) = (String::new(), text, None);
    let (mut is_preformatted, mut is_in_table) = (false, false);
    let signs_of_striking = signs_of_striking(&lowercase);
    let is_struck = |tag: &str| {
        tag.to_ascii_lowercase().split(is_outside_name).any(|word| signs_of_striking.contains(word))
    };
    while !rest.is_empty() {
        let (tag, content);
        (tag, content, rest) = next_piece(rest);
        let opens = !tag.starts_with('/');
        match word_at(tag.trim_start_matches('/')).to_ascii_lowercase().as_str() {
            "title" if opens => {
                title = Some(content);
                continue;
            }
            // Canvas heads the page with the assignment's title, whose strategies are not the student's.
            "h1" if title == Some(content) => continue,
            "style" | "script" if opens => continue,
            name if PICTURES.contains(&name) => plain.push_str(if opens { "![]()" } else { "" }),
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
            name if ["s", "del", "strike"].contains(&name) || is_struck(tag) => plain.push_str("~~"),
            _ => {}
        }
        let keeps_lines = is_preformatted || !is_page && !is_in_table;
        let content = if keeps_lines { content.to_owned() } else { content.replace(['\r', '\n'], " ") };
        plain += &html_escape::decode_html_entities(&content).replace('\u{a0}', " ");
    }
    Cow::Owned(plain)
}

fn is_outside_name(c: char) -> bool {
    !c.is_alphanumeric() && c != '-' && c != '_'
}

/// The word by which a style strikes text out, and the classes whose styles do so.
fn signs_of_striking(page: &str) -> HashSet<&str> {
    const STRUCK: &str = "line-through";
    let rules =
        page.split('}').filter_map(|rule| rule.rsplit_once('{')).filter(|rule| rule.1.contains(STRUCK));
    let selectors = rules.filter_map(|(before, _)| before.rsplit('>').next());
    let classes = selectors.flat_map(|selector| selector.split('.').skip(1));
    classes
        .filter_map(|class| class.split(is_outside_name).next())
        .chain([STRUCK])
        .filter(|sign| !sign.is_empty())
        .collect()
}

/// The inside of the tag that begins a text, if one does, then the text up to the next tag, and the rest. A comment
/// counts as an empty tag.
fn next_piece(text: &str) -> (&str, &str, &str) {
    let begins_tag = |text: &str| {
        let inside = text.strip_prefix('<').unwrap_or_default();
        inside.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c))
    };
    let (tag, after) = if let Some(comment) = text.strip_prefix("<!--") {
        ("", comment.split_once("-->").map_or("", |(_, after)| after))
    } else if begins_tag(text) {
        let mut is_quoted = false;
        let ends_tag = |c: char| {
            is_quoted ^= c == '"';
            c == '>' && !is_quoted
        };
        // What is never closed is no tag, and may be a part of the answer.
        let Some(split) = text[1..].split_once(ends_tag) else { return ("", text, "") };
        split
    } else {
        ("", text)
    };
    let end = after.match_indices('<').map(|(at, _)| at).find(|&at| begins_tag(&after[at..]));
    let (content, rest) = after.split_at(end.unwrap_or(after.len()));
    (tag, content, rest)
}
