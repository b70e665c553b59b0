//! What is offered where.

use serde_json::Value;

use crate::editor::{Editor, each};

const HEAD: &str = "param rounds = 2
counter reserve in 0..3 = 3
alias * = _ on rock
table roads
  R 1
start R * red '-'
goal when reserve == 0
";

fn offered(editor: &mut Editor, marked: &str) -> Value {
    editor.ask_at("completion", marked)["items"].clone()
}

#[test]
fn only_what_can_stand_there_is_offered() {
    let cases = [
        ("r‸", "rule"),
        ("l‸", "let list level look"),
        ("board t‸", "torus triangle"),
        ("expect s‸", "states solutions shortest_solutions"),
        ("expect moves 2 with r‸", "rounds"),
        ("look R = r‸", "red"),
        ("rule a (r‸", "right"),
        ("rule a (left up‸): R -> _", "up upleft upright"),
        ("rule a (a‸", "any"),
        ("rule a: R -> _\n  then (a‸", "any ahead"),
        ("rule a: ‸R", "* R red '-' _ if do cost then"),
        ("rule a: R _ -> _ re‸", "red"),
        ("rule a: R _ -> _ R c‸", "cost"),
        ("rule a: (R on r‸", "rock"),
        ("rule a: R do r‸", "reserve reverse rotate"),
        ("rule a: R -> _ if r‸", "rounds reserve roads rock 'R' 'red' runs"),
        ("rule a: R -> _ if x > 0 a‸", "and"),
        ("rule a: R -> _ if count(R at r‸", "rock row right region"),
        ("rule a for kind in 1..2, ?p in [R]: ?a -> _ if k‸", "kind"),
        ("rule a for ?p in [R]: ?a -> ?‸", "?a ?p"),
        ("rule a for ?p in [R]: ?a -> _ then: _ -> ?‸", "?p"),
        ("never sum(for kind in 1..2: kind) > k‸", ""),
        ("level\n  R _\n  ma‸", "map"),
        ("level\n  R _\n  goal when re‸", "reserve 'red'"),
        ("level\n  R _\n  param rounds = 1\n  li‸", "list"),
        ("then a‸", "all"),
        ("never (left do‸", "down downleft downright"),
        ("let low = [1..ro‸", "rounds"),
        ("// r‸", ""),
        ("puzzle \"r‸", ""),
        ("param r‸", ""),
    ];
    let mut editor = Editor::new();
    let mut faults = Vec::new();
    for (marked, expected) in cases {
        let items = offered(&mut editor, &format!("{HEAD}{marked}"));
        let (mut labels, mut wanted) =
            (each(&items, "label"), expected.split_whitespace().collect::<Vec<_>>());
        labels.sort_unstable();
        wanted.sort_unstable();
        if labels != wanted {
            faults.push(format!("{marked:?} gives {labels:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_completion_replaces_what_was_typed_of_it() {
    let mut editor = Editor::new();
    let graph = "graph\r\n  '🙂' -> 'Far side'\r\n  '🙂' -> ";
    for typed in ["fa‸", "'Far s‸", "'Far‸'"] {
        let items = offered(&mut editor, &format!("{graph}G\r\ngoal {typed}\r\n"));
        assert_eq!(editor.edited(&items[0]["textEdit"]), format!("{graph}G\r\ngoal 'Far side'\r\n"));
    }
}

#[test]
fn every_word_of_the_language_has_its_line_in_the_manual() {
    let grammar = std::fs::read_to_string(crate::folder::repository("grammar/pz.pest")).unwrap();
    let mut missing: Vec<_> =
        grammar.lines().filter_map(|line| line.strip_prefix("kw_")?.split(' ').next()).collect();
    let mut editor = Editor::new();
    // After a mistake every word is offered, with the meaning that the words before it give it.
    for before in ["", "then", "except", "counter", "alias", "expect"] {
        for item in offered(&mut editor, &format!("rule ; {before} ‸")).as_array().unwrap() {
            let line = item["documentation"]["value"].as_str().unwrap_or_else(|| panic!("{before}: {item}"));
            let word = item["label"].as_str().unwrap();
            assert!(line.contains(word) || line.contains("`, ..."), "{word}: {line}");
            missing.retain(|keyword| *keyword != word);
        }
    }
    assert_eq!(missing, [""; 0]);
}
