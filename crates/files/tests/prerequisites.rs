//! Prerequisites in each spelling, against their truth tables.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

use fastrand::Rng;
use ventanilla_files::seats::allocation::{Catalog, OfferedGroup, Passed, read_groups};
use ventanilla_rules::seats::round::Lack;
use ventanilla_sheets::table::{Limits, Table};
use ventanilla_sheets::words::Lang;

/// Its first course has these prerequisites.
fn catalog(prerequisites: &str) -> Catalog {
    let text = format!(
        "curso;nombre;grupo;cupos;horario;prerrequisitos\nX900;;1;1;;\"{prerequisites}\"\nEST200;Ciencia, Tecnología y Sociedad;1;1;;\nCSC410 / CSC610;;1;1;;"
    );
    let table = Table::from_bytes("offer.csv", text.as_bytes(), Limits::FILE).unwrap();
    Catalog::of_groups(&OfferedGroup::all(&read_groups((&table).into()).rows))
}

fn lacking(catalog: &Catalog, passed: &[&str]) -> Vec<String> {
    let mut theirs = Passed::default();
    passed.iter().for_each(|course| theirs.add(course, catalog));
    let text = |lack| if let Lack::Prerequisite(text) = lack { text } else { format!("{lack:?}") };
    theirs.lacking(0, catalog).into_iter().map(text).collect()
}

/// Each course as an offer writes it, and as a student's record does.
const SPELLINGS: [[(&str, &str); 4]; 5] = [
    [("QUI110", "QUI110"), ("QUI111", "qui111"), ("MEC240", "MEC 240"), ("FIZ220", "FIZ220 - Física")],
    [("MATH 131", "MATH131"), ("MATH 132", "MATH 132"), ("CS 61A", "CS 61A"), ("phys 101", "PHYS 101")],
    [
        ("1000090-B Cálculo básico", "1000090-B"),
        ("1000019 Probabilidad y estadística", "1000019"),
        ("2015 Ética", "Ética (2015)"),
        ("2016 Arte", "02016"),
    ],
    [
        ("Cálculo (MAT100)", "MAT100"),
        ("Física 1 (FIS100)", "FIS100"),
        ("QUI100 (Química)", "QUI100"),
        ("Álgebra (MAT200)", "Álgebra"),
    ],
    [
        ("Cálculo I", "CALCULO I"),
        ("Álgebra Lineal", "álgebra lineal"),
        ("Ciencia, Tecnología y Sociedad", "EST200"),
        ("Física 2", "Física 2"),
    ],
];

enum Need {
    Course(usize),
    All(Vec<Need>),
    Any(Vec<Need>),
}

impl Need {
    fn random(rng: &mut Rng, depth: usize) -> Self {
        if depth == 0 || rng.u8(..4) == 0 {
            return Self::Course(rng.usize(..4));
        }
        let parts = (0..rng.usize(2..=3)).map(|_| Self::random(rng, depth - 1)).collect();
        if rng.bool() { Self::All(parts) } else { Self::Any(parts) }
    }

    fn holds(&self, passed: u32) -> bool {
        match self {
            Self::Course(course) => passed >> course & 1 == 1,
            Self::All(parts) => parts.iter().all(|part| part.holds(passed)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(passed)),
        }
    }

    /// With brackets only where a part binds no tighter than `around`. It gives how tightly it binds.
    fn write(&self, rng: &mut Rng, spelling: usize, [and, or]: [&str; 2]) -> (String, u8) {
        let (parts, ways) = match self {
            Self::Course(course) => return (SPELLINGS[spelling][*course].0.to_owned(), 9),
            Self::All(parts) => (
                parts,
                [(format!(" {and} "), "", 3), (", ".into(), "", 1), (", ".into(), and, 1), ("; ".into(), "", 0)],
            ),
            Self::Any(parts) => (
                parts,
                [(format!(" {or} "), "", 2), ("/".into(), "", 4), (", ".into(), or, 1), (format!(" {or} "), "", 2)],
            ),
        };
        let (between, last, binds) = &ways[rng.usize(..4)];
        let mut texts = Vec::from_iter(parts.iter().map(|part| match part.write(rng, spelling, [and, or]) {
            (text, inner) if inner > *binds && (inner != 3 || *last != or) && (inner == 9 || rng.bool()) => text,
            (text, _) => format!("({text})"),
        }));
        if !last.is_empty() {
            texts.last_mut().unwrap().insert_str(0, &format!("{last} "));
        }
        (texts.join(between), *binds)
    }
}

#[test]
fn an_expression_means_the_same_in_every_spelling() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..600 {
        let (need, spelling) = (Need::random(&mut rng, 3), rng.usize(..SPELLINGS.len()));
        let words = [["y", "o"], ["Y", "O"], ["and", "or"], ["AND", "OR"]][rng.usize(..4)];
        let (text, _) = need.write(&mut rng, spelling, words);
        let catalog = catalog(&text);
        for passed in 0..16 {
            let record = Vec::from_iter((0..4).filter(|at| passed >> at & 1 == 1).map(|at| SPELLINGS[spelling][at].1));
            let lacks = lacking(&catalog, &record);
            assert_eq!(
                lacks.is_empty(),
                need.holds(passed),
                "{text} with {record:?}: {lacks:?} {:?}",
                catalog.prerequisites(0)
            );
        }
    }
}

#[test]
fn each_is_shown_as_it_was_understood() {
    for (text, meaning) in [
        ("A, B o C", "A and (B or C)"),
        ("A, B, or C", "A or B or C"),
        ("A B/C o D", "(A and (B or C)) or D"),
        ("1000004 1000005", "1000004 and 1000005"),
        ("MATH 220 or 221; CS 101.", "(MATH 220 or MATH 221) and CS 101"),
        ("One of CS 101, CS 102, CS 103, and MATH 241", "(CS 101 or CS 102 or CS 103) and MATH 241"),
        ("EAF2500 y EAA3601(c)", "EAF2500 and EAA3601 (passed or being taken)"),
        ("Probabilidad y Estadística", "«Probabilidad y Estadística»"),
        ("MAT100 y/o MAT101", "MAT100 or MAT101"),
    ] {
        assert_eq!(
            catalog(text).prerequisites(0).as_ref().unwrap().describe(ventanilla_files::words(Lang::En)),
            meaning
        );
    }
}

#[test]
fn what_only_a_person_can_judge_is_not_guessed() {
    for text in [
        "MAT100 or consent of instructor",
        "120 créditos aprobados",
        "(MAT100 o MAT101",
        "MAT100 y",
        "A, B, or C, and D",
        "MAT100 with a C or better",
        "Two of A, B, C",
        "Avance > 80%",
        "One of A, B and C",
        "A, B and C, or D",
        "MAT100 and Programming Skills",
        "MAT100. Corequisites: MAT101",
    ] {
        assert_eq!(lacking(&catalog(text), &["MAT100", "A", "B", "C", "D"]), [format!("Unchecked({text:?})")]);
    }
}

#[test]
fn a_student_is_told_the_least_that_they_lack() {
    assert_eq!(lacking(&catalog("(QUI110 o QUI111) y MEC240"), &["QUI110"]), ["MEC240"]);
    assert_eq!(lacking(&catalog("(QUI110 o QUI111) y MEC240"), &[]), ["QUI110 o QUI111", "MEC240"]);
    assert_eq!(lacking(&catalog("(FIS150 y MAT160) o FIZ220"), &[]), ["FIZ220"]);
    assert_eq!(lacking(&catalog("(FIS150 y MAT160) o FIZ220"), &["FIS150"]), ["MAT160 o FIZ220"]);
    assert_eq!(lacking(&catalog("CSC610"), &["CSC410"]), [""; 0]);
    assert_eq!(lacking(&catalog("Sin prerrequisitos"), &[]), [""; 0]);
    assert_eq!(lacking(&catalog("MAT1 u MAT2"), &["MAT1"]), [""; 0]);
    assert_eq!(lacking(&catalog("Cálculo I y II"), &["Cálculo I", "Cálculo II"]), [""; 0]);
    assert_eq!(lacking(&catalog("Cálculo I y II"), &["Cálculo I"]).len(), 1);
    assert_eq!(lacking(&catalog("MAT100 Cálculo"), &["ECO100 Cálculo"]), ["MAT100 Cálculo"]);
}
