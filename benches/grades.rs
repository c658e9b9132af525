//! How fast `grades` runs, and in how much memory. `oracles/finalgrade_check.py` times it beside finalgrade.

mod measure;

use std::io::{self, Write};

use fastrand::Rng;
use measure::Program;
use ventanilla_files::export::{Cell, Listing, workbook};
use ventanilla_rules::Decimal;

const GROUP_SIZE: usize = 500;

/// Marks, and a grade that one time in four was computed with no drop.
fn student(rng: &mut Rng) -> ([u32; 23], Decimal) {
    let marks = [(); 23].map(|()| rng.u32(0..=100));
    let dropped = u32::from(rng.u8(..4) > 0);
    let mean =
        |marks: &[u32]| (marks.iter().sum::<u32>() - dropped * marks.iter().min().unwrap_or(&0)) * 90 / (10 - dropped);
    let ninetieths = 30 * mean(&marks[..10]) + 20 * mean(&marks[10..20]) + 50 * 30 * marks[20..].iter().sum::<u32>();
    (marks, Decimal::new(((ninetieths + 45) / 90).into(), 2))
}

fn text(out: &mut dyn Write, students: usize) -> io::Result<()> {
    let mut rng = Rng::with_seed(2);
    writeln!(out, "{}", students / GROUP_SIZE)?;
    for number in 0..students {
        if number % GROUP_SIZE == 0 {
            writeln!(out, "{} {GROUP_SIZE}", number / GROUP_SIZE + 1)?;
        }
        let (marks, reported) = student(&mut rng);
        writeln!(out, "C{number:06} {} {reported}", marks.map(|mark| mark.to_string()).join(" "))?;
    }
    Ok(())
}

/// The first group of [`text`].
fn spreadsheet(out: &mut dyn Write) -> io::Result<()> {
    let mut rng = Rng::with_seed(2);
    let items =
        [("Lab", 10), ("Quiz", 10), ("Exam", 3)].map(|(kind, count)| (1..=count).map(move |n| format!("{kind} {n}")));
    let header = ["ID".to_owned()].into_iter().chain(items.into_iter().flatten()).chain(["Final grade".to_owned()]);
    let row = |number| {
        let (marks, reported) = student(&mut rng);
        [vec![Cell::from(format!("C{number:06}"))], marks.map(Cell::from).to_vec(), vec![reported.into()]].concat()
    };
    let sheet = Listing { name: "Grupo 1".into(), header: header.collect(), rows: (0..GROUP_SIZE).map(row).collect() };
    out.write_all(&workbook(&[sheet])?)
}

fn main() -> io::Result<()> {
    let json = Program::ventanilla(&["grades", "--format", "json"]);
    for (label, students, runs) in [("50,000 students", 50_000, 21), ("500,000 students", 500_000, 5)] {
        let input = measure::input("grades.txt", |out| text(out, students))?;
        measure::beside_baseline("grades", label, &input, runs)?;
        let [ms] = measure::medians([&json], &input, 3)?;
        println!("grades, {label}, as JSON with causes: {ms:.1} ms, {:.1} MiB", json.peak_mib(&input)?);
    }

    let (book, same) =
        (measure::input("grades.xlsx", spreadsheet)?, measure::input("grades.txt", |out| text(out, GROUP_SIZE))?);
    if Program::ventanilla(&["grades"]).output(&book)? != Program::baseline("grades")?.output(&same)? {
        return Err(io::Error::other("the workbook and the baseline disagree"));
    }
    let report = Program::ventanilla(&["grades", "--output", &measure::scratch("grades.html").to_string_lossy()]);
    let [ms] = measure::medians([&report], &book, 11)?;
    println!("grades, an XLSX of 500 students to HTML: {ms:.1} ms, {:.1} MiB", report.peak_mib(&book)?);
    Ok(())
}
