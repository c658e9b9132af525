//! `ventanilla seats allocate` on tables as faculties have them: eligibility, dates and group changes.

use std::collections::BTreeMap;

use crate::allocate::{allocate, allocate_with, outcomes};
use crate::run::ventanilla;

const ONE_SEAT: (&str, &str) = ("groups", "course,group,seats,meetings\nA,1,1,\n");

/// The documents that got a seat.
fn seated(requests: &str, tables: &[(&str, &str)]) -> Vec<String> {
    let rows = outcomes(allocate(requests, tables)).into_iter().filter(|row| row.ends_with("assigned"));
    rows.map(|row| row.split(',').next().unwrap().to_owned()).collect()
}

#[test]
fn a_faculty_s_three_files_are_allocated_unedited() {
    let files = ["groups", "requests", "roster"].map(|flag| format!("--{flag}=tests/rounds/faculty-{flag}.xlsx"));
    let flags = ["--require", "¿Cuenta con aval del docente?=si", "--format", "csv"];
    let ran = ventanilla(&[&["seats", "allocate"], &files.each_ref().map(String::as_str)[..], &flags].concat(), "");
    assert!(ran.stderr.contains("5 applicants are not in") && ran.stderr.contains("1010015510"), "{}", ran.stderr);

    let mut counts = BTreeMap::<String, usize>::new();
    outcomes(ran).iter().for_each(|row| *counts.entry(row.rsplit(',').next().unwrap().to_owned()).or_default() += 1);
    assert_eq!((counts.values().sum::<usize>(), counts["ineligible"]), (2000, 1008));
    assert!(counts["assigned"] > 300 && counts["repeated"] > 0, "{counts:?}");
}

#[test]
fn a_form_s_row_number_is_never_a_document() {
    let (export, groups) =
        (include_str!("../rounds/microsoft-forms.csv"), "curso,grupo,cupos,horario\n1000004,1,5,\n1000019,1,5,");
    let rows = outcomes(allocate_with(export, &[("groups", groups)], &["--max-seats", "1"]));
    assert_eq!(rows, ["1020304050,1000004,1,assigned", "1020304050,1000019,,limit", "52123456,1000004,1,assigned"]);

    allocate(&export.replace("Número de cédula", "Quién"), &[("groups", groups)]).refused(&["“document”"]);
    assert_eq!(seated("id,course,pappi\n1,A,3\n2,A,4", &[ONE_SEAT]), ["2"]);
}

#[test]
fn courses_and_groups_are_found_as_forms_name_them() {
    let groups = "COD_ASIGNATURA;ASIGNATURA;GRUPO;CUPOS;SOBRECUPOS;HORARIO\n\
        1000004;Cálculo I;(1) Grupo 1;40;0;Lun 7-9 Aula 201\n1000004;Cálculo I;(2) Grupo 2;40;9;Mar 7-9 (Bloque D)";
    let requests = "Tipo de documento;Número de documento de identidad;Asignatura que solicita;Grupo;P.A.P.P.I.\n\
        CC;1.010.003.367;Cálculo (1000004);Grupo 2;4,1\nCC;2;1000004 - CALC;Cualquiera;4\nTI;3;calculo i;1 o 02;4\nCC;4;1000004;1;5";

    let rows = outcomes(allocate(requests, &[("groups", groups)]));
    assert_eq!(rows[0], "1010003367,1000004,(2) Grupo 2,assigned");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.ends_with("assigned"))), [true, true, true, false]);
}

#[test]
fn a_pappi_is_compared_as_given_and_the_roster_s_beats_a_typed_one() {
    let header = "document,course,pappi,credits,weighted_sum\n";
    for (rows, winner) in [
        ("1,A,4.3333,,\n2,A,,3,13", "2"),
        ("1,A,4.33334,,\n2,A,,3,13", "1"),
        ("1,A,4.0,,\n2,A,4.00,1,", "2"),
        ("1,A,,0,\n2,A,0,,", "2"),
        ("1,A,first term,,\n2,A,0.1,,", "2"),
    ] {
        assert_eq!(seated(&format!("{header}{rows}"), &[ONE_SEAT]), [winner], "{rows}");
    }
    let roster = ("roster", "documento,papa,pappi\n1,5,3.1\n2,3,3.2\n");
    assert_eq!(seated("document,course,pappi\n1,A,5\n2,A,", &[ONE_SEAT, roster]), ["2"]);
    assert_eq!(seated("document,course\n1,A\n2,A", &[ONE_SEAT, roster]), ["2"]);

    allocate(&format!("{header}1,A,43,,"), &[ONE_SEAT]).refused(&["cell C2", "above 5, the top of the scale"]);
    allocate(&format!("{header}1,A,,16,4.2"), &[ONE_SEAT]).refused(&["cell E2", "4.2 looks like the average"]);
    assert_eq!(seated(&format!("{header}1,A,0.26,16,4.2"), &[ONE_SEAT]), ["1"]);
}

#[test]
fn an_ineligible_request_takes_no_seat_and_says_what_is_missing() {
    let groups = "course,group,seats,meetings,prerequisites\nA,1,1,,\"P1 P2, Q1 or Q2\"\n";
    let requests =
        "document,course,pappi,Consent (teacher)\n1,A,5,No\n2,A,4.9,YES\n3,A,4.8,yes\n4,A,4.7,Yes\n5,A,4.6,Yes\n";
    let passed: String =
        (1..=5).map(|student| format!("{student},p1\n{student},Algebra (Q2)\n{student},Q2\n")).collect();
    let passed = format!("document,course\n{passed}1,P2\n3,P2\n4,P2\n5,P2\n");
    let tables = [("groups", groups), ("passed", &passed), ("roster", "document,plan\n1,X\n2,X\n3,Z\n4,Y\n5,X\n")];
    let flags = ["--require", "consent=Yes", "--require", "plan=X", "--require", "Plan=Y"];

    let answer = allocate_with(requests, &tables, &flags).answer();
    let lines: Vec<&str> = answer.lines().skip(1).collect();
    assert_eq!(lines[0], "1,A,,ineligible,To get a seat you need “Yes” in “consent”.");
    assert_eq!(lines[1], "2,A,,ineligible,You have not passed the prerequisite P2.");
    assert_eq!(lines[2], "3,A,,ineligible,To get a seat you need “X / Y” in “plan”.");
    assert_eq!(
        lines[3..],
        ["4,A,1,assigned,You have a seat in group 1.", "5,A,,full,\"Group 1: 1 seat, you were 2nd.\""]
    );

    allocate_with(requests, &tables[..1], &["--require", "aval=Sí"]).refused(&["“aval” is neither"]);
    assert!(allocate(requests, &tables[..1]).stderr.contains("not checked"));
}

#[test]
fn a_form_that_was_sent_twice_counts_once() {
    let requests = "timestamp,document,course,pappi,ok\n2027-01-03,1,A,4,y\n2027-01-02,1,A,4,y\n2027-01-01,1,A,4,n\n";
    assert_eq!(
        outcomes(allocate_with(requests, &[ONE_SEAT], &["--require", "ok=y"])),
        ["1,A,,repeated", "1,A,1,assigned", "1,A,,ineligible"]
    );
}

#[test]
fn courses_whose_dates_do_not_overlap_do_not_clash() {
    let run = |dates: [&str; 2]| {
        let groups = format!(
            "course,group,seats,meetings,starts,ends\nA,1,1,Mon 9-11,{}\nB,1,1,Mon 9-11,{}\n",
            dates[0], dates[1]
        );
        allocate("document,course,pappi\n1,A,4\n1,B,4", &[("groups", &groups)])
    };
    for (dates, outcome) in [
        (["2027-02-01,2027-03-26", "2027-04-05,2027-05-28"], "1,B,1,assigned"),
        (["1/2/2027,26/3/2027", "5/4/2027,"], "1,B,1,assigned"),
        (["2027-02-01,2027-04-05", "2027-04-05,2027-05-28"], "1,B,,clash"),
        (["2027-02-01,2027-03-26", ","], "1,B,,clash"),
    ] {
        assert_eq!(outcomes(run(dates))[1], outcome, "{dates:?}");
    }
    run(["2027-03-26,2027-02-01", "1/2/2027,"]).refused(&["ends before it starts", "day or the month"]);
}

#[test]
fn a_group_change_leaves_the_old_group_only_on_getting_the_new() {
    let groups =
        |seats| format!("course,group,seats,meetings\nA,1,0,Mon 9-11\nA,2,{seats},Mon 10-12\nB,1,1,Mon 9-10\n");
    let requests = "document,course,groups,pappi\n1,B,,3\n1,A,,3\n2,A,1,4\n3,A,1,4.5\n";
    let run = |seats, timetable| outcomes(allocate(requests, &[("groups", &groups(seats)), ("timetables", timetable)]));
    let with_group = "document,course,group,meetings\n1,A,01,Mon 9-11\n";

    assert_eq!(run(1, with_group), ["1,B,1,assigned", "1,A,2,assigned", "2,A,,full", "3,A,1,assigned"]);
    assert_eq!(run(0, with_group), ["1,B,,clash", "1,A,,full", "2,A,,full", "3,A,,full"]);
    assert_eq!(run(1, "document,course,meetings\n1,A,Mon 9-11\n")[1..], ["1,A,2,assigned", "2,A,,full", "3,A,,full"]);
}

#[test]
fn a_prerequisite_may_be_named_by_its_title_and_passed_under_its_code() {
    let groups =
        "course,name,group,seats,meetings,prerequisites\nC1,Cálculo,1,1,,\nC2,Cálculo 2,1,1,,\nA,,1,2,,Cálculo 2\n";
    let tables = [("groups", groups), ("passed", "document,course\n1,C1\n2,C2\n")];
    assert_eq!(seated("document,course,pappi\n1,A,5\n2,A,4", &tables), ["2"]);
}

#[test]
fn a_missing_yes_is_named_as_a_clerk_would() {
    let requests = "document,course,pappi,¿Tiene aval del docente?\n1,A,4.0,No\n";
    let flags = ["--require", "¿Tiene aval del docente?=Sí", "--lang", "es"];
    let answer =
        allocate_with(requests, &[("groups", "course,group,seats,meetings\nA,1,1,Mon 7-9\n")], &flags).answer();
    assert!(answer.contains("Le falta el aval del docente."), "{answer}");
}
