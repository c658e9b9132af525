//! Files that the office uploads. Each is read twice, outside the round's lock: for a preview, and to be applied.

mod change;
mod groups;
mod members;
mod requests;
mod roster;
pub mod set_aside;
mod sorter;
mod students;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use ventanilla_files::export::Listing;
use ventanilla_files::seats::allocation::Source;
use ventanilla_rules::seats::round::Round;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Adjustments, Table};
use ventanilla_sheets::words::Message;
use ventanilla_store::{WriteContext, named_enum};

use self::change::Change;
pub use self::members::{remove_roster, replace_roster};
use self::set_aside::RowNote;
use self::sorter::Sorter;
pub use self::sorter::{FaultyRow, MendableCell, PickedColumn};
use super::notes;
use super::rounds::RoundProfile;
use super::screening::Evidence;
use super::teachers::Teacher;
use crate::tombstones::Tombstones;
use crate::{AppError, AppResult, Context, Upload};

named_enum! {
    pub enum Topic {
        Groups = "groups",
        Roster = "roster",
        Requests = "requests",
        Timetables = "timetables",
        Passed = "passed",
    }
}

/// What the officer has said about a file on its preview.
#[derive(Clone, Default)]
pub struct Choices {
    /// By heading, what each column holds. `None` until they have seen the columns.
    pub columns: Option<BTreeMap<String, String>>,
    /// By sheet, row and column, the text to read in place of a cell's.
    pub cells: BTreeMap<(usize, u32, u32), String>,
    /// By sheet and row, the doubtful rows to use as they are.
    pub accepted: BTreeSet<(usize, u32)>,
    /// The file only adds to what the round has, and nothing that it leaves out is removed.
    pub only_adds: bool,
    /// People whose data was erased are stored again.
    pub readmits_erased: bool,
}

/// What applying a file would do.
#[derive(Default)]
pub struct Preview {
    pub columns: Vec<PickedColumn>,
    /// What a column may be said to hold.
    pub fields: Vec<&'static str>,
    /// What keeps the file from being applied at all.
    pub refusals: Vec<Problem>,
    pub summary: Vec<Message>,
    pub warnings: Vec<Message>,
    /// A sign that this is another kind of file, such as a column of courses in a roster.
    pub wrong_file: Option<Message>,
    pub new: Sample,
    pub changed: Sample,
    pub unchanged: usize,
    /// How many rows are about people whose data was erased.
    pub erased: usize,
    pub faulty: Vec<FaultyRow>,
    /// The requests that would fare otherwise.
    pub affected: Sample,
    /// Those given, and those remembered from earlier files.
    pub choices: Choices,
    change: Change,
}

/// The first rows of one kind, and how many there are.
#[derive(Default)]
pub struct Sample {
    pub count: usize,
    pub listing: Listing<'static>,
}

/// A copy of what a file is checked against.
struct Snapshot {
    ctx: Context,
    topic: Topic,
    round: Arc<Round>,
    profile: RoundProfile,
    evidence: Evidence,
    teachers: HashMap<i64, Teacher>,
    row_notes: HashMap<i64, RowNote>,
    tombstones: Tombstones,
}

impl Snapshot {
    /// Whether the person with this document was erased, and has not come back.
    fn is_erased(&self, document: &str) -> bool {
        let is_back = || {
            let student = notes::student_key(&self.ctx, &document.into());
            let mut requests = self.round.requests_of(student);
            self.evidence.member(document).is_some()
                || requests.any(|it| self.evidence.applicants.contains_key(&it.id().into()))
        };
        self.tombstones.covers(document) && !is_back()
    }
}

pub async fn preview(ctx: &Context, topic: Topic, file: Upload, choices: Choices) -> AppResult<Preview> {
    let mut snapshot = Snapshot {
        ctx: ctx.clone(),
        topic,
        round: super::snapshot(ctx).await?,
        profile: RoundProfile::of(&ctx.at(ctx.place().id).await?)?,
        evidence: Evidence::load(ctx).await?,
        teachers: notes::all(ctx, notes::TEACHER).await?,
        row_notes: notes::all(ctx, notes::ROW).await?,
        tombstones: Tombstones::load(ctx).await?,
    };
    let read = move || {
        let mut preview = if topic == Topic::Requests && requests::is_text(&file) {
            requests::read_text(&snapshot, &file, choices)?
        } else {
            read_table(&snapshot, &file.table()?, choices)?
        };
        if preview.refusals.is_empty() && preview.rows() == 0 {
            return Err(AppError::invalid(Message::new("seats-upload-empty")));
        }
        if preview.erased > 0 {
            let id = if preview.choices.readmits_erased { "seats-erased-are-back" } else { "seats-erased-left-out" };
            preview.warnings.push(Message::new(id).with("count", preview.erased));
        }
        preview.affected = preview.change.affected(&mut snapshot)?;
        Ok(preview)
    };
    ctx.app.run_blocking(read).await?
}

fn read_table(snapshot: &Snapshot, table: &Table, mut choices: Choices) -> AppResult<Preview> {
    let read = |choices: &Choices| {
        let remembered = snapshot.profile.columns.get(snapshot.topic.name());
        let columns = choices.columns.as_ref().or(remembered).cloned().unwrap_or_default();
        let adjustments = Adjustments { columns, cells: choices.cells.clone() };
        let mut sorter = Sorter::new(snapshot, Source { table, adjustments: &adjustments }, choices.clone());
        match snapshot.topic {
            Topic::Groups => groups::read(&mut sorter),
            Topic::Roster => roster::read(&mut sorter),
            Topic::Requests => requests::read(&mut sorter),
            Topic::Timetables => students::read_classes(&mut sorter),
            Topic::Passed => students::read_courses_passed(&mut sorter),
        }?;
        AppResult::Ok(sorter.finish())
    };
    let (preview, recalled) = read(&choices)?;
    if recalled.cells.is_empty() && recalled.accepted.is_empty() {
        return Ok(preview);
    }
    // These rows were mended when an earlier export of the same table was imported.
    choices.cells.extend(recalled.cells);
    choices.accepted.extend(recalled.accepted);
    Ok(read(&choices)?.0)
}

impl Preview {
    fn rows(&self) -> usize {
        self.new.count + self.changed.count + self.unchanged + self.faulty.len() + self.erased
    }

    /// Counts a row about someone who was erased, and says whether it is left out.
    fn leaves_out(&mut self, is_erased: bool) -> bool {
        self.erased += usize::from(is_erased);
        is_erased && !self.choices.readmits_erased
    }

    /// Differs if the columns are read otherwise, or if any count does.
    pub fn fingerprint(&self) -> String {
        let fields: Vec<&str> = self.columns.iter().map(|column| column.field).collect();
        let counts = [self.new.count, self.changed.count, self.unchanged, self.faulty.len(), self.affected.count];
        format!("{counts:?} {} {}", fields.join(","), self.choices.only_adds)
    }

    pub async fn apply(self, ctx: &Context, write_ctx: WriteContext) -> AppResult<()> {
        if !self.refusals.is_empty() {
            return Err(self.refusals.into());
        }
        self.change.apply(ctx, write_ctx).await
    }
}
