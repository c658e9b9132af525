//! Inputs on which a fuzzer once found a fault, cut down to what matters.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::gradebook::Starter;
use ventanilla_sheets::table::{Limits, Table};
use ventanilla_sheets::words::Lang;

fn table(text: &str) -> Table {
    Table::from_bytes("t", text.as_bytes(), Limits::FILE).unwrap()
}

/// What is wrong with the policy that `grades init` writes for a gradebook.
fn faults_of_starter(gradebook: &str) -> Vec<String> {
    let words = ventanilla_files::words(Lang::En);
    let toml = Starter::of(&table(gradebook), &PolicyFile::usual(Lang::En), words).unwrap().policy.to_toml(words);
    let problems = PolicyFile::from_toml("p", toml.as_bytes()).err().unwrap_or_default();
    problems.iter().map(|problem| problem.render(words)).collect()
}

#[test]
fn a_starting_policy_names_no_untitled_column() {
    assert_eq!(faults_of_starter("Carné,Lab 1,Lab 2,,Nota final\nA1,80,90,70,85\n"), [""; 0]);
}

#[test]
fn a_starting_policy_has_no_maximum_that_a_policy_refuses() {
    assert_eq!(faults_of_starter("Carné,Lab 1,Lab 2,Nota final\nA1,80,1009100,85\nA2,70,60,11\n"), [""; 0]);
}
