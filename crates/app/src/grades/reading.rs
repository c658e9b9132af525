//! Reading uploaded gradebooks, off the async runtime and under the readers' caps.

use sha2::{Digest, Sha256};
use ventanilla_files::grades::gradebook::{Assignment, Gradebook, Registry, Setup, Transcript};
use ventanilla_files::grades::text::{Reader, SNIFFED_BYTES, TextCourse, is_table};
use ventanilla_files::grades::{Group, PolicyFile};
use ventanilla_files::words::{Message, Words};
use ventanilla_files::{Place, Problem};

use super::sheet_view::SheetView;
use crate::{AppError, AppResult, Context, Upload};

const MAX_FILES: usize = 60;

/// Over all the files of one upload.
const MAX_STUDENTS: usize = 20_000;

/// The most sheets with problems that are shown at once.
const MAX_SHEETS_SHOWN: usize = 4;

/// What a form or an API call sent.
#[derive(Clone, Default)]
pub struct Batch {
    pub gradebooks: Vec<Upload>,
    pub reported: Option<Upload>,
    pub assignments: Vec<Assignment>,
}

/// What a batch gave.
#[derive(Default)]
pub struct Reading {
    pub groups: Vec<ReadGroup>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// The sheets that have problems.
    pub sheets: Vec<SheetView>,
    /// Each different way in which a sheet's columns were understood, with the first sheet of that kind.
    pub understood: Vec<(String, Vec<(String, String)>)>,
}

pub struct ReadGroup {
    pub group: Group,
    pub transcript: Transcript,
    pub sha256: String,
    /// In the text format, unlike a table, an id may repeat.
    pub is_table: bool,
}

impl Batch {
    pub fn new(gradebooks: Vec<Upload>, reported: Option<Upload>, assignments: Vec<Assignment>) -> AppResult<Self> {
        match gradebooks.len() {
            0 => Err(AppError::field("file", Message::new("field-no-file"))),
            1..=MAX_FILES => Ok(Self { gradebooks, reported, assignments }),
            _ => Err(AppError::field("file", Message::new("grades-too-many-files").with("limit", MAX_FILES))),
        }
    }

    /// `remembered` choices about columns hold unless the batch has others.
    pub async fn read(&self, ctx: &Context, policy: &PolicyFile, remembered: Vec<Assignment>) -> AppResult<Reading> {
        let (batch, policy, words) = (self.clone(), policy.clone(), ctx.words);
        ctx.app
            .run_blocking(move || batch.read_now(&policy, &[remembered, batch.assignments.clone()].concat(), words))
            .await
    }

    fn read_now(&self, policy: &PolicyFile, assignments: &[Assignment], words: Words) -> Reading {
        let registry = self.reported.as_ref().map(|file| Registry::read(&file.table().map_err(|it| vec![it])?, policy));
        let mut registry = match registry.transpose() {
            Ok(registry) => registry,
            Err(problems) => return Reading { problems, ..Reading::default() },
        };
        let setup = Setup { policy, assignments, needs_reported: registry.is_none() };
        let mut reading = Reading::default();
        for file in &self.gradebooks {
            let read = match is_table(&file.bytes[..file.bytes.len().min(SNIFFED_BYTES)]) {
                true => reading.add_table(file, setup, registry.as_mut(), words),
                false => reading.add_text(file, policy, registry.as_mut(), words),
            };
            reading.problems.extend(read.err().unwrap_or_default());
            if reading.students() > MAX_STUDENTS {
                let cause = Message::new("grades-too-many-students").with("limit", MAX_STUDENTS);
                return Reading { problems: vec![Problem::new(Place::file(&file.name), cause)], ..Reading::default() };
            }
        }
        match registry.as_ref().and_then(Registry::matched_nobody).filter(|_| reading.problems.is_empty()) {
            Some(problem) => reading.problems.push(problem),
            None => reading.warnings.extend(registry.iter().flat_map(Registry::strays)),
        }
        reading
    }
}

impl Reading {
    /// The problems, for the top of a page. Where a sheet offers a choice that mends one, advice about policy
    /// files is left out.
    pub fn error(&self) -> AppError {
        let shown = |problem: &Problem| match self.sheets.iter().any(|sheet| sheet.offers_choice_for(problem)) {
            true => Problem::new(problem.place().clone(), problem.cause().clone()),
            false => problem.clone(),
        };
        self.problems.iter().map(shown).collect::<Vec<_>>().into()
    }

    fn students(&self) -> usize {
        self.groups.iter().map(|read| read.group.students.len().max(1)).sum()
    }

    fn add_table(
        &mut self,
        file: &Upload,
        setup: Setup<'_>,
        mut registry: Option<&mut Registry>,
        words: Words,
    ) -> Result<(), Vec<Problem>> {
        let (table, sha256) =
            (file.table().map_err(|problem| vec![problem])?, hex::encode(Sha256::digest(&file.bytes)));
        let mut book = Gradebook::read(&table, setup);
        for mut group in std::mem::take(&mut book.groups) {
            self.warnings.extend(registry.iter_mut().flat_map(|registry| registry.join(&mut group)));
            if let Some(transcript) = Transcript::of(&book, &group, setup, registry.is_some()) {
                self.groups.push(ReadGroup { group, transcript, sha256: sha256.clone(), is_table: true });
            }
        }
        for layout in &book.layouts {
            let understood = layout.understood(&setup.policy.policy, words);
            if self.understood.iter().all(|(_, known)| *known != understood) {
                self.understood.push((layout.sheet.place().describe(words), understood));
            }
            if self.sheets.len() < MAX_SHEETS_SHOWN {
                self.sheets.extend(SheetView::new(layout, &book.problems, setup, words));
            }
        }
        self.warnings.extend(book.warnings);
        self.problems.extend(book.problems);
        Ok(())
    }

    fn add_text(
        &mut self,
        file: &Upload,
        policy: &PolicyFile,
        mut registry: Option<&mut Registry>,
        words: Words,
    ) -> Result<(), Vec<Problem>> {
        let (course, sha256) = (
            TextCourse::new(policy, words.lang(), &Place::file(&file.name))?,
            hex::encode(Sha256::digest(&file.bytes)),
        );
        let mut reader = Reader::new(&file.name, &file.bytes[..], &course);
        let mut room = MAX_STUDENTS.saturating_sub(self.students());
        while let Some(mut group) = reader.next_group().map_err(|problem| vec![problem])? {
            self.warnings.extend(registry.iter_mut().flat_map(|registry| registry.join(&mut group)));
            let left = room.checked_sub(group.students.len().max(1));
            let transcript = Transcript::of_marks(&group);
            self.groups.push(ReadGroup { group, transcript, sha256: sha256.clone(), is_table: false });
            let Some(left) = left else { break };
            room = left;
        }
        Ok(())
    }
}
