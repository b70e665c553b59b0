//! The names of a game: its objects, what the legend makes of them, and their collision layers.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use itertools::Itertools;

use super::errors::{Mistake, Slip};
use super::objects::Declaration;
use super::parser::{Kind, Line, Word, span_of};
use crate::language::checkpoint;
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::turn::{Filter, Object, ObjectSet};

const MAX_OBJECTS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Object(Object),
    /// Any one of these.
    Property(Vec<Object>),
    /// All of these, in one cell.
    Aggregate(Vec<Object>),
}

impl Meaning {
    pub fn objects(&self) -> &[Object] {
        match self {
            Self::Object(object) => std::slice::from_ref(object),
            Self::Property(objects) | Self::Aggregate(objects) => objects,
        }
    }
}

/// A name's position in [`Names::meanings`].
pub type NameId = usize;

#[derive(Debug, Default)]
pub struct Names {
    /// In lower case, in the order of their definitions.
    pub meanings: IndexMap<String, Meaning, RandomState>,
    /// By object, its name as the author spelled it. The entry for no object is empty.
    pub spellings: Vec<String>,
    pub layer_of: Vec<usize>,
    pub layer_count: usize,
    /// The names of one character, as the author spelled them.
    pub keys: Vec<(char, NameId)>,
}

impl Names {
    pub fn read(
        text: &str,
        objects: &[Declaration],
        legend: &[Line],
        layers: &[Line],
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut names = Self { spellings: vec![String::new()], ..Self::default() };
        if let Some(extra) = objects.get(MAX_OBJECTS) {
            problems
                .push(Mistake::TooMany { things: "objects", most: MAX_OBJECTS }.at(extra.name.span.clone()));
            return names;
        }
        for (object, declaration) in (1..).zip(objects) {
            let name = declaration.name;
            names.spellings.push(text[name.span.clone()].to_owned());
            if names.meanings.insert(name.text.clone(), Meaning::Object(object)).is_some() {
                problems.push(Mistake::ObjectTwice(&name.text).at(name.span.clone()));
            }
            for synonym in declaration.synonyms {
                names.define(synonym, Meaning::Object(object), problems);
            }
        }
        for line in legend.iter().filter(|line| !line.is_empty()) {
            match names.definition(line) {
                Ok(meaning) => names.define(&line[0], meaning, problems),
                Err(problem) => problems.push(problem),
            }
        }
        names.read_layers(objects, layers, problems);
        let of_objects =
            objects.iter().flat_map(|object| std::iter::once(object.name).chain(object.synonyms));
        for word in of_objects.chain(legend.iter().filter_map(|line| line.first())) {
            if let (Ok(key), Some(name)) =
                (text[word.span.clone()].parse(), names.meanings.get_index_of(&word.text))
            {
                names.keys.push((key, name));
            }
        }
        names
    }

    fn define(&mut self, name: &Word, meaning: Meaning, problems: &mut Vec<Problem>) {
        if self.meanings.contains_key(&name.text) {
            problems.push(Slip::NameTaken(&name.text).at(name.span.clone()));
        } else {
            self.meanings.insert(name.text.clone(), meaning);
        }
    }

    fn definition(&self, line: &Line) -> Result<Meaning, Problem> {
        let malformed = || Mistake::Definition.at(span_of(line));
        if line.len() < 3 || line.len().is_multiple_of(2) || line[1].kind != Kind::equals {
            return Err(malformed());
        }
        let mut joints = line.iter().skip(3).step_by(2).map(|word| word.text.as_str()).dedup();
        let is_property = match (joints.next(), joints.next()) {
            (None, _) => return self.meaning(&line[2]).cloned(),
            (Some("or"), None) => true,
            (Some("and"), None) => false,
            _ => return Err(malformed()),
        };
        let mut objects = Vec::new();
        for word in line.iter().skip(2).step_by(2) {
            match (self.meaning(word)?, is_property) {
                (Meaning::Aggregate(_), true) | (Meaning::Property(_), false) => {
                    return Err(Mistake::MixedDefinition(&word.text).at(word.span.clone()));
                }
                (meaning, _) => objects.extend(meaning.objects()),
            }
            checkpoint::spend(objects.len());
        }
        // Of the rules that a repeated object would give twice, PuzzleScript keeps the later.
        let mut objects: Vec<Object> = objects.into_iter().rev().unique().collect();
        objects.reverse();
        Ok(if is_property { Meaning::Property(objects) } else { Meaning::Aggregate(objects) })
    }

    fn read_layers(&mut self, objects: &[Declaration], lines: &[Line], problems: &mut Vec<Problem>) {
        let mut layer_of = vec![None; self.spellings.len()];
        for (layer, line) in lines.iter().filter(|line| !line.is_empty()).enumerate() {
            self.layer_count = layer + 1;
            for word in line {
                match self.meaning(word) {
                    Ok(Meaning::Aggregate(_)) => {
                        problems.push(Mistake::AggregateInLayer(&word.text).at(word.span.clone()))
                    }
                    Ok(meaning) => {
                        let mut moved = None;
                        for object in meaning.objects().iter().map(|&object| usize::from(object)) {
                            if layer_of[object].replace(layer).is_some_and(|earlier| earlier != layer) {
                                moved = Some(&self.spellings[object]);
                            }
                        }
                        problems.extend(moved.map(|name| Slip::TwoLayers(name).at(word.span.clone())));
                    }
                    Err(problem) => problems.push(problem),
                }
            }
        }
        for (object, declaration) in (1..).zip(objects).filter(|&(object, _)| layer_of[object].is_none()) {
            problems.push(Mistake::NoLayer(&self.spellings[object]).at(declaration.name.span.clone()));
        }
        self.layer_of = layer_of.into_iter().map(Option::unwrap_or_default).collect();
    }

    pub fn find(&self, word: &Word) -> Result<NameId, Problem> {
        self.meanings.get_index_of(&word.text).ok_or_else(|| {
            checkpoint::spend(64 * self.meanings.len());
            let known = self.meanings.keys().map(String::as_str).collect();
            Mistake::UnknownName { name: &word.text, known }.at(word.span.clone())
        })
    }

    pub fn meaning(&self, word: &Word) -> Result<&Meaning, Problem> {
        Ok(&self.meanings[self.find(word)?])
    }

    pub fn name(&self, id: NameId) -> &str {
        self.meanings.get_index(id).map_or("", |(name, _)| name)
    }

    pub fn spelling(&self, object: Object) -> &str {
        &self.spellings[usize::from(object)]
    }

    pub fn layer(&self, object: Object) -> usize {
        self.layer_of[usize::from(object)]
    }

    pub fn set_of(&self, objects: impl IntoIterator<Item = Object>) -> ObjectSet {
        let mut set = ObjectSet::with_capacity(self.spellings.len());
        set.extend(objects.into_iter().map(usize::from));
        set
    }

    pub fn filter(&self, meaning: &Meaning) -> Filter {
        match meaning {
            Meaning::Aggregate(objects) => {
                Filter(objects.iter().map(|&object| self.set_of([object])).collect())
            }
            _ => Filter(vec![self.set_of(meaning.objects().iter().copied())]),
        }
    }
}
