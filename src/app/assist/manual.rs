//! Looks a word up in `docs/language.md`, so that an editor says just what the manual does.
//!
//! A word's line is the row of a table that shows it, or else a sentence that does. The site cannot afford the whole
//! page, so the parts that are never looked up are dropped while the crate is compiled.

use itertools::Itertools;

const PAGE: &[u8] = include_bytes!("../../../docs/language.md");

/// A paragraph is kept if one of its lines begins as a heading, a table or a summary of syntax does.
const KEPT_BEGINNINGS: [&str; 3] = ["#", "|", "```text"];

/// It is also kept if it shows one of the words that no table explains.
const KEPT_WORDS: [&str; 4] = ["`else`", "`ahead`", "`cost`", "`with "];

/// The kept paragraphs, then padding, and the length without the padding.
const PADDED: ([u8; PAGE.len()], usize) = {
    let mut kept = [0; PAGE.len()];
    let (mut read, mut written, mut paragraph_start, mut is_kept) = (0, 0, 0, false);
    while read < PAGE.len() {
        let (byte, begins_line) = (PAGE[read], read == 0 || PAGE[read - 1] == b'\n');
        is_kept |= begins_line && has_at(read, &KEPT_BEGINNINGS) || byte == b'`' && has_at(read, &KEPT_WORDS);
        if byte != b'\r' {
            kept[written] = byte;
            written += 1;
        }
        if byte == b'\n' && written > 1 && kept[written - 2] == b'\n' {
            if !is_kept {
                written = paragraph_start;
            }
            (paragraph_start, is_kept) = (written, false);
        }
        read += 1;
    }
    (kept, written)
};

static KEPT: [u8; PADDED.1] = *PADDED.0.first_chunk().expect("the padding comes last");

/// Whether one of the texts stands at this byte of the page.
const fn has_at(at: usize, texts: &[&str]) -> bool {
    let [text, others @ ..] = texts else { return false };
    let mut same = 0;
    while same < text.len() && at + same < PAGE.len() && PAGE[at + same] == text.as_bytes()[same] {
        same += 1;
    }
    same == text.len() || has_at(at, others)
}

/// The line about a word in the section with this heading, as plain text with its code in backticks.
pub fn line(heading: &str, word: &str) -> Option<String> {
    let mut paragraphs = str::from_utf8(&KEPT).ok()?.split("\n\n");
    paragraphs.find(|it| it.starts_with('#') && it.trim_start_matches(['#', ' ']) == heading)?;
    let mut best: Option<(Fit, String)> = None;
    let mut offer = |fit: Fit, line: &dyn Fn() -> String| {
        if best.as_ref().is_none_or(|(other, _)| fit < *other) {
            best = Some((fit, line()));
        }
    };
    for paragraph in paragraphs.take_while(|it| !it.starts_with('#')) {
        let mut lines = paragraph.lines();
        let first = lines.next().unwrap_or_default();
        if first.starts_with('|') {
            for row in lines.skip(1) {
                if let Some(fit) = fit_of_row(row, word) {
                    offer(fit, &|| spell_row(first, row));
                }
            }
        } else if first.starts_with("```") {
            if let Some(syntax) = lines.find(|line| words(line).any(|it| it == word)) {
                offer(Fit::InSyntax, &|| format!("`{}`", syntax.trim()));
            }
        } else {
            let prose = paragraph.replace('\n', " ");
            if let Some(sentence) = prose.split(". ").find(|sentence| shows(sentence, word)) {
                offer(Fit::InSentence, &|| format!("{}.", sentence.trim_end_matches('.')));
            }
        }
    }
    best.map(|(_, line)| without_markup(&line))
}

/// How well a line explains a word, from the best to the worst.
#[derive(PartialEq, PartialOrd)]
enum Fit {
    BeginsRow,
    InFirstCell,
    /// The row lists some words and then `...`, which may stand for this one.
    Implied,
    InLaterCell,
    InSentence,
    InSyntax,
}

fn fit_of_row(row: &str, word: &str) -> Option<Fit> {
    let first = cells(row).next()?;
    if code(first).any(|code| words(code).next() == Some(word)) {
        Some(Fit::BeginsRow)
    } else if shows(first, word) {
        Some(Fit::InFirstCell)
    } else if first.ends_with(", ...") {
        Some(Fit::Implied)
    } else {
        shows(row, word).then_some(Fit::InLaterCell)
    }
}

/// In a table of more than two columns, a cell makes sense only with its column's title.
fn spell_row(titles: &str, row: &str) -> String {
    let cells = cells(titles).zip(cells(row)).collect_vec();
    match cells[..] {
        [(title, term), (_, "")] => format!("{title}: {term}"),
        [(_, term), (_, meaning)] => format!("{term}: {meaning}"),
        _ => cells.iter().map(|(title, cell)| format!("{title}: {cell}")).join(". "),
    }
}

fn cells(row: &str) -> impl Iterator<Item = &str> {
    row.trim_matches('|').split(" |").map(str::trim)
}

fn code(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// The star of a ray is part of its word.
fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '*')
}

fn shows(text: &str, word: &str) -> bool {
    code(text).flat_map(words).any(|it| it == word)
}

/// Without emphasis, and with only the words of each link.
fn without_markup(line: &str) -> String {
    let (mut is_code, mut is_address, mut previous) = (false, false, ' ');
    let mut plain = line.to_owned();
    plain.retain(|c| {
        is_code ^= c == '`';
        is_address = !is_code && (is_address && previous != ')' || previous == ']' && c == '(');
        previous = c;
        is_code || !is_address && !"[]*".contains(c)
    });
    plain
}
