//! `new --from` on lists of edges and DOT files.

use itertools::Itertools;

use crate::folder::{Folder, Ran};

fn convert(text: &str, flags: &str) -> (Folder, Ran) {
    let folder = Folder::new();
    let ran = folder.write("edges", text).run(&format!("new g --from edges --start S --goal G {flags}"));
    (folder, ran)
}

/// The new file's lines between `graph` and `start`.
fn edges(text: &str, flags: &str) -> String {
    let (folder, ran) = convert(text, flags);
    ran.exits(0);
    let rules = folder.read("g.pz");
    rules.lines().take_while(|line| *line != "start S").filter_map(|line| line.strip_prefix("  ")).join(", ")
}

#[test]
fn a_list_is_read_however_it_was_saved() {
    let lists = [
        "S A 1\nA G 2.5",
        "S   A\t1\n\n# the last\nA G 2.50\n",
        "\u{feff}From,To,Cost\r\nS,A,1\r\n,,\r\nA,G,2.5\r\n",
        "Roads of week 3;;\nVon;Nach;Kosten\nS;A;1,0\nA;G;2,5",
        "Week 3\nS A 1\nA G 2.5",
        "weight,id,target,source\n1,7,A,S\n2.5,8,G,A",
        "\"S\", \"A\", 1\n\"A\", \"G\", 2.5",
        "| from | to | cost |\n|---|---|---|\n| S | A | 1 |\n| A | G | 2.5 |",
        "# from to cost\nS A 1\nA S 1\nA G 2.5",
        "S-A 1\nA-G 2.5",
        "GRAPH roads { S -- A [label=1]; A -- G [weight=\"2.5\"] }",
    ];
    for list in lists {
        assert_eq!(edges(list, ""), "S <-> A 1, A <-> G 2.5", "{list}");
    }
    assert_eq!(edges("S,Far side\nFar side,G", "--one-way"), "S -> 'Far side' 1, 'Far side' -> G 1");
    assert_eq!(edges("S -> A 1\nA<->G 2", ""), "S -> A 1, A <-> G 2");
    for (flags, comment) in [("", "// Each edge goes both ways."), ("--one-way", "// Each edge goes one way")]
    {
        assert!(convert("S G 1", flags).0.read("g.pz").starts_with(comment));
    }
}

#[test]
fn dot_is_read_with_its_groups_defaults_and_directions() {
    let dot = "/* { */ digraph {\n {rank=same; S; Z\u{fc}rich [h=3, label=<<b>Z</b>>]}\n edge [label=2]\n\
        S -> {A B} // two\n A -> B -> G [cost=4, label=\"go\"]\n G -> A [dir=back]\n S -> G [style=invis]\n}";
    assert_eq!(edges(dot, ""), "S -> A 2, S -> B 2, A -> B 4, B -> G 4, A -> G 2, Z\u{fc}rich");
    assert!(convert(dot, "").0.read("g.pz").ends_with("heuristic guess\n  Z\u{fc}rich 3\n"));
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    let faults = [
        ("S,A,x\nA,G,2", "line 1 has the cost `x`"),
        ("S A 1\nA G", "line 2 has no cost"),
        ("S A 1\nA G -2", "below 0"),
        ("S;G;1,000", "thousands or decimals"),
        ("S A 1\nA New York 2\nA G 1", "line 2 has 4 fields"),
        ("S G 1\nG S 2", "give `--one-way`"),
        ("S A 1", "no node called `G`"),
        ("", "no edge"),
        ("digraph { S -> G [label=\"5 km\"] }", "the label `5 km`"),
        ("digraph {\nS -> A\nA -> -> G }", "at line 3"),
        (&format!("digraph {}", "{".repeat(999)), "more than 8 deep"),
    ];
    for (text, cause) in faults {
        let (folder, ran) = convert(text, "");
        ran.refuses(cause);
        assert!(!folder.path("g.pz").exists());
    }
    let folder = Folder::new();
    folder.write("edges.txt", "S G 1").run("new g --from edges.txt").refuses("needs a start and a goal");
    folder.run("new g --from romania_graph --start Arad --goal Iasi").refuses("is a rule file");
}
