//! `look SYMBOL... = SHAPE COLOUR "LABEL"`.

use itertools::Itertools;

use super::cell;
use super::errors::SyntaxError;
use super::node::{Node, NodeKind};
use super::quotation::unquoted;
use super::tree::LookLine;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Appearance, Colour, Figure};

pub const FIGURES: [(&str, Figure); 9] = [
    ("peg", Figure::Peg),
    ("tile", Figure::Tile),
    ("block", Figure::Block),
    ("bar", Figure::Bar),
    ("wall", Figure::Wall),
    ("crate", Figure::Crate),
    ("hole", Figure::Hole),
    ("sign", Figure::Sign),
    ("floor", Figure::Floor),
];

pub const COLOURS: [(&str, Colour); 12] = [
    ("red", Colour::Red),
    ("orange", Colour::Orange),
    ("yellow", Colour::Yellow),
    ("green", Colour::Green),
    ("teal", Colour::Teal),
    ("blue", Colour::Blue),
    ("purple", Colour::Purple),
    ("pink", Colour::Pink),
    ("brown", Colour::Brown),
    ("grey", Colour::Grey),
    ("black", Colour::Black),
    ("white", Colour::White),
];

pub fn look<'s>(node: &Node<'s>) -> Result<LookLine<'s>, Problem> {
    let subjects = node.children().filter(|child| matches!(child.kind(), NodeKind::word | NodeKind::quoted));
    let mut look = Appearance::default();
    for word in node.all(NodeKind::feature) {
        let name = word.text().to_lowercase().replace("gray", "grey");
        match (meaning(&FIGURES, &name), meaning(&COLOURS, &name)) {
            (Some(figure), _) => set_once(&mut look.form, figure, "shape", &word)?,
            (_, Some(colour)) => set_once(&mut look.colour, colour, "colour", &word)?,
            _ => return Err(unknown(&word)),
        }
    }
    for label in node.all(NodeKind::words) {
        set_once(&mut look.label, unquoted(&label)?.text.trim().to_owned(), "label", &label)?;
    }
    Ok(LookLine { subjects: subjects.map(|it| cell::symbol(&it)).try_collect()?, look })
}

fn meaning<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|(_, meaning)| *meaning)
}

fn set_once<T>(slot: &mut Option<T>, value: T, noun: &str, node: &Node) -> Result<(), Problem> {
    slot.replace(value).map_or(Ok(()), |_| Err(SyntaxError::RepeatedFeature { noun }.at(node.span())))
}

fn unknown(word: &Node) -> Problem {
    let shapes = FIGURES.map(|(name, _)| name).to_vec();
    let colours = COLOURS.map(|(name, _)| name).to_vec();
    SyntaxError::UnknownFeature { word: word.text(), shapes, colours }.at(word.span())
}
