//! How often the audit names the planted cause and gives the right verdict. `docs/evidence.md` publishes the figures.

use fastrand::Rng;
use ventanilla_rules::grades::{Audit, Cause, Mark};

use crate::planted::{Professor, class, records, usual_course};

const CAUSES: [Cause; 11] = [
    Cause::NoDrop,
    Cause::SameItemDropped,
    Cause::HighestDropped,
    Cause::DividedByAll,
    Cause::WrongWeights,
    Cause::Truncated,
    Cause::BlankSkipped,
    Cause::ExcusedAsZero,
    Cause::ItemLeftOut,
    Cause::NeighbourRow,
    Cause::DigitsSwapped,
];

#[derive(Clone, Copy, Default)]
struct Rate {
    hits: usize,
    tries: usize,
}

impl Rate {
    fn count(&mut self, hit: bool) {
        self.hits += usize::from(hit);
        self.tries += 1;
    }

    fn percent(self) -> f64 {
        100.0 * self.hits as f64 / self.tries as f64
    }
}

#[derive(Default)]
struct Score {
    /// For each of `CAUSES`, the wrong grades that were given it.
    causes: [Rate; 11],
    true_cause: Rate,
    slips_given_a_cause: Rate,
    verdicts: Rate,
}

/// Gives `cause` to everybody or to the students `chosen`. Returns the reported grades and the verdict they deserve.
fn plant(
    cause: Cause,
    class: &[Vec<Mark>],
    correct: &[i64],
    chosen: &[usize],
    rng: &mut Rng,
) -> (Vec<i64>, &'static str) {
    let professor = Professor::making(cause, class, rng);
    let mistaken = |student: usize| match cause {
        Cause::NeighbourRow => correct[if student == 0 { 1 } else { student - 1 }],
        Cause::DigitsSwapped => {
            let mut digits = correct[student].to_string().into_bytes();
            digits.swap(student % 3, student % 3 + 1);
            String::from_utf8(digits).unwrap().parse().unwrap()
        }
        _ => professor.grade(&class[student]),
    };
    let students = 0..class.len();
    let reported: Vec<_> =
        students.clone().map(|at| if chosen.contains(&at) { mistaken(at) } else { correct[at] }).collect();
    let verdict = match students.clone().all(|at| reported[at] == mistaken(at)) {
        _ if reported == correct => "correct",
        true => "whole-group",
        false => "some-students",
    };
    (reported, verdict)
}

/// Each round has, for every cause, a group in which everybody suffers it and one in which some do, and three groups
/// with arbitrary slips of up to 1, 5 and 10 points.
fn evaluate(size: usize, rounds: usize, fewest: impl Fn(Cause) -> usize) -> Score {
    let (course, mut rng, mut score) = (usual_course(), Rng::with_seed(size as u64), Score::default());
    let careful = |class: &[Vec<Mark>]| class.iter().map(|marks| Professor::CAREFUL.grade(marks)).collect::<Vec<_>>();
    for _ in 0..rounds {
        for ((index, cause), everybody) in CAUSES.into_iter().enumerate().flat_map(|it| [(it, true), (it, false)]) {
            let gap = [(Cause::BlankSkipped, Mark::Blank), (Cause::ExcusedAsZero, Mark::Excused)];
            let class = class(&mut rng, size, gap.iter().find(|it| it.0 == cause).map(|it| it.1));
            // Swapping digits is a slip of the hand, not a method that could be applied to everybody.
            let everybody = everybody && cause != Cause::DigitsSwapped;
            let count = if everybody { size } else { rng.usize(fewest(cause)..=(size / 3).max(fewest(cause))) };
            let chosen = rng.choose_multiple(0..size, count);
            let (reported, verdict) = plant(cause, &class, &careful(&class), &chosen, &mut rng);

            let audit = Audit::new(&course, &records(&class, &reported));
            score.verdicts.count(audit.verdict.code() == verdict);
            for finding in &audit.findings {
                score.causes[index].count(finding.cause() == Some(cause));
                score.true_cause.count(finding.cause() == Some(cause));
            }
        }
        for reach in [100, 500, 1000] {
            let class = class(&mut rng, size, None);
            let (mut reported, count) = (careful(&class), rng.usize(1..=size / 2));
            for student in rng.choose_multiple(0..size, count) {
                reported[student] += rng.i64(1..=reach) * if rng.bool() { 1 } else { -1 };
            }

            let audit = Audit::new(&course, &records(&class, &reported));
            score.verdicts.count(audit.verdict.code() == "unexplained");
            audit.findings.iter().for_each(|finding| score.slips_given_a_cause.count(finding.mistake.is_some()));
        }
    }
    score
}

/// Many-choice causes are only ever offered for several students, so they are planted in at least that many.
fn several(cause: Cause) -> usize {
    if matches!(cause, Cause::SameItemDropped | Cause::ItemLeftOut | Cause::WrongWeights) { 3 } else { 1 }
}

fn assert_targets(score: &Score) {
    assert!(score.true_cause.percent() >= 98.0, "true cause: {}", score.true_cause.percent());
    assert!(score.slips_given_a_cause.percent() <= 3.0, "slips: {}", score.slips_given_a_cause.percent());
    assert!(score.verdicts.percent() >= 98.0, "verdicts: {}", score.verdicts.percent());
}

#[test]
fn groups_of_thirty_meet_the_targets() {
    assert_targets(&evaluate(30, 12, several));
}

#[test]
#[ignore = "prints the published figures; run it with --release --nocapture"]
fn published_figures() {
    let scores =
        [evaluate(30, 400, several), evaluate(30, 400, |_| 1), evaluate(5, 400, several), evaluate(5, 400, |_| 1)];
    let row = |label: &str, rate: &dyn Fn(&Score) -> Rate| {
        println!(
            "| {label} | {} |",
            scores.each_ref().map(|score| format!("{:.1} %", rate(score).percent())).join(" | ")
        );
    };
    println!("| | 30 students | 30, no minimum | 5 students | 5, no minimum |\n|---|--:|--:|--:|--:|");
    row("**Wrong grades given their true cause**", &|score| score.true_cause);
    row("**Arbitrary slips given a cause**", &|score| score.slips_given_a_cause);
    row("**Groups given the right verdict**", &|score| score.verdicts);
    for (index, cause) in CAUSES.iter().enumerate() {
        row(&format!("`{}`", cause.code()), &|score| score.causes[index]);
    }
    assert_targets(&scores[0]);
}
