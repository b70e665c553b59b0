//! Costs as their author writes them.
//!
//! The engine adds whole numbers. The compiler therefore multiplies a graph's costs and estimates by the least power of
//! ten that makes all of them whole, and the graph keeps that [`Scale`]. Whatever shows a cost turns it back into a
//! [`Decimal`] first. A board's scale is 1.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const MILLION: i128 = 10_i128.pow(Decimal::MAX_PLACES);

/// An exact number with up to six decimal places. It prints without trailing zeros, as `0.3` or `12`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Decimal {
    millionths: i128,
}

/// Why a text is not a [`Decimal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalError {
    /// It is not digits, with at most one point among them.
    Malformed,
    TooManyPlaces,
    /// Its whole part does not fit in 64 bits.
    TooLarge,
}

impl Decimal {
    pub(crate) const MAX_PLACES: u32 = 6;

    /// A double keeps any decimal of this many digits, so JSON, RON and JavaScript all carry it unchanged.
    pub(crate) const MAX_DIGITS: u32 = f64::DIGITS;

    /// The number times a million, which is whole.
    pub fn millionths(self) -> i128 {
        self.millionths
    }

    /// The nearest double.
    pub fn to_f64(self) -> f64 {
        self.to_string().parse().expect("digits with a point are a double")
    }

    pub(crate) fn whole(number: impl Into<i128>) -> Self {
        Self { millionths: number.into() * MILLION }
    }

    /// Reads `12` or `0.25`. There is no sign, and a point has digits on both sides.
    pub(crate) fn read(text: &str) -> Result<Self, DecimalError> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits(whole) || !is_digits(fraction) {
            return Err(DecimalError::Malformed);
        }
        if fraction.len() > Self::MAX_PLACES as usize {
            return Err(DecimalError::TooManyPlaces);
        }
        let whole: u64 = whole.parse().map_err(|_| DecimalError::TooLarge)?;
        let fraction: i128 = format!("{fraction:0<6}").parse().expect("these are six digits");
        Ok(Self { millionths: i128::from(whole) * MILLION + fraction })
    }

    /// The digits after its point, not counting trailing zeros.
    pub(crate) fn places(self) -> u32 {
        let suffices = |&places: &u32| self.millionths % (Scale { places }).unit() == 0;
        (0..Self::MAX_PLACES).find(suffices).unwrap_or(Self::MAX_PLACES)
    }

    /// `None` if it has a fraction, or does not fit.
    pub(crate) fn to_whole<T: TryFrom<i128>>(self) -> Option<T> {
        if self.places() > 0 {
            return None;
        }
        T::try_from(self.millionths / MILLION).ok()
    }
}

#[cfg(feature = "fronts")]
impl Decimal {
    /// With commas between the thousands: `1,234.5678`.
    pub(crate) fn grouped(self) -> String {
        let text = self.to_string();
        let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
        crate::language::error::grouped(whole) + fraction
    }

    /// Rounded to six places.
    pub(crate) fn divided_by(self, count: usize) -> Self {
        let count = count as i128;
        Self { millionths: (self.millionths + count / 2) / count }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.millionths.abs();
        let digits = format!("{}.{:06}", size / MILLION, size % MILLION);
        f.pad_integral(self.millionths >= 0, "", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// It is written as a number. One with more digits than a double keeps is written as a string, and never rounded. The
/// compiler sees to it that no path without a cycle costs that much.
impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(whole) = self.to_whole() {
            return serializer.serialize_u64(whole);
        }
        if let Some(negative) = self.to_whole() {
            return serializer.serialize_i64(negative);
        }
        let (digits, double) = (self.to_string(), self.to_f64());
        if double.to_string() == digits {
            serializer.serialize_f64(double)
        } else {
            serializer.serialize_str(&digits)
        }
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DecimalVisitor)
    }
}

struct DecimalVisitor;

impl de::Visitor<'_> for DecimalVisitor {
    type Value = Decimal;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number of 0 or more, with up to six decimal places")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Decimal, E> {
        Ok(Decimal::whole(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Decimal, E> {
        Decimal::read(&number.to_string()).map_err(|_| E::invalid_value(de::Unexpected::Float(number), &self))
    }

    /// A string stands only for a number that is too long for a double.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Decimal, E> {
        let is_long = |decimal: &Decimal| decimal.places() > 0 && text.len() > Decimal::MAX_DIGITS as usize;
        Decimal::read(text)
            .ok()
            .filter(is_long)
            .ok_or_else(|| E::invalid_type(de::Unexpected::Str(text), &self))
    }
}

/// What one unit of the engine's costs is to the author: 1 in the last of so many decimal places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scale {
    pub places: u32,
}

impl Scale {
    pub const WHOLE: Self = Self { places: 0 };

    /// How many units make 1.
    pub fn factor(self) -> i64 {
        10_i64.pow(self.places)
    }

    /// So many units, as the author would write them.
    pub fn decimal(self, units: impl Into<i128>) -> Decimal {
        Decimal { millionths: units.into() * self.unit() }
    }

    /// The fewest units that make at least this much.
    pub fn units(self, decimal: Decimal) -> i128 {
        num_integer::Integer::div_ceil(&decimal.millionths, &self.unit())
    }

    /// One unit, in millionths.
    fn unit(self) -> i128 {
        10_i128.pow(Decimal::MAX_PLACES - self.places)
    }
}
