//! The table reader. A mutated archive would only fail its checksum, so input that starts with `<` is zipped first.

#![no_main]

use std::io::{Cursor, Write};

use libfuzzer_sys::fuzz_target;
use ventanilla_fuzz::{table, tell, words_for};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const XLSX_PARTS: [&str; 5] =
    ["xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml", "xl/strings.xml", "xl/sheet.xml"];

fuzz_target!(|bytes: &[u8]| {
    let table = match bytes {
        [b'<', b'w', ..] => table(&zipped(&XLSX_PARTS, bytes)),
        [b'<', ..] => table(&zipped(&["content.xml"], bytes)),
        _ => table(bytes),
    };
    for sheet in table.iter().flat_map(|table| table.sheets()) {
        let mut problems = Vec::new();
        for cell in sheet.rows().flat_map(|row| row.cells()).take(200) {
            assert!(!cell.text().is_empty() && cell.text() == cell.text().trim());
            assert_eq!(sheet.row(cell.row()).cell(cell.column()).value(), cell.value());
            sheet.shown_at(cell.row(), cell.column());
            cell.percentage();
            problems.extend([cell.id().err(), cell.decimal().err(), cell.integer().err()].into_iter().flatten());
        }
        tell(&problems, words_for(bytes));
    }
});

/// Each line of `bytes` becomes one of the parts, and the last takes the rest.
fn zipped(names: &[&str], bytes: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in names.iter().zip(bytes.splitn(names.len(), |byte| *byte == b'\n')) {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        zip.write_all(part).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
