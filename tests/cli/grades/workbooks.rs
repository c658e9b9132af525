//! Teachers' own workbooks, with departures planted in them. Each folder's `expected.json` says which.

use super::cases::{Rules, audit, figure, init, read_json, run};

/// Audits a case with no policy, and then with the one that `grades init` writes for it.
fn check(folder: &str, file: &str) {
    let (case, all) = (format!("{folder}/{file}"), read_json(&format!("{folder}/expected.json")));
    let (students, wrong) = (all[file]["students"].as_u64().unwrap(), all[file]["wrong"].as_object().unwrap());
    let mut ids: Vec<_> = wrong.keys().map(String::as_str).collect();
    ids.sort_unstable();

    let audited = audit(&case, Rules::Own).finds(students, &ids);
    for (student, found) in audited.findings() {
        let planted = &wrong[student];
        assert!((figure(&found["correct"]) - figure(&planted["correct"])).abs() < 0.001, "{found} is not {planted}");
        assert_eq!(found["cell"], planted["cell"]);
        // A sheet without formulas proves no cause.
        if planted["kind"] != "value" {
            assert_eq!(&found["cause"], planted.get("cause").unwrap_or(&planted["kind"]));
        }
    }
    audit(&case, Rules::InitOf(&case)).finds(students, &ids);
}

/// One test for each file, named after it.
macro_rules! cases {
    ($folder:literal: $($name:ident.$extension:ident),+ $(,)?) => {
        $(
            #[test]
            fn $name() {
                check($folder, &format!("{}.{}", stringify!($name).replace('_', "-"), stringify!($extension)));
            }
        )+
    };
}

cases! { "workbooks":
    attendance_and_numeric_titles.xlsx,
    curve_on_class_maximum.xls,
    drop_two_lowest_side_weights.xlsx,
    exam_exemption.xlsx,
    exam_minimum_sumproduct.xls,
    final_on_the_left_maxima_row.xlsx,
    four_bimesters_status.ods,
    lookup_across_sheets.xlsx,
    plain_mean_no_weights.csv,
    repeated_titles_capped.ods,
    three_groups_as_sheets.xlsx,
    three_terms_merged_header.xlsx,
    units_make_up_template_rows.xlsx,
    weights_in_titles.csv,
}

cases! { "shapes":
    defined_names.ods,
    first_and_last_typed.xlsx,
    floating_truncation.xlsx,
    percent_final.xlsx,
    small_array.xls,
    stacked_groups.xlsx,
    stale.xlsx,
    students_as_columns.xlsx,
    table_references.xlsx,
    two_row_header.csv,
    xlookup.xlsx,
}

#[test]
fn an_unknown_function_is_said_and_accuses_nobody() {
    run("shapes/unknown-function.xlsx", Rules::Own, &[]).refused(&["nobody was checked", "BESSELJ"]);
}

#[test]
fn a_cap_that_the_sheet_does_not_state_accuses_nobody() {
    audit("shapes/exam-cap.csv", Rules::Own).finds(28, &[]).says("Not checked (3): C20421, C20606, C20754");
}

#[test]
fn grades_that_no_method_gives_are_refused() {
    run("shapes/no-method.csv", Rules::Own, &[]).refused(&["the method cannot be told"]);
}

#[test]
fn a_subtotal_is_never_audited_in_place_of_a_spoilt_final_grade() {
    run("shapes/circular-all.xlsx", Rules::Own, &[]).refused(&["circle"]);
    run("shapes/text-final.xlsx", Rules::Own, &[]).refused(&["“Nota final” could not be worked out"]);
}

#[test]
fn what_is_left_unchecked_is_named() {
    audit("shapes/side-by-side.xlsx", Rules::Own).says("another table");
    audit("shapes/outcome-typed-over.xlsx", Rules::Own).says("cell J5");
}

#[test]
fn groups_in_a_column_each_have_their_method() {
    let audited = audit("shapes/group-column-two-methods.xlsx", Rules::Own).finds(24, &[]);
    assert_eq!(audited.groups.len(), 2);
}

#[test]
fn a_lone_capped_student_is_not_accused_and_init_says_that_a_rule_is_missing() {
    audit("shapes/exam-cap-one.csv", Rules::Own).finds(28, &[]);
    assert!(init("shapes/exam-cap-one.csv").contains("suggest one"));
}

#[test]
fn neither_the_sheets_method_nor_inits_takes_other_figures_for_the_grades() {
    for (case, students, wrong) in [
        ("shapes/words-over-final.xlsx", 15, &["C20495"][..]),
        ("shapes/rescaled.xlsx", 15, &["C20384"]),
        ("shapes/acta-and-attendance.xlsx", 15, &["C20421", "C20569"]),
        ("shapes/attendance-letters.xlsx", 15, &["C20347"]),
        ("shapes/weights-row-below.csv", 20, &["C20495"]),
    ] {
        assert!(!audit(case, Rules::Own).finds(students, wrong).notes.contains("add up to"), "{case}");
        audit(case, Rules::InitOf(case)).finds(students, wrong);
    }
}
