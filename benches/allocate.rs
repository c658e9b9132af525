//! `ventanilla seats allocate` on a large campus, on one ten times as large, and on one student's worst case.
//!
//! Each figure covers the whole command: reading, allocating, the separate check and writing every explanation.

mod campus;
mod measure;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use campus::{Campus, GROUPS_HEADER, REQUESTS_A_STUDENT, REQUESTS_HEADER, csv};
use measure::Program;
use ventanilla_files::seats::allocation::{Applicants, Inputs};
use ventanilla_rules::seats::allocation;
use ventanilla_sheets::table::{Limits, Table};

fn main() -> io::Result<()> {
    let small = whole_campus(30_000, 5)?;
    let large = whole_campus(300_000, 3)?;
    println!("allocate, ten times the size: {:.1}× the time, {:.1}× the memory", large.0 / small.0, large.1 / small.1);
    [(20, 4), (100, 3), (250, 2)].into_iter().for_each(|(courses, groups)| new_group(courses, groups));
    worst_case()
}

/// Which group to open for 2,000 requests, with seats for a third of them and nearly every group at hours of its own.
fn new_group(courses: usize, groups_a_course: usize) {
    use allocation::{Day, Group, Meeting, Openings, Request, Student, Timetable};
    let mut rng = fastrand::Rng::with_seed(1);
    let timetable = |rng: &mut fastrand::Rng| -> Timetable {
        let (start, day) = (rng.u16(14..40) * 30, rng.usize(..3));
        [day, day + rng.usize(1..=3)]
            .into_iter()
            .filter_map(|day| Meeting::new(Day::ALL[day], start, start + 120))
            .collect()
    };
    let seats = (2000 / 3 / (courses * groups_a_course)).max(1) as u32;
    let group = |at: usize| Group { course: at / groups_a_course, activity: 0, seats, timetable: timetable(&mut rng) };
    let groups: Vec<_> = (0..courses * groups_a_course).map(group).collect();
    let student = |turn| {
        let wanted = rng.choose_multiple(0..courses, 4).into_iter();
        let requests = wanted.map(|course| Request::new((course * groups_a_course..).take(groups_a_course).collect()));
        let place = ventanilla_rules::seats::Figures::default().place(None, Default::default(), turn);
        Student { enrolled: (0..3).map(|_| timetable(&mut rng)).collect(), ..Student::new(place, requests.collect()) }
    };
    let students: Vec<_> = (0..500).map(student).collect();

    let started = std::time::Instant::now();
    let (decided, in_use) = (allocation::allocate(&groups, &students), Vec::from_iter(0..groups.len()));
    let Openings { best, is_complete } = Openings::of(&groups, &in_use, &students, &decided, u32::MAX);
    let (seconds, seated) = (started.elapsed().as_secs_f64(), best[0].seated);
    println!("new group, 2000 requests in {courses} courses: {seconds:.2} s, seats {seated}, complete: {is_complete}");
}

fn whole_campus(students: usize, runs: usize) -> io::Result<(f64, f64)> {
    let [groups, requests] = write(&Campus::of(students))?;
    let count = students * REQUESTS_A_STUDENT;
    let program = allocate(&groups);
    let assigned = assigned(&program, &requests, count)?;
    let ([ms], mib) = (measure::medians([&program], &requests, runs)?, program.peak_mib(&requests)?);
    println!("allocate, {students} students, {count} requests, {assigned} seats given: {ms:.0} ms, {mib:.0} MiB");
    Ok((ms, mib))
}

fn worst_case() -> io::Result<()> {
    let [groups, requests] = write(&Campus::with_hard_timetables(1))?;
    let program = allocate(&groups);
    if assigned(&program, &requests, 10)? != 9 {
        return Err(io::Error::other("nine of the ten courses fit"));
    }
    let [ms] = measure::medians([&program], &requests, 3)?;
    let [search, check] = search_and_check(&groups, &requests).ok_or_else(|| io::Error::other("the check failed"))?;
    println!(
        "allocate, one student with 10 courses of 126 groups for 9 slots: {ms:.0} ms; search {search:.1}, check {check:.1}"
    );
    Ok(())
}

/// The milliseconds that each takes, inside this process.
fn search_and_check(groups: &Path, requests: &Path) -> Option<[f64; 2]> {
    let (groups, requests) = (&Table::open(groups, Limits::FILE).ok()?, &Table::open(requests, Limits::FILE).ok()?);
    let inputs = Inputs {
        groups,
        requests,
        timetables: None,
        roster: None,
        passed: None,
        requirements: &[],
        tiers: &[],
        scale: Default::default(),
    };
    let (catalog, applicants) = Applicants::read(inputs).ok()?;
    let start = Instant::now();
    let outcomes = allocation::allocate(&catalog.groups, &applicants.students).outcomes;
    let search = start.elapsed();
    let faults = allocation::check(&catalog.groups, &applicants.students, &outcomes);
    faults.is_empty().then(|| [search, start.elapsed() - search].map(|time| time.as_secs_f64() * 1000.0))
}

fn write(campus: &Campus) -> io::Result<[PathBuf; 2]> {
    let table = |name, header, rows| measure::input(name, |out| out.write_all(csv(header, rows).as_bytes()));
    Ok([
        table("allocate-groups.csv", GROUPS_HEADER, &campus.groups)?,
        table("allocate-requests.csv", REQUESTS_HEADER, &campus.requests)?,
    ])
}

fn allocate(groups: &Path) -> Program {
    let groups = groups.to_string_lossy();
    Program::ventanilla(&["seats", "allocate", "--groups", &groups, "--requests", "-", "--format", "csv"])
}

/// How many seats were given. The command fails if its checker finds any fault in them.
fn assigned(program: &Program, requests: &Path, count: usize) -> io::Result<usize> {
    let answer = String::from_utf8(program.output(requests)?).map_err(io::Error::other)?;
    if answer.lines().count() != count + 1 {
        return Err(io::Error::other("expected one row for each request"));
    }
    Ok(answer.matches(",assigned,").count())
}
