//! `ventanilla grades`, through the real binary.

mod audits;
mod cases;
mod computed;
mod course;
mod disagreements;
mod doubts;
mod fitted;
mod gradebooks;
mod layouts;
mod policy;
mod provisions;
mod reports;
mod stated;
mod text;
mod workbooks;

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::run::{Ran, ventanilla};

/// Two made-up students' marks: 10 labs, 10 quizzes and 3 exams.
const MARKS: [[u8; 23]; 2] = [
    [28, 19, 67, 21, 0, 29, 45, 87, 66, 27, 59, 50, 64, 20, 27, 4, 91, 37, 57, 71, 91, 79, 34],
    [90, 18, 56, 89, 20, 100, 75, 84, 90, 97, 89, 90, 100, 90, 95, 45, 10, 100, 85, 100, 90, 75, 82],
];

/// The first student's grade is 57.54, but was reported with no drop. The second's is right.
const REPORTED: [&str; 2] = ["55.27", "82.18"];

/// The 23 items' titles, made by `title` from each one's category and number.
fn titles(title: impl Fn(usize, usize) -> String) -> Vec<String> {
    let items = [10, 10, 3].into_iter().enumerate().flat_map(|(kind, count)| (1..=count).map(move |n| (kind, n)));
    items.map(|(kind, number)| title(kind, number)).collect()
}

fn named(kind: usize, number: usize) -> String {
    format!("{} {number}", ["Lab", "Quiz", "Exam"][kind])
}

fn marks(student: usize, separator: &str) -> String {
    MARKS[student].map(|mark| mark.to_string()).join(separator)
}

/// The two students, A1 and A2, as plain CSV.
fn gradebook() -> String {
    let rows = [0, 1].map(|at| format!("A{},{},{}\n", at + 1, marks(at, ","), REPORTED[at]));
    format!("ID,{},Final grade\n{}", titles(named).join(","), rows.concat())
}

fn usual_policy() -> String {
    ventanilla(&["grades", "init", "examples/grades.txt"], "").answer()
}

/// A folder of input files.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}

fn with_policy(policy: &str, gradebook: &str, flags: &[&str]) -> Ran {
    let desk = Desk::new();
    ventanilla(&[&["grades", "--policy", &desk.file("policy.toml", policy)], flags].concat(), gradebook)
}

fn json(ran: Ran) -> Value {
    serde_json::from_str(&ran.answer()).unwrap()
}
