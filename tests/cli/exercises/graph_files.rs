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
        "id,from,to,road,Fahrzeit\n1,S,A,M1,1\n2,A,G,M6,2.5",
        "graph { S -- A [xlabel=1]; A -- G [label=M6, distance=2.5] }",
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
fn a_column_may_say_which_way_each_edge_goes() {
    let lists = [
        "from,to,One-way\nS,A,1\nA,G,0",
        "from,to,cost,oneway\nS,A,1,yes\nA,G,1,",
        "from,to,cost,is_directed\nS,A,1,true\nA,G,1,false",
        "from,to,isTwoWay\nS,A,0\nA,G,1",
        "from;to;two way;km\nS;A;FALSE;1\nA;G;TRUE;1",
        "Source,Target,Type,Id,Weight\nS,A,Directed,0,1.0\nA,G,Undirected,1,1.0",
    ];
    for list in lists {
        assert_eq!(edges(list, ""), "S -> A 1, A <-> G 1", "{list}");
    }
}

#[test]
fn each_choice_in_reading_gets_a_remark() {
    let remarks = [
        ("from,to,time,distance\nS,G,1,7", "", "is its `distance`.\nThese columns were not read: `time`."),
        ("S,A,1\na,G,2", "", "`A` and `a` differ only in case"),
        ("S,G,1\nS,G,2", "--one-way", "More than one edge goes from S to G"),
        ("Da,Verso\nS,G", "", "Line 1 was taken for an edge"),
    ];
    for (text, flags, remark) in remarks {
        convert(text, flags).1.exits(0).prints(remark);
    }
    assert_eq!(edges("S,Zu\u{308}rich\nZ\u{fc}rich,G", ""), "S <-> Z\u{fc}rich 1, Z\u{fc}rich <-> G 1");
}

#[test]
fn labels_in_dot_may_name_the_nodes_and_give_their_estimates() {
    let dot = r#"digraph { 0 [label="S\nh=3"]; 1 [label=G, xlabel="h = 0"]; 0 -> 1 [label=4] }"#;
    assert_eq!(edges(dot, ""), "S -> G 4");
    assert!(convert(dot, "").0.read("g.pz").ends_with("heuristic guess\n  S 3\n  G 0\n"));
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
        ("S G 1\nS G 2", "costs both 1 and 2"),
        ("S;A;1.200\nA;G;950", "thousands or decimals"),
        ("from,to,oneway\nS,G,-1", "the direction `-1`"),
        ("from,to,toll,lanes\nS,G,3,2", "any of `toll`, `lanes`"),
        ("S,start\nstart,end\nS,G", "stands above the header"),
        ("digraph { S -> G [label=\"5 km\", weight=2] }", "the label `5 km`"),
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
