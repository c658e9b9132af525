//! Gradebooks as people and platforms lay them out. Each holds the same two students.

use ventanilla_files::export::{Cell, Listing, workbook};

use super::{Desk, MARKS, REPORTED, gradebook, marks, named, titles};
use crate::run::ventanilla;

#[track_caller]
fn assert_reads(content: impl AsRef<[u8]>, student: &str) -> String {
    let desk = Desk::new();
    let ran = ventanilla(&["grades", &desk.file("Grupo 4.xls", content)], "");
    assert_eq!((ran.status, ran.stdout), (0, format!("Grupo 4:\n{student} 55.27 57.54\n")), "{}", ran.stderr);
    ran.stderr
}

/// A line for each student, from their position and each of their marks as `cell` writes it.
fn rows(cell: impl Fn(u8) -> String, line: impl Fn(usize, String) -> String) -> String {
    [0, 1].map(|at| line(at, MARKS[at].map(&cell).concat()) + "\n").concat()
}

#[test]
fn a_professors_sheet_with_titles_subtotals_and_an_average() {
    let short =
        titles(|kind, n| format!("{}{n};{}", ["L", "Q", "Parcial "][kind], if n == 10 { "Promedio;" } else { "" }));
    let cells = |at: usize| {
        let part =
            |range: std::ops::Range<usize>| MARKS[at][range].iter().map(|it| format!("{it};")).collect::<String>();
        format!("{}1,5;{}2,5;{}", part(0..10), part(10..20), part(20..23))
    };
    let sheet = format!(
        "Física General\nProfesora: Ana Mora;;II ciclo\n\nN°;Carné;Nombre;{}Nota final;Observaciones\n\
         1;007;Luis;{}55,27;repite\n\n2;008;Eva;{}82,18;\n;;Promedio;{}70\nFirma de la profesora\n",
        short.concat(),
        cells(0),
        cells(1),
        cells(1),
    );
    let said = assert_reads(sheet, "007");
    assert!(said.contains("Exams: Parcial 1, Parcial 2, Parcial 3\n  Reported grade: Nota final"), "{said}");
}

#[test]
fn with_no_ids_names_will_do_and_are_not_taken_for_labels() {
    let named = gradebook().replace("ID,", "Nombre,").replace("A1,", "Max Ruiz,").replace("A2,", "Promedio general,");
    assert_reads(named.replace("82.18", "1"), "Max Ruiz");
}

#[test]
fn a_header_of_two_rows_with_the_id_in_either() {
    let bands = titles(|kind, n| if n == 1 { ["Laboratorios", "Quices", "Exámenes"][kind] } else { "" }.to_owned());
    let (bands, numbers) = (bands.join(","), titles(|_, number| number.to_string()).join(","));
    let body = gradebook().split_once('\n').unwrap().1.to_owned();

    assert_reads(format!("Carné,{bands},Nota final\n,{numbers},\n{body}"), "A1");
    assert_reads(format!(",{bands},\nCarné,{numbers},Promedio\n{body}"), "A1");
}

#[test]
fn moodle_with_no_id_numbers_and_marks_out_of_twenty() {
    let items = titles(|kind, n| format!("Tarea:{0} (Real),Tarea:{0} (Porcentaje),", named(kind, n))).concat();
    let cell = |mark| if mark == 0 { "-,-,".to_owned() } else { format!("{:.2},{mark}.00 %,", f64::from(mark) / 5.0) };
    let body = rows(cell, |at, cells| format!("Ana,Mora,,a{at}@u.example,{cells}44.00,{},1766000000", REPORTED[at]));
    let header = format!(
        "Nombre,Apellido(s),Número de ID,Dirección de correo,{items}Total Labs (Real),Total del curso (Real),\
         Última descarga de este curso"
    );
    assert_reads(format!("{header}\n{body}"), "a0@u.example");
}

#[test]
fn canvas_with_its_extra_rows_and_totals() {
    let items = titles(|kind, n| format!("{} ({}),", named(kind, n), 15_000 + 20 * kind + n)).concat();
    let cell = |mark| format!("{},", u32::from(mark) * 2);
    let body =
        rows(cell, |at, cells| format!("\"Mora, Ana\",9{at},A{at},ana{at},Section 4,{cells}1,2,{},B", REPORTED[at]));
    let export = format!(
        "\u{FEFF}Student,ID,SIS User ID,SIS Login ID,Section,{items}Labs Final Score,Current Score,Final Score,\
         Final Grade\n,,,,,{},,,\n    Points Possible,,,,,{}{}\n{body}\"Student, Test\",99,,x,Section 4,{}0,0,0,F\n",
        "Manual Posting,".repeat(23),
        "200.00,".repeat(23),
        ["(read only)"; 4].join(","),
        ",".repeat(23),
    );
    assert_reads(export, "A0");
}

#[test]
fn blackboard_in_utf16_under_the_wrong_extension() {
    let items = titles(|kind, n| format!("\"{} [Total Pts: 10 Score] |12818{n}\"\t", named(kind, n))).concat();
    let cell = |mark| format!("{}\t", f64::from(mark) / 10.0);
    let body = rows(cell, |at, cells| format!("Mora\tAna\tana{at}\t{cells}{}", REPORTED[at]));
    let export = format!(
        "\u{FEFF}Last Name\tFirst Name\tUsername\t{items}Weighted Total [Total Pts: up to 100 Percentage] |1\n{body}"
    );
    assert_reads(export.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "ana0");
}

#[test]
fn classroom_with_rows_of_dates_and_points() {
    let body =
        rows(|mark| format!(",{mark}"), |at, cells| format!("Mora,Ana,a{at}@u.example,{}%{cells}", REPORTED[at]));
    let export = format!(
        "Apellidos,Nombre,Dirección de correo electrónico,Calificación general,{}\nFecha,,,{}\nPuntos,,,{}\n{body}",
        titles(named).join(","),
        ",3-mar-2026".repeat(23),
        ",100".repeat(23),
    );
    assert_reads(export, "a0@u.example");
}

#[test]
fn gradescope_joined_to_the_recorded_grades() {
    let columns = ["", " - Max Points", " - Submission Time", " - Lateness (H:M:S)"];
    let items = titles(|kind, n| columns.map(|end| format!(",{}{end}", named(kind, n))).concat()).concat();
    let cell = |mark| format!(",{},50,2026-03-01 17:20:33 -0600,00:00:00", f64::from(mark) / 2.0);
    let export =
        format!("Name,SID,Email{items}\n{}", rows(cell, |at, cells| format!("Ana,00{at}1,a{at}@u.example{cells}")));
    let desk = Desk::new();
    let recorded = desk.file("acta.csv", "Carné,Créditos,Nota\n0001,4,55.27\n11,4,82.18\nZ9,4,70\n");

    ventanilla(&["grades"], &export).refused(&["no column holds the reported grade", "--reported"]);
    let ran = ventanilla(&["grades", "--reported", &recorded], &export);
    assert!(ran.stderr.contains("0011 is not among the reported grades, but 11 is"), "{}", ran.stderr);
    assert!(ran.stderr.contains("line 4: Z9 has a reported grade but is in no gradebook"), "{}", ran.stderr);
    assert!(ran.answer().ends_with(":\n0001 55.27 57.54\n"));
}

#[test]
fn groups_come_from_a_column_a_sheet_a_block_or_a_files_name() {
    let (desk, plain) = (Desk::new(), gradebook());
    let sheet = |name: &str| {
        let mut lines = plain.lines().map(|line| line.split(','));
        let header = lines.next().unwrap().map(str::to_owned).collect();
        let cell = |text| str::parse(text).map_or(Cell::from(text), Cell::Number);
        Listing { name: name.to_owned(), header, rows: lines.map(|line| line.map(cell).collect()).collect() }
    };
    let cover = Listing { name: "Portada".into(), header: vec!["Física General".into()], rows: Vec::new() };
    desk.file("a.xlsx", workbook(&[cover, sheet("Grupo 1"), sheet("Tarde")]).unwrap());
    desk.file("b.csv", plain.replace("ID,", "ID,Grupo,").replace("A1,", "A1,03,").replace("A2,", "A2,04,"));
    desk.file("c.csv", format!("Grupo 5\n{plain}\nGrupo 6\n{}", plain.replace("\nA", "\nB")));
    desk.file("grupo10.csv", &plain);
    desk.file("grupo9.csv", &plain);
    desk.file("~$a.xlsx", "a lock file");

    let answer = ventanilla(&["grades", &desk.path("")], "").answer();
    let groups: Vec<_> = answer.lines().filter_map(|line| line.strip_prefix("Grupo ")).collect();
    assert_eq!(groups, ["1:", "Tarde:", "03:", "04:", "5:", "6:", "9:", "10:"]);
}

#[test]
fn every_problem_is_named_in_one_run_and_hides_no_other_file() {
    let desk = Desk::new();
    let columns = gradebook().replace("Quiz 2,", "Q1,").replace("Lab 9,", "Proyecto,").replace("A2,90,", "A2,x,");
    let cells =
        format!("{}A1,{},1\n,{},55.27\n", gradebook().replace("A2,90,", "A2,120,"), marks(0, ","), marks(0, ","));
    let files = [("1.csv", columns), ("2.xlsx", "PK\x03\x04 damaged".into()), ("3.csv", cells), ("4.csv", gradebook())];
    let paths = files.map(|(name, content)| desk.file(name, content));

    let ran = ventanilla(&["grades", &paths[0], &paths[1], &paths[2], &paths[3]], "").refused(&[
        "1.csv, cell M1: the column “Q1” is ambiguous: “Quiz 1”, at L1",
        "1.csv, cell J1: the column “Proyecto” holds numbers",
        "1.csv, cell B3: expected a mark for Lab 1",
        "2.xlsx: the workbook is damaged",
        "3.csv, cell B3: the mark 120 for Lab 1 is above its maximum, 100",
        "3.csv, cell A4: the student A1 is a duplicate of the one in row 2",
        "3.csv, cell A5: this row has no id",
    ]);
    assert_eq!(ran.stdout, "Grupo 3:\nA1 55.27 57.54\n5 55.27 57.54\n\nGrupo 4:\nA1 55.27 57.54\n");
}

#[test]
fn two_columns_that_could_be_the_reported_grade_are_not_guessed_between() {
    let both = gradebook()
        .replace("Final grade", "Total,Promedio")
        .replace("55.27", "55.27,55.27")
        .replace("82.18", "82.18,82.18");
    let tied = gradebook().replace("Final grade", "Total,Promedio").replace("55.27", "1,2").replace("82.18", "3,4");
    ventanilla(&["grades"], &tied).refused(&["cell Z1", "“Promedio” is ambiguous", "“Total”", "--grade-column"]);
    super::with_policy(&super::usual_policy(), &tied, &[]).refused(&["cell Z1", "“Promedio” is ambiguous"]);
    let chosen = super::with_policy(&super::usual_policy(), &tied, &["--grade-column", "Promedio"]).answer();
    assert!(chosen.ends_with("A1 2.00 57.54\nA2 4.00 82.18\n"), "{chosen}");
    // Two columns with the same grades raise no question.
    assert!(ventanilla(&["grades"], both).answer().ends_with("A1 55.27 57.54\n"));
}
