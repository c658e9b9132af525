//! A file that came with a form.

use axum::body::Bytes;
use ventanilla_files::Problem;
use ventanilla_files::table::{Limits, Table};

#[derive(Clone)]
pub(crate) struct Upload {
    pub(crate) name: String,
    pub(crate) bytes: Bytes,
}

impl Upload {
    pub(super) fn new(name: &str, bytes: Bytes) -> Self {
        Self { name: Problem::quote(name), bytes }
    }

    /// The value of a hidden field `kept-{field}`. The file goes back with the page, so no server has to store it.
    pub(crate) fn kept(&self) -> String {
        format!("{} {}", hex::encode(&self.bytes), self.name)
    }

    pub(super) fn from_kept(kept: &str) -> Option<Self> {
        let (bytes, name) = kept.split_once(' ')?;
        Some(Self::new(name, hex::decode(bytes).ok()?.into()))
    }

    pub(crate) fn table(&self) -> Result<Table, Problem> {
        Table::from_bytes(&self.name, &self.bytes, Limits::UPLOAD)
    }
}
