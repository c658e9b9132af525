//! Files that a browser saves.

use std::fs::File;
use std::io::{self, Seek, Write};

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use tokio_util::io::ReaderStream;
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::export::{Csv, Listing, Rows, workbook, write_long_workbook};

/// Without it, Excel misreads accents.
const BOM: &[u8] = "\u{FEFF}".as_bytes();

const BYTES_A_READ: usize = 256 * 1024;

pub(crate) struct Download {
    name: String,
    content_type: &'static str,
    length: u64,
    body: Body,
}

impl Download {
    pub(crate) const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    const CSV: &str = "text/csv; charset=utf-8";

    pub(crate) fn new(name: &str, content_type: &'static str, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self { name: name.to_owned(), content_type, length: bytes.len() as u64, body: bytes.into() }
    }

    pub(crate) fn csv(name: &str, write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> AppResult<Self> {
        let mut bytes = Vec::from(BOM);
        write(&mut bytes).map_err(AppError::internal)?;
        Ok(Self::new(&format!("{name}.csv"), Self::CSV, bytes))
    }

    pub(crate) fn xlsx(name: &str, listings: &[Listing<'_>]) -> AppResult<Self> {
        Ok(Self::new(&format!("{name}.xlsx"), Self::XLSX, workbook(listings).map_err(AppError::internal)?))
    }

    /// Any number of rows under the listing's header.
    pub(crate) fn long_csv(name: &str, listing: Listing<'_>, rows: Rows<'_>) -> AppResult<Self> {
        Self::from_temporary_file(format!("{name}.csv"), Self::CSV, |file| {
            file.write_all(BOM)?;
            let mut csv = Csv::new(file, &listing.header)?;
            for row in rows {
                csv.row(&row)?;
            }
            csv.flush()
        })
    }

    pub(crate) fn long_xlsx(name: &str, listing: Listing<'_>, rows: Rows<'_>) -> AppResult<Self> {
        Self::from_temporary_file(format!("{name}.xlsx"), Self::XLSX, |file| write_long_workbook(file, &listing, rows))
    }

    /// A slow client then holds no memory. The file has no name, and is gone when it has been sent.
    fn from_temporary_file(
        name: String,
        content_type: &'static str,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> AppResult<Self> {
        let written = tempfile::tempfile().and_then(|mut file| {
            write(&mut file)?;
            file.rewind()?;
            Ok((file.metadata()?.len(), file))
        });
        let (length, file) = written.map_err(AppError::internal)?;
        let body = Body::from_stream(ReaderStream::with_capacity(tokio::fs::File::from(file), BYTES_A_READ));
        Ok(Self { name, content_type, length, body })
    }
}

impl IntoResponse for Download {
    fn into_response(self) -> Response {
        let name = self.name.replace(|c: char| !(c.is_ascii_alphanumeric() || c == '.' || c == '_'), "-");
        let headers = [
            (header::CONTENT_TYPE, self.content_type.to_owned()),
            (header::CONTENT_LENGTH, self.length.to_string()),
            (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
        ];
        (headers, self.body).into_response()
    }
}
