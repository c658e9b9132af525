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

    course.student("A1").get(&page("")).says("Under review").says("now give 53.00");
    course.coordinator.get(&page("/office")).says("1 correction needs a new decision").hides(">Correct<");
    assert_eq!(course.final_line("A1")["doubts"], json!(["needs-new-decision"]));
    course.post("/corrections", json!({"document": "A1", "reason": "The exam was 40"})).expect(201);
    course.student("A1").get(&page("")).hides("Under review");
    assert_eq!(course.final_line("A1")["grade"], "53.00");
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

/// A naive account of a published course. Every mark of a student is the same, and so is their correct grade.
#[derive(Default)]
struct Model {
    /// The versions that stand, oldest first: number, group, and each student's mark and reported grade.
    versions: Vec<(usize, usize, BTreeMap<usize, (u32, u32)>)>,
    /// Whether each student who was ever left out has since been removed.
    left_out: BTreeMap<usize, bool>,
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
        let (_, (_, group, rows)) =
            current.or(having().next().filter(|_| self.left_out.get(&student) == Some(&false)))?;
        let corrected = self.corrections.get(&student).and_then(|all| all.last()).map(|it| it.1);
        Some((*group, rows[&student].0, corrected.unwrap_or(rows[&student].1), current.is_some()))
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
                    model.left_out.extend(before.keys().filter(|it| !rows.contains_key(it)).map(|it| (*it, false)));
                    model.versions.push((number, group, rows));
                    if step == 0 {
                        course
                            .coordinator
                            .json("PUT", &api("/publication"), json!({"appeals_until": "2027-02-01T00:00"}))
                            .expect(200);
                    }
                }
                (3, _) if let Some(at) = model.current(group) => {
                    course
                        .post(
                            &format!("/gradebooks/{}/withdrawal", model.versions.remove(at).0),
                            json!({"reason": "So"}),
                        )
                        .expect(200);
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
                let expected = model
                    .line(student)
                    .map(|(group, mark, grade, _)| json!([group.to_string(), format!("{grade}.00"), mark != grade]));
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
