//! One student's arithmetic, in words, for a page or a terminal.

use askama::Template;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Audit, Course, Fraction, Mark, Part, Use};

use super::wording::{self, short};
use crate::grades::Audited;
use crate::words::Words;

/// It displays as a table, and names nobody else.
#[derive(Template)]
#[template(path = "grades/working.html")]
pub struct WorkingView {
    pub(super) words: Words,
    pub(super) parts: Vec<PartView>,
    /// The sum before rounding.
    pub(super) sum: String,
    pub(super) correct: String,
    pub(super) standing: String,
    /// The reported grade and where it stands.
    pub(super) reported: Option<(String, String)>,
    /// What the reported grade matches.
    pub(super) remarks: Vec<String>,
}

pub(super) struct PartView {
    pub(super) name: String,
    pub(super) marks: Vec<MarkView>,
    /// Such as `389 ÷ 9 = 43.2222`.
    pub(super) average: String,
    pub(super) weight: String,
    pub(super) points: String,
}

pub(super) struct MarkView {
    pub(super) item: String,
    pub(super) text: String,
    pub(super) dropped: bool,
}

impl WorkingView {
    /// The arithmetic for any marks, with no reported grade beside it.
    pub fn of_marks(course: &Course, marks: &[Mark], words: Words) -> Self {
        let working = course.working(marks);
        let part = |(category, part)| PartView::new(course, category, part, marks, words);
        Self {
            words,
            parts: working.parts.iter().enumerate().map(part).collect(),
            sum: short(working.exact, words),
            correct: words.decimal(working.grade),
            standing: wording::standing(course.standing(working.grade), words),
            reported: None,
            remarks: Vec::new(),
        }
    }

    pub fn new(audited: &Audited, student: usize, words: Words) -> Self {
        let (course, record) = (&audited.group.course, &audited.group.records[student]);
        let shown = |grade: Decimal| (words.decimal(grade), wording::standing(course.standing(grade), words));
        let remark = wording::remark(audited, student, words);
        Self {
            reported: record.reported.map(shown),
            remarks: vec![remark],
            ..Self::of_marks(course, &record.marks, words)
        }
    }

    /// Also lists the other simple mistakes that give the same figure. That takes a pass over the whole group.
    pub(crate) fn with_other_matches(mut self, audited: &Audited, student: usize) -> Self {
        let (course, words) = (&audited.group.course, self.words);
        let named = audited.audit.finding(student).and_then(|finding| finding.cause());
        for other in
            Audit::matches(course, &audited.group.records, student).iter().filter(|it| Some(it.cause()) != named)
        {
            self.remarks
                .push(words.t("grades-also-fits").with("mistake", wording::mistake(other, course, words)).to_string());
        }
        self
    }
}

impl PartView {
    fn new(course: &Course, category: usize, part: &Part, marks: &[Mark], words: Words) -> Self {
        let average = &part.average;
        let percent = |fraction: &Fraction| short(fraction * &100.into(), words);
        let mark = |&(item, used): &(usize, Use)| {
            let max = course.items()[item].max;
            let text = match marks.get(item) {
                Some(Mark::Points(points)) if max == 100.into() => short(*points, words),
                Some(Mark::Points(points)) => format!("{}/{}", short(*points, words), short(max, words)),
                Some(Mark::Excused) => words.t("grades-mark-excused").to_string(),
                _ if used == Use::Skipped => words.t("grades-mark-skipped").to_string(),
                _ => words.t("grades-mark-blank").to_string(),
            };
            MarkView { item: course.items()[item].name.clone(), text, dropped: used == Use::Dropped }
        };
        let earned = if average.pooled { short(average.earned.clone(), words) } else { percent(&average.earned) };
        Self {
            name: course.policy().categories[category].name.clone(),
            marks: average.uses.iter().map(mark).collect(),
            average: match &average.mean {
                Some(mean) if average.pooled => {
                    format!("{earned} ÷ {} = {}\u{A0}%", short(average.possible.clone(), words), percent(mean))
                }
                Some(mean) => format!("{earned} ÷ {} = {}", short(average.possible.clone(), words), percent(mean)),
                None => words.t("grades-nothing-to-average").to_string(),
            },
            weight: format!("{}\u{A0}%", short(part.weight.clone(), words)),
            points: short(part.points.clone(), words),
        }
    }
}
