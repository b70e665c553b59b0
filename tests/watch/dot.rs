//! `--dot`.

use std::process::Command;

use crate::AWKWARD;
use crate::folder::{Folder, Ran, run};

/// The numbers of nodes and of edges whose statements hold a text.
fn count(dot: &str, text: &str) -> (usize, usize) {
    let statements =
        dot.lines().filter(|line| line.contains(text)).filter_map(|line| line.split_once(" [label="));
    let (edges, nodes): (Vec<_>, Vec<_>) =
        statements.filter(|(name, _)| name.starts_with("  n")).partition(|(name, _)| name.contains("->"));
    (nodes.len(), edges.len())
}

#[test]
fn explore_draws_every_state_and_move() {
    // The map has 20 towns and 23 roads, and the cheapest route takes four of them.
    let dot = run("explore romania --dot -").exits(0).stdout;
    assert!(dot.starts_with("digraph") && dot.ends_with("}\n") && !dot.contains("cut"), "{dot}");
    assert_eq!(count(&dot, ""), (20, 46));
    assert_eq!(count(&dot, "penwidth"), (5, 4));
    assert_eq!(count(&dot, "peripheries"), (1, 0));
}

#[test]
fn a_graph_is_drawn_whole_as_the_search_left_it() {
    let dot = run("romania_graph --strategy astar --dot -").exits(0).stdout;
    assert_eq!(count(&dot, ""), (20, 23));
    assert_eq!(count(&dot, "penwidth"), (5, 4));
    assert_eq!(count(&dot, "dashed"), (4, 0));
    assert_eq!(count(&dot, "Sibiu\\nh=253"), (1, 0));
    // Rimnicu and Lugoj still wait when Fagaras generates the goal.
    let dot = run("romania_graph --strategy bfs --goal-test generate --dot -").exits(0).stdout;
    assert_eq!(count(&dot, "filled"), (8, 0));
    assert_eq!(count(&dot, "dashed"), (2, 0));
}

#[test]
fn a_searched_tree_has_a_node_for_each_generated_state() {
    let folder = Folder::new();
    let result = folder.run("pegline --strategy bfs --dot tree.dot --format json").exits(0).json();
    let generated = result["stats"]["generated"].as_u64().unwrap() as usize;
    assert_eq!(count(&folder.read("tree.dot"), ""), (generated, generated - 1));
}

#[test]
fn the_whole_solution_is_marked_however_it_was_found() {
    for flags in ["bfs", "dfs", "iddfs", "bidirectional", "bfs --dot-size 12"] {
        let dot = run(&format!("pegline --set holes=1 --dot - --strategy {flags}")).exits(0).stdout;
        assert_eq!(count(&dot, "penwidth"), (9, 8), "{flags}");
    }
    assert_eq!(count(&run("flip --set width=3 --dot -").stdout, "penwidth"), (6, 5));
}

#[test]
fn a_large_graph_is_cut_and_says_so() {
    for line in ["explore triangle", "triangle --strategy bfs"] {
        let ran = run(&format!("{line} --dot - --dot-size 40")).exits(0).prints("is cut");
        assert!(ran.stderr.contains("--dot-size"), "{}", ran.stderr);
        assert!(count(&ran.stdout, "").0 <= 40 + 13, "{line}");
    }
}

#[test]
fn an_authors_text_stays_text() {
    let ran = Folder::new().write("odd.pz", AWKWARD).run("explore odd.pz --dot -").exits(0);
    ran.prints(r"</script><b>\\N &amp;lt; =1+1").prints(r#" \" "#).prints(r" \\ ");
}

#[test]
fn a_file_that_cannot_be_written_is_an_error() {
    run("pegline --dot nowhere/tree.dot").refuses("cannot write nowhere/tree.dot");
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_the_graphs() {
    let folder = Folder::new();
    folder.write("odd.pz", AWKWARD);
    let drawn = |line: &str| {
        folder.run(&format!("{line} --dot graph.dot"));
        let ran = Ran::from(Command::new("dot").arg("-Tsvg").arg(folder.path("graph.dot")).output().unwrap());
        assert_eq!(ran.stderr, "", "{line}");
        ran.exits(0)
    };
    drawn("odd.pz").prints(r"&lt;/script&gt;&lt;b&gt;\N &amp;lt; =1+1").prints("&quot;");
    drawn("explore jugs").prints("fill the small jug");
    drawn("eight --strategy astar").prints("is cut");
    drawn("flip --set width=70 --dot-size 2").prints("is cut");
}
