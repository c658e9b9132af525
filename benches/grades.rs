//! How fast `grades` runs, and in how much memory. `oracles/finalgrade_check.py` times it beside finalgrade.

mod gradebooks;
mod measure;

use std::io::{self, Write};

use fastrand::Rng;
use gradebooks::{spreadsheet, student};
use measure::Program;

const GROUP_SIZE: usize = 500;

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

fn main() -> io::Result<()> {
    let json = Program::ventanilla(&["grades", "--format", "json"]);
    for (label, students, runs) in [("50,000 students", 50_000, 21), ("500,000 students", 500_000, 5)] {
        let input = measure::input("grades.txt", |out| text(out, students))?;
        measure::beside_baseline("grades", label, &input, runs)?;
        let [ms] = measure::medians([&json], &input, 3)?;
        println!("grades, {label}, as JSON with causes: {ms:.1} ms, {:.1} MiB", json.peak_mib(&input)?);
    }

    let first_group = spreadsheet(&mut Rng::with_seed(2), 1, GROUP_SIZE)?;
    let (book, same) = (
        measure::input("grades.xlsx", |out| out.write_all(&first_group))?,
        measure::input("grades.txt", |out| text(out, GROUP_SIZE))?,
    );
    if Program::ventanilla(&["grades"]).output(&book)? != Program::baseline("grades")?.output(&same)? {
        return Err(io::Error::other("the workbook and the baseline disagree"));
    }
    let report = Program::ventanilla(&["grades", "--output", &measure::scratch("grades.html").to_string_lossy()]);
    let [ms] = measure::medians([&report], &book, 11)?;
    println!("grades, an XLSX of 500 students to HTML: {ms:.1} ms, {:.1} MiB", report.peak_mib(&book)?);
    Ok(())
}
