//! Small gradebooks and exports, each with one thing that is easily misread.

use super::cases::{Audited, Rules, audit, init, path, run};
use crate::run::ventanilla;

const TWO_EXAMS: Rules<'static> = Rules::File("gradebooks/two-exams.toml");

#[test]
fn a_sheet_of_grades_is_never_skipped() {
    run("gradebooks/skipped-sheet.xlsx", Rules::File("gradebooks/skipped-sheet.toml"), &[])
        .refused(&["Grupo 2", "Informe", "Maqueta"]);
}

#[test]
fn the_files_own_convention_tells_thousands_from_decimals() {
    audit("gradebooks/thousands.csv", Rules::File("gradebooks/thousands.toml")).finds(2, &[]);

    let policy = "[[category]]\nname = 'Project'\nweight = 100\naverage = 'points'";
    let in_a_title = "ID,\"Project 1 /1,200\",Project 2 /800,Final grade\nA,\"1,100.00\",700.00,90\n";
    let no_evidence = "ID,Project 1 /2,Project 2 /2,Final grade\nA,\"1,100\",2,\"77,5\"\n";
    for gradebook in [in_a_title, no_evidence] {
        Audited::of(super::with_policy(policy, gradebook, &["--format", "json"])).finds(1, &[]);
    }
}

#[test]
fn the_best_and_the_worst_are_dropped() {
    let policy = "[[category]]\nname = 'Guía'\nweight = 100\nmax = 5\ndrop = 1\ndrop_highest = 1\n[grade]\nout_of = 5";
    audit("gradebooks/drop-both-ends.csv", Rules::Toml(policy)).finds(7, &[]);
}

#[test]
fn init_takes_the_weights_in_the_titles() {
    let case = "gradebooks/weights-in-titles.csv";
    audit(case, Rules::Own).finds(3, &[]);
    audit(case, Rules::InitOf(case)).finds(3, &[]);
    let policy = init(case);
    for part in ["Quizes", "weight = 15", "weight = 25", "out_of = 5"] {
        assert!(policy.contains(part), "no {part:?} in:\n{policy}");
    }
}

#[test]
fn what_init_writes_reads_its_own_file() {
    let case = "gradebooks/ranges-in-titles.csv";
    audit(case, Rules::InitOf(case)).finds(2, &[]);
}

#[test]
fn the_id_the_name_and_the_grade_are_found_under_other_titles() {
    let case = "gradebooks/other-titles.csv";
    let audited = audit(case, Rules::InitOf(case)).finds(2, &[]);
    audited.says("Id: No. de Cuenta").says("Name: Nombres y Apellidos").says("Reported grade: Calif. final");
}

#[test]
fn a_footer_or_a_stray_number_is_a_warning() {
    audit("gradebooks/footer.csv", TWO_EXAMS).finds(2, &[]).says("“Cuántos entregaron” holds figures");
    audit("gradebooks/stray-number.csv", TWO_EXAMS).finds(3, &[]).says("cell E3");
}

#[test]
fn a_policy_names_a_column_by_its_letter() {
    let reporting = |letter: &str| {
        let policy = format!("[[category]]\nname = 'Parcial'\nweight = 100\n[reported]\ncolumn = '{letter}'");
        audit("gradebooks/same-title.csv", Rules::Toml(&policy))
    };
    reporting("$D").finds(2, &[]);
    reporting("$E").finds(2, &["801"]);
}

#[test]
fn a_column_of_comments_is_not_its_item() {
    audit("gradebooks/sakai-comments.csv", Rules::File("gradebooks/sakai-comments.toml")).finds(2, &[]);
}

#[test]
fn an_item_may_be_worth_no_points() {
    audit("gradebooks/zero-points.csv", Rules::File("gradebooks/zero-points.toml")).finds(2, &[]);
}

#[test]
fn a_scale_may_start_at_one() {
    let policy = "
        category = [
            { name = 'Informe', weight = 50, max = 7 },
            { name = 'Aciertos', weight = 50, convert = { 0 = 1, 100 = 7 } },
        ]
        grade = { out_of = 7, lowest = 1, decimals = 1 }";
    audit("gradebooks/one-to-seven.csv", Rules::Toml(policy)).finds(3, &[]);
}

#[test]
fn words_mean_what_the_formulas_make_of_them() {
    let case = "gradebooks/chile.xlsx";
    audit(case, Rules::Own).finds(20, &[]);
    audit(case, Rules::InitOf(case)).finds(20, &[]);
}

#[test]
fn the_policy_from_init_allows_grades_from_another_table() {
    let (case, record) = ("gradebooks/two-tables-book.csv", path("gradebooks/two-tables-record.csv"));
    Audited::of(run(case, Rules::InitOf(case), &["--reported", &record, "--format", "json"])).finds(2, &[]);
}

#[test]
fn exports_of_correct_grades_have_no_finding() {
    let exports = [
        ("blackboard-weighted.xls", "Reported grade: Weighted Total"),
        ("blackboard-es.xls", "Reported grade: Total ponderado"),
        ("canvas-unposted.csv", "Reported grade: Unposted Final Score"),
        ("canvas-numeric-scheme.csv", "Name: Student"),
        ("canvas-split-names.csv", "Name: LastName, FirstName"),
        ("moodle-es_mx.csv", "Reported grade: Total del curso"),
        ("moodle-other-module.csv", "Reported grade: Total del curso"),
        ("moodle-max-1.25.csv", "Reported grade: Total del curso"),
    ];
    for (file, understood) in exports {
        audit(&format!("gradebooks/{file}"), Rules::Own).finds(4, &[]).says(understood);
    }
}

#[test]
fn an_override_in_canvas_is_the_reported_grade() {
    let audited = audit("gradebooks/canvas-override.csv", Rules::Own).finds(4, &["C10000"]);
    assert_eq!(audited.findings()["C10000"]["reported"], "99.00");
}

#[test]
fn a_web_page_is_no_table() {
    run("gradebooks/html-table.xls", Rules::Own, &[]).refused(&["this is not a table in CSV, TSV, XLSX, XLS or ODS"]);
}

/// One has both a value and an inline string in a cell. The other's parts have unusual names.
#[test]
fn workbooks_from_other_programs_are_read() {
    let desk = super::Desk::new();
    let groups = desk.file("groups.csv", "course,group,seats,meetings\n1000004,1,1,Mon 9-11\n");
    for case in ["rounds/inline-string.xlsx", "rounds/part-names.xlsx"] {
        let args = ["seats", "--format", "csv", "allocate", "--groups", &groups, "--requests", &path(case)];
        let answer = ventanilla(&args, "").answer();
        assert!(answer.contains("\n1001,1000004,1,assigned,"), "{case}: {answer}");
    }
}
