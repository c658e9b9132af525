//! Policy files, and `grades init`.

use ventanilla_files::grades::PolicyFile;
use ventanilla_sheets::words::Lang;

use super::{gradebook, json, with_policy};
use crate::run::ventanilla;

const EXAMPLE: &str = include_str!("../../../examples/policy.toml");

#[test]
fn a_policy_is_written_as_it_was_read() {
    let policy = PolicyFile::from_toml("policy.toml", EXAMPLE.as_bytes()).unwrap();
    for lang in [Lang::Es, Lang::En] {
        let written = policy.to_toml(ventanilla_files::words(lang));
        assert_eq!(PolicyFile::from_toml("written.toml", written.as_bytes()), Ok(policy.clone()), "{written}");
    }
}

#[test]
fn every_slip_in_a_policy_is_named_with_what_was_meant() {
    let policy = "[[category]]\nname = 'Labs'\nwieght = 30\naverage = 'pionts'\ndrop = -1\n[grdae]\n";
    with_policy(policy, &gradebook(), &[]).refused(&[
        "line 3: “wieght”",
        "did you mean “weight”?",
        "did you mean “points”?",
        "line 5: “drop” must be a whole number",
        "did you mean “grade”?",
    ]);
    with_policy("[[category]]\nname = 'Labs'\nweight = 90", "", &[]).refused(&["add up to 90"]);
    with_policy("[[category]]\nname = Labs", "", &[]).refused(&["line 2", "TOML"]);
}

#[test]
fn a_column_that_the_policy_names_must_be_there() {
    let policy = "category = [{ name = 'T', weight = 100, columns = ['Tarea #'] }]\n\
                  item = [{ column = 'Taera 2', max = 5 }]\nreported.column = 'Definitvia'";
    let ran = with_policy(policy, "ID,Tarea 1,Tarea 2,Definitiva\nA,1,2,3", &[]);
    ran.refused(&["did you mean “Tarea 2”?", "did you mean “Definitiva”?"]);
}

#[test]
fn item_rules_and_a_reported_fraction() {
    let policy = "category = [{ name = 'T', weight = 100, drop = 1 }]\nreported.out_of = 1\ncolumns.ignore = 'Edad'\n\
                  item = [{ column = 'T1', never_drop = true, weight = 2 }, \
                  { column = 'T2', max = 10, above_max = true }, { column = 'T4', extra_credit = true }]";
    let ran = with_policy(policy, "ID,Edad,T1,T2,T3,T4,Nota\nA,19,20,11,50,30,0.5", &[]);
    // (2 × 20 + 110 + 30) ÷ 3
    assert!(ran.answer().ends_with("A 50.00 60.00\n"));
}

#[test]
fn init_writes_a_policy_that_reads_its_gradebook() {
    let own = "Correo,Tarea 1,Tarea 2,Proyecto,Nota\na@u.example,80,60,90,0.8\nb@u.example,10,30,60,0.1\n";
    let points = "ID,Essay,Test,Total\nPoints,10,30,\nA,5,25,75\nB,10,10,75\n";
    for (gradebook, finding) in
        [(&*gradebook(), "A1 55.27 57.54\n"), (own, "b@u.example 10.00 40.00\n"), (points, "B 75.00 50.00\n")]
    {
        let policy = ventanilla(&["grades", "init", "-"], gradebook).answer();
        assert!(policy.starts_with("# A starting point."));
        assert_eq!(with_policy(&policy, gradebook, &[]).answer().split_once('\n').unwrap().1, finding);
    }
}

#[test]
fn when_every_group_fits_other_weights_the_policy_is_suspected() {
    let policy = ventanilla(&["grades", "init", "examples/grades.txt"], "").answer();
    let swapped = policy.replace("weight = 30", "weight = 20.0").replace("weight = 20\n", "weight = 30\n");
    let ran = with_policy(&swapped, "", &["examples/gradebooks/grupo1.csv", "--format", "json"]);

    assert!(ran.stderr.contains("Every group fits other weights (Labs 30"), "{}", ran.stderr);
    assert_eq!(json(ran)["suspect_policy"], true);
}
