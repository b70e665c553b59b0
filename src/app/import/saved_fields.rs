//! Refuses a field of a saved result whose name is a known one in another spelling.
//!
//! Unknown fields are passed over, since later versions may add some. But `Optimal` or `COST` is a claim that its
//! author expects to be checked, and passing over it would call a false result valid.

use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

/// The fields that `verify` reads.
const OF_RESULT: &[&str] = &[
    "version",
    "level",
    "outcome",
    "optimal",
    "lower_bound",
    "length",
    "cost",
    "moves",
    "path",
    "counters",
    "proof",
    "clash",
    "best",
];
const OF_MOVE: &[&str] = &["rule", "direction", "mirrored", "at", "also_at", "loops", "between"];

/// Reading a result, or a list of them, as this type checks the names of its fields and keeps nothing.
pub struct WellSpelled;

impl<'de> Deserialize<'de> for WellSpelled {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Record { fields: OF_RESULT }.deserialize(deserializer).map(|()| Self)
    }
}

/// A record with these fields, a list of such records, or nothing.
#[derive(Clone, Copy)]
struct Record {
    fields: &'static [&'static str],
}

#[derive(serde::Deserialize)]
#[serde(field_identifier)]
enum Field {
    Named(String),
}

impl<'de> DeserializeSeed<'de> for Record {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Record {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a record with named fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(Field::Named(name)) = map.next_key()? {
            let meant = self.fields.iter().find(|known| letters(known).eq(letters(&name)));
            match (name.as_str(), meant) {
                (name, Some(meant)) if name != *meant => {
                    return Err(A::Error::custom(format!("the field `{name}` must be written `{meant}`")));
                }
                ("moves", Some(_)) => map.next_value_seed(Self { fields: OF_MOVE })?,
                ("best", Some(_)) => map.next_value_seed(self)?,
                _ => map.next_value::<IgnoredAny>().map(drop)?,
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(self)?.is_some() {}
        Ok(())
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }
}

/// A name without its letter case and separators, so that `lowerBound` is `lower_bound`.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, '_' | '-' | ' ')).map(|c| c.to_ascii_lowercase())
}
