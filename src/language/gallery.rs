//! The rule files that are built into the binary.

use include_dir::{Dir, include_dir};

static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");

/// Each bundled file's name and text, by name.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    RULES.files().filter_map(|file| Some((file.path().to_str()?.strip_suffix(".pz")?, file.contents_utf8()?)))
}

pub fn find(name: &str) -> Option<&'static str> {
    all().find_map(|(known, text)| (known == name).then_some(text))
}
