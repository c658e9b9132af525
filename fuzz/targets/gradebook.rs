//! Gradebooks and tables of reported grades, under the default policy and under the one that `grades init` writes.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::gradebook::{ReportedGrades, Starter};
use ventanilla_fuzz::{audit, table, tell, words_for};

fuzz_target!(|bytes: &[u8]| {
    let (Some(table), words) = (table(bytes), words_for(bytes)) else { return };
    let usual = PolicyFile::usual(words.lang());
    audit(&table, &usual, words);
    if let Err(problems) = ReportedGrades::read(&table, &usual) {
        tell(&problems, words);
    }
    match Starter::of(&table, &usual, words) {
        Ok(starter) => {
            let toml = starter.policy.to_toml(words);
            let policy = PolicyFile::from_toml("fuzz", toml.as_bytes());
            audit(&table, &policy.unwrap_or_else(|problems| panic!("{problems:?} in\n{toml}")), words);
        }
        Err(problem) => tell(&[problem], words),
    }
});
