//! Policies. One that is accepted must read back from what it writes, and must be safe to apply.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ventanilla_files::grades::PolicyFile;
use ventanilla_fuzz::{audit, table, tell, words_for};

const GRADEBOOK: &[u8] = include_bytes!("../seeds/gradebook.csv");

fuzz_target!(|bytes: &[u8]| {
    let words = words_for(bytes);
    match PolicyFile::from_toml("fuzz", bytes) {
        Ok(policy) => {
            let toml = policy.to_toml(words);
            let again = PolicyFile::from_toml("again", toml.as_bytes());
            assert_eq!(again.unwrap_or_else(|problems| panic!("{problems:?} in\n{toml}")).to_toml(words), toml);
            audit(&table(GRADEBOOK).unwrap(), &policy, words);
        }
        Err(problems) => tell(&problems, words),
    }
});
