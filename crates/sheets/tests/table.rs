//! The table reader, on files of each format.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

use std::io::{self, Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};
use ventanilla_rules::Decimal;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Column, Limits, Merge, Problems, Sheet, Table, Value};
use ventanilla_sheets::words::{Lang, Words};
use ventanilla_sheets::written::fold;
use zip::write::SimpleFileOptions;

const XLS: &[u8] = include_bytes!("fixtures/marks.xls");

fn read(bytes: impl AsRef<[u8]>) -> Table {
    Table::from_bytes("t", bytes.as_ref(), Limits::FILE).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Table::from_bytes("t", bytes.as_ref(), Limits::UPLOAD).unwrap_err().cause().id().to_owned()
}

fn english(problem: &Problem) -> String {
    problem.summary(Words::new(Lang::En, &[]))
}

/// Each cell as `B2=text`.
fn cells(sheet: &Sheet) -> String {
    let cells = sheet.rows().flat_map(|row| row.cells());
    cells.map(|cell| format!("{}={}", cell.place().cell().unwrap(), cell.text())).collect::<Vec<_>>().join(" ")
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn xlsx(rows: &str) -> Vec<u8> {
    zipped(&[
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="S" r:id="a"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", r#"<R><Relationship Id="a" Type="x/worksheet" Target="/xl/s.xml"/></R>"#),
        ("xl/s.xml", &format!("<x:worksheet><x:sheetData>{rows}</x:sheetData></x:worksheet>")),
    ])
}

fn ods(rows: &str) -> Vec<u8> {
    let hiding = r#"<s:style s:name="ta2"><s:table-properties t:display="false"/></s:style>"#;
    let sheets = format!(r#"<t:table t:name="Notas">{rows}</t:table><t:table t:name="Vieja" t:style-name="ta2"/>"#);
    zipped(&[("content.xml", &format!("<o:document>{hiding}<o:spreadsheet>{sheets}</o:spreadsheet></o:document>"))])
}

/// The same sheets as `fixtures/marks.xls`.
fn marks_xlsx() -> Vec<u8> {
    let format = |code: &str| Format::new().set_num_format(code);
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Notas").unwrap();
    sheet.merge_range(1, 1, 2, 2, "Año & más", &Format::new()).unwrap();
    sheet.write_number_with_format(4, 0, 7123, &format("000000")).unwrap();
    sheet.write_number(4, 1, 0.1 + 0.2).unwrap();
    sheet.write_number_with_format(4, 2, 0.57, &format("0%")).unwrap();
    sheet.write_with_format(4, 3, ExcelDateTime::from_ymd(2026, 5, 8).unwrap(), &format("d-mmm")).unwrap();
    sheet.write_formula(4, 4, Formula::new("=1/0").set_result("#DIV/0!")).unwrap();
    workbook.add_worksheet().set_name("Vieja").unwrap().set_hidden(true);
    workbook.save_to_buffer().unwrap()
}

fn marks_ods() -> Vec<u8> {
    ods(r#"<t:table-row><t:table-cell t:number-columns-repeated="16384"/></t:table-row>
        <t:table-row><t:table-cell/><t:table-cell t:number-rows-spanned="2" t:number-columns-spanned="2">
            <o:annotation><x:p>a comment</x:p></o:annotation><x:p>Año<x:s/>&amp; <x:span>más</x:span></x:p>
        </t:table-cell><t:covered-table-cell><x:p>covered</x:p></t:covered-table-cell></t:table-row>
        <t:table-row t:number-rows-repeated="2"><t:table-cell/></t:table-row>
        <t:table-row>
            <t:table-cell o:value-type="float" o:value="7123"><x:p>007123</x:p></t:table-cell>
            <t:table-cell o:value-type="float" o:value="0.30000000000000004"><x:p>0</x:p></t:table-cell>
            <t:table-cell o:value-type="percentage" o:value="0.57"/>
            <t:table-cell o:value-type="date" o:date-value="2026-05-08"/>
            <t:table-cell t:formula="of:=1/0" o:value-type="string"><x:p>#DIV/0!</x:p></t:table-cell>
        </t:table-row>
        <t:table-row t:number-rows-repeated="1048570"><t:table-cell t:number-columns-repeated="999"/></t:table-row>"#)
}

#[test]
fn every_kind_of_workbook_reads_alike() {
    for (format, bytes) in [("xlsx", marks_xlsx()), ("ods", marks_ods()), ("xls", XLS.to_vec())] {
        let table = read(bytes);
        let [marks, old] = table.sheets() else { panic!("{format}: {table:?}") };

        assert_eq!(cells(marks), "B2=Año & más A5=007123 B5=0.3 C5=57% D5=2026-05-08 E5=#DIV/0!", "{format}");
        assert_eq!(
            [1, 2, 3, 4, 5, 6].map(|column| marks.row(5).cell(column).value()),
            [
                Value::Number(7123.into()),
                Value::Number(Decimal::new(3, 1)),
                Value::Percent(57.into()),
                Value::Date(jiff::civil::date(2026, 5, 8).into()),
                Value::Error("#DIV/0!"),
                Value::Empty,
            ],
            "{format}"
        );
        assert_eq!(marks.merges(), [Merge { first_row: 2, last_row: 3, first_column: 2, last_column: 3 }], "{format}");
        assert_eq!((marks.is_hidden(), old.is_hidden(), old.name()), (false, true, Some("Vieja")), "{format}");
        assert_eq!(
            english(&marks.row(5).cell(4).decimal().unwrap_err()),
            "t, sheet “Notas”, cell D5: expected a number, but found the date or time 2026-05-08"
        );
    }
}

#[test]
fn a_formula_with_no_stored_value_is_neither_blank_nor_zero() {
    let formulas = xlsx(r#"<row><c><f>1</f><v/></c><c t="str"><f>""</f><v/></c><c><f>0</f><v>0</v></c></row>"#);
    assert_eq!(cells(&read(formulas).sheets()[0]), "A1== C1=0");

    let formula = ods(r#"<t:table-row><t:table-cell t:formula="of:=1"/></t:table-row>"#);
    assert_eq!(read(formula).sheets()[0].row(1).cell(1).value(), Value::Uncomputed);

    // This library stores 0 for whatever it is not told the result of.
    let written = |second: Formula| {
        let mut workbook = Workbook::new();
        workbook.add_worksheet().write_formula(0, 0, "=1-1").unwrap().write_formula(0, 1, second).unwrap();
        read(workbook.save_to_buffer().unwrap())
    };
    assert_eq!(written(Formula::new("=2")).sheets()[0].row(1).cell(2).value(), Value::Uncomputed);
    assert_eq!(written(Formula::new("=2").set_result("2")).sheets()[0].row(1).cell(1).value(), Value::Number(0.into()));
}

#[test]
fn every_delimiter_and_encoding_reads_alike() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let variants: [Vec<u8>; 7] = [
        "carné,nota\n\n007,\"8,5\"\n".into(),
        "carné;nota\r\n\r\n007;8,5".into(),
        "carné | nota\r\r007 | 8,5\r".into(),
        "\u{FEFF}\"carné\", \"nota\"\n,\n=\"007\", \"8,5\" \n\n".into(),
        "carné\tnota\t\n \n007\u{A0}\t8,5\t\n\u{1A}".into(),
        b"carn\xE9;nota\n;\n007;8,5\n".into(),
        utf16("\u{FEFF}\"carné\"\t\"nota\"\r\n\r\n\"007\"\t\"8,5\"\r\n"),
    ];
    for bytes in variants {
        assert_eq!(cells(&read(&bytes).sheets()[0]), "A1=carné B1=nota A3=007 B3=8,5", "{bytes:?}");
    }
}

#[test]
fn a_table_that_changes_its_encoding_is_refused_at_that_line() {
    let bytes = ["Peña,1\n".repeat(5000).as_bytes(), b"Mu\xF1oz,2\n"].concat();
    let problem = Table::from_bytes("t", &bytes, Limits::FILE).unwrap_err();
    assert_eq!((problem.place().line, problem.cause().id()), (Some(5001), "text-malformed"));
}

#[test]
fn the_delimiter_is_not_taken_from_titles_or_values() {
    for (text, expected) in [
        ("Sede, 2026\nCálculo, I\nid;a\n1;8,5\n", "A1=Sede, 2026 A2=Cálculo, I A3=id B3=a A4=1 B4=8,5"),
        ("id,when\n1,Mon; Tue; Wed\n", "A1=id B1=when A2=1 B2=Mon; Tue; Wed"),
        ("id;name\n1;Paz, Ana\n", "A1=id B1=name A2=1 B2=Paz, Ana"),
        ("sep=;\na,b;c,d\n", "A2=a,b B2=c,d"),
        ("\"a\nb\",\"c\"\"\"\n\"Nacho\" Paz,5'7\"\n", "A1=a\nb B1=c\" A2=\"Nacho\" Paz B2=5'7\""),
    ] {
        assert_eq!(cells(&read(text).sheets()[0]), expected);
    }
}

#[test]
fn what_is_no_table_is_refused() {
    assert_eq!(refusal("%PDF-1.7"), "table-format");
    assert_eq!(refusal("<HTML><table>"), "table-format");
    assert_eq!(refusal(b"\x89PNG\r\n\x1A\n\0\0"), "table-format");
    assert_eq!(refusal(zipped(&[("word/document.xml", "<a/>")])), "table-format");
    assert_eq!(refusal(&marks_xlsx()[..2000]), "table-damaged");
    assert_eq!(refusal(&XLS[..700]), "table-damaged");
    assert_eq!(refusal(xlsx(r#"<row><c t="s"><v>7</v></c></row>"#)), "table-damaged");
    assert_eq!(refusal("a,b\n1,\"two\n3,\"four\"\n"), "table-open-quote");
}

#[test]
fn a_sparse_sheet_costs_nothing_and_a_bomb_is_refused() {
    let corners = xlsx(r#"<row><c><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>2</v></c></row>"#);
    assert_eq!(cells(&read(corners).sheets()[0]), "A1=1 XFD1048576=2");
    assert_eq!(cells(&read(include_bytes!("fixtures/far-corner.xls")).sheets()[0]), "A1=1 IV65536=2");

    let cell = r#"<t:table-cell t:number-columns-repeated="1000"><x:p>x</x:p></t:table-cell>"#;
    assert_eq!(
        refusal(ods(&format!(r#"<t:table-row t:number-rows-repeated="9999">{cell}</t:table-row>"#))),
        "table-cells"
    );
    assert_eq!(refusal(xlsx(&"<a>".repeat(100))), "table-damaged");
    assert_eq!(refusal(",".repeat(20_000) + "x"), "table-columns");

    let small = Limits { file_bytes: 5000, unpacked_bytes: 5000, cells: 3 };
    let refusal = |read: Result<Table, Problem>| read.unwrap_err().cause().id().to_owned();
    assert_eq!(refusal(Table::read("t", io::repeat(b'x'), small)), "table-file-size");
    assert_eq!(refusal(Table::from_bytes("t", &xlsx(&" ".repeat(5000)), small)), "table-unpacked-size");
    assert_eq!(refusal(Table::from_bytes("t", b"1,2\n3,4", small)), "table-cells");
}

const COLUMNS: [Column; 3] = [
    Column::required(&["course", "curso", "código"]),
    Column::required(&["extra_seats", "cupos"]),
    Column::optional(&["note", "nota"]),
];

/// Each course with its seats, or every problem.
fn seats(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let table = read(bytes);
    let read = table.records(&COLUMNS).and_then(|records| {
        let (mut seats, mut problems) = (Vec::new(), Problems::default());
        for record in records {
            let Some([course, count, _]) = problems.note(record) else { continue };
            if let (Some(course), Some(count)) = (problems.note(course.id()), problems.note(count.integer())) {
                seats.push(format!("{course}:{count}"));
            }
        }
        problems.finish(seats)
    });
    read.unwrap_or_else(|problems| problems.iter().map(english).collect())
}

#[test]
fn columns_are_found_by_name_under_title_rows() {
    assert_eq!(fold(" Número_de  ID:"), "numero de id");
    assert_eq!(
        seats("Cupos\n\nExtraSeats (2026);x;CODIGO\n3;;A\n;y;\nExtraSeats (2026);x;CODIGO\n4,0;;B"),
        ["A:3", "B:4"]
    );
    assert_eq!(seats("código,curso,cupos\n1,A,3"), ["A:3"]);
}

#[test]
fn every_visible_sheet_with_the_columns_is_read_and_merged_cells_fill_down() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Instrucciones").unwrap();
    for (course, hidden) in [("A", false), ("B", true), ("C", false)] {
        let sheet = workbook.add_worksheet().set_hidden(hidden);
        sheet.write_row(0, 0, ["curso", "cupos"]).unwrap().write_column(1, 1, [3, 4]).unwrap();
        sheet.merge_range(1, 0, 2, 0, course, &Format::new()).unwrap();
    }
    assert_eq!(seats(workbook.save_to_buffer().unwrap()), ["A:3", "A:4", "C:3", "C:4"]);
}

#[test]
fn one_run_names_every_problem() {
    assert_eq!(seats(" \n"), ["t: the file is empty, or all its sheets are hidden"]);
    assert_eq!(
        seats("title\ncurso,Course\nA,B"),
        [
            "t, cell B2: this is a second “Course” column; the first is at A2",
            "t, line 2: the column “extra_seats” (or “cupos”) is missing",
        ]
    );
    assert_eq!(
        seats("curso,cupos\n,1.000\n1.02E+11,#REF!\nA,3,5"),
        [
            "t, cell A2: expected an id or a code, but the cell is empty",
            "t, cell B2: expected a whole number with no separators, but found “1.000”",
            "t, cell A3: the id “1.02E+11” lost digits when a spreadsheet took it for a number",
            "t, cell B3: expected a whole number with no separators, but found the error #REF!",
            "t, cell C4: this row has more values than the header has columns",
        ]
    );
    assert_eq!(
        seats("curso,cupos\n".to_owned() + &"A,x\n".repeat(250)).last().unwrap(),
        "t: there are 50 more problems"
    );
}

#[test]
fn comments_are_read_in_each_kind_of_workbook() {
    let kinds: [&[u8]; 3] = [
        include_bytes!("fixtures/comment.xlsx"),
        include_bytes!("fixtures/comment.ods"),
        include_bytes!("fixtures/comment.xls"),
    ];
    for bytes in kinds {
        assert_eq!(Vec::from_iter(read(bytes).sheets()[0].row(2).comments()), [(2, "Copió en el examen")]);
    }
}
