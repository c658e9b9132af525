//! `ventanilla seats allocate` on a large campus, on one ten times as large, and on one student's worst case.
//!
//! Each figure covers the whole command: reading, allocating, the separate check and writing every explanation.

mod measure;

use std::io::{self, Write};
use std::path::Path;

use fastrand::Rng;
use measure::Program;

const GROUPS_HEADER: &str = "course,group,seats,meetings";
const REQUESTS_HEADER: &str = "document,course,groups,credits,weighted_sum,reason";
const REQUESTS_A_STUDENT: usize = 5;
const GROUPS_A_COURSE: usize = 4;

fn main() -> io::Result<()> {
    let small = campus(30_000, 5)?;
    let large = campus(300_000, 3)?;
    println!("allocate, ten times the size: {:.1}× the time, {:.1}× the memory", large.0 / small.0, large.1 / small.1);
    worst_case()
}

/// Some courses are far more wanted than others, and there are seats for about two requests in three.
fn campus(students: usize, runs: usize) -> io::Result<(f64, f64)> {
    let mut rng = Rng::with_seed(7);
    let courses = students / 30;
    let groups = measure::input("allocate-groups.csv", |out| {
        writeln!(out, "{GROUPS_HEADER}")?;
        for (course, group) in (0..courses).flat_map(|course| (1..=GROUPS_A_COURSE).map(move |group| (course, group))) {
            let (first, second) = [("Mon", "Wed"), ("Tue", "Thu"), ("Wed", "Fri")][rng.usize(0..3)];
            let start = 7 + 2 * rng.u8(0..6);
            let hours = format!("{start:02}:00-{:02}:00", start + 2);
            writeln!(out, "{},{group},{},{first} {hours}; {second} {hours}", 1_000_000 + course, rng.u8(10..=40))?;
        }
        Ok(())
    })?;
    let requests = measure::input("allocate-requests.csv", |out| write_requests(out, students, courses, &mut rng))?;

    let count = students * REQUESTS_A_STUDENT;
    let program = allocate(&groups);
    let assigned = assigned(&program, &requests, count)?;
    let ([ms], mib) = (measure::medians([&program], &requests, runs)?, program.peak_mib(&requests)?);
    println!("allocate, {students} students, {count} requests, {assigned} seats given: {ms:.0} ms, {mib:.0} MiB");
    Ok((ms, mib))
}

/// The rows of different students are mixed, as they are in a form.
fn write_requests(out: &mut dyn Write, students: usize, courses: usize, rng: &mut Rng) -> io::Result<()> {
    let mut rows = Vec::new();
    for student in 0..students {
        let credits = rng.u32(8..=24);
        let tenths = rng.u32(credits * 25..=credits * 50);
        let mut wanted = Vec::new();
        while wanted.len() < REQUESTS_A_STUDENT {
            let course = 1_000_000 + (rng.f64().powi(2) * courses as f64) as usize;
            wanted.extend((!wanted.contains(&course)).then_some(course));
        }
        for course in wanted {
            let mut groups: Vec<String> = (1..=GROUPS_A_COURSE).map(|group| group.to_string()).collect();
            rng.shuffle(&mut groups);
            let groups = groups[..rng.usize(0..=GROUPS_A_COURSE)].join(" ");
            let (whole, tenth) = (tenths / 10, tenths % 10);
            rows.push(format!("{student:010},{course},{groups},{credits},{whole}.{tenth},Me falta para graduarme"));
        }
    }
    rng.shuffle(&mut rows);
    writeln!(out, "{REQUESTS_HEADER}\n{}", rows.join("\n"))
}

/// Ten courses for nine slots, each with 126 timetables that cannot be merged.
fn worst_case() -> io::Result<()> {
    let groups = measure::input("allocate-groups.csv", |out| {
        writeln!(out, "{GROUPS_HEADER}")?;
        (0..10 * 126).try_for_each(|index| {
            let (course, group) = (index / 126, index % 126);
            let (hour, minute) = (7 + group % 9, group / 9);
            writeln!(out, "C{course},{group},1,Mon {hour:02}:{minute:02}-{:02}:00", hour + 1)
        })
    })?;
    let requests = measure::input("allocate-requests.csv", |out| {
        writeln!(out, "{REQUESTS_HEADER}")?;
        (0..10).try_for_each(|course| writeln!(out, "1,C{course},,10,40,"))
    })?;

    let program = allocate(&groups);
    if assigned(&program, &requests, 10)? != 9 {
        return Err(io::Error::other("nine of the ten courses fit"));
    }
    let [ms] = measure::medians([&program], &requests, 3)?;
    println!("allocate, one student with 10 courses of 126 groups for 9 slots: {ms:.0} ms");
    Ok(())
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
