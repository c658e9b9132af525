//! A file that someone uploaded.

use std::sync::Arc;

use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Limits, Table};

#[derive(Clone)]
pub struct Upload {
    pub name: String,
    pub bytes: Arc<[u8]>,
    /// If it is already [pending](super::pending).
    pub(super) key: Option<String>,
}

impl Upload {
    pub fn new(name: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { name: Problem::quote(name), bytes: bytes.into(), key: None }
    }

    pub fn table(&self) -> Result<Table, Problem> {
        Table::from_bytes(&self.name, &self.bytes, Limits::UPLOAD)
    }
}
