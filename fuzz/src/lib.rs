//! What the fuzz targets share.

use std::io::{Cursor, Write, sink};

use ventanilla_files::grades::gradebook::{Gradebook, Setup};
use ventanilla_files::grades::report::{self, Report};
use ventanilla_files::grades::{Audited, Group, PolicyFile, bounded};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Limits, Table};
use ventanilla_sheets::words::{Lang, Words};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// Small, so that the guards are reached and no input is slow for being large.
const LIMITS: Limits = Limits { file_bytes: 1 << 20, unpacked_bytes: 1 << 20, cells: 20_000 };

const XLSX_PARTS: [&str; 5] =
    ["xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml", "xl/strings.xml", "xl/sheet.xml"];

/// Either language, so that a message that lacks a value panics in whichever lacks it.
pub fn words_for(bytes: &[u8]) -> Words {
    ventanilla_files::words(if bytes.len().is_multiple_of(2) { Lang::Es } else { Lang::En })
}

/// Words the first and the last problem. Wording them all would take most of the time.
pub fn tell(problems: &[Problem], words: Words) {
    for problem in problems.first().into_iter().chain(problems.last()) {
        assert!(!problem.render(words).contains('\u{1B}'), "a problem can command the terminal");
    }
}

pub fn table(bytes: &[u8]) -> Option<Table> {
    Table::from_bytes("fuzz", bytes, LIMITS).map_err(|problem| tell(&[problem], words_for(bytes))).ok()
}

/// Like [`table`]. A mutated archive would only fail its checksum, so input that starts with `<` is zipped first.
pub fn workbook(bytes: &[u8]) -> Option<Table> {
    match bytes {
        [b'<', b'w', ..] => table(&zipped(&XLSX_PARTS, bytes)),
        [b'<', ..] => table(&zipped(&["content.xml"], bytes)),
        _ => table(bytes),
    }
}

/// Each line of `bytes` becomes one of the parts, and the last takes the rest.
fn zipped(names: &[&str], bytes: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in names.iter().zip(bytes.splitn(names.len(), |byte| *byte == b'\n')) {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        zip.write_all(part).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Reads a gradebook, audits it and writes its reports.
pub fn audit(table: &Table, policy: &PolicyFile, words: Words) {
    write_reports(Gradebook::read(table, Setup::new(policy, true), None), policy, words);
}

/// The same, with each sheet under its own method.
pub fn audit_unprepared(table: &Table, words: Words) {
    let policy = &PolicyFile::usual(words.lang());
    let work = || write_reports(Gradebook::read(table, Setup::new(policy, false), None), policy, words);
    bounded(&table.place(), table.cells(), work).unwrap_or_else(|problem| tell(&[problem], words));
}

fn write_reports(book: Gradebook<'_>, policy: &PolicyFile, words: Words) {
    tell(&book.problems, words);
    tell(&book.warnings, words);
    book.layouts.iter().for_each(|layout| drop(layout.understood(&layout.policy(policy).policy, words)));
    let groups: Vec<Audited> = book.groups.into_iter().map(Group::audit).collect();
    for audited in groups.iter().take(1) {
        report::write_group(&mut sink(), audited, words).unwrap();
        Report { groups: &[audited], policy, notes: &[], words }.page(&[]).to_string();
    }
}
