//! A store in which each analysis keeps its result under the result's own type.

use std::any::Any;
use std::sync::OnceLock;

/// Holds at most one value of each type. It is a list that only grows, so a reference to a value lasts as long as it does.
#[derive(Default)]
pub struct TypeMap(OnceLock<(Box<dyn Any + Send + Sync>, Box<TypeMap>)>);

impl TypeMap {
    /// The value of this type, which `find` works out if no earlier call has.
    pub fn get_or_insert<T: Any + Send + Sync>(&self, find: impl FnOnce() -> T) -> &T {
        self.get().unwrap_or_else(|| self.insert(find()))
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        let (value, rest) = self.0.get()?;
        value.downcast_ref().or_else(|| rest.get())
    }

    pub fn insert<T: Any + Send + Sync>(&self, value: T) -> &T {
        let mut entry = (Box::new(value) as Box<dyn Any + Send + Sync>, Box::default());
        let mut node = self;
        while let Err(refused) = node.0.set(entry) {
            entry = refused;
            node = &node.0.get().expect("the node is taken").1;
        }
        self.get().expect("it has just been added")
    }
}
