//! The table reader.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ventanilla_fuzz::{tell, words_for, workbook};

fuzz_target!(|bytes: &[u8]| {
    let table = workbook(bytes);
    for sheet in table.iter().flat_map(|table| table.sheets()) {
        let mut problems = Vec::new();
        for cell in sheet.rows().flat_map(|row| row.cells()).take(200) {
            assert!(!cell.text().is_empty() && cell.text() == cell.text().trim());
            assert_eq!(sheet.row(cell.row()).cell(cell.column()).value(), cell.value());
            cell.percentage();
            problems.extend([cell.id().err(), cell.decimal().err(), cell.integer().err()].into_iter().flatten());
        }
        tell(&problems, words_for(bytes));
    }
});
