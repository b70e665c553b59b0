//! The two colourings know the words of the language.

use crate::folder::repository;

#[test]
fn every_keyword_is_coloured_in_the_playground_and_in_editors() {
    let read = |path| std::fs::read_to_string(repository(path)).unwrap();
    let grammar = read("grammar/pz.pest");
    let keywords = grammar.lines().filter_map(|line| line.strip_prefix("kw_")?.split(' ').next());
    let words: Vec<_> = keywords.chain(["ahead", "back"]).collect();
    assert!(words.contains(&"then"));
    for path in ["grammar/pz.tmLanguage.json", "src/app/web/playground/colours.js"] {
        let colouring = read(path).replace("\\b", " ");
        for word in &words {
            assert!(colouring.split(|c: char| !c.is_alphabetic()).any(|it| it == *word), "{path}: {word}");
        }
    }
}
