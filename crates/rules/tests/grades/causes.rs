//! How evidence is weighed, case by case.

use fastrand::Rng;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Audit, Cause, Course, Mark, Mistake, Policy, Record, Scope, Verdict, suspect_weights};

use crate::planted::{Professor, class, records, usual_course, usual_items};

/// A class of 20 in which `professor` grades the first `affected`, and the rest are graded correctly.
fn group(professor: &Professor, affected: usize) -> Vec<Record> {
    let class = class(&mut Rng::with_seed(7), 20, None);
    let grade =
        |(at, marks): (usize, &Vec<Mark>)| if at < affected { professor } else { &Professor::CAREFUL }.grade(marks);
    records(&class, &class.iter().enumerate().map(grade).collect::<Vec<_>>())
}

fn audit(professor: &Professor, affected: usize) -> Audit {
    Audit::new(&usual_course(), &group(professor, affected))
}

fn making(cause: Cause, scope: [bool; 3]) -> Professor {
    Professor { cause: Some(cause), scope, ..Professor::CAREFUL }
}

#[test]
fn one_student_is_enough_for_a_simple_cause() {
    let audit = audit(&making(Cause::NoDrop, [false, true, false]), 1);

    assert_eq!(audit.findings[0].mistake, Some(Mistake::NoDrop(Scope::Category(1))));
    assert_eq!(audit.verdict, Verdict::SomeStudents { cause: Cause::NoDrop, affected: 1, spared: 19 });
}

#[test]
fn a_many_choice_cause_takes_three_students() {
    let professor = making(Cause::ItemLeftOut, [false, false, true]);

    assert!(audit(&professor, 2).findings.iter().all(|finding| finding.mistake.is_none()));
    assert_eq!(audit(&professor, 2).verdict, Verdict::Unexplained);
    assert_eq!(audit(&professor, 3).findings[0].mistake, Some(Mistake::ItemLeftOut { item: 20, still_divided: false }));
}

#[test]
fn copies_of_one_row_are_one_student() {
    let mut records = group(&making(Cause::ItemLeftOut, [false, false, true]), 1);
    records.extend([records[0].clone(), records[0].clone()]);

    assert!(Audit::new(&usual_course(), &records).findings.iter().all(|finding| finding.mistake.is_none()));
}

#[test]
fn nobody_is_singled_out_unless_a_classmate_was_spared() {
    let mut records = group(&making(Cause::NoDrop, [true; 3]), 20);
    records[4].reported = Some(Decimal::new(1234, 2));
    let audit = Audit::new(&usual_course(), &records);

    assert_eq!(audit.verdict, Verdict::Unexplained);
    assert_eq!(audit.findings.iter().filter(|finding| finding.cause() == Some(Cause::NoDrop)).count(), 19);
}

#[test]
fn weights_are_fitted_and_cast_doubt_on_the_policy_if_every_group_has_them() {
    let other = audit(&Professor { weights: [37, 21, 42], ..Professor::CAREFUL }, 20);
    let (careful, weights) = (audit(&Professor::CAREFUL, 0), [37, 21, 42].map(Decimal::from));

    assert_eq!(other.verdict, Verdict::WholeGroup(Mistake::WrongWeights(weights.to_vec())));
    assert_eq!(suspect_weights([other.other_weights(); 2]), Some(vec![&weights[..]]));
    assert_eq!(suspect_weights([other.other_weights(), careful.other_weights()]), None);
}

#[test]
fn one_whole_number_is_too_coarse_to_name_a_cause() {
    let mut policy = Policy::default();
    policy.precision.step = 1.into();
    let course = Course::new(policy, usual_items()).unwrap();
    let row = |lowest: i64, reported: i64| {
        let mut marks = vec![Mark::Points(80.into()); 23];
        marks[0] = Mark::Points(lowest.into());
        Record { marks, reported: Some(reported.into()) }
    };
    let records = [row(0, 78), row(10, 80)];

    assert_eq!(Audit::new(&course, &records).findings[0].mistake, None);
    assert!(Audit::matches(&course, &records, 0).contains(&Mistake::NoDrop(Scope::All)));
}
