//! Formulas. Input that starts with `=` is a policy's formula, and any other is a workbook to audit by its own method.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ventanilla_files::grades::PolicyFile;
use ventanilla_fuzz::{audit, audit_unprepared, table, tell, words_for, workbook};

const GRADEBOOK: &[u8] = b"ID,T1,T2,T3,Examen,Nota final\nA,80,60.5,100,70,76\nB,NP,,0,29.95,12\nC,1,2,3,,2\n";

fuzz_target!(|bytes: &[u8]| {
    let words = words_for(bytes);
    if let Some(formula) = bytes.strip_prefix(b"=") {
        let toml = [&b"[grade]\nformula = '''"[..], formula, &b"'''"[..]].concat();
        match PolicyFile::from_toml("fuzz", &toml) {
            Ok(policy) => audit(&table(GRADEBOOK).unwrap(), &policy, words),
            Err(problems) => tell(&problems, words),
        }
    } else if let Some(table) = workbook(bytes) {
        audit_unprepared(&table, words);
    }
});
