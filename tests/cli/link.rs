//! `link`. The browser tests open what it prints.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};

use crate::folder::{Folder, run};

const SITE: &str = "https://example.org/puzzles/";

fn linked(folder: &Folder, words: &str) -> Value {
    let printed = folder.run(&format!("link {words} --site {SITE}#old")).exits(0).stdout;
    let packed = printed.trim_end().strip_prefix(&format!("{SITE}#v1.")).unwrap();
    let json = miniz_oxide::inflate::decompress_to_vec_zlib(&URL_SAFE_NO_PAD.decode(packed).unwrap());
    serde_json::from_slice(&json.unwrap()).unwrap()
}

#[test]
fn a_link_holds_the_rules_the_setup_and_the_view() {
    let link = linked(&Folder::new(), "pegline --set n=3 --tab SEARCH --strategy astar --heuristic hamming");
    assert_eq!(link["source"]["text"], include_str!("../../rules/pegline.pz"));
    assert_eq!(link["source"]["setup"], json!({"params": {"n": "3"}, "start": null, "goal": null}));
    assert_eq!(link["view"]["tab"], "search");
    assert_eq!(
        link["view"]["watched"],
        json!([{"strategy": "astar", "heuristic": "hamming", "max_depth": null}])
    );
}

#[test]
fn a_packs_level_travels_in_the_rules() {
    let folder = Folder::new();
    folder.write("own.xsb", "#####\n#@$.#\n#####\n\n#######\n#@$  .#\n#######\n");
    let link = linked(&folder, "sokoban --levels own.xsb --level 2");
    folder.write("sent.pz", link["source"]["text"].as_str().unwrap());
    let level = &link["source"]["setup"]["level"];
    folder.run(&format!("sent.pz --level {level}")).exits(0).prints("own.xsb 2").prints("Solved in 3 moves");
}

#[test]
fn a_link_for_playing_holds_the_whole_pack_and_starts_at_its_first_level() {
    let folder = Folder::new();
    let faulty = "#####\n#@$ #\n#####\n";
    folder.write("own.xsb", format!("#####\n#@$.#\n#####\n\n{faulty}\n#######\n#@$  .#\n#######\n"));
    let link = linked(&folder, "sokoban --levels own.xsb --play-only");
    assert_eq!(link["source"]["setup"], json!({"params": {}, "start": null, "goal": null}));
    folder.write("sent.pz", link["source"]["text"].as_str().unwrap());
    folder.run("sent.pz --level all --format moves").exits(0).prints("R\nRRR\n");
    let chosen = linked(&folder, "sokoban --levels own.xsb --level 3 --play-only");
    assert_eq!(chosen["source"]["setup"]["level"], 2);
}

#[test]
fn a_link_leaves_out_the_secret_of_a_served_address() {
    run("link pegline --site http://127.0.0.1:7470/?secret=abc")
        .exits(0)
        .prints("http://127.0.0.1:7470/#v1.");
}

#[test]
fn what_no_page_could_open_is_refused() {
    run("link pegline --site example.org").refuses("the whole address");
    run(&format!("link pegline --site {SITE} --set m=1")).refuses("`m`");
    run(&format!("link pegline --site {SITE} --strategy astar --heuristic mine")).refuses("no heuristic");
    run(&format!("link flip --site {SITE} --set width=200")).refuses("boards of up to");
    let noise: String =
        (0..40_000_u64).map(|n| format!("// {:x}\n", n.pow(3).wrapping_mul(0x9e37_79b9_7f4a_7c15))).collect();
    let folder = Folder::new();
    folder.write("long.pz", format!("start a_\ngoal _a\nrule go: a_ -> _a\n{noise}"));
    folder.run(&format!("link long.pz --site {SITE}")).refuses("too large");
}
