//! Professors who round otherwise than the policy does.

use fastrand::Rng;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Audit, Cause, Early, Habit, Mark, Mistake, Record, Scope, Verdict};

use crate::planted::{Professor, class, records, usual_course};

const NO_DROP: Professor = Professor { cause: Some(Cause::NoDrop), ..Professor::CAREFUL };

/// Ten groups of 30, each student graded in hundredths from their position and their marks.
fn audits(grade: impl Fn(usize, &[Mark]) -> i64) -> impl Iterator<Item = Audit> {
    (0..10).map(move |seed| {
        let class = class(&mut Rng::with_seed(seed), 30, None);
        let reported: Vec<_> = class.iter().enumerate().map(|(at, marks)| grade(at, marks)).collect();
        Audit::new(&usual_course(), &records(&class, &reported))
    })
}

fn nearest(top: i64, bottom: i64) -> i64 {
    (2 * top + bottom) / (2 * bottom)
}

/// Each category's points are rounded, or each mark's if `by_mark`.
fn rounded_early(marks: &[Mark], drop: usize, by_mark: bool) -> i64 {
    let part = |(marks, weight, drop): (&[Mark], i64, usize)| {
        let points = |mark: &Mark| if let Mark::Points(points) = mark { points.units() * weight } else { 0 };
        let mut kept: Vec<_> = marks.iter().map(points).collect();
        kept.sort_unstable();
        let (kept, count) = (kept[drop..].iter(), (marks.len() - drop) as i64);
        if by_mark { kept.map(|points| nearest(*points, count)).sum() } else { nearest(kept.sum(), count) }
    };
    [(&marks[..10], 30, drop), (&marks[10..20], 20, drop), (&marks[20..], 50, 0)].map(part).iter().sum()
}

#[test]
fn fewer_decimals_are_one_method_and_no_cause() {
    for (hundredths, step) in [(10, Decimal::new(1, 1)), (100, 1.into())] {
        let habit = Habit { step: Some(step), early: None };
        for audit in audits(|_, marks| nearest(Professor::CAREFUL.grade(marks), hundredths) * hundredths) {
            assert_eq!(audit.verdict, Verdict::Rounded(habit));
            assert!(audit.findings.iter().all(|it| it.mistake.is_none() && it.rounding == Some(habit)));
        }
    }
}

#[test]
fn rounded_subtotals_are_one_method_and_no_cause() {
    let habit = Habit { step: None, early: Some(Early::Subtotals(Decimal::new(1, 2))) };
    audits(|_, marks| rounded_early(marks, 1, false)).for_each(|it| assert_eq!(it.verdict, Verdict::Rounded(habit)));
}

#[test]
fn rounding_of_an_unknown_kind_singles_nobody_out() {
    for audit in audits(|_, marks| rounded_early(marks, 1, true)) {
        assert_eq!(audit.verdict, Verdict::Unexplained);
        assert!(audit.findings.iter().all(|finding| finding.cause() != Some(Cause::Truncated)));
    }
}

#[test]
fn a_shared_mistake_shows_through_rounding() {
    let coarse = audits(|_, marks| nearest(NO_DROP.grade(marks), 10) * 10);
    for audit in coarse.chain(audits(|_, marks| rounded_early(marks, 0, false))) {
        assert_eq!(audit.verdict, Verdict::WholeGroup(Mistake::NoDrop(Scope::All)));
    }
}

#[test]
fn so_does_a_mistake_made_with_a_few() {
    for audit in audits(|at, marks| nearest(if at < 4 { NO_DROP } else { Professor::CAREFUL }.grade(marks), 10) * 10) {
        assert_eq!(audit.verdict, Verdict::SomeStudents { cause: Cause::NoDrop, affected: 4, spared: 26 });
    }
}

#[test]
fn cutting_to_one_decimal_is_still_truncation() {
    let cut = |marks: &[Mark]| Professor { cause: Some(Cause::Truncated), ..Professor::CAREFUL }.grade(marks) / 10 * 10;
    for audit in audits(|_, marks| cut(marks)) {
        assert_eq!(audit.verdict, Verdict::WholeGroup(Mistake::Truncated(Decimal::new(1, 1))));
    }
}

#[test]
fn a_group_with_no_reported_grades_is_unchecked() {
    let record = Record { marks: vec![Mark::Blank; 23], reported: None };
    assert_eq!(Audit::new(&usual_course(), &[record]).verdict, Verdict::Unchecked);
}
