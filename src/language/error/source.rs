//! The texts that problems point into, and positions in them.

/// A text that problems point into: a rule file, a board file, or a flag's value.
#[derive(Debug)]
pub struct SourceText {
    pub name: String,
    pub text: String,
}

impl SourceText {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned() }
    }

    /// The line and the column of a byte, both from 1. Columns count characters.
    pub fn locate(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        (breaks + 1, line.trim_start_matches('\u{feff}').chars().count() + 1)
    }
}
