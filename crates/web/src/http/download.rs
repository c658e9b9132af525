//! Files that a browser saves.

use std::io;

use axum::http::header;
use axum::response::{IntoResponse, Response};
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::export::{Listing, workbook};

pub(crate) struct Download {
    name: String,
    content_type: &'static str,
    bytes: Vec<u8>,
}

impl Download {
    pub(crate) const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

    pub(crate) fn new(name: &str, content_type: &'static str, bytes: impl Into<Vec<u8>>) -> Self {
        let name = name.replace(|c: char| !(c.is_ascii_alphanumeric() || c == '.' || c == '_'), "-");
        Self { name, content_type, bytes: bytes.into() }
    }

    /// With a BOM, without which Excel misreads accents.
    pub(crate) fn csv(name: &str, write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> AppResult<Self> {
        let mut bytes = Vec::from("\u{FEFF}");
        write(&mut bytes).map_err(AppError::internal)?;
        Ok(Self::new(&format!("{name}.csv"), "text/csv; charset=utf-8", bytes))
    }

    pub(crate) fn xlsx(name: &str, listings: &[Listing<'_>]) -> AppResult<Self> {
        Ok(Self::new(&format!("{name}.xlsx"), Self::XLSX, workbook(listings).map_err(AppError::internal)?))
    }
}

impl IntoResponse for Download {
    fn into_response(self) -> Response {
        let disposition = format!("attachment; filename=\"{}\"", self.name);
        ([(header::CONTENT_TYPE, self.content_type), (header::CONTENT_DISPOSITION, &disposition)], self.bytes)
            .into_response()
    }
}
