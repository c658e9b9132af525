//! What the fuzz targets share.

use std::io::sink;

use ventanilla_files::Problem;
use ventanilla_files::grades::gradebook::{Gradebook, Setup};
use ventanilla_files::grades::report::{self, Report};
use ventanilla_files::grades::{Audited, Group, PolicyFile};
use ventanilla_files::table::{Limits, Table};
use ventanilla_files::words::{Lang, Words};

/// Small, so that the guards are reached and no input is slow for being large.
const LIMITS: Limits = Limits { file_bytes: 1 << 20, unpacked_bytes: 1 << 20, cells: 20_000 };

/// Either language, so that a message that lacks a value panics in whichever lacks it.
pub fn words_for(bytes: &[u8]) -> Words {
    Words::new(if bytes.len().is_multiple_of(2) { Lang::Es } else { Lang::En })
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

/// Reads a gradebook, audits it and writes its reports.
pub fn audit(table: &Table, policy: &PolicyFile, words: Words) {
    let book = Gradebook::read(table, Setup { policy, assignments: &[], needs_reported: true });
    tell(&book.problems, words);
    tell(&book.warnings, words);
    book.layouts.iter().for_each(|layout| drop(layout.understood(&policy.policy, words)));
    let groups: Vec<Audited> = book.groups.into_iter().map(Group::audit).collect();
    for audited in groups.iter().take(1) {
        report::write_group(&mut sink(), audited, words).unwrap();
        Report { groups: &[audited], policy, notes: &[], words }.page().to_string();
    }
}
