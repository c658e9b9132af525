//! Handing in gradebooks, their versions, and who sees what.

use serde_json::json;
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::gradebook::{Gradebook, Setup, Transcript};
use ventanilla_sheets::table::{Limits, Table};
use ventanilla_sheets::words::Lang;
use ventanilla_store::privacy;

use super::{Course, GROUP_1, GROUP_2, HEADER, api, hand_in, hidden, page};
use crate::app::App;

#[test]
fn the_overview_shows_who_handed_in_and_whose_outcome_changes() {
    let course = Course::handed_in();
    course.coordinator.post(&api("/groups"), json!({"group": "Grupo 3", "professor": "Prof. Ruiz"})).expect(200);
    let overview = course.coordinator.get(&page("/office")).expect(200);

    let overview = overview
        .says("There are 3 grades to correct")
        .says("Prof. Ruiz")
        .says("Not handed in")
        .says("Mistake for some students");
    overview.says(r#"good">Second exam → Pass"#).hides("<svg").hides("Ana <b>");
    course.coordinator.post(&api("/corrections"), json!({"documents": ["A1", "B1"]})).expect(201);
    course
        .coordinator
        .get(&page("/office"))
        .says("There is 1 grade to correct")
        .says("Corrected</span>")
        .hides("Second exam →");
    course.coordinator.get(&page("/report?format=csv")).expect(200).says("1,A1,").says("2,B1,");
    for path in ["/report?format=xlsx", "/report?format=html&audit=2", "/audits/1/marks", "/policy.toml", "/settings"] {
        course.coordinator.get(&page(path)).expect(200);
    }
}

#[test]
fn a_professor_sees_and_hands_in_only_their_own_group() {
    let course = Course::handed_in();
    let professor = course.professor("02");
    for path in [page("/office"), page("/report?format=csv"), page("/corrections"), api("/audits")] {
        professor.get(&path).expect(200).says("B1").hides("A1");
    }
    for path in ["/audits/1", "/audits/1/marks", "/gradebooks/1", "/audits/report?format=html&audit=1"] {
        professor.get(&api(path)).expect(403);
    }

    hand_in(&professor, "grupo1.csv", GROUP_1).expect(422).says("not yours");
    hand_in(&professor, "notas.csv", &format!("{GROUP_2}A1,Ana,x@example.org,1,1,1,1,1\n"))
        .expect(422)
        .says("another group");
    let handed_in = hand_in(&professor, "notas finales.csv", &GROUP_2.replace("66.00", "78")).expect(201).json();
    assert_eq!(handed_in["gradebooks"][0]["group"], "2");
    assert_eq!(professor.get(&api("/gradebooks")).json()["gradebooks"].as_array().unwrap().len(), 2);
}

#[test]
fn a_new_version_shows_what_it_fixed_and_which_marks_changed() {
    let course = Course::handed_in();
    // Raúl's total is mended. Inés's exam is altered to fit hers. Olga's total goes wrong.
    let second = GROUP_2
        .replace("66.00", "78")
        .replace("10,60,", "10,85.22,")
        .replace("80.00", "81")
        .replace("90,90", "90.0,90");
    hand_in(&course.professor("2"), "grupo2.csv", &second).expect(201);

    let version = course.get("/gradebooks/3");
    let findings =
        json!({"fixed": ["B1"], "fixed_with_other_marks": ["B2"], "unchecked": [], "remaining": [], "new": ["B3"]});
    assert_eq!(version["findings"], findings);
    let change = json!({"student": "B2", "name": "Inés", "item": "Exam 1", "before": "60", "after": "85.22"});
    assert_eq!(version["changes"]["marks"], json!([change]));
    course.coordinator.get(&page("/audits/3")).expect(200).says("now that its marks were changed").says("85.22");

    // A further version does not bury the change, and the same file again is no version at all.
    hand_in(&course.professor("2"), "grupo2.csv", &second.replace(",81", ",82")).expect(201);
    hand_in(&course.professor("2"), "grupo2.csv", &second.replace(",81", ",82")).expect(201).says(r#""is_new":false"#);
    assert_eq!(course.get("/gradebooks/4")["findings"]["remaining"], json!(["B3"]));
    course.coordinator.get(&page("/office")).says("1 mark changed");
    course.coordinator.get(&page("/audits/2")).expect(200).says("has replaced this audit").says("75.13");
}

#[test]
fn a_bad_upload_changes_nothing_and_is_marked_on_its_cells() {
    let course = Course::empty();
    let (good, bad) = (format!("{HEADER}{GROUP_1}"), format!("{HEADER}{}", GROUP_2.replace("90,90", "90,900")));
    let files = [("file", "grupo1.csv", good.as_bytes()), ("file", "grupo2.csv", bad.as_bytes())];

    course.coordinator.upload(&api("/gradebooks"), &[], &files).expect(422).says("grupo2.csv, cell E2");
    course.coordinator.upload(&page("/gradebooks"), &[], &files).expect(422).says(r#"<td class="marked">900"#);
    let huge = vec![b','; 17 << 20];
    let huge = [HEADER.as_bytes(), &huge].concat();
    course.coordinator.upload(&api("/gradebooks"), &[], &[("file", "x.csv", &huge)]).expect(422).says("16 MiB");
    assert_eq!(course.get("/gradebooks")["gradebooks"], json!([]));
    assert_eq!(course.get("")["groups"], json!([]));
}

#[test]
fn columns_are_assigned_without_the_file_again_and_remembered() {
    let course = Course::empty();
    let odd = |rows: &str| format!("{}{rows}", HEADER.replace("Lab 3", "Taller").replace("Final grade", "Cierre"));
    let (first, professor) = (odd(GROUP_1), course.professor("1"));
    let asked = professor.upload(&page("/gradebooks"), &[], &[("file", "notas.csv", first.as_bytes())]);
    let kept = hidden(&asked.expect(422).says("What the column Taller is"), "kept-file");

    let choices = [r#"{"column":"Taller","to":{"category":"Labs"}}"#, r#"{"column":"Cierre","to":"reported"}"#];
    let fields = [("kept-file", kept[0].as_str()), ("assign", choices[0]), ("assign", ""), ("assign", choices[1])];
    professor.upload_and_confirm(&page("/gradebooks"), &fields, &[]).expect(200).says("New version");
    assert_eq!(course.get("/audits/1")["result"]["findings"][0]["correct"], "71.00");
    course.coordinator.get(&page("/audits/1")).says("Taller → Labs");

    let again = |group: &str, rows: &str| {
        course.professor(group).upload(&api("/gradebooks"), &[], &[("file", "notas.csv", odd(rows).as_bytes())])
    };
    again("1", &GROUP_1.replace("64.00", "71")).expect(201);
    again("2", GROUP_2).expect(422).says("Taller");
    course.coordinator.json("DELETE", &api("/columns"), json!({})).expect(200);
    again("1", GROUP_1).expect(422);
}

#[test]
fn what_is_kept_of_any_layout_reads_as_the_file_did() {
    let policy = PolicyFile::usual(Lang::En);
    let setup = Setup::new(&policy, true);
    for file in [
        "Carné,Labs,,,Quices,,Exámenes,,Nota final\n,1,2,Promedio,1,2,1,2,\n007,80,-,40,EX,\"7,5\",60,70,50\n",
        "Email,Tarea:Lab 1 (Real),Tarea:Lab 1 (Porcentaje),Q1 (Percentage),Exam 1 /30,Course total (Real)\n\
         a@u.example,15,75.00 %,80 %,21,50\n",
        "Student,SIS User ID,L1 (101),Q1 (102),Midterm (103),Current Score,Final Score\n\
         Points Possible,,10,5,40,(read only),(read only)\n\"Mora, Ana\",A1,N/A,4,30,1,2\n",
        "Nombre,L1,Q1,E1,Nota\nMax Ruiz,1,2,3,4\nAna Mora,1,2,3,\n",
    ] {
        let table = Table::from_bytes("file.csv", file.as_bytes(), Limits::UPLOAD).unwrap();
        let book = Gradebook::read(&table, setup, None);
        assert_eq!(book.problems, [], "{file}");
        let first = &book.groups[0];
        let again = Transcript::of(&book, first, setup).unwrap().read("1", table.place(), &policy).unwrap();
        assert_eq!((&again.students, &again.records), (&first.students, &first.records), "{file}");
        assert_eq!(again.course.items(), first.course.items());
    }
}

#[test]
fn an_erased_student_leaves_no_row_and_breaks_no_page() {
    let course = Course::published();
    course.student("A1").post(&api("/appeals"), json!({"text": "No drop"})).expect(201);
    course.coordinator.post(&api("/appeals/1/decision"), json!({"outcome": "upheld", "reason": "True"})).expect(200);
    course.app.admin().form("/admin/privacy", &[("document", "A1"), ("action", "erase"), ("sure", "true")]).expect(303);

    assert!(course.app.block_on(privacy::export(&course.app.store, &["A1".into()])).unwrap().is_empty());
    for path in ["/office", "/audits/1", "/appeals", "/corrections", "/report?format=html"] {
        course.coordinator.get(&page(path)).expect(200).hides("Ana ");
    }
}

#[test]
fn the_demo_has_each_kind_of_group_and_an_open_appeal() {
    let app = App::demo();
    let get = |path: &str| app.admin().get(&format!("/api/v1/courses/fisica-1{path}")).expect(200).json();
    let audits = get("/audits");

    assert_eq!(
        [0, 1, 2].map(|at| &audits["audits"][at]["result"]["verdict"]),
        ["some-students", "whole-group", "correct"]
    );
    assert_eq!([&get("/appeals/1")["state"], &get("/appeals/1")["evidence"]["treatment"]], ["open", "differently"]);
}

#[test]
fn an_upload_that_takes_several_writes_is_refused_whole_or_kept_once() {
    let course = Course::empty();
    let upload = |client: &crate::support::Client, groups: usize| {
        let rows: String = (0..groups * 21).map(|id| format!("{},S{id},,,50,50,50,50,50.00\n", 1 + id / 21)).collect();
        client.upload(
            &api("/gradebooks"),
            &[],
            &[("file", "all.csv", format!("Grupo,{}{rows}", super::HEADER).as_bytes())],
        )
    };

    assert!(matches!(upload(&course.coordinator, 201).status, 409 | 422));
    assert_eq!(course.get("/gradebooks")["gradebooks"].as_array().unwrap().len(), 0);

    let answers = [(); 2].map(|()| upload(&course.coordinator.key("once"), 200).expect(201).json());
    assert_eq!((answers[0]["gradebooks"].as_array().unwrap().len(), &answers[0]), (200, &answers[1]));
    assert_eq!(course.get("/gradebooks")["gradebooks"].as_array().unwrap().len(), 200);
}
