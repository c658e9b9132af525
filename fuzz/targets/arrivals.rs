//! The log of arrivals. One that is accepted must be safe to replay.

#![no_main]

use std::io::sink;

use libfuzzer_sys::fuzz_target;
use ventanilla_files::line::{Arrivals, LogContext, Rehearsal};
use ventanilla_fuzz::{table, tell, words_for};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{MINUTE, Plan, Settings};

fuzz_target!(|bytes: &[u8]| {
    let (Some(table), words) = (table(bytes), words_for(bytes)) else { return };
    match Arrivals::read(&table, &LogContext { usual_duration: 5 * MINUTE, opens: None, services: &[] }) {
        Ok(arrivals) => {
            let settings = Settings { service_seconds: 300, ..Settings::default() };
            let plan = Plan { settings, closes: Moment(480 * MINUTE), ..Plan::default() };
            let rehearsal = Rehearsal { arrivals: &arrivals, plan, counters: 2..=2 };
            if bytes.len().is_multiple_of(3) {
                rehearsal.write_summary(&mut sink(), words).unwrap();
            } else {
                rehearsal.write_csv(&mut sink()).unwrap();
            }
        }
        Err(problems) => tell(&problems, words),
    }
});
