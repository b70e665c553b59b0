//! What a file says of itself.

use itertools::Itertools;

use super::spelling::first_word;

/// The paragraphs of the first comment, if nothing but the title stands above it.
pub fn opening_comment(text: &str) -> Vec<String> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let lines = lines.skip_while(|line| line.is_empty() || first_word(line) == "puzzle");
    let said = lines.map_while(|line| line.strip_prefix("//")).map(str::trim).collect_vec();
    said.split(|line| line.is_empty())
        .filter(|lines| !lines.is_empty())
        .map(|lines| lines.join(" "))
        .collect()
}
