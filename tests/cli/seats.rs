//! `ventanilla seats`, through the real binary.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::run::{command, ventanilla};

const EXAMPLE: &str = include_str!("../../examples/seats.txt");

const ANSWERS: &str = "\
Todos tienen cupo
0079,,1000006
80111222,Cruce de horario,2015734
52123456,atender,2016699
1020304050,Es la unica materia que me falta,2016699
Todos tienen cupo
";

fn request(values: [&str; 5]) -> String {
    format!("sobrecupo\n{}\n", values.join("\n"))
}

#[test]
fn the_example_is_answered_byte_for_byte_in_any_language() {
    assert_eq!(ventanilla(&["seats", "examples/seats.txt"], "").answer(), ANSWERS);
    assert_eq!(ventanilla(&["sobrecupos", "--lang", "es"], EXAMPLE).answer(), ANSWERS);
    assert_eq!(ventanilla(&["seats"], "").answer(), "");
}

#[test]
fn ordinary_variants_change_nothing() {
    let utf16 = format!("\u{FEFF}{EXAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 7] = [
        format!("\u{FEFF}{}", EXAMPLE.replace('\n', "\r\n")).into(),
        EXAMPLE.trim_end().into(),
        EXAMPLE.replace("sobrecupo", "\n \n\tSOLICITUD ").into(),
        EXAMPLE.replace('.', ",").into(),
        EXAMPLE.replace("81.0", " 81\t").replace("60.3", "60.30").into(),
        EXAMPLE.replace("0079", "  0079\t").replace("\n18\n", "\n 18 \n").into(),
        utf16,
    ];
    for variant in variants {
        assert_eq!(ventanilla(&["seats"], &variant).answer(), ANSWERS, "{}", variant.escape_ascii());
    }
}

#[test]
fn a_reason_is_printed_as_typed() {
    let input = request(["AB-12", "1000003-B", "  sí, \"urgente\"\t", "3", "9"]) + "atender";
    assert_eq!(ventanilla(&["seats"], input).answer(), "AB-12,  sí, \"urgente\"\t,1000003-B\n");
    assert_eq!(ventanilla(&["seats"], b"sobrecupo\n1\n2\nma\xF1ana\n3\n9\natender\n").answer(), "1,mañana,2\n");
}

#[test]
fn several_files_are_one_sequence() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, request(["7", "8", "x", "3", "9"])).unwrap();
    assert_eq!(ventanilla(&["seats", file.path().to_str().unwrap(), "-"], "atender").answer(), "7,x,8\n");
}

#[test]
fn bad_input_is_named_after_the_answers_already_due() {
    let long = "ñ".repeat(501);
    let cases = [
        ("atendr\n".to_owned(), ["line 2", "“sobrecupo” or “atender”", "2 | atendr"]),
        (request(["1.020", "2", "", "3", "9"]), ["line 3", "identity document", "“1.020”"]),
        (request(["1", "", "", "3", "9"]), ["line 4", "course code", "found nothing"]),
        (request(["1", "2", &long, "3", "9"]), ["line 5", "501 characters", "500"]),
        (request(["1", "2", "", "0", "0"]), ["line 6", "from 1 to 20000", "starts on line 2"]),
        (request(["1", "2", "", "1.000", "0"]), ["line 6", "whole number", "“1.000”"]),
        (request(["1", "2", "", "3", "15.1"]), ["line 7", "from 0 to 15", "“15.1”"]),
        (request(["1", "2", "", "300", "1.200"]), ["line 7", "two decimals", "“1.200”"]),
        ("sobrecupo\n1\n2\n".to_owned(), ["line 4", "ends after 2", "starts on line 2"]),
        ("\0\0\0".to_owned(), ["line 2", "binary", "plain text"]),
        ("7".repeat(200_000), ["line 2", "over the limit", "line breaks"]),
    ];
    for (bad, parts) in cases {
        let ran = ventanilla(&["seats"], format!("atender\n{bad}")).refused(&parts);
        assert_eq!(ran.stdout, "Todos tienen cupo\n");
    }
}

#[test]
fn json_is_whole_even_after_bad_input() {
    let input = request(["007", "2", "a", "3", "10"]) + "atender\natender\n" + &request(["8", "2", "", "1", "1"]) + "?";
    let answer: Value = serde_json::from_str(&ventanilla(&["seats", "-f", "json"], input).refused(&[]).stdout).unwrap();
    let served = json!({"document": "007", "course": "2", "reason": "a", "credits": 3, "weighted_sum": "10.0",
        "pappi": "3.3333", "decided_by": null});
    assert_eq!(answer, json!({"answers": [served, null], "pending": 1}));
}

#[test]
fn a_reason_is_no_formula_in_csv() {
    let csv = ventanilla(&["seats", "-f", "csv"], request(["1", "2", "=1+1, x", "3", "9"]) + "atender").answer();
    assert_eq!(csv.lines().nth(1), Some("1,1,2,\"'=1+1, x\",3,9.0,3.0000,"));
}

#[test]
fn each_answer_comes_before_more_input_even_in_the_middle_of_a_request() {
    for format in ["text", "table", "csv", "json"] {
        let mut child = command(&["seats", "--format", format]).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap())));
        let expect = |text: &str| while !lines.recv_timeout(Duration::from_secs(60)).unwrap().contains(text) {};

        stdin.write_all(b"sobrecupo\n1\n2\nprimera\n3\n9\natender\nsobrecupo\n4\n").unwrap();
        expect("primera");
        stdin.write_all(b"5\nsegunda\n3\n9\natender\n").unwrap();
        expect("segunda");

        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_is_quiet_success() {
    for format in ["text", "table", "csv", "json"] {
        let mut child = command(&["seats", "--format", format]).spawn().unwrap();
        drop(child.stdout.take());
        // The command may be gone before it has read all this.
        child.stdin.take().unwrap().write_all("atender\n".repeat(50_000).as_bytes()).ok();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{format}: {output:?}");
    }
}
