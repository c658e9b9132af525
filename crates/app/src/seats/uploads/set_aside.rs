//! Rows that could not be imported, and how others were mended. A later export of the same table finds them again.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ventanilla_rules::PersonId;
use ventanilla_store::{WriteContext, details};

use super::Topic;
use crate::seats::notes::{self, Values};
use crate::seats::writer::{self, RoundWriter};
use crate::{AppError, AppResult, Context, Upload};

#[derive(Clone, Serialize, Deserialize)]
pub struct RowNote {
    pub topic: Topic,
    pub file: String,
    pub row: u32,
    /// As it was last read, so that the note is erased with that person's data. It may be empty.
    pub document: String,
    /// As the file has them.
    pub cells: Values,
    pub mends: Values,
    pub accepted: bool,
    /// Why it was set aside, in the language of whoever imported it.
    pub causes: Vec<String>,
    pub state: RowState,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RowState {
    Waiting,
    Used,
    /// The office has decided to do without it.
    Dismissed,
}

impl RowNote {
    /// The same for the same row in any file.
    pub(super) fn item(&self, ctx: &Context) -> i64 {
        let cells = self.cells.iter().map(|(title, value)| format!("\0{title}\0{value}"));
        let mut cells: Vec<String> = cells.collect();
        cells.sort();
        let key = ctx.app.signer.link(ctx.place().id, &format!("row/{}{}", self.topic.name(), cells.concat()));
        key.get(..15).and_then(|digits| i64::from_str_radix(digits, 16).ok()).unwrap_or_default()
    }

    pub(super) fn keep(&self, writer: &mut RoundWriter<'_, '_>, item: i64) {
        let person = Some(PersonId::new(&self.document)).filter(|_| !self.document.is_empty());
        writer.tx.put_detail(notes::ROW, item, person.as_ref(), self);
    }
}

/// The rows that wait to be mended, each with its id, in the order of their files.
pub async fn waiting(ctx: &Context) -> AppResult<Vec<(i64, RowNote)>> {
    let notes: HashMap<i64, RowNote> = notes::all(ctx, notes::ROW).await?;
    let mut waiting: Vec<_> = notes.into_iter().filter(|(_, note)| note.state == RowState::Waiting).collect();
    waiting.sort_by_cached_key(|(_, note)| (note.topic.name(), note.file.clone(), note.row));
    Ok(waiting)
}

pub async fn dismiss(ctx: &Context, write_ctx: WriteContext, items: Vec<i64>) -> AppResult<()> {
    let notes: HashMap<i64, RowNote> = details::many(&ctx.app.store, ctx.place().id, notes::ROW, items).await?;
    writer::write(ctx, write_ctx, move |writer| {
        for (item, note) in notes.into_iter().filter(|(_, note)| note.state == RowState::Waiting) {
            RowNote { state: RowState::Dismissed, ..note }.keep(writer, item);
        }
        Ok(())
    })
    .await
}

/// The rows that wait from one file, as a table to be previewed and mended like any other.
pub async fn as_file(ctx: &Context, topic: Topic, file: &str) -> AppResult<Upload> {
    let mut rows = waiting(ctx).await?;
    rows.retain(|(_, note)| note.topic == topic && note.file == file);
    let mut titles: Vec<&str> = Vec::new();
    for (title, _) in rows.iter().flat_map(|(_, note)| &note.cells) {
        titles.extend((!titles.contains(&title.as_str())).then_some(title.as_str()));
    }
    let line = |values: Vec<&str>| {
        Vec::from_iter(values.iter().map(|it| format!("\"{}\"", it.replace('"', "\"\"")))).join(",")
    };
    let mut lines = vec![line(titles.clone())];
    for (_, RowNote { cells, .. }) in &rows {
        let value =
            |title: &&str| cells.iter().find(|(other, _)| other == title).map_or("", |(_, value)| value.as_str());
        lines.push(line(titles.iter().map(value).collect()));
    }
    if rows.is_empty() { Err(AppError::not_found()) } else { Ok(Upload::new(file, lines.join("\n").into_bytes())) }
}
