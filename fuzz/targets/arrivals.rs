//! The log of arrivals. One that is accepted must be safe to replay.

#![no_main]

use std::io::sink;

use libfuzzer_sys::fuzz_target;
use ventanilla_files::line::{Arrivals, Rehearsal};
use ventanilla_fuzz::{table, tell, words_for};
use ventanilla_rules::line::live::{MINUTE, Settings};

fuzz_target!(|bytes: &[u8]| {
    let (Some(table), words) = (table(bytes), words_for(bytes)) else { return };
    match Arrivals::read(&table, 5 * MINUTE) {
        Ok(arrivals) => {
            let staffings = vec![Settings { counters: 2, service_seconds: 300, ..Settings::default() }];
            let rehearsal = Rehearsal { arrivals: &arrivals, staffings, closes: 480 * MINUTE };
            if bytes.len().is_multiple_of(3) {
                rehearsal.write_summary(&mut sink(), words).unwrap();
            } else {
                rehearsal.write_csv(&mut sink()).unwrap();
            }
        }
        Err(problems) => tell(&problems, words),
    }
});
