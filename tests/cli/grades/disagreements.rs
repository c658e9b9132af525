//! The matters on which graders disagree. A policy names its choice on each.

use super::{json, with_policy};

/// One category of items `T1`, `T2`, …, with `settings`, then any other `sections`.
fn policy(settings: &str, sections: &str) -> String {
    format!("[[category]]\nname = 'T'\nweight = 100\n{settings}\n{sections}")
}

/// The correct grade for marks such as `80/100`, `EX` or nothing.
fn grade(settings: &str, marks: &[&str]) -> String {
    let split = marks.iter().map(|mark| mark.split_once('/').unwrap_or((mark, "100")));
    let (titles, points): (String, String) =
        split.enumerate().map(|(at, (points, max))| (format!("T{at} /{max},"), format!("{points},"))).unzip();
    correct(&policy(settings, ""), &format!("ID,{titles}Final grade\nA,{points}0\n"))
}

fn correct(policy: &str, gradebook: &str) -> String {
    finding(policy, gradebook)["correct"].as_str().unwrap().to_owned()
}

fn finding(policy: &str, gradebook: &str) -> serde_json::Value {
    json(with_policy(policy, gradebook, &["--format", "json"]))["groups"][0]["findings"][0].clone()
}

#[test]
fn which_mark_is_dropped() {
    let marks = ["80/100", "20/100", "1/20"];
    assert_eq!(grade("average = 'points'\ndrop = 1", &marks), "50.00");
    assert_eq!(grade("average = 'points'\ndrop = 1\ndrop_by = 'best-result'", &marks), "67.50");
}

#[test]
fn the_best_pair_is_not_the_best_single_twice() {
    let marks = ["100/100", "42/91", "14/55", "3/38"];
    assert_eq!(grade("average = 'points'\ndrop_by = 'best-result'\ndrop = 1", &marks), "63.41");
    assert_eq!(grade("average = 'points'\ndrop_by = 'best-result'\ndrop = 2", &marks), "74.64");
}

#[test]
fn raw_points_do_not_choose_the_drop() {
    assert_eq!(grade("drop = 1", &["9/10", "30/100", "18/20"]), "90.00");
}

#[test]
fn equal_weights_or_pooled_points() {
    assert_eq!(grade("average = 'equal'", &["10/10", "50/100"]), "75.00");
    assert_eq!(grade("average = 'points'", &["10/10", "50/100"]), "54.55");
    assert_eq!(grade("average = 'better'", &["10/10", "50/100"]), "75.00");
    assert_eq!(grade("average = 'better'", &["5/10", "100/100"]), "95.45");
}

#[test]
fn an_excused_item_leaves_before_the_drop() {
    assert_eq!(grade("", &["80", "90", "EX"]), "85.00");
    assert_eq!(grade("drop = 1", &["80", "90", "EX"]), "90.00");
    let excusing = policy("", "[[item]]\ncolumn = 'T3'\nexcused = ['a']");
    assert_eq!(correct(&excusing, "ID,T1,T2,T3,Nota\nA,80,90,0,0"), "85.00");
}

#[test]
fn a_blank_that_counts_as_zero_takes_the_drop() {
    assert_eq!(grade("drop = 1", &["90", "60", ""]), "75.00");
    assert_eq!(grade("drop = 1\nblanks = 'skip'", &["90", "60", ""]), "90.00");
}

#[test]
fn an_empty_category() {
    let policy = "category = [{ name = 'A', weight = 30 }, { name = 'B', weight = 20, blanks = 'skip' }, \
                  { name = 'C', weight = 50 }]\n";
    let gradebook = "ID,A1,B1,C1,Nota\nX,80,,70,0";
    assert_eq!(correct(policy, gradebook), "73.75");
    assert_eq!(correct(&format!("{policy}grade.empty_category = 'zero'"), gradebook), "59.00");
}

#[test]
fn extra_credit() {
    let policy = "category = [{ name = 'A', weight = 60 }, { name = 'B', weight = 40 }, \
                  { name = 'C', weight = 5, extra_credit = true }]\n";
    assert_eq!(correct(policy, "ID,A1,B1,C1,Nota\nX,80,70,100,0"), "81.00");
    assert_eq!(correct(&format!("{policy}grade.cap = true"), "ID,A1,B1,C1,Nota\nX,99,99,100,0"), "100.00");
}

#[test]
fn truncation() {
    let gradebook = "ID,T1,T2,T3,Nota\nA,70,70,72,70.66";
    let found = finding(&policy("", ""), gradebook);
    assert_eq!([&found["correct"], &found["cause"]], ["70.67", "truncated"]);
    assert!(finding(&policy("", "[grade]\nrounding = 'truncate'"), gradebook).is_null());
    assert!(finding(&policy("", "[grade]\ntolerance = 0.01"), gradebook).is_null());
}

#[test]
fn a_grade_on_a_boundary() {
    let letters = policy("", "[scale]\noutcomes = { A = 90, B = 80, C = 70, F = 0 }");
    assert_eq!(finding(&letters, "ID,T1,Nota\nA,80.0,0")["correct_outcome"], "B");
}

#[test]
fn round_then_compare() {
    let passing = policy("", "[grade]\ndecimals = 1\n[scale]\noutcomes = { pass = 70, fail = 0 }");
    assert_eq!(finding(&passing, "ID,T1,Nota\nA,69.96,0")["correct_outcome"], "pass");
}

#[test]
fn the_two_official_scales() {
    let outcome = |preset: &str, mark: &str| {
        let policy = policy("", &format!("[scale]\npreset = '{preset}'"));
        finding(&policy, &format!("ID,T1,Nota\nA,{mark},0"))["correct_outcome"].take()
    };
    let marks = ["57.49", "57.5", "67.49", "67.5"];
    assert_eq!(marks.map(|mark| outcome("ucr", mark)), ["fail", "second-exam", "second-exam", "pass"]);
    assert_eq!(["58.99", "59"].map(|mark| outcome("colombia", mark)), ["fail", "pass"]);
}

#[test]
fn a_tie_on_the_scale_of_five_that_floats_miss() {
    let policy = "category = [{ name = 'A', weight = 30, max = 5 }, { name = 'B', weight = 20, max = 5 }, \
                  { name = 'C', weight = 50, max = 5 }]\ngrade = { out_of = 5, decimals = 1 }";
    assert_eq!(correct(policy, "ID,A1,B1,C1,Nota\nX,2.4,2.9,3.3,2.9"), "3.0");
}

#[test]
fn a_decimal_comma() {
    assert_eq!(correct(&policy("max = 10", "[grade]\nout_of = 10"), "ID;T1;T2;Nota\nA1;8,5;9;0"), "8.75");
}

#[test]
fn a_date_or_an_error_is_no_mark() {
    let gradebook = "ID,T1,T2,Nota\nA,08/05/2026,#REF!,0";
    with_policy(&policy("", ""), gradebook, &[]).refused(&["cell B2", "08/05/2026", "cell C2", "#REF!"]);
}

#[test]
fn leading_zeros() {
    let ran = with_policy(&policy("", ""), "ID,T1,Nota\n007123,50,1\n7123,60,2", &[]);
    assert!(ran.stderr.contains("7123 and 007123 (row 2) differ only in leading zeros"), "{}", ran.stderr);
    assert!(ran.answer().ends_with("007123 1.00 50.00\n7123 2.00 60.00\n"));
}
