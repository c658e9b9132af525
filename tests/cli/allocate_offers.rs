//! `ventanilla seats allocate` on offers as registrars export them, and on other averages.

use crate::allocate::allocate_with;

/// Each request's group and outcome.
fn outcomes(requests: &str, tables: &[(&str, &str)], flags: &[&str]) -> Vec<String> {
    let ran = allocate_with(requests, tables, flags);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stdout
        .lines()
        .skip(1)
        .map(|line| line.split(',').skip(2).take(2).collect::<Vec<_>>().join(" ").trim().to_owned())
        .collect()
}

const CHEMISTRY: &str = "course,group,component,seats,meetings\nQ,(1M) Magistral,Lecture,2,Mon 9-11\n\
    Q,(1) Grupo 1,Lab,1,Thu 14-17\nQ,(2) Grupo 2,Lab,1,Mon 10-12\nQ,(3) Grupo 3,Lab,0,Fri 7-9\n";

#[test]
fn a_seat_is_a_group_of_each_activity() {
    let requests = "document,course,groups,average\n1,Q,,4.5\n2,Q,,4.4\n3,Q,,4.3\n";
    let tables = [("groups", CHEMISTRY), ("timetables", "document,meetings\n3,Mon 9-10\n")];
    assert_eq!(outcomes(requests, &tables, &[]), ["1M + 1 assigned", "full", "clash"]);
    assert!(allocate_with(requests, &tables, &[]).stdout.contains("clash with each other"));

    let changer = "document,course,group,meetings\n1,Q,1M,Mon 9-11\n1,Q,3,Fri 7-9\n";
    let tables = [("groups", &*CHEMISTRY.replace("Lecture,2", "Lecture,1")), ("timetables", changer)];
    assert_eq!(outcomes(requests, &tables, &[]), ["1M + 1 assigned", "1M + 3 assigned", "full"]);
}

#[test]
fn cross_listed_codes_share_their_seats_and_a_code_wins_over_a_name() {
    let groups = [(
        "groups",
        "Código;Asignatura;Grupo;Día;Hora inicio;Hora fin;Sobrecupos\nCSC410 / CSC610;Redes;1;Lunes;07:00;09:00;1\n",
    )];
    let requests = "document;course;promedio\n1;Redes (CSC410);78,5\n2;CSC610;81,2\n";
    assert_eq!(outcomes(requests, &groups, &["--scale", "100"]), ["full", "1 assigned"]);
    assert!(allocate_with(requests, &groups, &["--scale", "100"]).stdout.contains("2,CSC610,"));
    assert!(allocate_with(requests, &groups, &[]).stderr.contains("--scale 100"));
}

#[test]
fn conditions_compare_and_give_tiers_and_a_later_no_counts() {
    let groups = [("groups", "course,group,seats,meetings\nA,1,1,\n")];
    let requests = "document;course;average;Avance;Ingreso;Aval\n1;A;5;10;20/01/2024;Sí\n2;A;4;80;03/02/2024;Sí\n\
        3;A;3;95;20/01/2024;Sí\n2;A;4;80;03/02/2024;No\n";
    let run = |flags: &[&str]| outcomes(&requests[..requests.rfind("2;A").unwrap()], &groups, flags);
    assert_eq!(
        run(&["--require", "Avance>=80", "--require", "Ingreso<2024-02-10"]),
        ["ineligible", "1 assigned", "full"]
    );
    assert_eq!(run(&["--tier", "Avance>90", "--require", "pappi<=4"]), ["ineligible", "full", "1 assigned"]);
    assert_eq!(
        outcomes(requests, &groups, &["--require", "Aval!=No"]),
        ["1 assigned", "ineligible", "full", "ineligible"]
    );
    assert_eq!(allocate_with(requests, &groups, &["--require", "Avance>=mucho"]).status, 2);
}

#[test]
fn what_was_not_used_or_may_be_one_person_is_said_and_a_common_fault_only_once() {
    let groups = [("groups", "course,group,seats,meetings,Type\nA,1,1,,Lecture\nA,2,1,,Lab\nB,1,1,,Lab\n")];
    let warnings = allocate_with("document,course,average,Grupo que le sirve\n1,A,4,2\n", &groups, &[]).stderr;
    assert!(
        warnings.contains("“Type” was not used") && warnings.contains("“Grupo que le sirve” was not used"),
        "{warnings}"
    );
    let twins = allocate_with("RUT,course,average\n11.111.112-K,A,4\n11111112K,B,4\n", &groups, &[]);
    assert!(
        twins.status == 2 && twins.stderr.contains("cell A3") && twins.stderr.contains("row 2"),
        "{}",
        twins.stderr
    );
    let rows = String::from_iter((0..50).map(|n| format!("{n},Z,4\n")));
    assert_eq!(
        allocate_with(&format!("document,course,average\n{rows}"), &groups, &[]).stderr.matches("no course").count(),
        1
    );
}

#[test]
fn a_failed_course_a_thousands_dot_and_an_abbreviated_activity_give_no_wrong_seat() {
    let groups = ("groups", "course,group,seats,meetings,prerequisites\nA,1,5,,MAT1\n");
    let requests = "document;course;average;Deuda\n1;A;4,125;850.000\n2;A;4;900\n";
    let passed = ("passed", "documento,curso,estado\n1,MAT1,Aprobada\n2,MAT1,Reprobada\n");
    assert_eq!(outcomes(requests, &[groups, passed], &["--require", "average>=4.125"]), ["1 assigned", "ineligible"]);
    let marks = ("passed", "documento,curso,nota\n1,MAT1,1.5\n");
    assert!(allocate_with(requests, &[groups, marks], &[]).stderr.contains("“nota” was not used"));

    assert_eq!(outcomes(requests, &[groups], &["--require", "Deuda<=1000"]), ["ineligible", "1 assigned"]);
    let with_millions = format!("{requests}3;A;3;1.200.000\n");
    assert_eq!(
        outcomes(&with_millions, &[groups], &["--require", "Deuda>1000"]),
        ["1 assigned", "ineligible", "1 assigned"]
    );
    assert!(allocate_with(requests, &[groups], &["--tier", "Deuda<1000"]).stderr.contains("“850.000”"));
    for slip in ["Deuda<=100.000", "Deuda=>90"] {
        assert_eq!(allocate_with(requests, &[groups], &["--require", slip]).status, 2);
    }
    let labs = ("groups", "course,group,activity,seats,meetings\nA,1,Lab,5,\nA,2,Laboratorio,5,\n");
    assert!(allocate_with(requests, &[labs], &[]).stderr.contains("two activities"));
}
