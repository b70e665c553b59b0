use itertools::Itertools;

use super::geometry::cross;
use super::{Diagram, GraphView, TALL, WIDE};
use crate::{Puzzle, Setup};

fn of_arrows(arrows: impl IntoIterator<Item = String>) -> Puzzle {
    let text = format!("graph\n  {}\nstart 0\ngoal 0\n", arrows.into_iter().join("\n  "));
    Puzzle::compile("test.pz", &text, &Setup::default()).unwrap()
}

fn diagram(puzzle: &Puzzle) -> Diagram {
    Diagram::new(puzzle.model.graph.as_ref().unwrap()).unwrap()
}

fn assert_readable(name: &str, diagram: &Diagram) {
    for frame in [WIDE, TALL] {
        let boxes = diagram.spaced(frame);
        let routes = diagram.routes(&boxes);
        let labels = boxes.iter().copied().chain(routes.iter().map(|route| route.label));
        for [one, other] in labels.array_combinations() {
            assert!(!one.overlaps(other), "{name}: {one:?} and {other:?}");
        }
        for point in routes.iter().flat_map(|route| route.curve.samples()) {
            assert!(!boxes.iter().any(|node| node.grown(-1.0).contains(point)), "{name}: {point:?}");
        }
    }
}

#[test]
fn the_gallery_has_no_overlaps_and_no_crossings() {
    for name in ["romania_graph", "inconsistent"] {
        let diagram = diagram(&Puzzle::bundled(name, &Setup::default()).unwrap());
        assert_readable(name, &diagram);
        let lines = diagram.links.iter().map(|link| [diagram.shape[link.from], diagram.shape[link.to]]);
        assert!(!lines.array_combinations().any(|[one, other]| cross(one, other)), "{name}");
    }
}

#[test]
fn awkward_shapes_have_no_overlaps() {
    let shapes: [(&str, Vec<String>); 6] = [
        ("one node", vec!["0".into()]),
        ("apart", ["0", "1", "2 -> 3"].map(String::from).into()),
        ("parallel", ["0 -> 1 2", "0 -> 1 300", "1 -> 0 4", "1 <-> 2", "2 -> 1 5"].map(String::from).into()),
        ("star", (1..12).map(|leaf| format!("0 -> {leaf}")).collect()),
        ("tree", (1..31).map(|node| format!("{} -> {node} {node}", (node - 1) / 2)).collect()),
        (
            "complete",
            (0..5).array_combinations().map(|[a, b]| format!("{a} <-> {b} {}", 10 * a + b)).collect(),
        ),
    ];
    for (name, arrows) in shapes {
        assert_readable(name, &diagram(&of_arrows(arrows)));
    }
}

#[test]
fn the_picture_is_the_same_from_any_start() {
    let puzzle = Puzzle::bundled("romania_graph", &Setup::default()).unwrap();
    assert_eq!(GraphView::new(&puzzle.model), GraphView::new(&puzzle.with_start("Iasi").unwrap().model));
}

#[test]
fn a_large_graph_is_not_drawn() {
    assert_eq!(GraphView::new(&of_arrows((0..80).map(|node| format!("{node} -> {}", node + 1))).model), None);
}
