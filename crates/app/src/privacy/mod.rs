//! Exporting and erasing what is stored about one person, across the desks.

mod identity;

use serde_json::{Map, Value, json};
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;
use ventanilla_store::places::{self, Desk};
use ventanilla_store::{details, phones, privacy, tombstones};

use self::identity::Identity;
use crate::export::{Export, FileType};
use crate::seats::uploads::set_aside::RowNote;
use crate::seats::{self, notes};
use crate::tombstones::Tombstones;
use crate::{AppError, AppResult, Context, grades, rfc3339};

/// Everything that is stored about one person.
pub struct Dossier {
    identity: Identity,
    /// Their records, by table.
    pub records: Map<String, Value>,
    /// What else changes if they are erased.
    pub effects: Vec<Message>,
    /// What the registrar has yet to do for them, and could not do without their name.
    pub lost_tasks: Vec<Message>,
    /// The caller, at each round and course.
    places: Vec<Context>,
    /// The set-aside rows that are theirs, by position in `places` and item.
    rows: Vec<(usize, i64)>,
    /// The ids of the rows that hold the mobile number that was typed.
    phones: Vec<i64>,
}

impl Dossier {
    pub async fn of(ctx: &Context, typed: &str) -> AppResult<Self> {
        if PersonId::new(typed).key().is_empty() {
            return Err(AppError::field("document", Message::new("field-required")));
        }
        let identity = Identity::find(&ctx.app.store, typed).await?;
        let records = privacy::export(&ctx.app.store, &identity.ids()).await?;
        let (effects, lost_tasks, places, rows, phones) = Default::default();
        let mut dossier = Self { identity, records, effects, lost_tasks, places, rows, phones };
        dossier.add_phones(ctx, typed).await?;

        for place in places::all(&ctx.app.store).await? {
            let ctx = ctx.at(place.id).await?;
            match place.desk {
                Desk::Seats => dossier.add_round(&ctx).await?,
                Desk::Grades => dossier.add_course(&ctx).await?,
                Desk::Line => continue,
            }
            dossier.places.push(ctx);
        }
        if dossier.records.is_empty() {
            let doubtful = dossier.doubtful();
            let id = if doubtful.is_empty() { "privacy-unknown" } else { "privacy-ambiguous" };
            return Err(AppError::field("document", Message::new(id).with("people", doubtful)));
        }
        let issued = crate::records::count_naming(ctx, &dossier.identity.ids()).await?;
        dossier.effects.extend((issued > 0).then(|| Message::new("privacy-effect-records").with("count", issued)));
        dossier.write_times();
        Ok(dossier)
    }

    async fn add_phones(&mut self, ctx: &Context, typed: &str) -> AppResult<()> {
        let number = crate::line::messages::numbers::international(&ctx.institution, typed).ok();
        for phone in crate::line::messages::numbers::rows_of(&ctx.app, number.as_deref(), None).await? {
            self.phones.push(phone.id);
            let phones::Phone { number, user_id, channel, subject, item, .. } = phone;
            let row =
                json!({"number": number, "user_id": user_id, "channel": channel, "subject": subject, "item": item});
            self.add("phones", row);
        }
        Ok(())
    }

    async fn add_round(&mut self, ctx: &Context) -> AppResult<()> {
        for request in seats::erasure::requests(ctx, &self.identity.ids()).await? {
            self.add("requests", seats::erasure::exported(ctx, &request)?);
            let effects = if request.task().is_some() { &mut self.lost_tasks } else { &mut self.effects };
            effects.extend(seats::erasure::effect(ctx, &request));
        }
        for (item, note) in notes::all::<RowNote>(ctx, notes::ROW).await? {
            if self.identity.owns_row(&note.document, &note.cells) {
                self.rows.push((self.places.len(), item));
                let effect =
                    Message::new("privacy-effect-row").with("place", &ctx.place().name).with("file", &note.file);
                self.effects.extend(Some(effect).filter(|effect| !self.effects.contains(effect)));
                self.add("set_aside", json!({"place": ctx.place().name, "file": note.file, "cells": note.cells}));
            }
        }
        Ok(())
    }

    async fn add_course(&mut self, ctx: &Context) -> AppResult<()> {
        for id in self.identity.ids() {
            grades::privacy::marks(ctx, &id).await?.into_iter().for_each(|marks| self.add("marks", marks));
            self.effects.extend(grades::privacy::effects(ctx, &id).await?);
        }
        Ok(())
    }

    fn add(&mut self, table: &str, row: Value) {
        if let Value::Array(rows) = self.records.entry(table).or_insert(json!([])) {
            rows.push(row);
        }
    }

    fn write_times(&mut self) {
        let rows = self.records.values_mut().filter_map(Value::as_array_mut).flatten().filter_map(Value::as_object_mut);
        for (column, value) in rows.flatten() {
            if let Some(moment) = value.as_i64().filter(|_| column == "at" || column.ends_with("_at")) {
                *value = rfc3339(Moment(moment)).into();
            }
        }
    }

    pub fn export(&self, ctx: &Context) -> AppResult<Export> {
        let json = serde_json::to_string_pretty(&self.records).map_err(AppError::internal)?;
        Export::of_bytes(crate::export::name(ctx, "personal-data", ""), FileType::Json, &json)
    }

    /// Each id that is taken for theirs, with the names stored under it.
    pub fn who(&self) -> Vec<String> {
        self.identity.profiles.iter().map(describe).collect()
    }

    /// Names the ids that may be somebody else's, and are left alone.
    pub fn doubt(&self) -> Option<Message> {
        Some(self.doubtful()).filter(|it| !it.is_empty()).map(|it| Message::new("privacy-doubtful").with("people", it))
    }

    fn doubtful(&self) -> String {
        Vec::from_iter(self.identity.doubtful.iter().map(describe)).join("; ")
    }

    /// Erases it all, and says how many records that was.
    pub async fn erase(self, ctx: &Context, drops_tasks: bool) -> AppResult<u64> {
        if !self.lost_tasks.is_empty() && !drops_tasks {
            return Err(AppError::conflict(Message::new("privacy-tasks-pending")));
        }
        let (ids, aliases) = (self.identity.ids(), Vec::from_iter(self.identity.aliases));
        for round in self.places.iter().filter(|ctx| ctx.place().desk == Desk::Seats && !ctx.is_archived()) {
            seats::erasure::close_requests(round, ids.clone()).await?;
        }

        let mut tx = ctx.app.store.begin().await?;
        crate::records::note_erasure(&mut tx, &ids).await?;
        let mut records = privacy::erase(&mut tx, &ids).await?;
        for id in self.phones {
            records += phones::remove(&mut tx, id).await?;
        }
        for (at, item) in self.rows {
            let place = self.places[at].place().id;
            records += details::remove(&mut tx, place, notes::ROW, item).await?;
            tombstones::add(&mut tx, place, [item.cast_unsigned()]).await?;
        }
        for at in &self.places {
            Tombstones::add(&ctx.app, &mut tx, at.place().id, &aliases).await?;
            if at.place().desk == Desk::Grades {
                grades::privacy::strike_from_policies(at, &mut tx, &aliases).await?;
            }
        }
        tx.commit().await?;
        ctx.app.audits.clear();

        let not_compacted = |cause| AppError::conflict(Message::new("privacy-not-compacted")).caused_by(cause);
        ctx.app.store.compact().await.map_err(not_compacted)?;
        Ok(records)
    }
}

fn describe((id, profile): (&PersonId, &identity::Profile)) -> String {
    match Vec::from_iter(profile.names.iter().map(String::as_str)).join(" / ") {
        names if names.is_empty() => id.to_string(),
        names => format!("{names} ({id})"),
    }
}
