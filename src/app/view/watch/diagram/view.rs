//! A graph as a page draws it. src/app/web/draw/types.js describes it.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::geometry::{Point, Rectangle};
use super::{Diagram, Link, MOST_LINKS, MOST_NODES, TALL, WIDE, estimates, shortened};
use crate::app::view::watch::scene::CostView;
use crate::language::error::plural;
use crate::language::model::{Graph, Model};

/// For outlines, and the tags of the start and the goals.
const MARGIN: f64 = 14.0;

/// `None` unless the model is a graph that is small enough to draw.
pub fn view(model: &Model) -> Option<Json> {
    let graph = model.graph.as_deref()?;
    let diagram = Diagram::new(graph)?;
    let links = diagram.links.iter().map(|link| {
        let labels = link.moves.iter().map(|&id| model.describe_move(id)).collect_vec();
        json!({"cost": CostView::from(link.cost), "moves": link.moves, "labels": labels})
    });
    let heuristics = model.heuristics.iter().enumerate().map(|(index, heuristic)| {
        let values = estimates(model, graph, index).into_iter().map(|value| value.map(|it| it.to_string()));
        json!({"name": heuristic.name, "values": values.collect_vec()})
    });
    Some(json!({
        "nodes": graph.nodes.iter().map(|name| shortened(name)).collect_vec(),
        "links": links.collect_vec(),
        "heuristics": heuristics.collect_vec(),
        "wide": layout(&diagram, WIDE),
        "tall": layout(&diagram, TALL),
    }))
}

pub fn why_undrawn(graph: &Graph) -> String {
    let nodes = plural(graph.nodes.len(), "node");
    let links = plural(Link::all(graph).len(), "link");
    format!(
        "This graph has {nodes} and {links}. Only up to {MOST_NODES} nodes and {MOST_LINKS} links are drawn."
    )
}

fn layout(diagram: &Diagram, frame: Point) -> Json {
    let boxes = diagram.spaced(frame);
    let routes = diagram.routes(&boxes);
    let middles = routes.iter().map(|route| Rectangle { centre: route.curve.at(0.5), ..route.label });
    let parts = boxes.iter().copied().chain(routes.iter().map(|route| route.label)).chain(middles);
    json!({
        "frame": rectangle(Rectangle::around(parts).grown(MARGIN)),
        "nodes": boxes.into_iter().map(rectangle).collect_vec(),
        "curves": routes.iter().map(|route| route.curve.0.map(point)).collect_vec(),
        "costs": routes.iter().map(|route| rectangle(route.label)).collect_vec(),
    })
}

fn point(Point { x, y }: Point) -> [i64; 2] {
    [x, y].map(|length| length.round() as i64)
}

fn rectangle(Rectangle { centre, size }: Rectangle) -> Json {
    let [x, y] = point(centre - size * 0.5);
    let [width, height] = point(size);
    json!({"x": x, "y": y, "width": width, "height": height})
}
