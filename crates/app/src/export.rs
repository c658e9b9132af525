//! The one way to make a file for download: off the async runtime, row by row, into a temporary file.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

use ventanilla_files::export::{Cell, Csv, Listing, Xlsx};
use ventanilla_sheets::written::fold;

use crate::{AppError, AppResult, Context};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileType {
    Csv,
    Xlsx,
    Html,
    Json,
    Toml,
    Calendar,
    Pdf,
    Jpeg,
    Png,
}

impl FileType {
    /// Only the types that may be attached are told.
    pub(crate) fn of_content(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'%', b'P', b'D', b'F', b'-', ..] => Some(Self::Pdf),
            [0xFF, 0xD8, 0xFF, ..] => Some(Self::Jpeg),
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            _ => None,
        }
    }

    pub fn extension(self) -> &'static str {
        self.names().0
    }

    pub fn media_type(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Csv => ("csv", "text/csv; charset=utf-8"),
            Self::Xlsx => ("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
            Self::Html => ("html", "text/html; charset=utf-8"),
            Self::Json => ("json", "application/json"),
            Self::Toml => ("toml", "application/toml; charset=utf-8"),
            Self::Calendar => ("ics", "text/calendar; charset=utf-8"),
            Self::Pdf => ("pdf", "application/pdf"),
            Self::Jpeg => ("jpg", "image/jpeg"),
            Self::Png => ("png", "image/png"),
        }
    }
}

/// A finished file. It has no name on disk and is gone once dropped, so a slow client holds no memory.
pub struct Export {
    /// In the reader's language, in ASCII and without an extension.
    pub name: String,
    pub file_type: FileType,
    pub length: u64,
    pub file: File,
}

/// Takes each table of an export. A CSV file has one.
pub(crate) enum Tables<'a> {
    Csv(&'a mut BufWriter<File>),
    Xlsx(&'a mut Xlsx),
}

impl Tables<'_> {
    /// The listing's own rows, and then `more`.
    pub(crate) fn add<'c>(
        &mut self,
        listing: Listing<'c>,
        more: impl IntoIterator<Item = Vec<Cell<'c>>>,
    ) -> AppResult<()> {
        let mut rows = listing.rows.into_iter().chain(more);
        match self {
            Self::Xlsx(xlsx) => xlsx.sheet(&listing.name, &listing.header, &mut rows)?,
            Self::Csv(out) => {
                let mut csv = Csv::new(out, &listing.header)?;
                rows.try_for_each(|row| csv.row(&row))?;
                csv.flush()?;
            }
        }
        Ok(())
    }
}

/// The message `file-{what}`, then the place's slug and `detail`.
pub(crate) fn name(ctx: &Context, what: &str, detail: &str) -> String {
    let slug = ctx.place.as_ref().map_or("", |place| &place.slug);
    plain_name(&format!("{} {slug} {detail}", ctx.t_of("file", what)))
}

pub(crate) fn plain_name(text: &str) -> String {
    fold(text).replace(|c: char| !c.is_ascii_alphanumeric(), "-")
}

/// Exports run one after another, since each may hold what is known of every student of its place.
pub(crate) async fn write(
    ctx: &Context,
    name: String,
    file_type: FileType,
    fill: impl FnOnce(&Context, &mut BufWriter<File>) -> AppResult<()> + Send + 'static,
) -> AppResult<Export> {
    let own = ctx.clone();
    ctx.app.exports.run(move || Export::of(name, file_type, |out| fill(&own, out))).await?
}

/// As CSV, or else as XLSX.
pub(crate) async fn tables(
    ctx: &Context,
    name: String,
    file_type: FileType,
    fill: impl FnOnce(&Context, &mut Tables<'_>) -> AppResult<()> + Send + 'static,
) -> AppResult<Export> {
    write(ctx, name, file_type, move |ctx, out| {
        if file_type == FileType::Csv {
            return fill(ctx, &mut Tables::Csv(out));
        }
        xlsx(out, |tables| fill(ctx, tables))
    })
    .await
}

pub(crate) fn xlsx(out: &mut BufWriter<File>, fill: impl FnOnce(&mut Tables<'_>) -> AppResult<()>) -> AppResult<()> {
    let mut xlsx = Xlsx::default();
    fill(&mut Tables::Xlsx(&mut xlsx))?;
    Ok(xlsx.save(out)?)
}

impl Export {
    /// For what is already in memory, and so need not wait its turn.
    pub(crate) fn of_bytes(name: String, file_type: FileType, bytes: impl AsRef<[u8]>) -> AppResult<Self> {
        ventanilla_store::offload::call(|| Self::of(name, file_type, |out| Ok(out.write_all(bytes.as_ref())?)))
    }

    fn of(
        name: String,
        file_type: FileType,
        fill: impl FnOnce(&mut BufWriter<File>) -> AppResult<()>,
    ) -> AppResult<Self> {
        let mut out = BufWriter::new(tempfile::tempfile()?);
        if file_type == FileType::Csv {
            // Without a BOM, Excel misreads accents.
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        fill(&mut out)?;
        let mut file = out.into_inner().map_err(io::Error::from)?;
        file.rewind()?;
        Ok(Self { name, file_type, length: file.metadata()?.len(), file })
    }
}

impl From<io::Error> for AppError {
    fn from(error: io::Error) -> Self {
        Self::internal(error)
    }
}
