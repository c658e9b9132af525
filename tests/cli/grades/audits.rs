//! Sheets that tempt a reader into a false finding, and courses whose rules are taken from one of their sheets.

use std::collections::BTreeMap;
use std::fs;

use super::cases::{Audited, Rules, audit, figure, init, path, read_json, run};

#[test]
fn each_case_has_just_its_findings_under_its_own_method_and_under_the_policy_written_for_it() {
    let all = read_json("audits/expected.json");
    for (file, expected) in all.as_object().unwrap().iter().filter(|(_, it)| it["refused"].is_null()) {
        let (case, wrong) = (format!("audits/{file}"), expected["wrong"].as_object().unwrap());
        let ids: Vec<_> = wrong.keys().map(String::as_str).collect();
        for rules in [Rules::Own, Rules::InitOf(&case)] {
            let audited = audit(&case, rules).finds(expected["students"].as_u64().unwrap(), &ids);
            for (student, found) in audited.findings() {
                assert!((figure(&found["correct"]) - figure(&wrong[student])).abs() < 0.001, "{file}: {found}");
            }
            let unchecked = audited.groups.iter().filter_map(|group| group["unchecked"].as_array()).flatten();
            let expected = expected["unchecked"].as_array().into_iter().flatten();
            assert!(unchecked.map(|it| &it["student"]).eq(expected), "{file}");
        }
    }
}

#[test]
fn a_sheet_whose_final_grade_cannot_be_checked_is_refused_with_the_true_reason() {
    for (file, reason) in [
        ("audits/values-total-checkable-final-not.xlsx", "the method cannot be told"),
        ("audits/absences-audited-as-grade.xlsx", "the sheet has no final grade"),
        ("audits/unfinished-final-audits-first-month.xlsx", "“#DIV/0!” stands in place of the grade"),
        ("audits/classroom-no-total.csv", "--reported"),
        ("limits/many-divisors.xlsx", "the limit of one formula"),
        ("limits/joined-texts.xlsx", "the limit of one formula"),
    ] {
        run(file, Rules::Own, &[]).refused(&[reason]);
    }
}

#[test]
fn neither_a_list_of_people_nor_a_password_reaches_a_policy_or_a_report() {
    let policy = init("audits/make-up-list.xlsx");
    assert!(!policy.contains("Nogal") && !policy.contains("20260139"), "{policy}");
    for format in ["text", "table", "json", "csv"] {
        let ran = run("audits/password-taken-as-id.xlsx", Rules::Own, &["--format", format]);
        assert!(ran.stdout.contains("Sabugo") && !(ran.stdout + &ran.stderr).contains("Roble11!"));
    }
}

#[test]
fn the_evidence_is_the_cell_that_departs() {
    let audited = audit("audits/makeup-blames-empty-cell.xlsx", Rules::Own);
    assert_eq!(audited.findings()["B41229"]["cell"], "Notas!D8");
    let unsure = &audit("audits/other-formula-with-text-mark.xlsx", Rules::Own).groups[0]["unchecked"][0];
    assert_eq!(run("audits/other-formula-with-text-mark.xlsx", Rules::Own, &["--check"]).status, 1);
    assert!(unsure["formula"].is_string() && unsure["usual_formula"].is_string(), "{unsure}");
    audit("audits/title-weight-contradiction-unwarned.xlsx", Rules::Own)
        .says("says 15 %, but the formula gives it 20 %");
}

/// How many findings have each cause.
fn causes(audited: &Audited) -> Vec<(&str, usize)> {
    let mut counts = BTreeMap::new();
    audited.findings().values().for_each(|it| *counts.entry(it["cause"].as_str().unwrap()).or_default() += 1);
    counts.into_iter().collect()
}

#[test]
fn adopting_any_right_sheet_gives_the_same_findings() {
    let planted = [("item-left-out", 1), ("no-drop", 12), ("typed-over", 1)];
    for (course, expected) in [("zero-to-five", &planted[..]), ("exam-called-final", &[]), ("rounded-twice", &[])] {
        let folder = format!("adopting/{course}");
        for sheet in fs::read_dir(path(&folder)).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()) {
            if !sheet.contains("Rojas") {
                let audited = audit(&folder, Rules::InitOf(&format!("{folder}/{sheet}")));
                assert_eq!(causes(&audited), expected, "{course}/{sheet}");
            }
        }
    }
}

#[test]
fn a_decimal_comma_in_a_formula_is_never_another_argument() {
    let marks = "ID,Lab,Exam,Final grade\nA1,50,100,85\n";
    let policy = |formula: &str| format!("[grade]\nformula = '{formula}'");
    let read = super::with_policy(&policy("ROUND([Exam] * 0.7 + [Lab] * 0,3, 1)"), marks, &["--format", "json"]);
    assert_eq!(super::json(read)["groups"][0]["verdict"], "correct");
    super::with_policy(&policy("ROUND([Exam], 1, 2)"), marks, &[]).refused(&["ROUND"]);
}

#[test]
fn a_teams_mark_and_the_top_of_a_curve_are_each_groups_own() {
    for kind in ["teams", "curve"] {
        audit(&format!("slips/{kind}-2.xlsx"), Rules::InitOf(&format!("slips/{kind}-1.xlsx"))).finds(24, &[]);
    }
}

#[test]
fn a_slip_in_a_subtotal_is_not_taken_for_the_method() {
    assert_eq!(causes(&audit("slips/half-drop.xlsx", Rules::Own)), [("no-drop", 12)]);
    assert_eq!(causes(&audit("slips/best-by-row.xlsx", Rules::Own)), [("typed-over", 1)]);
    audit("slips/anchored-drop.xlsx", Rules::Own).finds(24, &[]).says("which is one student's");
    audit("slips/index-after-the-grade.xlsx", Rules::Own).says("Reported grade: Nota final");
}

#[test]
fn a_fitted_method_accuses_nobody_whom_a_rule_may_explain() {
    for rule in ["exemption", "make-up-list", "bands"] {
        let audited = audit(&format!("slips/values-{rule}.xlsx"), Rules::Own).finds(24, &[]);
        assert_eq!(audited.groups[0]["unchecked"][0]["reason"], "unstated-rule");
    }
}
