//! The characters and the names by which the cells of a level are written.

use std::borrow::Cow;

use itertools::Itertools;

use super::program::Object;

#[derive(Clone, Debug)]
pub struct Legend {
    /// By object.
    pub names: Vec<String>,
    /// In the order of their definitions.
    pub keys: Vec<Key>,
    /// What a cell gets if its character has nothing for the background's layer.
    pub ground: Object,
}

#[derive(Clone, Debug)]
pub struct Key {
    /// One character.
    pub text: String,
    /// All that it puts in a cell of this level, from the lowest layer up.
    pub objects: Vec<Object>,
}

impl Legend {
    pub fn name(&self, object: Object) -> &str {
        &self.names[usize::from(object)]
    }

    fn exact_key(&self, objects: &[Object]) -> Option<&str> {
        self.keys.iter().find(|key| key.objects == objects).map(|key| key.text.as_str())
    }

    /// The character that means just these objects, or else their names in round brackets.
    pub fn write(&self, objects: &[Object]) -> Cow<'_, str> {
        let names = || format!("({})", objects.iter().map(|&object| self.name(object)).join(" ")).into();
        self.exact_key(objects).map_or_else(names, Cow::Borrowed)
    }

    /// One character for any objects. If none fits exactly, it is that of the highest object that has one.
    #[cfg(any(feature = "fronts", test))]
    pub fn sketch(&self, objects: &[Object]) -> &str {
        let shows = |object: &Object| {
            let keys = self.keys.iter().filter(|key| key.objects.last() == Some(object));
            keys.min_by_key(|key| key.objects.iter().filter(|it| !objects.contains(it)).count())
        };
        let nearest = || objects.iter().rev().find_map(shows).map(|key| key.text.as_str());
        self.exact_key(objects).or_else(nearest).unwrap_or("?")
    }
}
