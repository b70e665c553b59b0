//! Takes out of the manual's text what only someone at a terminal needs.

/// A sentence that holds one of these only sends the reader to a terminal.
const FOR_A_TERMINAL: [&str; 13] = [
    "a command to show",
    "exit code",
    "Save this as `",
    "](cli.md",
    "](exercises.md",
    "`--html",
    "`dot ",
    "`rulesolve new ",
    "`compare ",
    "Check with",
    "See `--",
    "`--seed`",
    "`--weight` rounds",
];

/// The page without those sentences, and without any section that holds a script.
pub fn for_visitors(markdown: &str) -> String {
    let markdown = markdown.replace("\r\n", "\n");
    let sections: Vec<_> = markdown.split("\n## ").filter(|section| !section.contains("```python")).collect();
    let kept = sections.join("\n## ");
    let parts = kept.split("```").enumerate();
    let parts =
        parts.map(|(index, part)| if index % 2 == 0 { without_errands(part) } else { part.to_owned() });
    parts.collect::<Vec<_>>().join("```")
}

fn without_errands(text: &str) -> String {
    let mut kept = String::new();
    for sentence in sentences(text) {
        if sentence.starts_with('|') || !FOR_A_TERMINAL.iter().any(|sign| sentence.contains(sign)) {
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
