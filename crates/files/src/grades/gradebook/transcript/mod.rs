//! A group's gradebook as it was understood: its columns of figures, and a line for each student. It can be kept,
//! audited under any policy, and compared.

mod aliases;
mod binding;
mod changes;
mod lists;
mod marker;
mod method;

use serde::{Deserialize, Serialize};
use ventanilla_rules::grades::{Fraction, Mark, Record};

use super::content::CellContent;
use super::stored::{Held, Title};
use super::titles::heading::Form;
use super::{Assigned, Gradebook, Setup};
use crate::export::{Cell, Listing};
use crate::grades::{Group, Student};

pub(super) use self::binding::Binding;
pub use self::changes::{Changes, MarkChange, Progress};
pub use self::lists::take_out_lists;
pub(super) use self::marker::{Marker, Objection};
pub(super) use self::method::{LineFormulas, slots};

const MAX_EXAMPLE_TITLES: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    pub titles: Vec<Title>,
    pub lines: Vec<StudentLine>,
}

/// One student. Its JSON is stored for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudentLine {
    pub student: Student,
    /// One for each title.
    pub(super) entries: Vec<CellContent>,
    /// By title, what was typed where the entry does not tell it, such as a word that was given a mark.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) typed: Vec<(usize, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) formulas: Option<LineFormulas>,
    /// The notes and comments in the student's row.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// A person let it in with cells that could not be read. While any cannot, the student is not checked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) has_bad_cells: bool,
}

impl StudentLine {
    /// What a person reads under this title. It is empty for a blank.
    pub fn text(&self, title: usize) -> String {
        match self.typed.iter().find(|(at, _)| *at == title) {
            Some((_, text)) => text.clone(),
            None => self.entries.get(title).map(CellContent::shown).unwrap_or_default(),
        }
    }

    /// Under every title.
    pub fn texts(&self) -> Vec<String> {
        (0..self.entries.len()).map(|title| self.text(title)).collect()
    }

    /// Converts a line of an earlier format. Format 1 kept only the text of each cell, and format 2 both.
    pub fn upgraded(mut stored: serde_json::Value, titles: &[Title]) -> serde_json::Result<Self> {
        let fields = stored.as_object_mut();
        let cells = fields.and_then(|fields| {
            fields.entry("entries").or_insert(serde_json::json!([]));
            fields.remove("cells")
        });
        let (mut line, cells): (Self, Option<Vec<String>>) =
            (serde_json::from_value(stored)?, serde_json::from_value(cells.into())?);
        for (at, (text, title)) in cells.into_iter().flatten().zip(titles).enumerate() {
            if at == line.entries.len() {
                line.entries.push(CellContent::of_text(&text, title.heading().form));
            }
            line.typed.extend((!line.entries[at].tells(&text)).then_some((at, text)));
        }
        Ok(line)
    }
}

impl Transcript {
    /// `group` must be one that `book` gave.
    pub fn of(book: &Gradebook<'_>, group: &Group, setup: Setup<'_>) -> Option<Self> {
        let position =
            |layout: &super::Layout<'_>, student: &Student| layout.students.binary_search(&(student.row as u32)).ok();
        let first = group.students.first()?;
        let layout =
            book.layouts.iter().find(|it| it.sheet.place() == group.source && position(it, first).is_some())?;
        let setup = Setup { policy: layout.policy(setup.policy), ..setup };
        let line = |student: &Student| {
            let has_bad_cells = group.asides.get(&student.row).is_some_and(|aside| aside.unread.is_some());
            Some(StudentLine { has_bad_cells, ..layout.line(position(layout, student)?, student.clone(), setup, true) })
        };
        let mut transcript =
            Self { titles: layout.titles.clone(), lines: group.students.iter().map(line).collect::<Option<_>>()? };
        if !book.is_joined {
            return Some(transcript);
        }
        transcript
            .titles
            .iter_mut()
            .filter(|it| it.held == Held::Reported)
            .for_each(|it| (it.held, it.assigned) = (Held::Other, Some(Assigned::Ignore)));
        Some(transcript.with_reported(group))
    }

    /// For a group that came from no sheet.
    pub fn of_marks(group: &Group) -> Self {
        let text = |mark: &Mark| if let Mark::Points(points) = mark { points.to_string() } else { "EX".to_owned() };
        let line = |(student, record): (&Student, &Record)| {
            let entries = record.marks.iter().map(|mark| CellContent::of_text(&text(mark), Form::Points)).collect();
            StudentLine {
                student: student.clone(),
                typed: Vec::new(),
                entries,
                formulas: None,
                note: String::new(),
                has_bad_cells: false,
            }
        };
        let titles = group.course.items().iter().map(|item| Title::new(&item.name, Held::Marks)).collect();
        Self { titles, lines: group.students.iter().zip(&group.records).map(line).collect() }.with_reported(group)
    }

    /// Adds the group's reported grades, as percentages, which mean the same under any policy.
    fn with_reported(mut self, group: &Group) -> Self {
        self.titles.push(Title::new("Reported grade", Held::Reported));
        let out_of = Fraction::from(group.course.policy().precision.out_of);
        for (line, record) in self.lines.iter_mut().zip(&group.records) {
            let unrounded = group.asides.get(&line.student.row).and_then(|aside| aside.unrounded.clone());
            let percent = unrounded
                .or(record.reported.map(Fraction::from))
                .map(|it| (&(&it * &100.into()) / &out_of).to_short_decimal(9));

            line.entries.push(percent.map_or(CellContent::Blank, CellContent::Percent));
        }
        self
    }

    /// Its first student with a full row, and with nothing to say who that is.
    pub fn example(&self) -> Self {
        let filled =
            |line: &&StudentLine| line.texts().iter().filter(|cell| !["", "0"].contains(&cell.as_str())).count();

        let line = self.lines.iter().take(20).rev().filter(|line| !line.has_bad_cells).max_by_key(filled);
        let anonymous = |line: &StudentLine| {
            let mut line =
                StudentLine { student: Student::default(), formulas: None, note: String::new(), ..line.clone() };
            for at in (0..self.titles.len()).filter(|&at| self.titles[at].assigned == Some(Assigned::Name)) {
                line.entries[at] = CellContent::Word("?".to_owned());
                line.typed.retain(|(title, _)| *title != at);
            }
            line
        };
        let lines = line.map(anonymous).into_iter().collect();
        Self { titles: self.titles.clone(), lines }
    }

    /// As text for a form to carry.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&(&self.titles, &self.lines)).unwrap_or_default()
    }

    /// Nothing unless it is an [`example`](Self::example).
    pub fn from_json(text: &str) -> Option<Self> {
        let (titles, [line]): (Vec<Title>, [StudentLine; 1]) = serde_json::from_str(text).ok()?;
        let is_whole =
            line.entries.len() == titles.len() && line.formulas.is_none() && titles.len() <= MAX_EXAMPLE_TITLES;
        is_whole.then(|| Self { titles, lines: vec![line] })
    }

    /// The marks as a table that `ventanilla grades` reads.
    pub fn listing(&self, name: String) -> Listing<'_> {
        let header = ["ID", "Name"].into_iter().chain(self.titles.iter().map(|title| title.label.as_str()));
        let mut rows = Vec::new();
        if self.titles.iter().any(|title| title.max.is_some()) {
            rows.push(
                ["Points".into(), Cell::Empty].into_iter().chain(self.titles.iter().map(|it| it.max.into())).collect(),
            );
        }
        for line @ StudentLine { student, entries, .. } in &self.lines {
            let figures = entries.iter().zip(&self.titles).enumerate().map(|(at, (entry, title))| match entry {
                CellContent::Points(points) | CellContent::Given(points) => Cell::Number(*points),
                CellContent::Percent(percent) if title.heading().form == Form::Percentage => Cell::Number(*percent),
                CellContent::Excused => "EX".into(),
                _ => line.text(at).into(),
            });
            rows.push([student.id.as_str().into(), student.name.as_str().into()].into_iter().chain(figures).collect());
        }
        Listing { name, header: header.map(str::to_owned).collect(), rows }
    }
}
