//! How `grades` fares on a large workbook with formulas, and on many items with different maxima.

mod measure;

use std::io::{self, Write};

use fastrand::Rng;
use measure::Program;
use rust_xlsxwriter::{Formula, Workbook, XlsxError};

/// One grade in this many is typed over its formula.
const TYPED_EVERY: u32 = 100;

/// Ten tasks in B to K with the lowest dropped, seven quizzes in L to R, three midterms in S to U, then the formulas.
fn with_formulas(students: u32) -> Result<Vec<u8>, XlsxError> {
    let (mut rng, mut book) = (Rng::with_seed(4), Workbook::new());
    let sheet = book.add_worksheet();
    let items = [("Tarea", 10), ("Quiz", 7), ("Parcial", 3)]
        .map(|(kind, count)| (1..=count).map(move |n| format!("{kind} {n}")));
    sheet.write(0, 0, "Carné")?;
    sheet.write_row(0, 1, items.into_iter().flatten())?;
    sheet.write_row(0, 21, ["Tareas", "Quices", "Parciales", "Nota final"])?;
    for row in 1..=students {
        let (marks, r) = ([(); 20].map(|()| rng.u32(30..=100)), row + 1);
        let sum = |marks: &[u32]| f64::from(marks.iter().sum::<u32>());
        let lowest = f64::from(marks[..10].iter().copied().min().unwrap_or(0));
        let means = [(sum(&marks[..10]) - lowest) / 9.0, sum(&marks[10..17]) / 7.0, sum(&marks[17..]) / 3.0];
        let grade = ((means[0] * 0.3 + means[1] * 0.2 + means[2] * 0.5) * 100.0).round() / 100.0;
        let formulas = [
            (format!("=(SUM(B{r}:K{r})-MIN(B{r}:K{r}))/9"), means[0]),
            (format!("=AVERAGE(L{r}:R{r})"), means[1]),
            (format!("=AVERAGE(S{r}:U{r})"), means[2]),
            (format!("=ROUND(V{r}*0.3+W{r}*0.2+X{r}*0.5,2)"), grade),
        ];
        sheet.write(row, 0, format!("C{row:06}"))?;
        sheet.write_row(row, 1, marks)?;
        for (column, (formula, value)) in (21..).zip(formulas) {
            sheet.write_formula(row, column, Formula::new(formula).set_result(value.to_string()))?;
        }
        if row.is_multiple_of(TYPED_EVERY) {
            sheet.write(row, 24, grade - 5.0)?;
        }
    }
    book.save_to_buffer()
}

/// Forty students. Their reported grades are arbitrary, so that every cause is searched for.
fn with_maxima(out: &mut dyn Write, maxima: &[u32]) -> io::Result<()> {
    let mut rng = Rng::with_seed(5);
    let titles: Vec<_> = (1..).zip(maxima).map(|(number, max)| format!("Tarea {number} /{max}")).collect();
    writeln!(out, "ID,{},Nota final", titles.join(","))?;
    for student in 0..40 {
        let marks: Vec<_> = maxima.iter().map(|&max| rng.u32(max / 2..=max).to_string()).collect();
        writeln!(out, "C{student:06},{},{}.{:02}", marks.join(","), rng.u32(70..80), rng.u32(0..100))?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let json = Program::ventanilla(&["grades", "--format", "json"]);
    for (label, students, runs) in [("5,000", 5_000, 11), ("50,000", 50_000, 3)] {
        let bytes = with_formulas(students).map_err(io::Error::other)?;
        let book = measure::input("formulas.xlsx", |out| out.write_all(&bytes))?;
        let answer: serde_json::Value = serde_json::from_slice(&json.output(&book)?)?;
        let findings = answer["groups"][0]["findings"].as_array().map_or(&[][..], Vec::as_slice);
        if findings.len() != (students / TYPED_EVERY) as usize || findings.iter().any(|it| it["cause"] != "typed-over")
        {
            return Err(io::Error::other("the findings are not the grades that were typed over"));
        }
        let [ms] = measure::medians([&json], &book, runs)?;
        println!("grades, an XLSX of {label} students with formulas: {ms:.1} ms, {:.1} MiB", json.peak_mib(&book)?);
    }

    let policy =
        measure::input("maxima.toml", |out| writeln!(out, "[[category]]\nname = 'Tarea'\nweight = 100\ndrop = 2"))?;
    let mut rng = Rng::with_seed(6);
    let mixed = [(); 200].map(|()| rng.u32(10..=120));
    let same = measure::input("same-maxima.csv", |out| with_maxima(out, &[100; 200]))?;
    let mixed = measure::input("mixed-maxima.csv", |out| with_maxima(out, &mixed))?;
    let [on_same, on_mixed] = [&same, &mixed].map(|book| {
        Program::ventanilla(&[
            "grades",
            "--format",
            "json",
            "--policy",
            &policy.to_string_lossy(),
            &book.to_string_lossy(),
        ])
    });
    // Each names its own file, so its standard input is not read.
    let [same_ms, mixed_ms] = measure::medians([&on_same, &on_mixed], &policy, 11)?;
    let ratio = mixed_ms / same_ms;
    println!(
        "grades, 40 students and 200 items: {same_ms:.1} ms out of 100, {mixed_ms:.1} ms with mixed maxima, {ratio:.1}×"
    );
    Ok(())
}
