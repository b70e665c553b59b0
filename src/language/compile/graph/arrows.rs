//! From the lines of a graph to its arrows, and from those to moves.

use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;

use super::nodes::{Nodes, is_at};
use super::scale::units;
use crate::language::checkpoint;
use crate::language::compile::errors::Warning;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Arrow, Condition, Expr, Label, Move, Scale, Source, Term, Value, Write};
use crate::language::syntax::tree;

/// In the order of the lines, with a warning for each line that adds none.
pub fn list(graph: &tree::Graph, nodes: &Nodes, scale: Scale) -> (Vec<Arrow>, Vec<Problem>) {
    let mut arrows = IndexSet::new();
    let mut warnings = Vec::new();
    for line in &graph.lines {
        checkpoint::spend(8);
        let (Ok(from), Some(Ok(to))) = (nodes.find(&line.from), line.to.as_ref().map(|to| nodes.find(to)))
        else {
            continue;
        };
        if from == to {
            warnings.push(Warning::SelfLoop { node: line.from.text }.at(line.span.clone()));
            continue;
        }
        let known = arrows.len();
        let cost = units(scale, &line.cost).unsigned_abs();
        arrows.insert(Arrow { from, to, cost });
        if line.is_two_way {
            arrows.insert(Arrow { from: to, to: from, cost });
        }
        if arrows.len() == known {
            warnings.push(Warning::RepeatedArrow.at(line.span.clone()));
        }
    }
    (arrows.into_iter().collect(), warnings)
}

/// A move is known by its two nodes, and by its cost too if other arrows go the same way.
/// A label's numbers are whole, so there a cost with a fraction is the symbol that `intern` gives for its digits.
pub fn moves(
    arrows: &[Arrow],
    scale: Scale,
    mut intern: impl FnMut(&str) -> Result<Value, Problem>,
) -> Result<Vec<Move>, Problem> {
    let alike = arrows.iter().counts_by(|arrow| (arrow.from, arrow.to));
    let make = |&Arrow { from, to, cost }: &Arrow| {
        checkpoint::spend(8);
        let cost = cost.cast_signed();
        let mut loops = vec![("from".to_owned(), Term::Symbol(from)), ("to".to_owned(), Term::Symbol(to))];
        if alike[&(from, to)] > 1 {
            let written = scale.decimal(cost);
            let term = match written.to_whole() {
                Some(whole) => Term::Number(whole),
                None => Term::Symbol(intern(&written.to_string())?),
            };
            loops.push(("cost".to_owned(), term));
        }
        let label = Label {
            rule: 0,
            direction: None,
            mirrored: false,
            is_slide: false,
            places: Vec::new(),
            matched: vec![0],
            written: Vec::new(),
            loops: loops.into(),
            words: None,
        };
        Ok(Move {
            label: Arc::new(label),
            tests: is_at(from),
            guard: Condition::TRUE,
            writes: vec![Write { var: 0, source: Source::Constant(to) }],
            cost: Expr::number(cost),
            stages: Arc::default(),
        })
    };
    arrows.iter().map(make).collect()
}
