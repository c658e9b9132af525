//! Gradebooks that are easy to misread. Each is either read rightly or remarked on.

use super::{Desk, MARKS, gradebook, json, marks, named, titles, with_policy};
use crate::run::{Ran, ventanilla};

const FINDING: &str = "A1 55.27 57.54\n";

fn grades(gradebook: impl AsRef<[u8]>) -> Ran {
    ventanilla(&["grades"], gradebook)
}

fn joined(gradebook: &str, recorded: &str, flags: &[&str]) -> Ran {
    let desk = Desk::new();
    ventanilla(&[&["grades", "--reported", &desk.file("acta.csv", recorded)], flags].concat(), gradebook)
}

/// The usual gradebook with one more column before the reported grade.
fn with_column(title: &str, cell: &str) -> String {
    let sheet = gradebook().replace("Final grade", &format!("{title},Final grade"));
    sheet.replace("55.27", &format!("{cell},55.27")).replace("82.18", &format!("{cell},82.18"))
}

#[track_caller]
fn assert_warns(ran: Ran, warning: &str) -> String {
    assert!(ran.stderr.contains(warning), "no {warning:?} in {}", ran.stderr);
    ran.answer()
}

#[test]
fn other_rounding_is_listed_with_the_setting_that_accepts_it() {
    let sheet = gradebook().replace("55.27", "57.5").replace("82.18", "82.2");

    assert!(assert_warns(grades(&sheet), "“decimals = 1”").ends_with("A1 57.50 57.54\nA2 82.20 82.18\n"));
    let table = ventanilla(&["grades", "--format", "table"], &sheet).answer();
    assert!(table.contains("Other rounding for everybody") && table.contains("rounded to 0.1"), "{table}");
}

#[test]
fn a_name_that_starts_like_a_label_is_a_students() {
    let by_name = gradebook().replace("ID,", "Nombre,").replace("A1", "Máximo Solís");
    let in_two = gradebook().replace("ID,", "Nombre,Apellido,").replace("A1", "Máximo,Solís").replace("A2", "Eva,Paz");
    for sheet in [by_name, in_two] {
        assert!(grades(sheet).answer().ends_with("Máximo Solís 55.27 57.54\n"));
    }
    let no_id = gradebook().replace("ID,", "ID,Nombre,").replace("A1", ",Máximo Solís").replace("A2", "A2,Eva");
    assert!(assert_warns(grades(no_id), "cell A2: this row has no id").ends_with("Máximo Solís 55.27 57.54\n"));
}

#[test]
fn skipped_rows_with_figures_are_named() {
    let weights = gradebook().replace("\nA1", &format!("\nPeso,{}\nA1", marks(1, ",")));
    assert_warns(grades(weights), "line 2: the row “Peso” holds figures");
    let best = format!("{}Nota más alta,{},90\n", gradebook(), marks(1, ","));
    assert!(assert_warns(grades(best), "line 4: the row “Nota más alta” holds figures").ends_with(FINDING));
}

#[test]
fn a_row_counter_joins_nobody_to_a_classmates_grade() {
    let sheet = gradebook().replace("ID,", "ID,Carné,").replace("A1", "1,A1").replace("A2", "2,A2");
    for recorded in ["ID,Carné,Nota\n1,A2,82.18\n", "ID,Carné,Nota\n1,A7,30\n2,A2,82.18\n"] {
        assert!(assert_warns(joined(&sheet, recorded, &[]), "A1 is not among the reported grades").ends_with(":\n"));
    }
}

#[test]
fn an_email_joins_tables_with_different_kinds_of_id() {
    let sheet = gradebook().replace("ID,", "Carné,Email,").replace("A1", "A1,a@u.example").replace("A2", "A2,");
    assert!(joined(&sheet, "Cédula,Correo,Nota\n11223344,a@u.example,55.27\n", &[]).answer().ends_with(FINDING));
}

#[test]
fn a_join_that_matches_nobody_is_refused_and_nothing_is_called_correct() {
    let ran = joined(&gradebook(), "Cédula,Nota\n900,70\n", &["--check", "--format", "table"]);
    let table = ran.refused(&["acta.csv: no student in this table is in the gradebooks"]).stdout;
    assert!(table.contains(": Not checked") && !table.contains("Correct"), "{table}");
}

#[test]
fn columns_that_only_sound_like_exams_are_not_counted() {
    for title in ["Examen de ampliación", "Examen (50%)", "Lab 30%"] {
        assert!(grades(with_column(title, "12")).answer().ends_with(&format!(":\n{FINDING}")), "{title}");
    }
    grades(with_column("Exam", "12")).refused(&["“Exam” is ambiguous"]);
    grades(with_column("Examen de reposición", "12")).refused(&["belongs to no category"]);
}

#[test]
fn an_exam_called_final_is_not_discarded_for_the_recorded_grade() {
    let sheet = gradebook().replace("Final grade", "Final");
    joined(&sheet, "ID,Nota\nA1,55.27\n", &[]).refused(&["“Final” holds numbers"]);
    assert!(ventanilla(&["grades", "--explain", "A1"], &sheet).answer().contains("Reported grade: 55.27"));
}

#[test]
fn other_scales_are_read_or_remarked_on() {
    let tenths = |at: usize| {
        let mark = |(item, mark): (usize, &u8)| format!("{},", f64::from(*mark) / if item < 10 { 10.0 } else { 1.0 });
        MARKS[at].iter().enumerate().map(mark).collect::<String>()
    };
    let (header, rows) = (titles(named).join(","), format!("A1,{}55.27\nA2,{}82.18\n", tenths(0), tenths(1)));
    let maxima = titles(|kind, _| if kind == 0 { "10" } else { "100" }.to_owned()).join(",");

    assert!(grades(format!("ID,{header},Nota\nValor,{maxima}\n{rows}")).answer().ends_with(&format!(":\n{FINDING}")));
    let usual = super::usual_policy();
    for (sheet, warning) in [
        (format!("ID,{header},Nota\n{rows}"), "no mark in Labs is above 10"),
        (gradebook().replace("55.27", "5.5").replace("82.18", "8.2"), "“out_of = 10”"),
    ] {
        grades(&sheet).refused(&["the method cannot be told"]);
        assert_warns(with_policy(&usual, &sheet, &[]), warning);
    }
    let desk = Desk::new();
    let recorded = desk.file("acta.csv", "ID,Nota\nA1,0.5527\nA2,0.8218\n");
    assert_warns(with_policy(&usual, &gradebook(), &["--reported", &recorded]), "“out_of = 1”");
}

#[test]
fn a_student_in_the_same_group_of_two_files_is_a_duplicate() {
    let desk = Desk::new();
    let first = desk.file("grupo1.csv", gradebook());
    let second = desk.file("Grupo 01.csv", gradebook().replace("A2", "A3"));

    let ran =
        ventanilla(&["grades", &first, &second], "").refused(&["A1 is a duplicate in group 01", "grupo1.csv, row 2"]);
    assert_eq!(ran.stdout, format!("Grupo 1:\n{FINDING}\nGrupo 01:\n"));
}

#[test]
fn stacked_groups_may_have_longer_titles_and_never_merge_silently() {
    let (first, second) = (gradebook(), gradebook().replace("\nA", "\nB"));
    let answer = grades(format!("Grupo 7 - Prof. Vega\n{first}\nFísica (grupo 8),Prof. Li\n{second}")).answer();

    assert_eq!(answer, format!("Grupo 7:\n{FINDING}\nGrupo 8:\nB1 55.27 57.54\n"));
    assert_warns(grades(format!("{first}\n{second}")), "line 5: the header is repeated");
}

#[test]
fn an_excused_id_that_is_nobodys_gets_a_warning() {
    let usual = ventanilla(&["grades", "init", "-"], gradebook()).answer();
    let policy = format!("{usual}\n[[item]]\ncolumn = \"Lab 2\"\nexcused = [\"a2\", \"A22\"]");
    let ran = with_policy(&policy, &gradebook(), &[]);
    assert!(!ran.stderr.contains("excuses a2"), "{}", ran.stderr);
    assert_warns(ran, "excuses A22 from Lab 2");
}

#[test]
fn an_empty_column_is_no_rival() {
    for title in ["Final Score", "L1"] {
        assert!(grades(with_column(title, "")).answer().ends_with(&format!(":\n{FINDING}")), "{title}");
    }
}

#[test]
fn titles_may_say_number_or_end_in_a_date() {
    let sheet = gradebook().replace("Quiz 1,", "Quiz No. 1,").replace("Lab 1,", "Lab 1 12/10,");
    let answer = json(ventanilla(&["grades", "--format", "json"], sheet.replace("Final grade", "Nota final 2026/2")));
    assert_eq!(answer["groups"][0]["findings"][0]["correct"], "57.54");
}

#[test]
fn the_corrections_say_to_suspect_the_policy_only_if_every_group_does() {
    let desk = Desk::new();
    // Labs and quizzes have each other's weight.
    let swapped = desk.file("1.csv", gradebook().replace("55.27", "58.51").replace("82.18", "83.21"));
    ventanilla(&["grades", &swapped], "").refused(&["the method cannot be told"]);
    let usual = desk.file("usual.toml", super::usual_policy());
    let csv =
        |files: &[&str]| ventanilla(&[&["grades", "--format", "csv", "--policy", &usual], files].concat(), "").answer();

    assert_eq!(csv(&[&swapped]).matches("Suspect the policy").count(), 2);
    let mixed = csv(&[&swapped, &desk.file("2.csv", gradebook())]);
    assert_eq!((mixed.lines().count(), mixed.contains("Suspect")), (4, false));
}

#[test]
fn a_guessed_policy_names_its_categories_apart() {
    let sheet = "ID,Quiz 1,Quiz 2,Quiz,Lab 1\nA1,70,80,90,60\nA2,50,85,40,75\nA3,65,30,95,80\n";
    let policy = ventanilla(&["grades", "init", "-"], sheet).answer();
    assert!(policy.contains("name = \"Quiz\"") && policy.contains("name = \"Quiz (2)\""), "{policy}");
}
