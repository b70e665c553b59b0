//! Takes out of the manual's text what only someone at a terminal needs.

use super::commands::needs_a_terminal;

/// A sentence that holds one of these only sends the reader to a terminal, or to a file that Help lacks. So does one with a
/// command or a flag that the page has no control for.
const FOR_A_TERMINAL: [&str; 8] = [
    "a command to show",
    "exit code",
    "Save this as `",
    "](cli.md",
    "`dot ",
    ".md) says ",
    "](methods.md",
    "](../grammar/",
];

/// Phrases about a terminal in sentences that a visitor needs, and what Help says in their place.
const REWORDINGS: [(&str, &str); 9] = [
    ("That flag replaces", "That replaces"),
    ("In both flags,", "In both,"),
    (", and [empty fields](boards.md#from-a-spreadsheet) are treated as in a\nboard file", ""),
    (", or with those of `--order` first", ""),
    ("An answer for `rulesolve test` to check", "A known answer"),
    (
        "is checked by `rulesolve test`. Add `in level 2` to check",
        "states a known answer. Add `in level 2` to state",
    ),
    (" and\n`verify` always", " always"),
    (
        "A terminal shows the colours and the key. A web page also",
        "A page shows the colours and the key. It also",
    ),
    ("Every command warns", "The editor warns"),
];

/// The page without those sentences, and without any section about Python.
pub fn for_visitors(markdown: &str) -> String {
    let reword = |text: String, (phrase, other)| text.replace::<&str>(phrase, other);
    let markdown = REWORDINGS.into_iter().fold(markdown.replace("\r\n", "\n"), reword);
    let is_for_python = |section: &str| section.lines().next().is_some_and(|title| title.contains("Python"));
    let sections: Vec<_> = markdown.split("\n## ").filter(|section| !is_for_python(section)).collect();
    let kept = sections.join("\n## ");
    let parts = kept.split("```").enumerate();
    let parts =
        parts.map(|(index, part)| if index % 2 == 0 { without_errands(part) } else { part.to_owned() });
    parts.collect::<Vec<_>>().join("```")
}

fn without_errands(text: &str) -> String {
    let mut kept = String::new();
    for sentence in sentences(text) {
        if !is_errand(sentence) {
            kept += sentence;
        } else if sentence.ends_with('\n') && !kept.trim_end_matches(' ').ends_with('\n') {
            kept.push('\n');
        } else {
            // The indentation belongs to the line that is left out.
            kept.truncate(kept.trim_end_matches(' ').len() + usize::from(kept.ends_with(". ")));
        }
    }
    kept
}

/// A row of a table may link to the pages of the command, since such a link becomes plain words.
fn is_errand(sentence: &str) -> bool {
    let has_sign = !sentence.starts_with('|') && FOR_A_TERMINAL.iter().any(|sign| sentence.contains(sign));
    has_sign || sentence.replace('\n', " ").split('`').skip(1).step_by(2).any(needs_a_terminal)
}

/// Each keeps the space or the line break after it. A row of a table counts as one, and so does an empty line.
fn sentences(text: &str) -> Vec<&str> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (at, space) in text.match_indices([' ', '\n']) {
        let so_far = &text[start..at];
        let is_over = if so_far.starts_with(['|', '#']) {
            space == "\n"
        } else {
            so_far.ends_with(['.', '?']) || space == "\n" && (so_far.is_empty() || so_far.ends_with(':'))
        };
        if is_over {
            found.push(&text[start..=at]);
            start = at + 1;
        }
    }
    found.push(&text[start..]);
    found
}

/// What a command prints, without its advice on other commands and flags.
pub fn output(printed: &str) -> String {
    let mut text = printed.replace(" (--max-depth)", "");
    // The page makes the check that this caveat asks for.
    if let Some((before, rest)) = text.split_once(" There may be a cheaper way.\nIt is the cheapest if")
        && let Some((_, after)) = rest.split_once("checks.")
    {
        text = format!("{before}{after}");
    }
    text.trim_start_matches("...\n").trim_end().trim_end_matches("\n...").to_owned()
}
