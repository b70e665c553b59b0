//! The rule files that are built into the binary, and their groups.
//!
//! The groups are those of `rules/README.md`: each heading begins one, and the first column of its table links its files.

use include_dir::{Dir, include_dir};

static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");

/// Each bundled file's name and text, by name.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    RULES.files().filter_map(|file| Some((file.path().to_str()?.strip_suffix(".pz")?, file.contents_utf8()?)))
}

/// Bundled puzzles of one kind.
#[cfg(any(feature = "fronts", test))]
pub struct Group {
    pub title: &'static str,
    /// Each file's name and text.
    pub puzzles: Vec<(&'static str, &'static str)>,
}

#[cfg(any(feature = "fronts", test))]
pub fn groups() -> impl Iterator<Item = Group> {
    include_str!("../../rules/README.md").split("\n## ").skip(1).map(|section| {
        let first_column = section.lines().filter_map(|row| row.strip_prefix('|')?.split('|').next());
        let links = first_column.flat_map(|cell| cell.split(['(', ')']));
        let names = links.filter_map(|link| link.strip_suffix(".pz"));
        Group {
            title: section.lines().next().unwrap_or_default(),
            puzzles: names.filter_map(|name| Some((name, find(name)?))).collect(),
        }
    })
}

pub fn find(name: &str) -> Option<&'static str> {
    all().find_map(|(known, text)| (known == name).then_some(text))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    #[test]
    fn each_file_is_in_one_group() {
        assert!(super::groups().all(|group| !group.title.is_empty() && !group.puzzles.is_empty()));
        let grouped = super::groups().flat_map(|group| group.puzzles).map(|(name, _)| name);
        assert_eq!(grouped.sorted().collect_vec(), super::all().map(|(name, _)| name).sorted().collect_vec());
    }
}
