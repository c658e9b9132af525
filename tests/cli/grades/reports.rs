//! What `--output` and `--explain` write.

use std::fs;

use ventanilla_sheets::table::{Limits, Table, Value};

use super::{Desk, gradebook, json};
use crate::run::ventanilla;

fn written(name: &str, input: &str, files: &[&str]) -> Vec<u8> {
    let desk = Desk::new();
    assert_eq!(ventanilla(&[&["grades", "--output", &desk.path(name)], files].concat(), input).answer(), "");
    fs::read(desk.path(name)).unwrap()
}

/// The first student has an id with leading zeros, and a name that a spreadsheet or a browser might obey.
fn awkward() -> String {
    gradebook().replace("ID,", "ID,Name,").replace("A1,", "007,=1+1<b>,").replace("A2,", "008,Eva,")
}

#[test]
fn the_page_puts_outcomes_first_and_needs_no_other_file() {
    let page = String::from_utf8(written("report.html", "", &["examples/gradebooks"])).unwrap();
    let parts =
        ["outcome changes</h2>", "C24569", "Group 1", "Group 2", "Same mistake", "<svg", "dropped</", "Policy applied"];
    let positions = parts.iter().try_fold(0, |from, part| Some(from + page[from..].find(part)?));

    assert!(positions.is_some() && page.contains("checks the arithmetic, not the marks"));
    assert!(["<script", "<link", "src=", "url(", " style="].iter().all(|mark| !page.contains(mark)));
}

#[test]
fn a_students_text_stays_text() {
    let page = String::from_utf8(written("report.html", &awkward(), &[])).unwrap();
    assert!(page.contains("=1+1") && !page.contains("=1+1<b>"));

    let csv = String::from_utf8(written("corrections.csv", &awkward(), &[])).unwrap();
    assert!(csv.contains(",007,'=1+1<b>,55.27,57.54,2.27,no-drop,some-students,fail,second-exam,"), "{csv}");

    let book = Table::from_bytes("book", &written("corrections.xlsx", &awkward(), &[]), Limits::FILE).unwrap();
    let row = book.sheets()[0].row(2);
    assert_eq!([row.cell(1).value(), row.cell(2).value()], [Value::Text("007"), Value::Text("=1+1<b>")]);
    assert_eq!(row.cell(4).value(), Value::Number("57.54".parse().unwrap()));
    assert_eq!(book.sheets().last().unwrap().name(), Some("Policy applied"));
}

#[test]
fn the_page_says_what_could_not_be_read() {
    let desk = Desk::new();
    let args = ["grades", "examples/gradebooks/grupo1.csv", "missing.csv", "--output", &desk.path("report.html")];
    ventanilla(&args, "").refused(&["missing.csv"]);
    assert!(fs::read_to_string(desk.path("report.html")).unwrap().contains("missing.csv: no such file"));
}

#[test]
fn explain_shows_the_drops_and_what_the_figure_matches() {
    let text = ventanilla(&["grades", "--explain", "a1"], gradebook()).answer();
    for part in ["Dropped: Lab 5 (0)", "389 ÷ 9 = 43.2222", "57.54, Second exam", "Consistent with: the lowest mark"] {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
    let data = json(ventanilla(&["grades", "--explain", "A1", "--format", "json"], gradebook()));
    assert_eq!(data["students"][0]["categories"][0]["marks"][4]["status"], "dropped");
    ventanilla(&["grades", "--explain", "Z"], gradebook()).refused(&["“Z”"]);
}

#[test]
fn an_output_that_cannot_be_written_as_named_is_refused() {
    ventanilla(&["grades", "--output", &Desk::new().path("report.pdf")], gradebook()).refused(&[".pdf", ".html"]);
}
