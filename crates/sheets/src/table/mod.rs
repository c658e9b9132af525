//! Tables in CSV, TSV, XLSX, XLS and ODS, told apart by content.
//!
//! ```
//! use ventanilla_sheets::table::{Column, Limits, Problems, Table};
//!
//! const COLUMNS: [Column; 2] = [Column::required(&["course", "curso"]), Column::required(&["seats", "cupos"])];
//!
//! let table = Table::from_bytes("cupos.csv", b"Cupos extra\nCUPOS;Curso\n3;007\n", Limits::FILE).unwrap();
//! let (mut seats, mut problems) = (Vec::new(), Problems::default());
//! for record in table.records(&COLUMNS).unwrap() {
//!     let Some([course, count]) = problems.note(record) else { continue };
//!     if let (Some(course), Some(count)) = (problems.note(course.id()), problems.note(count.integer())) {
//!         seats.push((course, count));
//!     }
//! }
//! assert_eq!(problems.finish(seats), Ok(vec![("007", 3)]));
//! ```

mod biff;
mod builder;
mod cell;
mod column;
mod delimited;
mod formulas;
mod header;
pub mod names;
mod numbers;
mod ods;
mod package;
mod problems;
mod relationships;
mod sheet;
mod xls;
mod xls_formula;
mod xlsx;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use self::builder::Builder;
pub use self::cell::{Cell, Value};
pub use self::column::Column;
pub use self::delimited::is_web_page;
pub use self::formulas::{DefinedName, Formula, NamedTable, column_letters, sheet_prefix};
pub use self::header::HEADER_SEARCH_ROWS;
pub use self::header::{Adjustments, Header, Headers, Record, Title, is_title};
pub use self::numbers::parse as parse_number;
use self::package::Package;
pub use self::problems::Problems;
pub use self::sheet::{Merge, Row, Sheet};
use crate::words::Message;
use crate::{Location, Problem, ProblemKind};

const MIB: u64 = 1024 * 1024;

/// How much one file may hold.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub file_bytes: u64,
    /// Caps a workbook's XML once unzipped, and also the text of all cells together.
    pub unpacked_bytes: u64,
    /// Cells that hold something, over all sheets.
    pub cells: u64,
}

impl Limits {
    /// For files named on the command line.
    pub const FILE: Self = Self { file_bytes: 256 * MIB, unpacked_bytes: 512 * MIB, cells: 20_000_000 };
    /// For files sent to the server.
    pub const UPLOAD: Self = Self { file_bytes: 16 * MIB, unpacked_bytes: 96 * MIB, cells: 2_000_000 };

    fn admit(self, name: &str, bytes: u64) -> Result<(), Problem> {
        if bytes <= self.file_bytes {
            return Ok(());
        }
        Err(ReadFailure::FileSize(self.file_bytes).at(Location::file(name)))
    }
}

/// The sheets of one file. A text file has one, with no name.
#[derive(Debug)]
pub struct Table {
    name: String,
    sheets: Vec<Sheet>,
    names: Vec<DefinedName>,
    named_tables: Vec<NamedTable>,
    limits: Limits,
}

impl Table {
    /// Reads a file, refusing one that is too large before reading any of it.
    pub fn open(path: &Path, limits: Limits) -> Result<Self, Problem> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Problem::from_io(Location::file(&name), &error))?;
        limits.admit(&name, file.metadata().map_or(0, |metadata| metadata.len()))?;
        Self::read(&name, file, limits)
    }

    /// Reads `source` to its end. `name` is what problems call it.
    pub fn read(name: &str, source: impl Read, limits: Limits) -> Result<Self, Problem> {
        let mut bytes = Vec::new();
        let read = source.take(limits.file_bytes.saturating_add(1)).read_to_end(&mut bytes);
        read.map_err(|error| Problem::from_io(Location::file(name), &error))?;
        Self::from_bytes(name, &bytes, limits)
    }

    pub fn from_bytes(name: &str, bytes: &[u8], limits: Limits) -> Result<Self, Problem> {
        limits.admit(name, bytes.len() as u64)?;
        let mut builder = Builder::new(name, limits);
        let read = if bytes.starts_with(package::SIGNATURE) {
            Package::open(bytes, limits).and_then(|package| read_package(package, &mut builder))
        } else if bytes.starts_with(xls::SIGNATURE) {
            xls::read(bytes, &mut builder)
        } else {
            delimited::read(bytes, &mut builder)
        };
        match read {
            Ok(()) => Ok(builder.finish()),
            Err(refusal) => Err(refusal.at(Location::file(name))),
        }
    }

    /// Whether a file that starts with these bytes is a workbook, and not text.
    pub fn is_workbook(start: &[u8]) -> bool {
        start.starts_with(package::SIGNATURE) || start.starts_with(xls::SIGNATURE)
    }

    /// Every sheet in the file's order, hidden and empty ones included.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    pub fn names(&self) -> &[DefinedName] {
        &self.names
    }

    pub fn named_tables(&self) -> &[NamedTable] {
        &self.named_tables
    }

    /// How many of its cells hold something.
    pub fn cells(&self) -> usize {
        self.sheets.iter().map(|sheet| sheet.cells.len()).sum()
    }

    /// The limits under which it was read.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The whole file.
    pub fn place(&self) -> Location {
        Location::file(&self.name)
    }
}

fn read_package(mut package: Package<'_>, builder: &mut Builder) -> Result<(), ReadFailure> {
    if let Some(workbook) = xlsx::find_workbook(&mut package)? {
        xlsx::read(package, &workbook, builder)
    } else if package.has(ods::CONTENT) {
        ods::read(package, builder)
    } else {
        delimited::read(&package.lone_table()?, builder)
    }
}

/// Why a whole file cannot be read.
#[derive(Clone, Copy, Debug)]
enum ReadFailure {
    Format,
    Damaged,
    Password,
    OpenQuote { row: u32, column: u32 },
    Encoding { line: u64 },
    FileSize(u64),
    UnpackedSize(u64),
    Cells(u64),
    Sheets,
    Columns,
}

impl ReadFailure {
    fn at(self, mut place: Location) -> Problem {
        let too_much = "table-too-much-fix";
        let is_unreadable = matches!(self, Self::Format | Self::Damaged | Self::Password);
        let (cause, fix) = match self {
            Self::Format => (Message::new("table-format"), "table-format-fix"),
            Self::Damaged => (Message::new("table-damaged"), "table-damaged-fix"),
            Self::Password => (Message::new("table-password"), "table-password-fix"),
            Self::OpenQuote { row, column } => {
                place = Location { column: Some(column), ..place.at_line(row.into()) };
                (Message::new("table-open-quote"), "table-open-quote-fix")
            }
            Self::Encoding { line } => {
                place = place.at_line(line);
                (Message::new("text-malformed"), "text-malformed-fix")
            }
            Self::FileSize(limit) => (Message::new("table-file-size").with("limit", limit / MIB), too_much),
            Self::UnpackedSize(limit) => (Message::new("table-unpacked-size").with("limit", limit / MIB), too_much),
            Self::Cells(limit) => (Message::new("table-cells").with("limit", limit), too_much),
            Self::Sheets => (Message::new("table-sheets").with("limit", builder::MAX_SHEETS), too_much),
            Self::Columns => (Message::new("table-columns").with("limit", builder::MAX_COLUMNS), too_much),
        };
        Problem::new(place, cause).fix(Message::new(fix)).of_kind(if is_unreadable {
            ProblemKind::Unreadable
        } else {
            ProblemKind::Other
        })
    }
}
