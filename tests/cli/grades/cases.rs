//! The made-up files in `tests/cases`, and the one helper that audits them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value;

use super::Desk;
use crate::run::{Ran, ventanilla};

/// Where a case's method comes from.
#[derive(Clone, Copy)]
pub(super) enum Rules<'a> {
    /// No policy is given.
    Own,
    /// What `grades init` writes for this case.
    InitOf(&'a str),
    /// The policy in this case file.
    File(&'a str),
    Toml(&'a str),
}

pub(super) struct Audited {
    pub(super) groups: Vec<Value>,
    /// What was understood, and the warnings.
    pub(super) notes: String,
}

pub(super) fn path(case: &str) -> String {
    format!("tests/cases/{case}")
}

pub(super) fn read_json(case: &str) -> Value {
    serde_json::from_slice(&fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path(case))).unwrap()).unwrap()
}

pub(super) fn init(case: &str) -> String {
    ventanilla(&["grades", "init", &path(case)], "").answer()
}

pub(super) fn run(case: &str, rules: Rules<'_>, flags: &[&str]) -> Ran {
    let (desk, gradebook) = (Desk::new(), path(case));
    let policy = match rules {
        Rules::Own => None,
        Rules::InitOf(source) => Some(desk.file("policy.toml", init(source))),
        Rules::File(file) => Some(path(file)),
        Rules::Toml(toml) => Some(desk.file("policy.toml", toml)),
    };
    let mut args = vec!["grades", gradebook.as_str()];
    if let Some(policy) = &policy {
        args.extend(["--policy", policy.as_str()]);
    }
    args.extend_from_slice(flags);
    ventanilla(&args, "")
}

/// Audits a case, which must end with status 0.
#[track_caller]
pub(super) fn audit(case: &str, rules: Rules<'_>) -> Audited {
    Audited::of(run(case, rules, &["--format", "json"]))
}

/// A figure, whether the JSON has it as text or as a number.
pub(super) fn figure(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| value.as_str().unwrap().parse().unwrap())
}

impl Audited {
    #[track_caller]
    pub(super) fn of(ran: Ran) -> Self {
        let notes = ran.stderr.clone();
        Self { groups: super::json(ran)["groups"].as_array().unwrap().clone(), notes }
    }

    /// By student.
    pub(super) fn findings(&self) -> BTreeMap<&str, &Value> {
        let findings = self.groups.iter().flat_map(|group| group["findings"].as_array().unwrap());
        findings.map(|finding| (finding["student"].as_str().unwrap(), finding)).collect()
    }

    /// Asserts how many students there are, and which have a finding, in the order of their ids.
    #[track_caller]
    pub(super) fn finds(self, students: u64, wrong: &[&str]) -> Self {
        let counted: u64 = self.groups.iter().map(|group| group["students"].as_u64().unwrap()).sum();
        let found: Vec<_> = self.findings().into_keys().collect();
        assert_eq!((counted, found.as_slice()), (students, wrong), "{}", self.notes);
        self
    }

    #[track_caller]
    pub(super) fn checks(self, students: u64) -> Self {
        let checked: u64 = self.groups.iter().map(|group| group["checked"].as_u64().unwrap()).sum();
        assert_eq!(checked, students, "{}", self.notes);
        self
    }

    #[track_caller]
    pub(super) fn says(self, part: &str) -> Self {
        assert!(self.notes.contains(part), "no {part:?} in:\n{}", self.notes);
        self
    }
}
