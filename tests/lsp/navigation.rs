//! Definitions and the outline.

use serde_json::json;

use crate::GAME;
use crate::editor::{Editor, each};

#[test]
fn a_name_leads_to_where_it_is_declared() {
    // Each `«` stands before a place that is expected.
    let cases = [
        "param «n = 2\nrule n: o -> _ cost ‸n",
        "param «n = 2\nstart o{‸n}",
        "counter «fuel in 0..2 = 2\nrule a: do fu‸el = 0",
        "let «wall = [# '=']\nrule a: [wa‸ll] -> _",
        "alias . = _ on «hole\nalias * = o on hole\nrule a: (o on ho‸le) -> _",
        "alias «* = o on hole\nlevel\n  _‸*_",
        "start _«R_\nrule a: _‸R -> R_",
        "map «mud 1\nnever mu‸d(0, 0) > 1\nlevel\n  o\n  map «mud 2",
        "rule a for k in 1..2: o -> _\nrule b for «k in 1..2: o -> _ cost ‸k",
        "rule a for ?a «km in roads: ?a -> _ cost k‸m",
        "rule a: _«?p -> ‸?p_",
        "never sum(?t: ?t) > sum(«?t: ?‸t)",
        "graph\n  S -> «'Far side'\n  'Far side' -> G\ngoal 'Far ‸side'",
        "graph\r\n  '🙂' -> «Goal\r\ngoal Go‸al",
        "param n = 2 // ‸n",
    ];
    let mut editor = Editor::new();
    for case in cases {
        let found = editor.ask_at("definition", &case.replace('«', ""));
        let places =
            found.as_array().into_iter().flatten().map(|place| editor.split(&place["range"])[0].clone());
        let expected = case.match_indices('«').map(|(at, _)| case[..at].replace(['«', '‸'], ""));
        assert_eq!(places.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{case}");
    }
}

#[test]
fn the_outline_has_the_rules_and_levels_that_can_be_read() {
    let mut editor = Editor::new();
    editor.type_in(
        "rule a: o_\n  -> _o\nlevel \"First\"\n  o_\nrule (\nthen: o -> _\nlevel o__\nrule b: _o -> o_\n",
    );
    let outline = editor.ask("documentSymbol", json!({}));
    assert_eq!(each(&outline, "name"), ["a", "level 1: First", "then", "level 2", "b"]);
    assert_eq!(editor.split(&outline[0]["range"])[1], "rule a: o_\n  -> _o");
    assert_eq!(editor.split(&outline[1]["selectionRange"])[1], "level \"First\"");
    editor.type_in(GAME);
    let outline = editor.ask("documentSymbol", json!({}));
    assert_eq!(each(&outline, "name"), ["level 1", "level 2"]);
    assert_eq!(editor.split(&outline[1]["range"])[1], "*P.O");
}
