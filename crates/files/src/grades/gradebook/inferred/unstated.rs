//! Telling a slip from a rule that the sheet does not state, among the grades that miss a stated or fitted method.

use std::cell::LazyCell;
use std::collections::HashMap;

use ventanilla_rules::grades::Rounding;
use ventanilla_rules::{Decimal, budget};
use ventanilla_sheets::table::Table;

use super::candidate::{Candidate, Fit, MarkTable, Term, rounds_to};
use crate::grades::MethodSource;
use crate::grades::gradebook::figures::Figure;
use crate::grades::gradebook::profile::Profile;
use crate::grades::gradebook::titles::vocabulary::{is_make_up, is_work, tells_of_adjustment};

/// A miss is compared with this many others.
const COMPARED: usize = 200;
/// With more columns than this outside the method, most students are the highest or the lowest in one.
const MAX_UNCOUNTED: usize = 4;
/// So many of the last exams are tried in each other's place.
const MAX_EXAMS: usize = 6;
/// No course has a floor for its marks above this share of the top.
const FLOOR: f64 = 0.5;
/// A grade may be raised to the pass mark from this share of the top below it, as from 2.7 to 3 or from 5.4 to 6.
const RAISED: f64 = 0.0625;
/// Up to this share of the top, a mark or a grade may be a failing one.
const FAILING: f64 = 0.6;

/// A student's grade, beside the method's before it is rounded.
#[derive(Clone, Copy)]
struct Graded {
    student: usize,
    grade: f64,
    exact: f64,
}

struct Class<'c> {
    table: &'c MarkTable<'c>,
    fit: &'c Fit,
    /// For each term, whether some student shows what a blank in it counts as.
    shown_blanks: &'c [bool],
    right: Vec<Graded>,
    wrong: Vec<Graded>,
    /// For each mark, whether the method counts it.
    counted: Vec<bool>,
    /// For each mark, whether few students have it.
    sparse: Vec<bool>,
    /// The marks that neither the method nor its subtotals use.
    outside: Vec<usize>,
}

/// The students who miss the method in a way that a rule of the course may well explain.
pub(super) fn students(
    book: &Table,
    profile: &Profile<'_>,
    table: &MarkTable<'_>,
    fit: &Fit,
    shown_blanks: &[bool],
) -> Vec<usize> {
    let graded = |student| {
        Some(Graded { student, grade: table.grades.number(student)?, exact: table.capped_grade(fit, student) })
    };
    let all = (0..table.grades.figures.len()).filter_map(graded);
    let (right, wrong) = all.partition(|it| rounds_to(it.exact, it.grade, fit.step, fit.rounding));
    let counted = (0..table.marks.len()).map(|at| fit.candidate.counts(at)).collect();
    let sparse = table.marks.iter().map(|it| it.is_sparse()).collect();
    let is_outside = |at: &usize| fit.columns().all(|column| column != fit.marks[*at]);
    let outside = (0..table.marks.len()).filter(is_outside).collect();
    let class = Class { table, fit, shown_blanks, right, wrong, counted, sparse, outside };
    let listed = LazyCell::new(|| listed_apart(book, profile));

    let has_telling_remark = |student: usize| {
        let row = profile.sheet.row(profile.students[student]);
        profile.remarks.iter().any(|&column| tells_of_adjustment(row.cell(column).text()))
    };
    let has_rule = |it: &Graded| {
        class.has_no_marks(it)
            || class.has_odd_mark(it)
            || class.is_limited(it)
            || class.is_exempt(it)
            || class.has_floor(it)
            || class.has_replaced_exam(it)
            || class.shares_fate(it)
            || listed.binary_search(&it.student).is_ok()
            || has_telling_remark(it.student)
    };
    // The slip may be in a subtotal that the method works from, and the grade be right.
    let has_odd_subtotal =
        |it: &Graded| fit.subtotals.iter().any(|own| class.counted[own.at] && own.missed(table, it.student).is_some());
    let is_unsure = |it: &&Graded| has_rule(it) || class.is_near(it) || has_odd_subtotal(it);
    // Where rules account for much of a class, or for most who miss, one may well account for the rest.
    let missing = class.wrong.iter().take(COMPARED).filter(|it| it.grade > 0.0);
    let (by_rule, unsure) =
        (missing.clone().filter(|it| has_rule(it)).count(), missing.clone().filter(is_unsure).count());
    let has_many_rules = fit.source == MethodSource::Fitted
        && (fit.candidate.has_odd_weights()
            || by_rule > (class.right.len() / 12).max(2)
            || (unsure > 4 && unsure * 4 >= missing.count() * 3));
    class.wrong.iter().filter(|it| has_many_rules || is_unsure(it)).map(|it| it.student).collect()
}

/// The few students whose id or name is also somewhere else in the workbook, as in a list of make-ups.
fn listed_apart(table: &Table, profile: &Profile<'_>) -> Vec<usize> {
    let mut counts = HashMap::<&str, usize>::new();
    for cell in table.sheets().iter().flat_map(|sheet| sheet.rows()).flat_map(|row| row.cells()) {
        *counts.entry(cell.text()).or_default() += 1;
    }
    let is_listed = |student: &usize| {
        let (row, identity) = (profile.sheet.row(profile.students[*student]), &profile.identity);
        let keys = identity.ids.iter().take(1).chain(identity.names.iter().filter(|_| identity.names.len() == 1));
        keys.map(|&column| row.cell(column).text()).any(|key| key.len() > 4 && counts.get(key) > Some(&1))
    };
    let listed: Vec<_> = (0..profile.students.len()).filter(is_listed).collect();
    if listed.len() * 2 > profile.students.len() { Vec::new() } else { listed }
}

impl Class<'_> {
    /// The figures that the students who keep to the method have in a column. The top grade would hide a bonus.
    fn shown(&self, at: usize) -> impl Iterator<Item = Figure> {
        let telling = self.right.iter().inspect(|_| budget::spend(1)).filter(|it| it.grade != self.fit.top.to_f64());
        telling.map(move |it| self.table.marks[at].figures[it.student])
    }

    /// Whether any of them has a mark there that passes the test.
    fn shows(&self, at: usize, test: impl Fn(f64) -> bool) -> bool {
        self.shown(at).any(|it| matches!(it, Figure::Number(mark) if test(mark)))
    }

    /// Whether a column is averaged with two others at most.
    fn is_exam(&self, at: usize) -> bool {
        self.fit.candidate.terms.iter().any(|term| term.columns.len() <= 3 && term.columns.contains(&at))
    }

    /// The grade then comes from elsewhere, as from a partner's work.
    fn has_no_marks(&self, own: &Graded) -> bool {
        self.fit.candidate.columns().all(|at| self.table.marks[at].number(own.student).is_none())
    }

    /// A word, a make-up, a mark that few have, or a blank or a missed exam whose meaning no classmate shows.
    fn has_odd_mark(&self, own: &Graded) -> bool {
        let marks = &self.table.marks;
        // An exam that few sat fits as a bonus by chance.
        let is_guess = self.fit.source == MethodSource::Fitted && !self.fit.candidate.is_average();
        // A bonus may have a cap, and an unusual fit says nothing of a mark above all those that it was fitted to.
        let may_be_capped = |at: usize| {
            self.counted[at] && self.fit.candidate.is_unusual
                || own.grade < own.exact && tells_of_adjustment(&marks[at].heading.name)
        };
        (0..marks.len()).any(|at| match (marks[at].figures[own.student], self.counted[at]) {
            (Figure::Number(mark), is_counted) if mark > 0.0 => {
                // One classmate may keep to a fitted weight by chance.
                let needed = if is_counted && self.fit.source == MethodSource::Fitted { 2 } else { 1 };
                let earned = self.shown(at).filter(|it| matches!(it, Figure::Number(other) if *other > 0.0));
                is_make_up(&marks[at].heading.name)
                    || (self.sparse[at] && (!is_counted || is_guess && is_work(&marks[at].heading.name)))
                    || earned.take(needed).count() < needed
                    || may_be_capped(at) && !self.shows(at, |other| other >= mark)
            }
            (_, false) => false,
            (Figure::Number(mark), true) => self.is_exam(at) && !self.shows(at, |other| other <= mark),
            (Figure::Blank, true) => {
                let mut terms = self.fit.candidate.terms.iter().zip(self.shown_blanks);
                // Classmates who were exempt from an exam do not show what missing it costs.
                let is_missed = |term: &Term| term.skips_blanks && term.columns.len() == 1 && own.grade < own.exact;
                terms.any(|(term, is_shown)| term.columns.contains(&at) && (!is_shown || is_missed(term)))
            }
            (Figure::Word | Figure::Error | Figure::Excused, true) => true,
        })
    }

    /// A very low mark may have been skipped or raised, unless a classmate's that is as low counts.
    fn has_floor(&self, own: &Graded) -> bool {
        let Fit { candidate, top, .. } = self.fit;
        let lowest = |student: usize| {
            let marks = candidate.columns().map(|at| self.table.marks[at]).inspect(|_| budget::spend(1));
            let shares = marks.filter_map(|it| Some(it.number(student)? / candidate.maxima.of(it, *top).to_f64()));
            shares.fold(1.0, f64::min)
        };
        let own_lowest = lowest(own.student);
        own.grade > own.exact && own_lowest < FLOOR && self.right.iter().all(|it| lowest(it.student) > own_lowest)
    }

    /// The grade that one exam gives in the place of another, if that would not have helped any classmate.
    fn has_replaced_exam(&self, own: &Graded) -> bool {
        let Fit { candidate, step, rounding, .. } = self.fit;
        let exams = Vec::from_iter(candidate.columns().filter(|&at| self.is_exam(at)));
        let explains = |(at, by): (usize, usize)| {
            let replaced = Candidate { make_up: Some(by), ..candidate.clone() };
            let keeps_to = |it: &Graded| {
                let exact = self.table.grade_with(&replaced, it.student, Some(at)).max(it.exact);
                rounds_to(exact, it.grade, *step, *rounding)
            };
            keeps_to(own) && self.right.iter().all(keeps_to)
        };
        let exams = &exams[exams.len().saturating_sub(MAX_EXAMS)..];
        exams.iter().flat_map(|&at| exams.iter().map(move |&by| (at, by))).any(explains)
    }

    /// A grade that looks set by a minimum, a floor or a count of absences, or raised to the pass mark.
    fn is_limited(&self, own: &Graded) -> bool {
        let (top, is_lowered) = (self.fit.top.to_f64(), own.exact > own.grade);
        let in_tenths = if top > 20.0 { own.grade } else { own.grade * 10.0 };
        let is_multiple = |figure: f64, of: f64| (figure / of - (figure / of).round()).abs() < 1e-6;
        let sets_limit = |at: usize| {
            let Some(mark) = self.table.marks[at].number(own.student) else { return false };
            // A cap does not show on those who are under it anyway.
            let spared = self.right.iter().inspect(|_| budget::spend(1)).filter(|it| it.exact > own.grade);
            let is_lowest = spared.filter_map(|it| self.table.marks[at].number(it.student)).all(|other| other > mark);
            let on_scale = self.table.average(&Term::new(vec![at], 1.0), &self.fit.candidate, own.student, None);
            let is_failed = self.is_exam(at) && on_scale.unwrap_or(0.0).max(own.grade) <= top * FAILING;
            match self.counted[at] {
                // Such as 2.9 or 59.
                true => is_lowest && (is_failed || is_multiple(in_tenths + 1.0, 10.0)),
                false => {
                    self.outside.len() <= MAX_UNCOUNTED
                        && self.outside.contains(&at)
                        && (is_lowest || !self.shows(at, |other| other >= mark))
                }
            }
        };
        let is_floor =
            || own.grade <= top / 2.0 && self.right.iter().inspect(|_| budget::spend(1)).all(|it| it.exact > own.exact);
        let is_pass_mark = (0.5..=0.7).contains(&(own.grade / top)) && is_multiple(in_tenths, 5.0);
        match is_lowered {
            true => own.grade == 0.0 || (0..self.table.marks.len()).any(sets_limit),
            false if is_pass_mark => is_floor() || own.grade - own.exact <= top * RAISED,
            false => is_multiple(in_tenths, 10.0) && is_floor() && self.right.iter().all(|it| it.grade >= own.grade),
        }
    }

    /// The main mark as the grade, as when exempt from an exam.
    fn is_exempt(&self, own: &Graded) -> bool {
        let candidate = &self.fit.candidate;
        let main = candidate.terms.iter().filter(|term| term.weight >= 0.5 && candidate.terms.len() > 1);
        let mut averages = main.filter_map(|term| self.table.average(term, candidate, own.student, None));
        averages.any(|average| rounds_to(average, own.grade, self.fit.step, self.fit.rounding))
    }

    /// The same grade as another who misses, as under a cap, or the same difference as two others, as with a bonus.
    fn shares_fate(&self, own: &Graded) -> bool {
        let others = self.wrong.iter().take(COMPARED).filter(|it| it.student != own.student);
        let has_grade = |it: &Graded| it.grade == own.grade && (it.exact > it.grade) == (own.exact > own.grade);
        let steps_off = |it: &Graded| ((it.grade - it.exact) / self.fit.step.to_f64()).round();
        let has_gap = |it: &&Graded| steps_off(it) == steps_off(own);
        (self.wrong.len() * 2 < self.right.len() && others.clone().any(has_grade))
            || (self.fit.source == MethodSource::Fitted && others.filter(has_gap).count() > 1)
    }

    /// A grade may be typed to one decimal. A method may itself be off by a step, and by more if classmates' grades are.
    fn is_near(&self, own: &Graded) -> bool {
        let (fit, steps) = (self.fit, if self.fit.near > 0 { 3.01 } else { 1.51 });
        let is_shortened =
            fit.step.places() > 1 && rounds_to(own.exact, own.grade, Decimal::new(1, 1), Rounding::HalfUp);
        let may_be_off = fit.source == MethodSource::Fitted || fit.is_fine;
        is_shortened || (may_be_off && (own.exact - own.grade).abs() <= steps * fit.step.to_f64())
    }
}
