//! Reading a JSON body, a form or a query into a struct. Every fault names its field and has a message of ours.

use std::{fmt, vec};

use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Unexpected, Visitor};
use serde_json::{Map, Value};
use ventanilla_app::{AppError, AppResult};
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;

const MAX_UNKNOWN_FIELDS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// Each value has its type, and an unknown field is a fault.
    Json,
    /// Each value may be text, and unknown fields are ignored.
    Typed,
}

pub(crate) fn read<T: DeserializeOwned>(value: Value, origin: Origin) -> AppResult<T> {
    T::deserialize(Input { value, origin }).map_err(|Faults(faults)| {
        let name =
            |path: String| Some(path.trim_start_matches('.')).filter(|it| !it.is_empty()).unwrap_or(".").to_owned();
        AppError::fields(faults.into_iter().map(|(path, id)| (name(path), Message::new(id))).collect())
    })
}

/// A form's or a query's fields as an object. One that repeats is a list.
pub(crate) fn object(fields: &[(String, String)]) -> Value {
    let mut object = Map::new();
    for (name, text) in fields {
        match object.entry(name).or_insert(Value::Null) {
            none @ Value::Null => *none = text.as_str().into(),
            Value::Array(list) => list.push(text.as_str().into()),
            one => *one = vec![one.take(), text.as_str().into()].into(),
        }
    }
    object.into()
}

/// Each has the path below the value being read, and the id of a message.
#[derive(Debug)]
struct Faults(Vec<(String, &'static str)>);

impl Faults {
    fn here(id: &'static str) -> Self {
        Self(vec![(String::new(), id)])
    }

    fn under(mut self, step: &str) -> Self {
        self.0.iter_mut().for_each(|(path, _)| path.insert_str(0, step));
        self
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

impl std::error::Error for Faults {}

impl de::Error for Faults {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::here("field-invalid")
    }

    fn missing_field(name: &'static str) -> Self {
        Self::here("field-required").under(&format!(".{name}"))
    }

    fn invalid_value(found: Unexpected<'_>, _: &dyn de::Expected) -> Self {
        Self::here(match found {
            Unexpected::Unsigned(_) => "field-too-large",
            Unexpected::Signed(_) => "field-not-count",
            _ => "field-invalid",
        })
    }
}

struct Input {
    value: Value,
    origin: Origin,
}

impl Input {
    /// Text that stands for a value of another type.
    fn typed(&self) -> Option<&str> {
        self.value.as_str().filter(|_| self.origin == Origin::Typed).map(str::trim)
    }

    fn children(origin: Origin, entries: impl Iterator<Item = (String, Value)>) -> Children {
        Children { rest: Vec::from_iter(entries).into_iter(), next: None, origin }
    }
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Faults> {
            self.deserialize_i64(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Input {
    type Error = Faults;

    integers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_i8 deserialize_i16 deserialize_i32);
    serde::forward_to_deserialize_any!(f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Faults> {
        self.value.deserialize_any(visitor).map_err(de::Error::custom)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Faults> {
        let digits = self.typed().map_or_else(|| self.value.to_string(), str::to_owned);
        match (digits.parse::<u64>(), digits.parse::<i64>()) {
            (Ok(number), _) => visitor.visit_u64(number),
            (_, Ok(number)) => visitor.visit_i64(number),
            (Err(error), _) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
                Err(Faults::here("field-too-large"))
            }
            _ => Err(Faults::here("field-not-count")),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Faults> {
        let flag = self.value.as_bool().or_else(|| self.typed()?.parse().ok());
        visitor.visit_bool(flag.ok_or_else(|| Faults::here("field-not-boolean"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Faults> {
        match self.value {
            Value::String(text) => visitor.visit_string(text),
            Value::Array(_) if self.origin == Origin::Typed => Err(Faults::here("field-repeated")),
            _ => Err(Faults::here("field-not-text")),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Faults> {
        self.deserialize_string(visitor)
    }

    /// A blank field is no value, except that optional text is then empty.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Faults> {
        let is_blank = self.typed() == Some("") && typeid::of::<V::Value>() != typeid::of::<Option<String>>();
        if is_blank || self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Faults> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Faults> {
        self.value.deserialize_enum(name, variants, visitor).map_err(de::Error::custom)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Faults> {
        let items = match self.value {
            Value::Array(items) => items,
            one if self.origin == Origin::Typed => vec![one],
            _ => return Err(Faults::here("field-invalid")),
        };
        visitor.visit_seq(Self::children(self.origin, (0..).map(|at| format!("[{at}]")).zip(items)))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Faults> {
        let Value::Object(fields) = self.value else { return Err(Faults::here("field-invalid")) };
        visitor.visit_map(Self::children(self.origin, fields.into_iter()))
    }

    /// A misspelt field is told first, since it explains a missing one.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Faults> {
        let names = self.value.as_object().filter(|_| self.origin == Origin::Json).into_iter().flat_map(Map::keys);
        let unknown = names.filter(|name| !known.contains(&name.as_str())).take(MAX_UNKNOWN_FIELDS);
        let faults = Vec::from_iter(unknown.map(|name| (format!(".{}", Problem::quote(name)), "field-unknown")));
        if faults.is_empty() { self.deserialize_map(visitor) } else { Err(Faults(faults)) }
    }
}

/// The items of a list or the fields of an object, each with its name.
struct Children {
    rest: vec::IntoIter<(String, Value)>,
    next: Option<(String, Value)>,
    origin: Origin,
}

impl<'de> de::SeqAccess<'de> for Children {
    type Error = Faults;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Faults> {
        let Some((step, value)) = self.rest.next() else { return Ok(None) };
        seed.deserialize(Input { value, origin: self.origin }).map(Some).map_err(|faults| faults.under(&step))
    }
}

impl<'de> de::MapAccess<'de> for Children {
    type Error = Faults;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Faults> {
        self.next = self.rest.next();
        self.next.as_ref().map(|(name, _)| seed.deserialize(name.as_str().into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Faults> {
        let (name, value) = self.next.take().unwrap_or_default();
        seed.deserialize(Input { value, origin: self.origin })
            .map_err(|faults| faults.under(&format!(".{}", Problem::quote(&name))))
    }
}
