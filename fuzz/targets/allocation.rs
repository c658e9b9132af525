//! Meetings, and an allocation's five tables with a form feed between them. The result must pass the checker.

#![no_main]

use std::io::sink;

use libfuzzer_sys::fuzz_target;
use ventanilla_files::seats::allocation::{Applicants, Inputs, Report, Section, meetings};
use ventanilla_fuzz::{table, tell, words_for};
use ventanilla_rules::seats::allocation::{allocate, check};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::Table;
use ventanilla_sheets::words::Words;

fuzz_target!(|bytes: &[u8]| {
    let words = words_for(bytes);
    if let Ok(timetable) = meetings::parse(&String::from_utf8_lossy(bytes))
        && timetable.meetings().len() < 50
    {
        assert_eq!(meetings::parse(&meetings::describe(&timetable, words)), Ok(timetable));
    }
    let tables: Vec<Table> = bytes.splitn(5, |byte| *byte == b'\x0C').filter_map(table).collect();
    if let Err(problems) = decide(&tables, words) {
        tell(&problems, words);
    }
});

fn decide(tables: &[Table], words: Words) -> Result<(), Vec<Problem>> {
    let [groups, requests, others @ ..] = tables else { return Ok(()) };
    let [timetables, roster, passed] = [0, 1, 2].map(|at| others.get(at));
    let (catalog, applicants) = Applicants::read(Inputs {
        groups,
        requests,
        timetables,
        roster,
        passed,
        requirements: &[],
        tiers: &[],
        scale: Default::default(),
    })?;
    let allocation = allocate(&catalog.groups, &applicants.students);
    assert_eq!(check(&catalog.groups, &applicants.students, &allocation.outcomes), []);
    let report = Report { catalog: &catalog, applicants: &applicants, allocation: &allocation, words };
    report.write_json(&mut sink(), &[Section::Allocation, Section::Demand]).unwrap();
    Ok(())
}
