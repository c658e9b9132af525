//! A record's lines, arranged in the sheets and tables that are printed.

use std::collections::{BTreeMap, HashSet};

use ventanilla_store::records::StoredLine;

use super::paper::Line;
use super::seal::{Ending, Fate, SaltedLine};
use crate::{AppError, AppResult};

pub struct Sheet {
    pub title: String,
    pub blocks: Vec<Block>,
    /// The keys of those that it is about.
    pub(crate) people: HashSet<String>,
}

pub enum Block {
    Line(Line),
    /// A row that was erased has no cells.
    Table {
        columns: Vec<(String, bool)>,
        rows: Vec<(Vec<String>, Option<Ending>)>,
    },
    /// In the place of one or more lines.
    Erased,
}

pub(super) fn arrange(lines: Vec<StoredLine>, fate: &Fate) -> AppResult<Vec<Sheet>> {
    let mut all: BTreeMap<_, _> = fate.erased.keys().map(|position| (*position, None)).collect();
    all.extend(lines.into_iter().map(|line| (line.position, Some(line))));

    let mut sheets = Vec::<Sheet>::new();
    for (position, stored) in all {
        let line = stored.as_ref().map(|it| serde_json::from_str::<SaltedLine>(&it.body)).transpose();
        let line = line.map_err(AppError::internal)?.map(|it| it.line);
        if let Some(Line::Sheet(title)) = line {
            sheets.push(Sheet { title, blocks: Vec::new(), people: HashSet::new() });
            continue;
        }
        let Sheet { blocks, people, .. } =
            sheets.last_mut().ok_or_else(|| AppError::internal("a record starts with no sheet"))?;
        people.extend(stored.and_then(|it| it.person));
        match (line, blocks.last_mut()) {
            (Some(Line::Row(cells)), Some(Block::Table { rows, .. })) => {
                rows.push((cells, fate.lines.get(&position).copied()));
            }
            (Some(Line::Columns(columns)), _) => blocks.push(Block::Table { columns, rows: Vec::new() }),
            (Some(line), _) => blocks.push(Block::Line(line)),
            (None, Some(Block::Table { rows, .. })) => rows.push((Vec::new(), None)),
            (None, Some(Block::Erased)) => {}
            (None, _) => blocks.push(Block::Erased),
        }
    }
    Ok(sheets)
}
