//! Which files to read, and what kind each is.

use std::fs;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use ventanilla_files::grades::text::{SNIFFED_BYTES, is_table};
use ventanilla_sheets::table::{Limits, Table};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::{Location, Problem};

use super::GradesArgs;
use crate::streams::Input;

/// What is taken from a folder. A file that is named outright may be called anything.
const EXTENSIONS: [&str; 8] = ["csv", "tsv", "xlsx", "xlsm", "xls", "ods", "txt", "in"];

pub(super) enum Content {
    Table(Table),
    Text(Input),
}

impl Content {
    pub(super) fn of(Input { name, mut reader }: Input) -> Result<Self, Problem> {
        let mut start = Vec::with_capacity(SNIFFED_BYTES);
        let read = reader.by_ref().take(SNIFFED_BYTES as u64).read_to_end(&mut start);
        read.map_err(|error| Problem::from_io(Location::file(&name), &error))?;
        let (tabular, ended) = (is_table(&start), start.len() < SNIFFED_BYTES);
        // A terminal that is read again after its end waits for another.
        let reader: Box<dyn Read> =
            if ended { Box::new(Cursor::new(start)) } else { Box::new(Cursor::new(start).chain(reader)) };
        if tabular {
            Table::read(&name, reader, Limits::FILE).map(Self::Table)
        } else {
            Ok(Self::Text(Input { name, reader }))
        }
    }
}

/// The files named, with each folder replaced by its gradebooks.
pub(super) fn list(args: &GradesArgs) -> Result<Vec<PathBuf>, Problem> {
    let own: Vec<_> =
        args.reported.iter().chain(&args.output.output).filter_map(|it| fs::canonicalize(it).ok()).collect();
    let mut files = Vec::new();
    for path in &args.files {
        if path.is_dir() {
            files.extend(gradebooks_in(path, &own)?);
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}

/// In order, with `grupo2` before `grupo10`. Hidden files, Office's lock files and the command's `own` are left out.
fn gradebooks_in(folder: &Path, own: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let place = || Location::file(folder.display().to_string());
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_gradebook = |path: &PathBuf| {
        let name = name(path);
        let known = name.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension));
        known
            && !name.starts_with(['.', '~'])
            && path.is_file()
            && fs::canonicalize(path).is_ok_and(|it| !own.contains(&it))
    };
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|error| Problem::from_io(place(), &error))?;
    files.retain(is_gradebook);
    files.sort_by_cached_key(|path| {
        let name = name(path);
        let (start, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
        let number = rest.split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse::<u64>().ok());
        (start.to_owned(), number, path.clone())
    });
    if files.is_empty() { Err(Problem::new(place(), Message::new("grades-empty-folder"))) } else { Ok(files) }
}
