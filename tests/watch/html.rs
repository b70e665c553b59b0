//! `--html`. What the page does in a browser is tested in tests/browser.

use serde_json::Value;

use crate::AWKWARD;
use crate::folder::{Folder, run};

pub fn data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="replay">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_page_holds_the_solution_and_the_search() {
    let data = data(&run("romania --strategy astar --heuristic straight_line --html -").exits(0).stdout);
    let costs: Vec<_> =
        data["answer"]["moves"].as_array().unwrap().iter().map(|made| &made["cost"]).collect();
    assert_eq!(costs, [140, 80, 97, 101]);
    assert_eq!(data["events"][6]["taken"]["f"], 418);
}

#[test]
fn the_page_refers_to_nothing_outside_itself() {
    let page = run("pegline --html -").exits(0).stdout;
    for reference in [" src=", " href=", "url(", "\nimport ", ".js\";", "fetch("] {
        assert!(!page.contains(reference), "{reference}");
    }
}

#[test]
fn the_page_holds_the_map_under_the_board() {
    let data = data(&run("terrain --html -").exits(0).stdout);
    assert_eq!(data["scene"]["map"].as_array().unwrap()[..6], ["1", "9", "9", "2", "1", "1"]);
}

#[test]
fn a_long_search_is_cut() {
    let data = data(&run("triangle --strategy bfs --html -").exits(0).stdout);
    let events = data["events"].as_array().unwrap();
    assert_eq!((events.len(), &events[2001]["event"]), (2002, &"cut".into()));
    assert_eq!(data["answer"]["moves"].as_array().unwrap().len(), 13);
}

#[test]
fn an_authors_text_cannot_close_the_script() {
    let page = Folder::new().write("odd.pz", AWKWARD).run("odd.pz --html -").exits(0).stdout;
    assert_eq!(page.matches("</script>").count(), 2);
    assert_eq!(data(&page)["scene"]["title"], r"</script><b>\N &lt; =1+1");
}

#[test]
fn a_cost_above_two_to_the_53_keeps_every_digit() {
    let folder = Folder::new();
    folder.write("dear.pz", "start R__\ngoal __R\nrule go: R_ -> _R cost 9007199254740993 + x * 2\n");
    let data = data(&folder.run("dear.pz --strategy idastar --heuristic zero --html -").exits(0).stdout);
    assert_eq!(data["answer"]["moves"][0]["cost"], "9007199254740993");
    let events = data["events"].as_array().unwrap();
    assert!(events.iter().any(|event| event["bound"] == "9007199254740993"));
    let goal = &events.last().unwrap()["taken"];
    assert_eq!([&goal["g"], &goal["f"]], ["18014398509481988"; 2]);

    folder.run("compare dear.pz --goal _R_ --run ucs --html out").prints("9,007,199,254,740,993");
    assert!(folder.read("out").contains("9,007,199,254,740,993"));
}

#[test]
fn a_long_follow_up_is_shown_by_a_sample_of_its_rounds() {
    let rules = "param n = 3\nstart o _{n}\ngoal _{n} o\nrule tilt (right): then repeat (ahead): o_ -> _o\n";
    let folder = Folder::new();
    folder.write("tilt.pz", rules);
    let rounds = |n: usize| {
        let data = data(&folder.run(&format!("tilt.pz --set n={n} --html -")).exits(0).stdout);
        data["answer"]["moves"][0]["between"].as_array().unwrap().len()
    };
    assert_eq!(rounds(3), 2);
    assert!((30..=60).contains(&rounds(100)));
}
