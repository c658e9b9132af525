//! The three kinds of value that both engines store, and the Rust types that go in and out as them.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;

use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Null,
    Int(i64),
    Text(String),
    Bytes(Vec<u8>),
}

/// A value stored as JSON text.
#[derive(Clone, Debug)]
pub struct Json<T>(pub T);

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        Self::Int(number.into())
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Int(flag.into())
    }
}

impl From<Moment> for Value {
    fn from(moment: Moment) -> Self {
        Self::Int(moment.0)
    }
}

/// PostgreSQL cannot store NUL, so neither engine is given one.
impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(if text.contains('\0') { text.replace('\0', "\u{FFFD}") } else { text })
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

/// The key, for a `person` column. No query compares spellings.
impl From<&PersonId> for Value {
    fn from(person: &PersonId) -> Self {
        person.key().into()
    }
}

impl From<Vec<u8>> for Value {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}

impl From<[u8; 32]> for Value {
    fn from(hash: [u8; 32]) -> Self {
        Self::Bytes(hash.into())
    }
}

impl<T: Serialize> From<Json<T>> for Value {
    fn from(Json(value): Json<T>) -> Self {
        Self::Text(serde_json::to_string(&value).expect("stored types have string keys and serialize"))
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// A type that a column is read as. NULL is an error for all but `Option`, never a silent zero.
pub trait FromValue: Sized {
    fn from_value(value: Value) -> Result<Self>;
}

macro_rules! from_value {
    ($($kind:ty: $pattern:pat => $converted:expr;)+) => {
        $(impl FromValue for $kind {
            fn from_value(value: Value) -> Result<Self> {
                let converted = if let $pattern = value { $converted } else { None };
                converted.ok_or_else(|| Error::Corrupt(format!("a column is not {}", stringify!($kind))))
            }
        })+
    };
}

from_value! {
    i64: Value::Int(number) => Some(number);
    u32: Value::Int(number) => number.try_into().ok();
    bool: Value::Int(number) => Some(number != 0);
    Moment: Value::Int(millis) => Some(Moment(millis));
    String: Value::Text(text) => Some(text);
    Vec<u8>: Value::Bytes(bytes) => Some(bytes);
    [u8; 32]: Value::Bytes(bytes) => bytes.try_into().ok();
}

impl<T: DeserializeOwned> FromValue for Json<T> {
    fn from_value(value: Value) -> Result<Self> {
        Ok(Self(serde_json::from_str(&String::from_value(value)?)?))
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value) -> Result<Self> {
        if value == Value::Null { Ok(None) } else { T::from_value(value).map(Some) }
    }
}

/// A field of a row. It takes one column, except that a person's id takes two: `document, person`.
pub trait FromColumns: Sized {
    fn take(columns: &mut std::vec::IntoIter<Value>) -> Result<Self>;
}

impl<T: FromValue> FromColumns for T {
    fn take(columns: &mut std::vec::IntoIter<Value>) -> Result<Self> {
        T::from_value(columns.next().unwrap_or(Value::Null))
    }
}

impl FromColumns for PersonId {
    fn take(columns: &mut std::vec::IntoIter<Value>) -> Result<Self> {
        Ok(Self::stored(String::take(columns)?, String::take(columns)?))
    }
}

/// A type that a row is read as: a tuple, or a struct given to [`from_row!`](crate::from_row).
pub trait FromRow: Sized {
    fn from_row(values: Vec<Value>) -> Result<Self>;
}

impl FromRow for Vec<Value> {
    fn from_row(values: Vec<Value>) -> Result<Self> {
        Ok(values)
    }
}

macro_rules! tuples {
    ($(($($kind:ident),+))+) => {
        $(impl<$($kind: FromColumns),+> FromRow for ($($kind,)+) {
            fn from_row(values: Vec<Value>) -> Result<Self> {
                let mut values = values.into_iter();
                Ok(($($kind::take(&mut values)?,)+))
            }
        })+
    };
}

tuples! { (A) (A, B) (A, B, C) (A, B, C, D) (A, B, C, D, E) (A, B, C, D, E, F) }

/// Reads a struct from columns named after its fields, and gives it `COLUMNS` to select them with.
#[macro_export]
macro_rules! from_row {
    ($kind:ty { $first:ident $(, $field:ident)* $(,)? }) => {
        impl $kind {
            const COLUMNS: &str = concat!($crate::columns_of!($first) $(, ", ", $crate::columns_of!($field))*);
        }

        impl $crate::sql::FromRow for $kind {
            fn from_row(values: Vec<$crate::sql::Value>) -> $crate::Result<Self> {
                let mut values = values.into_iter();

                Ok(Self {
                    $first: $crate::sql::FromColumns::take(&mut values)?,
                    $($field: $crate::sql::FromColumns::take(&mut values)?,)*
                })
            }
        }
    };
}

/// The columns of a field. One named `document` is a `PersonId`, and has two.
#[macro_export]
macro_rules! columns_of {
    (document) => {
        "document, person"
    };
    ($field:ident) => {
        stringify!($field)
    };
}

/// Declares an enum that is stored, and shown in URLs and JSON, by the given names.
#[macro_export]
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $kind:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $kind {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)+
        }

        impl $kind {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|variant| variant.name() == name)
            }
        }

        $crate::stored_by_name!($kind);
    };
}

/// Stores an enum that has `name` and `named` as text.
#[macro_export]
macro_rules! stored_by_name {
    ($kind:ident) => {
        impl From<$kind> for $crate::sql::Value {
            fn from(variant: $kind) -> Self {
                variant.name().into()
            }
        }

        impl $crate::sql::FromValue for $kind {
            fn from_value(value: $crate::sql::Value) -> $crate::Result<Self> {
                let name = <String as $crate::sql::FromValue>::from_value(value)?;
                Self::named(&name).ok_or_else(|| $crate::Error::Corrupt(format!("unknown {}", stringify!($kind))))
            }
        }
    };
}
