//! `ventanilla line`

use std::io::{BufRead, BufReader, Write};

use crate::run::{command, ventanilla};

const EXAMPLE: &str = include_str!("../../examples/line.txt");
const ANSWER: &str = "5\n10\n15\n20\nMil disculpas, regrese mañana\n15\n40\nMil disculpas, regrese mañana\n";

#[test]
fn the_text_answer_is_the_same_in_both_languages() {
    assert_eq!(ventanilla(&["line"], EXAMPLE).answer(), ANSWER);
    assert_eq!(ventanilla(&["turnos", "examples/line.txt", "--lang", "es"], "").answer(), ANSWER);
}

#[test]
fn ordinary_variants_read_like_the_clean_file() {
    let variants: [Vec<u8>; 7] = [
        EXAMPLE.replace('\n', "\r\n").into(),
        format!("\u{FEFF}{EXAMPLE}").into(),
        EXAMPLE.trim_end().into(),
        EXAMPLE.to_lowercase().into(),
        EXAMPLE.replace(' ', " \t ").replace('\n', " \n\t").into(),
        EXAMPLE.replace('\n', "\n\n").into(),
        format!("\u{FEFF}{EXAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for variant in variants {
        assert_eq!(ventanilla(&["line"], &variant).answer(), ANSWER, "{variant:?}");
    }
}

#[test]
fn empty_input_and_an_empty_case_print_nothing() {
    assert_eq!(ventanilla(&["line"], "").answer(), "");
    assert_eq!(ventanilla(&["line"], "0 60 5\n").answer(), "");
}

#[test]
fn a_whole_day_and_one_minute_services_are_accepted() {
    let answer = ventanilla(&["line"], "2 1440 1\n1439 M\n1440 R\n").answer();
    assert_eq!(answer, "1440\nMil disculpas, regrese mañana\n");
}

#[test]
fn a_case_longer_than_the_buffers_loses_nobody() {
    let answer = ventanilla(&["line"], format!("50000 110 5\n{}", "100 M\r\n".repeat(50_000))).answer();
    assert_eq!(answer, format!("105\n110\n{}", "Mil disculpas, regrese mañana\n".repeat(49_998)));
}

#[test]
fn csv_is_in_input_order_and_counts_cases_across_files() {
    let answer = ventanilla(&["line", "-", "examples/line.txt", "--format", "csv"], "2 9 5\n0 M\n0 R\n").answer();
    let expected = "case,person,class,arrival,start,end,wait,counter\n1,1,ordinary,0,,,,\n1,2,senior,0,0,5,0,1\n2,1,";
    assert!(answer.starts_with(expected), "{answer}");
}

#[test]
fn json_stays_whole_after_a_bad_line() {
    let ran = ventanilla(&["line", "-f", "json", "--counters", "2"], "2 9 5\n0 M\n0 R\nx\n").refused(&["line 4"]);
    let json: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let first = serde_json::json!(
        {"person": 1, "class": "ordinary", "arrival": 0, "start": 0, "end": 5, "wait": 0, "counter": 2}
    );
    assert_eq!(json["cases"][0]["people"][0], first);
}

#[test]
fn bad_input_names_the_line_and_keeps_earlier_answers() {
    for (bad, parts) in [
        ("1 60\n", ["line 3", "three numbers"]),
        ("7 M\n", ["line 3", "first number of the case"]),
        ("-1 60 5\n", ["line 3", "“-1”"]),
        ("1 1441 5\n", ["line 3", "“1441”"]),
        ("1 60 0\n", ["line 3", "from 1 to 1440"]),
        ("1 60 5\n3 X\n", ["line 4", "R or M, but found “X”"]),
        ("1 60 5\n2.5 M\n", ["line 4", "“2.5”"]),
        ("1 60 5\n3\n", ["line 4", "one value"]),
        ("2 60 5\n3 M\n1 60 5\n", ["line 5", "another starts after 1"]),
        ("4000000000 60 5\n3 M\n", ["line 4", "announces 4000000000 people"]),
    ] {
        let ran = ventanilla(&["line"], format!("1 60 5\n0 R\n{bad}")).refused(&parts).refused(&["How to fix it"]);
        assert_eq!(ran.stdout, "5\n", "{bad}");
    }
}

#[test]
fn bad_flags_say_what_was_expected() {
    ventanilla(&["line", "--counters", "0"], "").refused(&["from 1 to 999"]);
    ventanilla(&["line", "--opens", "8:75"], "").refused(&["such as 08:30"]);
}

#[test]
fn a_case_is_answered_before_more_input_comes() {
    let mut child = command(&["line"]).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"1 60 5\n2 M\n").unwrap();

    let mut answer = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();

    assert_eq!(answer, "7\n");
    assert!(child.wait().unwrap().success());
}
