//! From the professors' files to a course's rules.

use serde_json::json;
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::policy::Fields;
use ventanilla_sheets::words::Lang;

use super::{Course, GROUP_1, HEADER, api, hidden, page};
use crate::app::App;
use crate::support::Reply;

const RULES: &str = include_str!("../../cases/course.toml");
const FILES: [(&str, &str, &[u8]); 4] = [
    ("file", "grupo1.xlsx", include_bytes!("../../cases/course/grupo1.xlsx")),
    ("file", "notas finales grupo 2 (1).xlsx", include_bytes!("../../cases/course/notas finales grupo 2 (1).xlsx")),
    ("file", "AL_2026-2_G3_Benavides.xlsx", include_bytes!("../../cases/course/AL_2026-2_G3_Benavides.xlsx")),
    ("file", "Planilla Grupo 4.xlsx", include_bytes!("../../cases/course/Planilla Grupo 4.xlsx")),
];

/// Each group's name and how many findings it has.
fn findings(audits: &Reply) -> Vec<(String, usize)> {
    let of = |it: &serde_json::Value| {
        (it["result"]["group"].as_str().unwrap().to_owned(), it["result"]["findings"].as_array().unwrap().len())
    };
    audits.json()["audits"].as_array().unwrap().iter().map(of).collect()
}

#[test]
fn a_check_against_the_default_course_says_that_its_method_was_assumed() {
    let app = App::start();
    let admin = app.admin();
    let titles = [("Lab", 10), ("Quiz", 10), ("Exam", 3)]
        .map(|(kind, items)| String::from_iter((1..=items).map(|it| format!("{kind} {it},"))));
    let sheet = format!("ID,{}Final grade\nA1,{}70\n", titles.concat(), "70,".repeat(23));
    let files = [("file", "Grupo 7.csv", sheet.as_bytes())];

    let checked = admin.upload("/check", &[], &files).expect(200);
    let checked = checked.says("Group 7 is checked against an assumed method").hides("against its own method");

    let example = hidden(&checked, "adopt").remove(0);
    admin.upload("/check", &[("adopt", &example)], &files).says("rules that you adopted").hides("assumed");
    let text = include_bytes!("../../../examples/grades.txt");
    admin.upload("/check", &[], &[("file", "grades.txt", text)]).says("Groups 1, 2 are checked against an assumed");
    admin.upload("/check", &[], &FILES).says("against its own method").hides("assumed");
}

#[test]
fn a_course_is_made_from_four_workbooks_and_the_first_ones_method() {
    let app = App::start();
    let admin = app.admin();
    // Each step is sent as a browser would, with the files that the page kept.
    let next = |page: &Reply, action| page.form_with("once").set("action", action);
    let rules = admin
        .upload("/new/grades", &[("action", "check")], &FILES)
        .expect(200)
        .says("Step 2 of 3")
        .says("which is not that of");
    next(&rules, "own").send(&admin).expect(200).says("Group 4, unlike");
    let confirm = next(&rules, "confirm").send(&admin).expect(200).says("Step 3 of 3");
    next(&confirm, "create").send(&admin).expect(422).says("Step 3 of 3").says("kept-file");
    let named = next(&confirm, "create").set("name", "Álgebra").set("term", "2026-2");
    for _ in 0..2 {
        assert_eq!(named.send(&admin).location(), "/grades/algebra-2026-2/office?done=grades-started");
    }
    let expected = [("1", 0), ("2", 6), ("3", 1), ("4", 12)].map(|(group, count)| (group.to_owned(), count));
    assert_eq!(findings(&admin.get("/api/v1/courses/algebra-2026-2/audits")), expected);
}

const NO_BLANKS: &str = "ID,Taller (40%),Examen (60%),Definitiva\n201,4,3,3.4\n202,5,4,4.4\n203,2,3,2.6\n";

#[test]
fn a_course_does_not_start_from_one_periods_sheet_with_guessed_weights() {
    let (app, sheet) = (App::start(), NO_BLANKS);
    app.admin()
        .upload("/new/grades", &[("action", "check")], &[("file", "Corte 1.csv", sheet.as_bytes())])
        .says("is the grade of one test or period")
        .says("give it another name")
        .hides("Step 2 of 3");
}

#[test]
fn a_course_from_a_sheet_with_no_blanks_accuses_nobody_of_a_later_blank() {
    let (app, sheet) = (App::start(), NO_BLANKS);
    let admin = app.admin();
    let rules = admin.upload("/new/grades", &[("action", "check")], &[("file", "grupo 1.csv", sheet.as_bytes())]);
    let confirm = rules.form_with("once").set("action", "confirm").set("pass", "3").send(&admin).expect(200);
    confirm.form_with("once").set("action", "create").set("name", "A").set("term", "1").send(&admin).expect(303);

    let later = format!("{sheet}204,,4,4.0\n");
    admin.upload("/api/v1/courses/a-1/gradebooks", &[], &[("file", "grupo 1.csv", later.as_bytes())]).expect(201);
    let audit = admin.get("/api/v1/courses/a-1/audits/2").json()["result"].clone();
    assert_eq!(audit["unchecked"], json!([{"student": "204", "reason": "unstated-rule"}]));
}

#[test]
fn a_bad_cell_leaves_its_student_unchecked_and_blocks_no_course() {
    let app = App::start();
    let admin = app.admin();
    admin
        .get("/admin")
        .form_with("country")
        .set("name", "U")
        .set("top_grade", "5")
        .set("pass_mark", "3,0")
        .send(&admin)
        .expect(303);
    let rows: String = (1..=7).map(|it| format!("10{it};Ana {it};2,{it};4,{it};3,{}\n", it + 2)).collect();
    let sheet = format!(
        "Código;Estudiante;Taller 40%;Parcial 60%;Definitiva\n{rows}201;Luis;#VALUE!;4;4,0\n202;Eva;NP;5;3,0\n203;Leo;44;4;\n"
    );

    let rules =
        admin.upload("/new/grades", &[("action", "check")], &[("file", "grupo 1.csv", sheet.as_bytes())]).expect(200);
    let rules = rules.form_with("once").set("action", "confirm");
    assert_eq!(
        ["weight-0", "weight-1", "pass", "word-0", "word-1"].map(|name| rules.value(name)),
        ["40", "60", "3", "NP", ""]
    );
    let confirm = rules.set("word_mark-0", "0").send(&admin).expect(200).says("could not read these cells");
    confirm.form_with("once").set("action", "create").set("name", "A").set("term", "1").send(&admin).expect(303);

    let audit = admin.get("/api/v1/courses/a-1/audits/1").json()["result"].clone();
    assert_eq!((&audit["students"], &audit["findings"]), (&json!(10), &json!([])));
    assert_eq!(
        audit["unchecked"],
        json!([{"student": "201", "reason": "bad-cell"}, {"student": "203", "reason": "bad-cell"}])
    );
    admin.get("/api/v1/courses/a-1/corrections").hides("201").hides("203");
}

#[test]
fn stored_gradebooks_give_the_same_findings_under_rules_that_are_written_later() {
    let app = App::start();
    let admin = app.admin();
    let methods = admin.upload("/new/grades", &[("action", "own")], &FILES);
    let first = hidden(&methods, "adopt").remove(0);
    admin
        .upload(
            "/new/grades",
            &[("action", "create"), ("before", &first), ("name", "A"), ("term", "1"), ("slug", "algebra")],
            &FILES,
        )
        .expect(303);
    let before = findings(&admin.get("/api/v1/courses/algebra/audits"));

    admin.json("PUT", "/api/v1/courses/algebra/policy", json!({"toml": RULES})).expect(200);
    assert_eq!(findings(&admin.get("/api/v1/courses/algebra/audits").hides("\"result\":null")), before);
}

#[test]
fn the_api_checks_each_group_against_its_own_method() {
    let course = Course::empty();
    let checked = course.coordinator.upload("/api/v1/audits", &[], &FILES).expect(200).json();
    assert_eq!([0, 1, 2, 3].map(|at| checked["groups"][at]["findings"].as_array().unwrap().len()), [0, 0, 1, 0]);
}

#[test]
fn an_unknown_word_is_one_question_that_is_asked_once() {
    let course = Course::empty();
    let marks = format!("{HEADER}{}", GROUP_1.replace(",20,", ",NP,").replace(",35,", ",np,"));
    let upload = |fields: &[(&str, &str)], name| {
        course.coordinator.upload_and_confirm(&page("/gradebooks"), fields, &[("file", name, marks.as_bytes())])
    };

    assert_eq!(upload(&[], "grupo1.csv").expect(422).text().matches("count as?").count(), 1);
    upload(&[("assign", r#"{"column":"NP","to":{"word":"0"}}"#)], "grupo1.csv").expect(200);
    upload(&[], "grupo1.csv").expect(200).hides("count as?");
    assert_eq!(course.get("/audits")["audits"][0]["result"]["findings"][0]["correct"], "71.00");
}

#[test]
fn a_renamed_category_keeps_its_columns() {
    let course = Course::handed_in();
    let before = findings(&course.coordinator.get(&api("/audits")));
    course.coordinator.form(&page("/policy"), &[("name-0", "Practice")]).expect(303);

    course.coordinator.get(&page("/policy.toml")).says("Practice");
    assert_eq!(findings(&course.coordinator.get(&api("/audits"))), before);
}

#[test]
fn choosing_a_scale_sets_the_top_mark() {
    let course = Course::empty();
    course
        .coordinator
        .form(&page("/policy"), &[("scale", "colombia"), ("out_of", "100"), ("step", "0.01")])
        .expect(303);

    super::hand_in(&course.coordinator, "grupo1.csv", "A1,Ana,,1.0,3.0,4.0,3.0,3.2\n").expect(201);
    assert_eq!(course.get("/audits")["audits"][0]["result"]["verdict"], "correct");
}

#[test]
fn the_form_states_all_that_a_policy_does() {
    let rarer = "step = [{ name = 'Mean', formula = 'AVERAGE([Quiz #])' }]\n\
                 item = [{ column = 'Exam', max = 20, excused = ['A1'] }]\n\
                 second_exam = { column = 'Resit', from = 3, below = 4, pass = 4 }\n\
                 grade = { out_of = 7, formula = '0.6*[Mean] + 0.4*[Exam]' }\n\
                 scale = { outcomes = { Honours = 6, Pass = 4, Fail = 0 } }";
    let words = ventanilla_files::words(Lang::En);
    for toml in [RULES, rarer, super::POLICY] {
        let mut policy = PolicyFile::from_toml("", toml.as_bytes()).unwrap();
        let mut again = Fields::of(&policy).to_policy().unwrap();
        for source in policy.sources.iter_mut().chain(&mut again.sources) {
            source.max.get_or_insert(100.into());
        }
        assert_eq!(again.to_toml(words), policy.to_toml(words));
    }
}

#[test]
fn rules_that_lack_the_cap_tick_no_change_that_passes_a_student() {
    let app = App::start();
    let admin = app.admin();
    let uncapped = RULES.replace("cap = 2.9", "cap = 5");
    let course =
        [("action", "create"), ("before", uncapped.as_str()), ("name", "A"), ("term", "1"), ("slug", "algebra")];
    admin.upload("/new/grades", &course, &FILES[..1]).expect(303);

    let page = admin.get("/grades/algebra/corrections").expect(200).says("1000001063");
    page.hides(r#"value="1000001063" checked"#);
}

#[test]
fn slips_in_amending_the_rules_lose_nothing() {
    let app = App::start();
    let admin = app.admin();
    let first = hidden(&admin.upload("/check", &[], &FILES), "adopt").remove(0);
    let amend = |fields: &[(&str, &str)], file: &[(&str, &str, &[u8])]| {
        admin.upload("/check", &[&[("before", first.as_str())], fields].concat(), &[&FILES[..], file].concat())
    };

    amend(&[("name-0", "Homework")], &[]).expect(200).says("<strong>19<");
    amend(&[("scale", "colombia"), ("pass", "3.5")], &[]).expect(200).says(r#"value="3.5""#);
    amend(&[("scale", "own"), ("pass", "30")], &[]).expect(422).says("not above the top grade");
    amend(&[("out_of", "")], &[]).expect(422).says("Type a number");
    amend(&[], &[("policy", "grupo1.xlsx", FILES[0].2)]).expect(422).says("See or amend the rules");
    amend(&[], &[("reported", "acta.csv", b"nothing")]).expect(422).says("kept-file").hides("kept-reported");
}

#[test]
fn a_method_that_lacks_a_rule_says_so_before_it_is_adopted() {
    let capped = [("file", "notas.csv", &include_bytes!("../../cases/shapes/exam-cap.csv")[..])];
    Course::empty().coordinator.upload("/check", &[], &capped).expect(200).says("3 grades suggest a rule");
}

#[test]
fn a_refused_list_of_corrections_ticks_nobody_who_was_unticked() {
    let app = App::start();
    let admin = app.admin();
    let course = [("action", "create"), ("before", RULES), ("name", "A"), ("term", "1"), ("slug", "algebra")];
    admin.upload("/new/grades", &course, &FILES).expect(303);
    let path = "/grades/algebra/corrections";
    admin.get(path).says(r#"value="1000002049" checked"#);

    let stale = admin.form(path, &[("last_audit", "1"), ("documents", "1000002021")]).expect(409);
    stale.says(r#"value="1000002021" checked"#).hides(r#"value="1000002049" checked"#);
}

#[test]
fn a_method_that_other_sheets_do_not_fit_says_so_and_offers_another() {
    let course = Course::empty();
    let third = hidden(&course.coordinator.upload("/check", &[], &FILES), "adopt").remove(2);
    let adopted = course.coordinator.upload("/check", &[("adopt", &third)], &FILES).expect(200);
    adopted.says("The report is incomplete").says("try the method of another").hides("Every group is checked against");
}

#[test]
fn a_sheet_with_no_method_leads_to_the_form_and_not_to_a_command() {
    let course = Course::empty();
    let marks = "Código;Estudiante;Taller;Parcial;Final;Definitiva\n\
                 101;Ana;4,0;3,0;3,5;3,4\n102;Luis;2,0;NP;4,5;2,6\n103;Eva;5;4,2;3,9;4,2\n";
    let files = [("file", "notas.csv", marks.as_bytes())];
    let unknown = course.coordinator.upload("/check", &[], &files).expect(422).says("starting point").hides("--policy");

    let [guess, guessed] = ["adopt", "guessed"].map(|name| hidden(&unknown, name).remove(0));
    let fields = [("adopt", guess.as_str()), ("guessed", guessed.as_str())];
    course.coordinator.upload("/check", &fields, &files).says("These weights are only an example");
}

#[test]
fn only_a_method_that_reads_every_sheet_is_the_main_choice() {
    let methods = Course::empty().coordinator.upload("/check", &[], &FILES).expect(200);
    assert_eq!(methods.text().matches(r#"class="button" name="adopt""#).count(), 1);
    assert_eq!(methods.text().matches("It cannot read").count(), 2);
    methods.says("the sheets of groups 1, 2, 4");
}

#[test]
fn a_course_with_no_gradebooks_takes_its_rules_from_the_first_files() {
    let course = Course::empty();
    let path = page("/gradebooks");
    let misfit = course.coordinator.upload(&path, &[], &FILES).expect(422).says("so it was not taken");
    let methods = hidden(&misfit, "adopt");

    let professor = course.professor("1");
    professor.upload(&path, &[("adopt", &methods[0])], &FILES[..1]).expect(422).hides("Adopt this method");
    course.coordinator.get(&api("/policy?version=2")).expect(404);

    // The second is from a page that was left open.
    for method in &methods[..2] {
        course.coordinator.upload_and_confirm(&path, &[("adopt", method)], &FILES).expect(200);
    }
    let expected = [("1", 0), ("2", 6), ("3", 1), ("4", 12)].map(|(group, count)| (group.to_owned(), count));
    assert_eq!(findings(&course.coordinator.get(&api("/audits"))), expected);
}

#[test]
fn a_spreadsheets_formula_is_folded_away() {
    let app = App::start();
    let admin = app.admin();
    let course = [("action", "create"), ("before", RULES), ("name", "A"), ("term", "1"), ("slug", "algebra")];
    admin.upload("/new/grades", &course, &FILES).expect(303);
    admin.get("/grades/algebra/findings?student=1000002021").says("<summary>The formula, as the spreadsheet has it");
}

#[test]
fn a_sheet_with_weights_is_asked_for_its_final_grade() {
    let marks = "Código;Estudiante;Taller 20%;Parcial 30%;Final 50%\n\
                 101;Ana Ruiz;4,0;3,0;3,5\n102;Luis Paz;2,0;1;4,5\n103;Eva Gil;5;4,2;3,9\n";
    let refused = Course::empty().coordinator.upload("/check", &[], &[("file", "notas.csv", marks.as_bytes())]);
    refused.expect(422).says("no column holds the reported grade").hides("cannot be told");
}

fn case(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/cases/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn neither_a_cap_that_the_rules_lack_nor_a_grade_with_a_note_starts_ticked() {
    let app = App::start();
    let admin = app.admin();
    let sheets = [1, 2, 3, 4].map(|group| format!("Grupo {group}.xlsx"));
    let sheets = sheets.map(|name| (case(&format!("adopting/caps-and-sanctions/{name}")), name));
    let files = sheets.each_ref().map(|(bytes, name)| ("file", name.as_str(), &bytes[..]));
    let first = hidden(&admin.upload("/new/grades", &[("action", "own")], &files), "adopt").remove(0);
    admin
        .upload(
            "/new/grades",
            &[("action", "create"), ("before", &first), ("name", "A"), ("term", "1"), ("slug", "a")],
            &files,
        )
        .expect(303);

    let corrections = admin.get("/api/v1/courses/a/corrections").json();
    let caution = |student: &str| {
        let mut all = ["raises", "singles"].into_iter().flat_map(|list| corrections[list].as_array().unwrap());
        all.find(|change| change["document"] == student).unwrap()["caution"].clone()
    };
    assert_eq!([caution("B37152"), caution("B17126")], ["extra-rule", "noted"]);
    let page = admin.get("/grades/a/corrections").says("B37152").says("B17126");
    page.hides(r#"value="B37152" checked"#).hides(r#"value="B17126" checked"#);
}

#[test]
fn a_list_of_people_that_format_2_kept_in_a_method_is_taken_out() {
    let database = crate::support::Database::new();
    database.run(&["restore", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/grades/listed-people.jsonl")]);
    let server = crate::support::Process::serve(&database, &[]);
    let admin = server.client().token(&database.admin_token());
    let wrong =
        |audit: u32| admin.get(&format!("/api/v1/courses/c/audits/{audit}")).json()["result"]["findings"].clone();

    admin.get("/api/v1/courses/c/policy").says("VLOOKUP Código").hides("Nogal");
    admin.get("/api/v1/courses/c/corrections").says("… (…) is in the list, and 20260191 is not.");
    assert_eq!((wrong(1).as_array().unwrap().len(), &wrong(1)[0]["correct"]), (1, &json!("3.0")));

    let again = [("file", "grupo2.xlsx", &case("audits/make-up-list.xlsx")[..])];
    admin.upload("/api/v1/courses/c/gradebooks", &[("group", "1")], &again).expect(201);
    assert_eq!(wrong(2), wrong(1));
    database.run(&["person", "erase", "20260139"]);
    let stored = database.run(&["backup", "-"]);
    assert!(!stored.contains("Walter") && !stored.contains("20260139"));
}
