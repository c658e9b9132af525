//! Editing what others may edit too. What is left out stays as it is, and an edit of an older version is refused.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};
use sha2::{Digest, Sha256};
use ventanilla_sheets::words::Message;

use crate::{AppError, AppResult, ErrorKind};

/// A digest of everything that one form can change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version(String);

impl Version {
    pub fn of(values: &impl Serialize) -> Self {
        let json = serde_json::to_vec(values).expect("stored types have string keys and serialize");
        Self(hex::encode(&Sha256::digest(json)[..12]))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The version that an edit started from. A caller who read nothing first has none.
#[derive(Clone, Debug, Default)]
pub struct Seen(Option<Version>);

impl Seen {
    pub fn new(version: &str) -> Self {
        Self((!version.is_empty()).then(|| Version(version.to_owned())))
    }

    /// Call it under the lock that the edit is saved under.
    pub fn must_be(&self, current: &Version) -> AppResult<()> {
        match &self.0 {
            Some(seen) if seen != current => Err(AppError::new(ErrorKind::Stale, Message::new("error-stale"))),
            _ => Ok(()),
        }
    }
}

/// Makes new settings from the present ones, under the lock that they are saved under. What it leaves alone is
/// therefore never an older value.
pub trait Edit<T>: FnOnce(T) -> AppResult<T> + Send + 'static {}

impl<T, F: FnOnce(T) -> AppResult<T> + Send + 'static> Edit<T> for F {}

/// A field of an edit. Left out it is `None`, and stays as it is. Sent as `null` it is `Some(None)`, and is cleared.
pub type Patch<T> = Option<Option<T>>;

/// For `deserialize_with`. Serde would otherwise read a missing field and `null` alike.
pub(crate) fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}
