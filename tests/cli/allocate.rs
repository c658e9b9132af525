//! `ventanilla seats allocate`

use std::fs;

use serde_json::{Value, json};
use ventanilla_sheets::table::{Limits, Table};

use crate::run::{Ran, ventanilla};

const EXAMPLE: [&str; 6] =
    ["seats", "allocate", "--groups", "examples/groups.csv", "--requests", "examples/requests.csv"];
const HEADER: &str = "document,course,groups,credits,weighted_sum\n";
const ONE_SEAT: &str = "course,group,seats,meetings\nA,1,1,Mon 9-11\nB,01,1,Mon 10-12\n";

fn example(flags: &[&str]) -> Ran {
    ventanilla(&[&EXAMPLE, flags].concat(), "")
}

/// Allocates `requests`, from standard input, with each of `tables` in a file named after its flag.
pub(crate) fn allocate(requests: &str, tables: &[(&str, &str)]) -> Ran {
    allocate_with(requests, tables, &[])
}

pub(crate) fn allocate_with(requests: &str, tables: &[(&str, &str)], flags: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let mut args = ["seats", "--format", "csv", "allocate", "--requests", "-"].map(String::from).to_vec();
    args.extend(flags.iter().map(|flag| flag.to_string()));
    for (flag, text) in tables {
        fs::write(folder.path().join(flag), text).unwrap();
        args.extend([format!("--{flag}"), folder.path().join(flag).display().to_string()]);
    }
    ventanilla(&args.iter().map(String::as_str).collect::<Vec<_>>(), requests)
}

/// The document, course, group and outcome of each row.
pub(crate) fn outcomes(ran: Ran) -> Vec<String> {
    ran.answer().lines().skip(1).map(|line| line.split(',').take(4).collect::<Vec<_>>().join(",")).collect()
}

#[test]
fn each_request_gets_a_row_in_input_order_with_its_reason() {
    let groups = "course,group,seats,meetings\nCálculo,1,3,Mon 9-11\nFísica,2,1,Mon 10-12\n=Z,1,0,\n";
    let requests: String = (1..=13).map(|student| format!("0{student},calculo,,10,{}\n", 50 - student)).collect();
    let answer =
        allocate(&format!("{HEADER}{requests}01,Física,2,10,49\n01,=Z,,10,49"), &[("groups", groups)]).answer();
    let lines: Vec<&str> = answer.lines().collect();

    assert_eq!(lines[0], "document,course,group,outcome,explanation");
    assert_eq!(lines[3], "03,Cálculo,1,assigned,You have a seat in group 1.");
    assert_eq!(lines[5], "05,Cálculo,,full,\"Group 1: 3 seats, you were 5th.\"");
    assert_eq!(lines[13], "013,Cálculo,,full,\"Group 1: 3 seats, you were 13th.\"");
    assert_eq!(lines[14], "01,Física,,clash,Group 2 clashes with your Cálculo on Monday at 10:00.");
    assert_eq!(lines[15], "01,'=Z,,full,Group 1 offered no seats.");
}

#[test]
fn spanish_tables_give_the_same_allocation() {
    let groups =
        "Sobrecupos 2026\n\nCupos;Asignatura;Grupo;Días;Horario\n1;A;1;lunes;9 a 11\n1;B;01;Lun;10:00 a. m. - 12 pm\n";
    let requests = "Cédula;Suma ponderada;Créditos;Curso;Grupos\n7;40,2;10;a;Grupo 1\n7;40,20;10;B;1\nx8;60,3;15;A;\n";

    assert_eq!(
        outcomes(allocate(requests, &[("groups", groups)])),
        ["7,A,,full", "7,B,01,assigned", "x8,A,1,assigned"]
    );
    let spanish = ventanilla(&[&["sobrecupos", "--lang", "es", "asignar"], &EXAMPLE[2..]].concat(), "").answer();
    assert!(spanish.contains("Grupo 2: 1 cupo, usted quedó en 2.º lugar."), "{spanish}");
}

#[test]
fn timestamps_decide_who_was_first_and_what_matters_most() {
    let form = |[first, second, third]: [&str; 3]| {
        let rows = format!("{third},2,B,,10,40\n{second},1,A,,10,40\n{first},1,B,,10,40\n");
        allocate(&format!("Marca temporal,{HEADER}{rows}"), &[("groups", ONE_SEAT)])
    };
    for stamps in [
        ["2026/03/09 9:59:00 AM GMT-6", "2026/03/09 10:00:00 AM GMT-6", "2026/03/09 1:00:00 PM GMT-6"],
        ["28/2/2026 9:00:00", "1/3/2026 8:00:00", "2/3/2026 7:00:00"],
        ["2/28/2026 9:00:00", "3/1/2026 8:00:00", "3/2/2026 7:00:00"],
        ["1/3/2026 9:00:00", "2/3/2026 8:00:00", "3/3/2026 7:00:00"],
    ] {
        assert_eq!(outcomes(form(stamps)), ["2,B,,full", "1,A,,clash", "1,B,01,assigned"], "{stamps:?}");
    }
    form(["2/1/2026", "1/2/2026", "3/3/2026"]).refused(&["cell A4", "day or the month"]);
    form(["2/1/2026", "", "ayer"]).refused(&["cell A2", "cell A3", "a date and time"]);
}

#[test]
fn tiers_go_first_and_first_term_students_last() {
    let requests = format!("{HEADER}new,A,,0,\nlow,A,,10,0\nhigh,A,,10,50\n");
    let winner = |roster: &str| {
        let rows = outcomes(allocate(&requests, &[("groups", ONE_SEAT), ("roster", roster)]));
        rows.into_iter().find(|row| row.ends_with("assigned")).unwrap()
    };

    assert_eq!(winner("document,tier\nlow,2\nhigh,\n"), "low,A,1,assigned");
    assert_eq!(winner("document,tier\nlow,2\nNEW,1\n"), "new,A,1,assigned");
    assert_eq!(winner("document,tier\nlow,1\nnew,1\n"), "low,A,1,assigned");
}

#[test]
fn a_timetable_and_a_cap_are_obeyed() {
    let tables = [("groups", ONE_SEAT), ("timetables", "document,meetings\n1,Mon 7-9\n2,Mon 8-9:30\n")];
    let answer = allocate(&format!("{HEADER}1,A,,10,30\n2,A,,10,40\n"), &tables).answer();
    assert!(answer.ends_with("group 1.\n2,A,,clash,Group 1 clashes with your timetable on Monday at 9:00.\n"));

    let capped = outcomes(example(&["--max-seats", "1", "-f", "csv"]));
    assert_eq!(capped[..2], ["1001,1000004,1,assigned", "1001,1000019,,limit"]);
}

#[test]
fn what_would_be_ignored_gets_a_warning() {
    let tables = [("groups", ONE_SEAT), ("roster", "document,tier\n7,1\n")];
    let ran = allocate("document,course,which groups?,credits,weighted_sum\n007,A,1,10,30\n", &tables);

    assert!(ran.stderr.contains("no column “groups”") && ran.stderr.contains("leading zeros"), "{}", ran.stderr);
    assert_eq!(outcomes(ran), ["007,A,1,assigned"]);
}

#[test]
fn one_run_names_every_bad_row() {
    let requests = format!("{HEADER}1,A,,10,40\n1,Z,,10,40\n1,B,1 7,10,40\n1,A,1,10,40\n1,B,,12,40\n2,A,,10,51\n");
    let ran = allocate(&requests, &[("groups", ONE_SEAT), ("roster", "document,tier\n1,0\n2,1\n2,2\n")]).refused(&[
        "cell B3: the groups table has no course “Z”",
        "cell C4: B has no group “7”; it has 01",
        "cell B5: 1 already asked for A in row 2",
        "line 6: 1 has credits 12 and weighted sum 40.0 here, but credits 10 and weighted sum 40.0 in row 2",
        "cell E7: expected the weighted sum",
        "roster, cell B2: expected a tier",
        "roster, cell B4: 2 has a different tier in row 3",
    ]);
    assert_eq!(ran.stdout, "");

    let groups = "course,group,seats,meetings\nA,1,-1,\nA,3,1,\nA,2,1,Mon 2-4\nA,3,2,\n";
    allocate(&format!("{HEADER}1,A,,x,1"), &[("groups", groups)]).refused(&[
        "groups, cell C2: expected the seats",
        "groups, cell B5: group 3 of A is already in row 3",
        "groups, cell D4: “Mon 2-4” does not say",
        "standard input, cell D2",
    ]);
}

#[test]
fn a_student_with_many_requests_blocks_nothing() {
    let groups: String = (0..11).map(|course| format!("C{course},1,1,\n")).collect();
    let requests: String = (0..11).map(|course| format!("1,C{course},,10,40\n")).collect();
    let count = |flags: &[&str], outcome| {
        let tables = [("groups", &*format!("course,group,seats,meetings\n{groups}"))];
        outcomes(allocate_with(&format!("{HEADER}{requests}"), &tables, flags))
            .iter()
            .filter(|row| row.ends_with(outcome))
            .count()
    };

    assert_eq!(
        [count(&[], "assigned"), count(&["--max-seats", "2"], "assigned"), count(&["--max-seats", "2"], "limit")],
        [11, 2, 9]
    );
}

#[test]
fn json_holds_the_allocation_and_the_demand_or_the_changes() {
    let parsed = |flags: &[&str]| serde_json::from_str::<Value>(&example(&[&["-f", "json"], flags].concat()).answer());
    let report = parsed(&[]).unwrap();
    let placed = json!({"document": "1003", "course": "1000004", "change": "placed", "before": null, "after": "1"});

    assert_eq!(report["allocation"][6]["document"], "0104");
    assert_eq!(
        report["demand"][0],
        json!({"course": "1000004", "group": null, "seats": 2, "assigned": 2, "full": 1, "clash": 0})
    );
    assert_eq!(parsed(&["--what-if", "1000004:1+1"]).unwrap(), json!({"changes": [placed]}));
    example(&["--what-if", "1000004:9+1"]).refused(&["no group “9”"]);
    example(&["--what-if", "1000004"]).refused(&["as in 1000004:2+3"]);
}

#[test]
fn a_workbook_keeps_documents_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.xlsx");
    example(&["--output", path.to_str().unwrap()]).answer();
    let table = Table::open(&path, Limits::FILE).unwrap();
    let [allocation, demand] = table.sheets() else { panic!("{table:?}") };

    assert_eq!(allocation.row(8).cell(1).text(), "0104");
    assert_eq!((demand.name(), demand.rows().len()), (Some("Demand"), 9));
}

#[test]
fn each_document_that_nearly_matches_gets_a_warning() {
    let timetables = "document,meetings\n31,Mon 9-11\n31,Tue 9-11\n8,Fri 9-11\n";
    let tables = [("groups", ONE_SEAT), ("timetables", timetables), ("roster", "document,tier\n008,1\n031,2\n")];
    let warnings = allocate(&format!("{HEADER}031,A,,10,30\n8,B,,10,30\n"), &tables).stderr;

    assert_eq!(warnings.lines().count(), 2, "{warnings}");
    assert!(warnings.contains("timetables was not used; the requests have 031,"), "{warnings}");
    assert!(warnings.contains("roster was not used; the requests have 8,"), "{warnings}");
}

#[test]
fn the_moment_of_filing_has_many_titles() {
    for (titles, late, early) in [
        ("Fecha", "2026-03-02", "2026-03-01"),
        ("Fecha,Hora", "2026-03-01,10:00", "2026-03-01,9:00"),
        ("Fecha de solicitud,Fecha", "2026-03-02,2026-01-01", "2026-03-01,2026-01-02"),
        ("Hora de inicio", "2026-03-01 10:00", "2026-03-01 9:00"),
        ("Hora de inicio,Hora de finalización", "2026-03-01 8:00,2026-03-01 9:30", "2026-03-01 9:00,2026-03-01 9:10"),
    ] {
        let requests = format!("{titles},{HEADER}{late},1,A,,10,40\n{early},2,A,,10,40\n");
        assert_eq!(outcomes(allocate(&requests, &[("groups", ONE_SEAT)])), ["1,A,,full", "2,A,1,assigned"], "{titles}");
    }
}
