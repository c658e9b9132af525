//! A file that someone uploaded.

use std::sync::Arc;

use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Limits, Table};

#[derive(Clone)]
pub struct Upload {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl Upload {
    pub fn new(name: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { name: Problem::quote(name), bytes: bytes.into() }
    }

    /// The value of a hidden field `kept-{field}`. The file goes back with the page, so no server has to store it.
    pub fn kept(&self) -> String {
        format!("{} {}", hex::encode(&self.bytes), self.name)
    }

    pub fn from_kept(kept: &str) -> Option<Self> {
        let (bytes, name) = kept.split_once(' ')?;
        Some(Self::new(name, hex::decode(bytes).ok()?))
    }

    pub fn table(&self) -> Result<Table, Problem> {
        Table::from_bytes(&self.name, &self.bytes, Limits::UPLOAD)
    }
}
