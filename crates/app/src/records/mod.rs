//! Records: the papers that an office issues, kept as they were issued. Anyone with one's code can ask whether it stands.

mod paper;
mod seal;
mod sheets;

use std::collections::HashMap;
use std::ops::Range;

use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::Role;
use ventanilla_store::places::{self, Place};
pub use ventanilla_store::records::RecordKind;
use ventanilla_store::records::{self, StoredRecord};
use ventanilla_store::{PlaceId, Store, Tx};

pub(crate) use self::paper::Paper;
pub use self::paper::{Heading, Line};
pub use self::seal::{Ending, Fate};
pub use self::sheets::{Block, Sheet};
use crate::{AppError, AppResult, Context, Destination};

/// What anyone with its code may know of a record.
pub struct Record {
    stored: StoredRecord,
    head: seal::Head,
    pub fate: Fate,
}

fn altered() -> AppError {
    AppError::conflict(Message::new("record-altered"))
}

impl Record {
    fn new(stored: StoredRecord) -> AppResult<Self> {
        let (head, fate) = seal::opened(&stored).ok_or_else(altered)?;
        Ok(Self { stored, head, fate })
    }

    /// The code may be typed in any letter case, with or without separators.
    pub async fn with_code(ctx: &Context, typed: &str) -> AppResult<Option<Self>> {
        let code = typed.replace(|c: char| !c.is_alphanumeric(), "").to_uppercase();
        records::with_code(&ctx.app.store, &code).await?.map(Self::new).transpose()
    }

    pub(crate) async fn find(ctx: &Context, kind: RecordKind, item: i64) -> AppResult<Self> {
        Self::new(records::find(&ctx.app.store, ctx.place().id, kind, item).await?.ok_or_else(AppError::not_found)?)
    }

    /// Such as `7KQ2-MXW9-RD4H`.
    pub fn code(&self) -> String {
        let code = &self.stored.code;
        [&code[..4], &code[4..8], &code[8..]].join("-")
    }

    pub fn link(&self, ctx: &Context) -> String {
        ctx.app.link_to(None, &Destination::Record(self.code()))
    }

    pub fn kind(&self) -> RecordKind {
        self.stored.kind
    }

    pub fn heading(&self) -> &Heading {
        &self.head.heading
    }

    /// What it says, if the caller is in charge of the place that issued it.
    pub async fn sheets_for_staff(&self, ctx: &Context) -> AppResult<Option<Vec<Sheet>>> {
        if ctx.viewer.account.is_none() {
            return Ok(None);
        }
        let ctx = ctx.at(self.stored.place).await?;
        let reads =
            |place: &i64| ctx.viewer.actor_with(&[Role::Manager, Role::Observer], Some(PlaceId(*place))).is_some();
        let places = &self.heading().places;
        match if places.is_empty() {
            ctx.has_role(Role::in_charge_of(ctx.place().desk))
        } else {
            places.iter().all(reads)
        } {
            true => self.sheets(&ctx).await.map(Some),
            false => Ok(None),
        }
    }

    /// It is for the desk to say who may read them.
    pub(crate) async fn sheets(&self, ctx: &Context) -> AppResult<Vec<Sheet>> {
        // With its fate read again, so that an erasure in between is not taken for an alteration.
        let mut tx = ctx.app.store.snapshot().await?;
        let now = Self::new(records::with_code(&mut tx, &self.stored.code).await?.ok_or_else(AppError::not_found)?)?;
        let lines = records::lines(&mut tx, &self.stored).await?;
        if !seal::has_its_lines(&now.head, &now.fate, &lines) {
            return Err(altered());
        }
        sheets::arrange(lines, &now.fate)
    }
}

/// The place must be locked. `item` is its number among the place's records of that kind.
pub(crate) async fn issue(tx: &mut Tx, place: PlaceId, (kind, item): (RecordKind, i64), paper: Paper) -> AppResult<()> {
    let (record, lines) = seal::sealed(paper, (place, records::next_number(tx, place).await?, kind, item));
    Ok(records::add(tx, record, lines).await?)
}

/// Issues the first of `items` that is free, superseding those before it that are about the same places. One of them
/// that stands and says the same is given instead. The place must be locked.
pub(crate) async fn issue_anew(
    tx: &mut Tx,
    place: PlaceId,
    kind: RecordKind,
    items: Range<i64>,
    paper: Paper,
) -> AppResult<i64> {
    for item in items {
        let Some(stored) = records::find(&mut *tx, place, kind, item).await? else {
            return issue(tx, place, (kind, item), paper).await.map(|()| item);
        };
        let Ok(earlier) = Record::new(stored) else { continue };
        if earlier.fate.ending.is_none() && earlier.heading().places == paper.heading.places {
            let lines = records::lines(&mut *tx, &earlier.stored).await?;
            let said = lines.iter().filter_map(|line| serde_json::from_str::<seal::SaltedLine>(&line.body).ok());
            if said.map(|it| it.line).eq(paper.lines.iter().map(|(_, line)| line.clone())) {
                return Ok(item);
            }
            restate(tx, place, (kind, item), Some(Ending::Superseded(tx.now())), &HashMap::new()).await?;
        }
    }
    Err(AppError::conflict(Message::new("record-too-many")))
}

/// Says what has become of a record, and of the lines about some people. Whatever is not named stands.
pub(crate) async fn restate(
    tx: &mut Tx,
    place: PlaceId,
    (kind, item): (RecordKind, i64),
    ending: Option<Ending>,
    people: &HashMap<&str, Ending>,
) -> AppResult<()> {
    // One that was altered is left as it is, for `verify` to find.
    let Some(Ok(Record { mut stored, fate, .. })) = records::find(&mut *tx, place, kind, item).await?.map(Record::new)
    else {
        return Ok(());
    };
    let mut fate = Fate { ending, ..fate };
    fate.lines.retain(|position, _| fate.erased.contains_key(position));
    if !people.is_empty() {
        let lines = records::lines(&mut *tx, &stored).await?;
        fate.lines.extend(lines.iter().filter_map(|line| Some((line.position, *people.get(line.person.as_deref()?)?))));
    }
    fate.write_to(&mut stored);
    Ok(records::save_state(tx, &stored).await?)
}

/// Notes in each record that the lines about these people are about to be erased.
pub(crate) async fn note_erasure(tx: &mut Tx, ids: &[PersonId]) -> AppResult<()> {
    // First, so that no record about them is issued meanwhile.
    for place in ventanilla_store::privacy::places_of(tx, ids).await? {
        places::lock(tx, place).await?;
    }
    for code in records::naming(&mut *tx, ids).await? {
        let Some(found) = records::with_code(&mut *tx, &code).await? else { continue };
        places::lock(tx, found.place).await?;
        let Some(Ok(Record { mut stored, mut fate, .. })) = records::with_code(&mut *tx, &code).await?.map(Record::new)
        else {
            continue;
        };
        let lines = records::lines(&mut *tx, &stored).await?;
        let theirs = lines.iter().filter(|line| ids.iter().any(|id| line.person.as_deref() == Some(id.key())));
        fate.erased.extend(theirs.map(|line| (line.position, seal::digest(line))));
        fate.erased_at = Some(tx.now());
        fate.write_to(&mut stored);
        records::save_state(tx, &stored).await?;
    }
    Ok(())
}

/// How many records have a line about one of these people.
pub(crate) async fn count_naming(ctx: &Context, ids: &[PersonId]) -> AppResult<usize> {
    Ok(records::naming(&ctx.app.store, ids).await?.len())
}

/// What verification found in the records of every place.
#[derive(Default)]
pub struct Verified {
    pub count: usize,
    /// The place and the number of each that was altered or removed, with its code if it is still there.
    pub faults: Vec<(Place, i64, Option<String>)>,
}

pub async fn verify(store: &Store) -> ventanilla_store::Result<Verified> {
    let (mut tx, mut verified) = (store.snapshot().await?, Verified::default());
    for place in places::all(&mut tx).await? {
        let mut expected = 1;
        for record in records::at(&mut tx, place.id).await? {
            if record.number != expected {
                verified.faults.push((place.clone(), expected, None));
            }
            let lines = records::lines(&mut tx, &record).await?;
            if !seal::opened(&record).is_some_and(|(head, fate)| seal::has_its_lines(&head, &fate, &lines)) {
                verified.faults.push((place.clone(), record.number, Some(record.code)));
            }
            (expected, verified.count) = (record.number.saturating_add(1), verified.count + 1);
        }
        if expected <= records::last_number(&mut tx, place.id).await? {
            verified.faults.push((place, expected, None));
        }
    }
    Ok(verified)
}
