//! Which grade stands after new versions, corrections and withdrawals.

use std::collections::BTreeMap;

use serde_json::json;

use super::{Course, GROUP_1, GROUP_2, api, hand_in, page};

#[test]
fn a_student_who_is_left_out_keeps_their_published_grade_until_it_is_taken_away() {
    let course = Course::published();
    hand_in(&course.professor("1"), "grupo1.csv", &GROUP_1.replace("A2,Luis,,90,80,35,80,82.00\n", "")).expect(201);

    course.student("A2").get(&page("")).says("82.00").says("not in the latest version");
    for staff in [course.professor("1"), course.app.admin()] {
        staff.get(&page("/office")).says("1 student was left out");
        staff.get(&page("/left-out")).says("Luis");
    }
    course.professor("2").get(&page("/left-out")).hides("Luis");
    assert_eq!(course.final_line("A2")["doubts"], json!(["left-out"]));

    let decide = |document, action| course.post("/left-out", json!({"documents": [document], "action": action}));
    decide("A1", "remove").expect(409);
    decide("A2", "keep").expect(200);
    assert_eq!((&course.final_line("A2")["grade"], &course.final_line("A2")["doubts"]), (&json!("82.00"), &json!([])));
    course.coordinator.form(&page("/left-out"), &[("documents", "A2"), ("action", "remove")]).expect(303);
    assert!(course.final_line("A2").is_null());
    course.student("A2").get(&page("")).hides("82.00").says("in none of the gradebooks");
}

#[test]
fn a_correction_whose_ground_has_changed_needs_a_new_decision() {
    let course = Course::published();
    course.raise_all();
    hand_in(&course.professor("1"), "grupo1.csv", &GROUP_1.replace("75,70,64.00", "75,40,53.00")).expect(201);

    course.student("A1").get(&page("")).says("Under review").says("decide your grade again");
    course.coordinator.get(&page("/office")).says("1 correction needs a new decision").hides(">Correct<");
    assert_eq!(course.final_line("A1")["doubts"], json!(["needs-new-decision"]));
    course.post("/corrections", json!({"document": "A1", "reason": "The exam was 40"})).expect(201);
    course.student("A1").get(&page("")).hides("Under review");
    assert_eq!(course.final_line("A1")["grade"], "53.00");
}

#[test]
fn a_sanction_that_is_reported_after_a_correction_needs_a_decision_too() {
    for reported in ["0", "Annulled"] {
        let course = Course::published();
        course.raise_all();
        hand_in(&course.professor("1"), "grupo1.csv", &GROUP_1.replace("64.00", reported)).expect(201);
        assert_eq!(course.final_line("A1")["doubts"], json!(["needs-new-decision"]));
        course.coordinator.get(&page("/findings?student=A1")).says("now reports").hides("value=\"correct\"");
        course.post("/justifications", json!({"document": "A1", "reason": "The sanction was lifted"})).expect(201);
        assert_eq!(
            (&course.final_line("A1")["grade"], &course.final_line("A1")["doubts"]),
            (&json!("71.00"), &json!([]))
        );
    }
}

#[test]
fn the_final_list_passes_no_impossible_grade_and_points_out_ids_that_look_alike() {
    let course = Course::empty();
    hand_in(&course.coordinator, "grupo1.csv", "00101,Ana,,70,70,70,70,700\n102,Luis,,50,50,50,50,50\n").expect(201);
    hand_in(&course.coordinator, "grupo2.csv", "101,Ana,,70,70,70,70,70\n").expect(201);
    assert_eq!(
        (&course.final_line("00101")["grade"], &course.get("/final-list")["groups"][0]["mean"]),
        (&json!(null), &json!("50.000"))
    );
    assert_eq!(course.final_line("101")["doubts"], json!(["lookalike"]));
}

#[test]
fn the_overview_counts_each_changed_mark_once_and_owns_up_to_a_justified_grade() {
    let course = Course::published();
    for exam in ["51", "52", "53"] {
        let rows = GROUP_1.replace("99,50,", &format!("99,{exam},")).replace("90,80,35", "90,80,36");
        hand_in(&course.professor("1"), "grupo1.csv", &rows).expect(201);
    }
    course.professor("1").get(&page("/office")).says("2 marks");

    hand_in(&course.professor("2"), "grupo2.csv", &GROUP_2.replace("66.00", "78.00")).expect(201);
    course.post("/justifications", json!({"document": "B2", "reason": "A project"})).expect(201);
    let audit = &course.get("")["groups"][1]["audit"];
    course.coordinator.get(&page(&format!("/audits/{audit}"))).says("justified").hides("All 3");
}

/// Each student's mark and reported grade.
type Rows = BTreeMap<usize, (u32, u32)>;

/// A naive account of a published course. Every mark of a student is the same, and so is their correct grade.
#[derive(Clone, Default)]
struct Model {
    /// Each student and grade that a correction ever replaced.
    replaced: Vec<(usize, u32)>,
    /// The versions that stand, oldest first: number, group and rows.
    versions: Vec<(usize, usize, Rows)>,
    /// Whether each student who was ever left out has since been removed.
    left_out: BTreeMap<usize, bool>,
    /// The row of each student whom a withdrawal or a new version last left out, with their group.
    last_rows: BTreeMap<usize, (usize, (u32, u32))>,
    /// Each student's corrections that stand: form and grade.
    corrections: BTreeMap<usize, Vec<(u64, u32)>>,
}

impl Model {
    fn current(&self, group: usize) -> Option<usize> {
        self.versions.iter().rposition(|it| it.1 == group)
    }

    /// The group, the mark, the grade, and whether the version is current.
    fn line(&self, student: usize) -> Option<(usize, u32, u32, bool)> {
        let having = || self.versions.iter().enumerate().rev().filter(|(_, it)| it.2.contains_key(&student));
        let current = having().find(|(at, it)| self.current(it.1) == Some(*at));
        let is_kept = self.left_out.get(&student) == Some(&false);
        let standing = current.or(having().next().filter(|_| is_kept)).map(|(_, it)| (it.1, it.2[&student]));
        let withdrawn = self.last_rows.get(&student).filter(|it| is_kept && self.current(it.0).is_some());
        let (group, (mark, reported)) = standing.or(withdrawn.copied())?;
        let corrected = self.corrections.get(&student).and_then(|all| all.last()).map(|it| it.1);
        Some((group, mark, corrected.unwrap_or(reported), current.is_some()))
    }

    fn reports_news(&self, student: usize) -> bool {
        let uncorrected = Self { corrections: BTreeMap::new(), ..self.clone() }.line(student);
        let is_corrected = self.corrections.get(&student).is_some_and(|all| !all.is_empty());
        is_corrected
            && uncorrected
                .is_some_and(|(_, mark, reported, _)| reported != mark && !self.replaced.contains(&(student, reported)))
    }

    fn leave_out(&mut self, group: usize, before: &BTreeMap<usize, (u32, u32)>) {
        let Some(now) = self.current(group) else { return };
        for (student, row) in before.iter().filter(|(student, _)| !self.versions[now].2.contains_key(student)) {
            self.left_out.insert(*student, false);
            self.last_rows.insert(*student, (group, *row));
        }
    }
}

#[test]
fn the_final_list_and_each_students_page_agree_with_a_naive_model() {
    for seed in 0..4 {
        let (course, mut model, mut rng) = (Course::empty(), Model::default(), fastrand::Rng::with_seed(seed));
        for step in 0..30 {
            let (group, student) = (rng.usize(1..3), rng.usize(..6));
            match (if step == 0 { 0 } else { rng.u8(..7) }, model.line(student)) {
                (0..3, _) => {
                    // Student 1x is only ever in group x, so that no version is empty or the same as the last.
                    let mut rows = BTreeMap::from([(10 + group, (step, step))]);
                    for student in 0..6 {
                        let mark = rng.u32(5..8) * 10;
                        rows.extend(rng.bool().then_some((student, (mark, mark - 5 * rng.u32(..2)))));
                    }
                    let text: String =
                        rows.iter().map(|(id, (m, grade))| format!("S{id},N{id},,{m},{m},{m},{m},{grade}\n")).collect();
                    let file = format!("{}{text}", super::HEADER);
                    let kept = course.coordinator.upload(
                        &api("/gradebooks"),
                        &[("group", &group.to_string())],
                        &[("file", "a.csv", file.as_bytes())],
                    );
                    let number = kept.expect(201).json()["gradebooks"][0]["gradebook"].as_u64().unwrap() as usize;
                    let before = model.current(group).map(|at| model.versions[at].2.clone()).unwrap_or_default();
                    model.versions.push((number, group, rows));
                    model.leave_out(group, &before);
                    if step == 0 {
                        course
                            .coordinator
                            .json("PUT", &api("/publication"), json!({"appeals_until": "2027-02-01T00:00"}))
                            .expect(200);
                    }
                }
                (3, _) if let Some(at) = model.current(group) => {
                    let (number, _, before) = model.versions.remove(at);
                    course.post(&format!("/gradebooks/{number}/withdrawal"), json!({"reason": "So"})).expect(200);
                    model.leave_out(group, &before);
                }
                (4, Some((.., false))) => {
                    course
                        .post("/left-out", json!({"documents": [format!("S{student}")], "action": "remove"}))
                        .expect(200);
                    model.left_out.insert(student, true);
                }
                (5, _) if let Some((form, _)) = model.corrections.get_mut(&student).and_then(Vec::pop) => {
                    course.post(&format!("/corrections/{form}/void"), json!({"reason": "So"})).expect(200);
                }
                (_, Some((_, mark, grade, _))) if mark != grade => {
                    let form = course
                        .post("/corrections", json!({"document": format!("S{student}"), "reason": "So"}))
                        .expect(201);
                    model.replaced.push((student, grade));
                    model.corrections.entry(student).or_default().push((form.json()["form"].as_u64().unwrap(), mark));
                }
                _ => {}
            }

            let list = course.get("/final-list");
            for student in 0..6 {
                let lines =
                    list["students"].as_array().unwrap().iter().filter(|it| it["document"] == format!("S{student}"));
                let is_doubted = |doubts: &serde_json::Value| {
                    ["undecided", "needs-new"].iter().any(|it| doubts.to_string().contains(it))
                };
                let found =
                    Vec::from_iter(lines.map(|it| json!([it["group"], it["grade"], is_doubted(&it["doubts"])])));
                let expected = model.line(student).map(|(group, mark, grade, _)| {
                    json!([group.to_string(), format!("{grade}.00"), mark != grade || model.reports_news(student)])
                });
                assert_eq!(found, Vec::from_iter(expected), "seed {seed}, step {step}, student {student}");
            }
            if let Some((_, _, grade, _)) = model.line(student) {
                assert_eq!(
                    course.student(&format!("S{student}")).get(&api("/audits/mine")).json()["grade"],
                    format!("{grade}.00")
                );
            }
        }
        course.app.assert_sound();
    }
}
