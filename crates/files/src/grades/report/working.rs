//! One student's arithmetic, in words, for a page or a terminal.

use askama::Template;
use ventanilla_rules::Decimal;
use ventanilla_rules::formula::Value;
use ventanilla_rules::grades::{Applied, Audit, Course, Fraction, Mark, Part, Step, Subject, Use, Working};
use ventanilla_sheets::words::Words;

use super::cells::{self, slot_name, titled};
use super::formulas::describe;
use super::policies;
use super::wording::{self, short};
use crate::grades::{Audited, Unchecked};

/// It displays as a table, and names nobody else.
#[derive(Template)]
#[template(path = "grades/working.html")]
pub struct WorkingView {
    pub(super) words: Words,
    /// The categories, and then the formulas' steps.
    pub(super) parts: Vec<PartView>,
    /// The sum before rounding, and the grade after each provision that applied.
    pub(super) totals: Vec<(String, String)>,
    /// The correct grade and where it stands.
    pub(super) correct: (String, String),
    pub(super) reported: Option<(String, String)>,
    /// What the reported grade matches.
    pub(super) remarks: Vec<String>,
    /// The formulas behind a finding, as the sheet has them.
    pub(super) formulas: Vec<(String, String)>,
}

pub(super) struct PartView {
    pub(super) name: String,
    pub(super) marks: Vec<MarkView>,
    /// Such as `389 ÷ 9 = 43.2222; × 30 %`.
    pub(super) arithmetic: String,
    pub(super) result: String,
    /// Whether its marks are of different kinds, so that each needs its title.
    pub(super) is_step: bool,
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
        let steps = course.provisions().calculation.iter().flat_map(|it| (it.inputs..).zip(&it.steps));
        let categories =
            working.parts.iter().enumerate().map(|(at, part)| PartView::of_category(course, at, part, &working, words));
        let sum = course
            .provisions()
            .calculation
            .is_none()
            .then(|| (words.t("grades-sum").to_string(), short(working.sum.clone(), words)));
        let applied = working
            .applied
            .iter()
            .map(|(applied, after)| (provision(course, *applied, marks, words), short(after.clone(), words)));
        Self {
            words,
            parts: categories
                .chain(steps.map(|(slot, step)| PartView::of_step(course, slot, step, &working.values, words)))
                .collect(),
            totals: sum.into_iter().chain(applied).collect(),
            correct: match course.non_grade(marks) {
                Some(Value::Text(letter)) if !letter.trim().is_empty() => (letter.to_string(), String::new()),
                Some(_) => ("—".to_owned(), String::new()),
                None => shown(course, marks, working.grade, words),
            },
            reported: None,
            remarks: Vec::new(),
            formulas: Vec::new(),
        }
    }

    pub fn new(audited: &Audited, student: usize, words: Words) -> Self {
        let (course, record) = (&audited.group.course, &audited.group.records[student]);
        let mut view = Self::of_marks(course, &record.marks, words);
        let [reported_as, correct_as] = audited.group.letters(student);
        match audited.unchecked.get(&student) {
            None if correct_as.is_none() => {
                view.correct = shown(course, &record.marks, audited.audit.grades[student], words);
            }
            Some(Unchecked::Rule | Unchecked::Mark(_)) => view.correct = ("—".to_owned(), String::new()),
            _ => {}
        }
        view.reported = reported_as
            .map(|word| (word, String::new()))
            .or(record.reported.map(|grade| shown(course, &record.marks, grade, words)));
        view.remarks = vec![wording::remark(audited, student, words)];
        if audited.audit.finding(student).is_some_and(|finding| finding.proven)
            || audited.unchecked.get(&student) == Some(&Unchecked::Formula)
        {
            view.formulas = cells::formulas(&audited.group, student, words);
        }
        view
    }

    /// Also lists the other simple mistakes that give the same figure. That takes a pass over the whole group.
    pub(crate) fn with_other_matches(mut self, audited: &Audited, student: usize) -> Self {
        let (course, words) = (&audited.group.course, self.words);
        let Some(finding) = audited.audit.finding(student).filter(|finding| !finding.proven) else { return self };
        for other in Audit::matches(course, &audited.group.records, student)
            .iter()
            .filter(|it| Some(it.cause()) != finding.cause())
        {
            self.remarks
                .push(words.t("grades-also-fits").with("mistake", wording::mistake(other, course, words)).to_string());
        }
        self
    }
}

fn shown(course: &Course, marks: &[Mark], grade: Decimal, words: Words) -> (String, String) {
    (words.decimal(grade), wording::standing_beside(grade, course.standing_of(marks, grade), words))
}

/// What a provision did, as the label of the grade after it.
fn provision(course: &Course, applied: Applied, marks: &[Mark], words: Words) -> String {
    let (provisions, categories) = (course.provisions(), &course.policy().categories);
    let item =
        |item: usize| format!("{} ({})", course.items()[item].name, mark(course, item, marks, Use::Counted, words));
    match applied {
        Applied::Subtotal(at) => {
            let subtotal = &provisions.subtotals[at];
            words.t("grades-applied-subtotal").with("name", &subtotal.name).with("step", subtotal.step).to_string()
        }
        Applied::Exemption(at) => words
            .t("grades-applied-exemption")
            .with("name", &categories[provisions.exemptions[at].category].name)
            .to_string(),
        Applied::Conversion => words.t("grades-applied-conversion").to_string(),
        Applied::SecondExam => {
            let exam = provisions.second_exam.as_ref().map(|exam| item(exam.item));
            words.t("grades-applied-second-exam").with("exam", exam.unwrap_or_default()).to_string()
        }
        Applied::Condition(at) => {
            let condition = &provisions.conditions[at];
            let subject = match condition.subject {
                Subject::Item(at) => item(at),
                Subject::Category(at) => categories[at].name.clone(),
                Subject::Grade => words.t("grades-rule-grade").to_string(),
            };
            format!("{subject}: {}", words.say(&policies::condition(condition.test, &condition.effect, words)))
        }
    }
}

fn mark(course: &Course, item: usize, marks: &[Mark], used: Use, words: Words) -> String {
    let (item, mark) = (&course.items()[item], marks.get(item));
    let is_on_grades_scale = item.max == course.policy().precision.out_of || item.category().is_none();
    match mark {
        Some(Mark::Points(points)) if is_on_grades_scale => short(*points, words),
        Some(Mark::Points(points)) => format!("{}/{}", short(*points, words), short(item.max, words)),
        Some(Mark::Excused) => words.t("grades-mark-excused").to_string(),
        _ if used == Use::Skipped => words.t("grades-mark-skipped").to_string(),
        _ => words.t("grades-mark-blank").to_string(),
    }
}

fn value(value: Option<&Value>, words: Words) -> String {
    match value {
        Some(Value::Number(number)) => short(number.clone(), words),
        Some(Value::Text(text)) if !text.trim().is_empty() => text.to_string(),
        Some(Value::Bool(truth)) => words.t(if *truth { "formula-true" } else { "formula-false" }).to_string(),
        Some(Value::Error(error)) if *error != Value::NOT_AVAILABLE => (*error).to_owned(),
        _ => words.t("grades-mark-blank").to_string(),
    }
}

impl PartView {
    /// Its average is on the grade's scale, so that multiplying it by the weight gives what the category adds.
    fn of_category(course: &Course, category: usize, part: &Part, working: &Working, words: Words) -> Self {
        let (average, top) = (&part.average, course.policy().precision.out_of);
        let view = |&(item, used): &(usize, Use)| {
            let (name, is_made_up) = (course.items()[item].name.clone(), working.replaced.contains(&item));
            let item_name = if is_made_up { words.t("grades-made-up").with("item", name).to_string() } else { name };
            MarkView {
                item: item_name,
                text: mark(course, item, &working.marks, used, words),
                dropped: used == Use::Dropped,
            }
        };
        let mut maxima = average.uses.iter().map(|(item, _)| course.items()[*item].max);
        let unit = maxima.next().filter(|first| maxima.all(|max| max == *first)).unwrap_or(top);
        let times = |fraction: &Fraction, by: Decimal| short(fraction * &by.into(), words);
        let (possible, scaled) = (short(average.possible.clone(), words), format!(" × {}", short(top, words)));
        let quotient = match (average.pooled, unit == top) {
            (true, _) => format!("{} ÷ {possible}{scaled}", short(average.earned.clone(), words)),
            (false, true) => format!("{} ÷ {possible}", times(&average.earned, top)),
            (false, false) => format!("{} ÷ {possible} ÷ {}{scaled}", times(&average.earned, unit), short(unit, words)),
        };
        let mean = average.mean.as_ref().map(|mean| times(mean, top));
        let nothing = || words.t("grades-nothing-to-average").to_string();
        let (arithmetic, result) = match mean {
            Some(mean) if course.provisions().calculation.is_some() => (quotient, mean),
            mean => {
                let average = mean.map_or_else(nothing, |mean| format!("{quotient} = {mean}"));
                (
                    format!("{average}; × {}\u{A0}%", short(part.weight.clone(), words)),
                    short(part.points.clone(), words),
                )
            }
        };
        let name = course.policy().categories[category].name.clone();
        Self { name, marks: average.uses.iter().map(view).collect(), arithmetic, result, is_step: false }
    }

    fn of_step(course: &Course, slot: usize, step: &Step, values: &[Value], words: Words) -> Self {
        let view = |slot: usize| MarkView {
            item: slot_name(course, slot).to_owned(),
            text: value(values.get(slot), words),
            dropped: false,
        };
        Self {
            name: if step.name.is_empty() { words.t("grades-rule-final").to_string() } else { step.name.clone() },
            marks: step.reads().into_iter().map(view).collect(),
            arithmetic: describe(&titled(course, &step.formula), words),
            result: value(values.get(slot), words),
            is_step: true,
        }
    }
}
