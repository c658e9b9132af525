//! Reading uploaded gradebooks, off the async runtime and under the readers' caps.

use std::sync::Arc;

use sha2::{Digest, Sha256};
use ventanilla_files::grades::gradebook::{Assignment, Gradebook, ReportedGrades, Setup, Starter, Transcript};
use ventanilla_files::grades::text::{Reader, SNIFFED_BYTES, TextCourse, is_table};
use ventanilla_files::grades::{Audited, Group, PolicyFile, bounded, bounded_upload};
use ventanilla_sheets::table::Table;
use ventanilla_sheets::words::{Message, Words};
use ventanilla_sheets::written::group_within;
use ventanilla_sheets::{Location, Problem, ProblemKind};

use super::sheet_view::{SheetView, WordQuestion};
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
    /// Whether a group that is called `Notas finales grupo 2` becomes group 2.
    pub shortens_names: bool,
    /// Whether a cell that cannot be read leaves its student unchecked, and stops nothing.
    pub skips_bad_cells: bool,
}

/// What a batch gave.
#[derive(Default)]
pub struct BatchReading {
    pub groups: Vec<ReadGroup>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// Those that were skipped.
    pub bad_cells: Vec<Problem>,
    /// The sheets that have problems.
    pub sheets: Vec<SheetView>,
    /// Each different way in which a sheet's columns were understood, with the first sheet of that kind.
    pub understood: Vec<(String, Vec<(String, String)>)>,
    /// One for each word in the cells whose meaning is not known.
    pub questions: Vec<WordQuestion>,
    /// Only from a reading with no policy.
    pub proposals: Vec<Proposal>,
    is_unprepared: bool,
}

/// A policy for a sheet that was read with none.
pub struct Proposal {
    pub file: String,
    /// The sheet's own method. Without one, the policy is a guess from its columns.
    pub own: Option<Arc<PolicyFile>>,
    pub policy: PolicyFile,
    /// How many grades suggest a rule that the policy lacks.
    pub unjudged: usize,
}

pub struct ReadGroup {
    pub group: Group,
    pub transcript: Transcript,
    pub sha256: String,
    /// In the text format, unlike a table, an id may repeat.
    pub is_table: bool,
}

/// Runs the work for an upload off the async runtime, under the limit for all its files together.
pub async fn bounded_work<T: Send + 'static>(
    app: &crate::App,
    work: impl FnOnce() -> T + Send + 'static,
) -> AppResult<T> {
    crate::lanes::unless_client_leaves(app.run_blocking(|| bounded_upload(work))).await?.map_err(AppError::invalid)
}

impl Batch {
    pub fn new(gradebooks: Vec<Upload>, reported: Option<Upload>, assignments: Vec<Assignment>) -> AppResult<Self> {
        match gradebooks.len() {
            0 => Err(AppError::field("file", Message::new("field-no-file"))),
            1..=MAX_FILES => Ok(Self { gradebooks, reported, assignments, ..Self::default() }),
            _ => Err(AppError::field("file", Message::new("grades-too-many-files").with("limit", MAX_FILES))),
        }
    }

    /// `remembered` choices about columns hold unless the batch has others.
    pub async fn read(
        &self,
        ctx: &Context,
        policy: &PolicyFile,
        remembered: Vec<Assignment>,
    ) -> AppResult<BatchReading> {
        let (batch, policy, words) = (self.clone(), policy.clone(), ctx.words);
        let assignments = [remembered, batch.assignments.clone()].concat();
        bounded_work(&ctx.app, move || batch.read_into(BatchReading::default(), &policy, &assignments, words)).await
    }

    /// Each sheet under its own method.
    pub async fn read_unprepared(&self, ctx: &Context) -> AppResult<BatchReading> {
        let (batch, usual, words) = (self.clone(), PolicyFile::usual(ctx.words.lang()), ctx.words);
        let reading = BatchReading { is_unprepared: true, ..BatchReading::default() };
        bounded_work(&ctx.app, move || batch.read_into(reading, &usual, &batch.assignments, words)).await
    }

    /// The names of those of its `groups` that the policy cannot read. Slow, since every file is read again.
    pub(crate) fn left_out_by(&self, policy: &PolicyFile, groups: &[Audited], words: Words) -> Vec<String> {
        let reading = self.read_into(BatchReading::default(), policy, &self.assignments, words);
        let is_read = |own: &Group| {
            let in_file = reading.groups.iter().map(|read| &read.group).filter(|it| it.source.file == own.source.file);
            in_file.filter(|it| !it.students.is_empty()).any(|it| it.source.sheet == own.source.sheet)
        };
        groups.iter().filter(|it| !is_read(&it.group)).map(|it| it.group.name.clone()).collect()
    }

    fn read_into(
        &self,
        mut reading: BatchReading,
        policy: &PolicyFile,
        assignments: &[Assignment],
        words: Words,
    ) -> BatchReading {
        let registry =
            self.reported.as_ref().map(|file| ReportedGrades::read(&file.table().map_err(|it| vec![it])?, policy));
        let mut registry = match registry.transpose() {
            Ok(registry) => registry,
            Err(problems) => return BatchReading { problems, ..BatchReading::default() },
        };
        let setup =
            Setup { assignments, skips_bad_cells: self.skips_bad_cells, ..Setup::new(policy, !reading.is_unprepared) };
        for file in &self.gradebooks {
            let start = &file.bytes[..file.bytes.len().min(SNIFFED_BYTES)];
            // The text format begins with its number of groups.
            let has_count = start.iter().find(|byte| byte.is_ascii_graphic()).is_some_and(u8::is_ascii_digit);
            let read = if is_table(start) {
                reading.add_table(file, setup, registry.as_mut(), words)
            } else if has_count {
                reading.add_text(file, policy, registry.as_mut(), words)
            } else {
                let problem = Problem::new(Location::file(&file.name), Message::new("grades-not-a-gradebook"));
                Err(vec![problem.fix(Message::new("grades-not-a-gradebook-fix")).of_kind(ProblemKind::Unreadable)])
            };
            reading.problems.extend(read.err().unwrap_or_default());
            if reading.students() > MAX_STUDENTS {
                let cause = Message::new("grades-too-many-students").with("limit", MAX_STUDENTS);
                return BatchReading {
                    problems: vec![Problem::new(Location::file(&file.name), cause)],
                    ..BatchReading::default()
                };
            }
        }
        match registry.as_ref().and_then(ReportedGrades::matched_nobody).filter(|_| reading.problems.is_empty()) {
            Some(problem) => reading.problems.push(problem),
            None => {
                reading.warnings.extend(Problem::folded(registry.iter().flat_map(ReportedGrades::strays).collect()));
            }
        }
        if self.shortens_names {
            reading.shorten_names();
        }
        reading
    }
}

impl BatchReading {
    /// The problems, for the top of a page. Advice is left out where a sheet offers a choice that mends the problem,
    /// and never names a command or a section of a policy file.
    pub fn error(&self) -> AppError {
        let shown = |problem: &Problem| {
            let bare = Problem::new(problem.place().clone(), problem.cause().clone());
            let is_needed = problem.is(ProblemKind::MissingResult) || !self.offers_choice_for(problem);
            problem.advice().filter(|_| is_needed).and_then(Message::for_pages).into_iter().fold(bare, Problem::fix)
        };
        self.problems.iter().map(shown).collect::<Vec<_>>().into()
    }

    /// Whether no policy and no choice could make this file readable.
    pub fn cannot_open(&self, file: &Upload) -> bool {
        self.problems.iter().any(|it| it.place().file == file.name && it.is(ProblemKind::Unreadable))
    }

    /// Whether a sheet has nothing for some part of the policy, which suggests that the policy is another course's.
    pub fn lacks_columns(&self) -> bool {
        self.problems.iter().any(|problem| problem.is(ProblemKind::MissingColumn))
    }

    fn offers_choice_for(&self, problem: &Problem) -> bool {
        self.sheets.iter().any(|sheet| sheet.offers_choice_for(problem))
            || self.questions.iter().any(|question| question.problem == *problem)
    }

    /// Unless two groups would then have one name. Numbered groups are put in order.
    fn shorten_names(&mut self) {
        let short = |read: &ReadGroup| group_within(&read.group.name).unwrap_or_else(|| read.group.name.clone());
        let names: Vec<_> = self.groups.iter().map(short).collect();
        for (read, name) in self.groups.iter_mut().zip(&names) {
            if names.iter().filter(|other| *other == name).count() == 1 {
                read.group.name.clone_from(name);
            }
        }
        self.groups.sort_by_key(|read| read.group.name.parse::<u32>().unwrap_or(u32::MAX));
    }

    fn propose(&mut self, table: &Table, book: &Gradebook<'_>, setup: Setup<'_>, words: Words) {
        let proposal =
            |own, unjudged, Starter { policy, .. }| Proposal { file: table.place().file, own, policy, unjudged };
        if book.groups.is_empty() {
            self.proposals.extend(Starter::of(table, setup.policy, words).ok().map(|guess| proposal(None, 0, guess)));
        }
        let told = book.layouts.iter().filter(|layout| layout.method.own.is_some());
        self.proposals.extend(
            told.map(|layout| {
                proposal(layout.method.own.clone(), layout.unjudged(), Starter::of_layout(layout, setup))
            }),
        );
    }

    fn students(&self) -> usize {
        self.groups.iter().map(|read| read.group.students.len().max(1)).sum()
    }

    fn add_table(
        &mut self,
        file: &Upload,
        setup: Setup<'_>,
        registry: Option<&mut ReportedGrades>,
        words: Words,
    ) -> Result<(), Vec<Problem>> {
        let (table, sha256) =
            (file.table().map_err(|problem| vec![problem])?, hex::encode(Sha256::digest(&file.bytes)));
        let add = || self.add_sheets(&table, &sha256, setup, registry, words);
        bounded(&table.place(), table.cells(), add).map_err(|problem| vec![problem])
    }

    fn add_sheets(
        &mut self,
        table: &Table,
        sha256: &str,
        setup: Setup<'_>,
        registry: Option<&mut ReportedGrades>,
        words: Words,
    ) {
        let mut book = Gradebook::read(table, setup, registry);
        if self.is_unprepared {
            self.propose(table, &book, setup, words);
        }
        for (word, problem) in book.take_unknown_words(table) {
            if self.questions.iter().all(|question| question.word.to_lowercase() != word.to_lowercase()) {
                if setup.skips_bad_cells { &mut self.bad_cells } else { &mut self.problems }.push(problem.clone());
                self.questions.push(WordQuestion::new(word, problem, words));
            }
        }
        for group in std::mem::take(&mut book.groups) {
            if let Some(transcript) = Transcript::of(&book, &group, setup) {
                self.groups.push(ReadGroup { group, transcript, sha256: sha256.to_owned(), is_table: true });
            }
        }
        for layout in &book.layouts {
            let understood = layout.understood(&layout.policy(setup.policy).policy, words);
            if self.understood.iter().all(|(_, known)| *known != understood) {
                self.understood.push((layout.sheet.place().describe(words), understood));
            }
            if self.sheets.len() < MAX_SHEETS_SHOWN {
                self.sheets.extend(SheetView::new(
                    layout,
                    &book.problems,
                    Setup { policy: layout.policy(setup.policy), ..setup },
                    words,
                ));
            }
        }
        self.warnings.extend(book.warnings);
        self.bad_cells.extend(book.bad_cells);
        self.problems.extend(book.problems);
    }

    fn add_text(
        &mut self,
        file: &Upload,
        policy: &PolicyFile,
        mut registry: Option<&mut ReportedGrades>,
        words: Words,
    ) -> Result<(), Vec<Problem>> {
        let (course, sha256) = (
            TextCourse::new(policy, words.lang(), &Location::file(&file.name))?,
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
