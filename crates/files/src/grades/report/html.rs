//! The report as HTML. Its parts carry no styles or scripts of their own, so the server's pages can hold them too.

use askama::Template;
use ventanilla_rules::grades::Finding;
use ventanilla_sheets::words::Words;

use super::chart::Chart;
use super::{Methods, OwnMethod, WorkingView, wording};
use crate::grades::{Audited, PolicyFile, Student};

/// Styles for the parts. They apply inside an element of class `audit`.
pub const STYLES: &str = include_str!("../../../templates/grades/audit.css");

/// The whole report. It displays as a part of a page.
#[derive(Template)]
#[template(path = "grades/report.html")]
pub struct Report<'a> {
    pub groups: &'a [&'a Audited],
    pub policy: &'a PolicyFile,
    /// What could not be read or deserves a look, already in words.
    pub notes: &'a [String],
    pub words: Words,
}

#[derive(Template)]
#[template(path = "grades/page.html")]
struct Page<'a> {
    report: &'a Report<'a>,
    letterhead: &'a [&'a str],
    words: Words,
}

impl Report<'_> {
    /// The report as one page that needs no other file.
    pub fn page<'a>(&'a self, letterhead: &'a [&'a str]) -> impl std::fmt::Display {
        Page { report: self, letterhead, words: self.words }
    }

    fn suspicion(&self) -> Option<String> {
        wording::suspicion(self.groups.iter().map(|it| it.other_weights()), &self.policy.policy, self.words)
    }

    fn methods(&self) -> Methods {
        Methods::of(self.groups.iter().map(|audited| &audited.group))
    }

    fn has_findings(&self) -> bool {
        self.groups.iter().any(|audited| !audited.audit.findings.is_empty())
    }

    fn has_outcomes(&self) -> bool {
        self.groups.iter().all(|it| !it.group.course.policy().scale.bands.is_empty())
    }

    fn figures(&self) -> Vec<(usize, &'static str)> {
        let total = |count: fn(&Audited) -> usize| self.groups.iter().map(|audited| count(audited)).sum();
        let figures = [
            (self.groups.len(), "grades-figure-groups"),
            (total(Audited::checked), "grades-figure-checked"),
            (total(|it| it.audit.findings.len()), "grades-figure-wrong"),
            (total(Audited::outcomes_changed), "grades-figure-outcomes"),
        ];
        figures.into_iter().take(3 + usize::from(self.has_outcomes())).collect()
    }
}

/// A wrong grade, in words.
struct WorkingLine<'a> {
    group: &'a str,
    student: &'a Student,
    reported: String,
    correct: String,
    difference: String,
    class: &'static str,
    /// The outcome reported and the correct one, if they differ.
    change: Option<[String; 2]>,
    cause: String,
    note: Option<String>,
}

impl<'a> WorkingLine<'a> {
    fn new(audited: &'a Audited, finding: &Finding, words: Words) -> Self {
        let standings = || audited.standings(finding).map(|standing| wording::standing(standing, words));
        let [reported, correct] = wording::grades(audited, finding, words);
        Self {
            group: &audited.group.name,
            student: &audited.group.students[finding.student],
            reported,
            correct,
            note: wording::note(audited, finding.student, words),
            difference: wording::signed(finding.difference(), words),
            class: if finding.correct > finding.reported { "lost" } else { "gained" },
            change: audited.changes_outcome(finding).then(standings),
            cause: wording::reason(audited, finding, words).unwrap_or_else(|| "—".to_owned()),
        }
    }
}

/// The students whose outcome changes once their grade is corrected.
#[derive(Template)]
#[template(path = "grades/outcomes.html")]
pub struct OutcomeChanges<'a> {
    lines: Vec<WorkingLine<'a>>,
    /// Whether some wrong grade is in a course with no pass mark, so that its outcome cannot be told.
    lacks_pass_mark: bool,
    words: Words,
}

impl<'a> OutcomeChanges<'a> {
    pub fn new(groups: &[&'a Audited], words: Words) -> Self {
        let changes = |audited: &'a Audited| {
            let findings = audited.audit.findings.iter().filter(|finding| audited.changes_outcome(finding));
            findings.map(move |finding| WorkingLine::new(audited, finding, words))
        };
        let lacks_pass_mark =
            groups.iter().any(|it| it.group.course.policy().scale.bands.is_empty() && !it.audit.findings.is_empty());
        Self { lines: groups.iter().copied().flat_map(changes).collect(), lacks_pass_mark, words }
    }
}

/// One group: its verdict, its chart, its wrong grades and each student's working.
#[derive(Template)]
#[template(path = "grades/group.html")]
pub struct GroupSection<'a> {
    audited: &'a Audited,
    has_chart: bool,
    words: Words,
}

impl<'a> GroupSection<'a> {
    pub fn new(audited: &'a Audited, words: Words) -> Self {
        Self { audited, has_chart: false, words }
    }

    fn with_chart(self) -> Self {
        Self { has_chart: true, ..self }
    }

    fn lines(&self) -> impl Iterator<Item = WorkingLine<'a>> {
        self.audited.audit.findings.iter().map(|finding| WorkingLine::new(self.audited, finding, self.words))
    }

    fn has_causes(&self) -> bool {
        !wording::shares_a_cause(self.audited)
    }

    /// The working of the students whose grade is wrong, or of all the others.
    fn workings(&self, wrong: bool) -> impl Iterator<Item = (&Student, WorkingView)> {
        let students = self.audited.group.students.iter().enumerate();
        let chosen = students.filter(move |(at, _)| self.audited.audit.finding(*at).is_some() == wrong);
        let chosen = chosen.filter(|(at, _)| !self.audited.has_bad_cell(*at));
        chosen.map(|(at, student)| (student, WorkingView::new(self.audited, at, self.words)))
    }
}

/// The policy that was applied, and what an audit does not check.
#[derive(Template)]
#[template(path = "grades/policy.html")]
pub struct PolicySection {
    title: String,
    origin: Option<String>,
    rules: Vec<(String, String)>,
    scope: String,
}

impl PolicySection {
    pub fn new(policy: &PolicyFile, words: Words) -> Self {
        let [title, scope] = ["grades-policy-applied", "grades-scope"].map(|id| words.t(id).to_string());
        Self { title, origin: None, rules: wording::policy(policy, words), scope }
    }

    pub fn of_method(method: &OwnMethod, words: Words) -> Self {
        let title = words.t("grades-methods-of").with("groups", method.title(words)).to_string();
        Self {
            title,
            origin: Some(method.origin(words)),
            rules: method.rules(words),
            scope: words.t("grades-scope-own").to_string(),
        }
    }
}
