//! The text format: a count of groups; for each, its number and size; for each student, a line of 25 values.

mod reader;
mod writer;

use std::sync::Arc;

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Course, Item, QuickCourse};
use ventanilla_sheets::table::{Table, is_web_page};
use ventanilla_sheets::text::to_text;
use ventanilla_sheets::words::{Lang, Message};
use ventanilla_sheets::{Location, Problem};

pub use self::reader::Reader;
pub use self::writer::{CheckError, Writer};
use super::PolicyFile;
use super::pattern::key;
use super::policy::{Marked, USUAL_COUNTS};

/// Ten labs, ten quizzes and three exams.
const MARKS: usize = 23;

/// What a policy may call each kind of item.
const NAMES: [&[&str]; 3] = [&["Lab", "Laboratorio", "L"], &["Quiz", "Q"], &["Exam", "Examen", "Parcial", "E"]];

/// How many bytes [`is_table`] wants to see.
pub const SNIFFED_BYTES: usize = 8 * 1024;

/// Whether a file that starts with these bytes is a table. What is neither a table nor the text format counts as
/// text, whose reader says what it expected. The reader of tables knows what to say of a web page.
pub fn is_table(start: &[u8]) -> bool {
    if Table::is_workbook(start) {
        return true;
    }
    let (text, _) = to_text(start);
    let mut lines = text.trim_start_matches('\u{FEFF}').split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let only_counts = |line: &str| line.chars().all(|c| c.is_ascii_digit() || c.is_whitespace());
    let is_header =
        |line: &str| line.split([',', ';', '\t', '|']).filter(|it| it.contains(char::is_alphabetic)).count() > 1;
    let has_fields =
        lines.clone().next().is_some_and(|line| line.matches([',', ';']).count() > 1 && !line.contains(' '));
    is_web_page(&text) || has_fields || (!lines.clone().take(2).all(only_counts) && lines.any(is_header))
}

/// A policy applied to the text format's columns.
pub struct TextCourse {
    course: Arc<Course>,
    marked: Vec<Marked>,
    quick: Option<QuickCourse>,
    reported_out_of: Decimal,
}

impl TextCourse {
    /// `place` is the input that the policy has to fit.
    pub fn new(file: &PolicyFile, lang: Lang, place: &Location) -> Result<Self, Vec<Problem>> {
        let (mut marked, mut problems, read) = (Vec::new(), Vec::new(), file.provision_columns());
        for (names, number) in
            NAMES.iter().zip(USUAL_COUNTS).flat_map(|(names, count)| (1..=count).map(move |n| (names, n)))
        {
            let title =
                format!("{} {number}", if lang == Lang::Es && names[0] == "Exam" { names[1] } else { names[0] });
            let keys: Vec<_> = names.iter().map(|name| key(&format!("{name} {number}"))).collect();
            let exact = Some(file.categories_of(&keys, false)).filter(|found| !found.is_empty());
            match exact.unwrap_or_else(|| file.categories_of(&keys, true))[..] {
                _ if file.stand_ins().any(|it| it.fits(&keys)) => {
                    marked.push(file.marked(&title, &keys, Item::NO_CATEGORY, None));
                }
                [category] => marked.push(file.marked(&title, &keys, category, None)),
                [] if read.iter().any(|it| it.fits(&keys)) => {
                    marked.push(file.marked(&title, &keys, Item::NO_CATEGORY, None));
                }
                _ => {
                    let cause = Message::new("grades-text-policy").with("item", title);
                    problems.push(Problem::new(place.clone(), cause).fix(Message::new("grades-text-policy-fix")));
                    return Err(problems);
                }
            }
        }
        let all: Vec<_> = marked.iter().collect();
        problems.extend(file.unmet(place, &all, &marked.iter().map(|it| it.item.name.as_str()).collect::<Vec<_>>()));
        if !problems.is_empty() {
            return Err(problems);
        }
        let course = file.course(&all, Vec::new(), place).map_err(|problem| vec![problem])?;

        let reported_out_of = file.reported_out_of.unwrap_or(file.policy.precision.out_of);
        let plain = reported_out_of == 100.into() && marked.iter().all(Marked::is_plain);
        Ok(Self { quick: QuickCourse::new(&course).filter(|_| plain), course, marked, reported_out_of })
    }
}
