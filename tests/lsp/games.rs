//! The names and levels of a PuzzleScript game, also while it has a mistake.

use serde_json::json;

use crate::GAME;
use crate::editor::{Editor, each};

const RULE: &str = "[ > Player | Crate ] -> [ > Player | > Crate ]";

fn game(from: &str, to: &str) -> String {
    GAME.replace("COLLISIONLAYERS", "LEGEND\nCargo = Crate or Target\nCOLLISIONLAYERS").replace(from, to)
}

#[test]
fn a_games_names_are_offered_where_one_can_stand() {
    let mut editor = Editor::new();
    for (from, to, expected) in [
        (RULE, "[ > Player | c‸", "Crate Cargo"),
        (RULE, "[ Player |‸] -> [ | ]", "Background . Player P Crate * Target O Cargo"),
        (RULE, "[ Player ] -> c‸", ""),
        (RULE, "(🙂 [ c‸ )", ""),
        ("Crate or Target", "c‸", "Crate"),
        ("Player, Crate", "Player,CR‸", "Crate"),
        ("on Crate", "on ca‸", "Cargo"),
        ("P*.O", "P‸", ""),
    ] {
        let found = editor.ask_at("completion", &game(from, to).replace('\n', "\r\n"));
        assert_eq!(each(&found["items"], "label").join(" "), expected, "{to}");
    }
}

#[test]
fn a_name_or_a_cell_of_a_game_leads_to_its_definition() {
    let mut editor = Editor::able_to(&json!({}));
    for (from, to, name, line) in [
        (RULE, "[ > cra‸te | Nothing", "Crate", "Crate *"),
        ("on Crate", "on ‸Cargo", "Cargo", "Cargo = Crate or Target"),
        ("P*.O", "P*.‸o", "O", "Target O"),
    ] {
        let found = editor.ask_at("definition", &game(from, to));
        assert_eq!(editor.split(&found[0]["range"])[1], name);
        assert_eq!(editor.ask_at("hover", &game(from, to))["contents"]["value"], line);
    }
}

#[test]
fn a_game_keeps_its_outline_while_it_has_a_mistake() {
    let mut editor = Editor::new();
    editor.type_in(&game(RULE, "[ > Pla"));
    assert_eq!(each(&editor.ask("documentSymbol", json!({})), "name"), ["level 1", "level 2"]);
}
