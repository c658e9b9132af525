//! Files that the office uploads. Each is read twice, outside the round's lock: for a preview, and to be applied.

mod change;
mod gone;
mod groups;
mod import;
mod members;
mod preview;
mod requests;
mod roster;
mod sample;
pub mod set_aside;
mod snapshot;
mod sorter;
mod students;
mod topic;
pub mod undo;

use ventanilla_files::seats::allocation::Source;
use ventanilla_sheets::table::{Adjustments, HEADER_SEARCH_ROWS, Table, is_title};
use ventanilla_sheets::words::Message;

pub use self::gone::GoneRequest;
pub use self::members::{remove_roster, replace_roster};
pub use self::preview::{FaultyRow, FilePreview, MendableCell};
pub use self::sample::Sample;
use self::snapshot::Snapshot;
use self::sorter::Sorter;
pub use self::topic::{Choices, Topic, Withdrawals};
use super::notes;
use super::profile::RoundProfile;
use super::screening::StudentRecords;
use crate::tombstones::Tombstones;
use crate::{AppError, AppResult, Context, Upload};

pub async fn preview(ctx: &Context, topic: Topic, file: Upload, choices: Choices) -> AppResult<FilePreview> {
    let mut snapshot = Snapshot {
        ctx: ctx.clone(),
        topic,
        round: super::snapshot(ctx).await?,
        profile: RoundProfile::of(&ctx.at(ctx.place().id).await?)?,
        evidence: StudentRecords::load(ctx).await?,
        teachers: notes::all(ctx, notes::TEACHER).await?,
        emails: if matches!(topic, Topic::Roster | Topic::Requests) {
            notes::all(ctx, notes::EMAIL).await?
        } else {
            Default::default()
        },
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
            let id = if preview.choices.readmits_erased { "seats-erased-are-back" } else { "upload-erased-left-out" };
            preview.warnings.push(Message::new(id).with("count", preview.erased));
        }
        (preview.change.topic, preview.change.file) = (Some(topic), file.name);
        preview.change.undo = undo::steps(&preview.change, &snapshot)?;
        preview.affected = preview.change.affected(&mut snapshot)?;
        Ok(preview)
    };
    ctx.app.run_blocking(read).await?
}

/// The heading that bears the name which the round gives its average.
fn own_average_title(snapshot: &Snapshot, table: &Table) -> Option<String> {
    let rows = table.sheets().iter().flat_map(|sheet| sheet.rows().take(HEADER_SEARCH_ROWS));
    let title = rows.flat_map(|row| row.cells()).find(|cell| is_title(&snapshot.profile.average, cell.text()));
    title.filter(|_| matches!(snapshot.topic, Topic::Roster | Topic::Requests)).map(|cell| cell.text().to_owned())
}

fn read_table(snapshot: &Snapshot, table: &Table, mut choices: Choices) -> AppResult<FilePreview> {
    let read = |choices: &Choices| {
        let remembered = snapshot.profile.columns.get(snapshot.topic.name());
        let mut columns = choices.columns.as_ref().or(remembered).cloned().unwrap_or_default();
        if let Some(title) =
            own_average_title(snapshot, table).filter(|_| !columns.values().any(|field| field == "pappi"))
        {
            columns.entry(title).or_insert_with(|| "pappi".to_owned());
        }
        let adjustments = Adjustments { columns, cells: choices.cells.clone() };
        let mut sorter = Sorter::new(
            snapshot,
            Source { table, adjustments: &adjustments, scale: snapshot.profile.scale },
            choices.clone(),
        );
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
