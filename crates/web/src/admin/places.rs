//! Archiving rounds, courses and branches, which starts their retention period.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_rules::ledger::Moment;
use ventanilla_store::places::{self, Place};

use crate::http::{Access, Form, Page, Routes, Visit, path_of};

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin/places", Access::Admin, show).post("/admin/places/{id}", Access::Admin, submit)
}

#[derive(Template)]
#[template(path = "admin/places.html")]
struct Places<'a> {
    v: &'a Visit,
    places: Vec<Place>,
}

impl Places<'_> {
    fn office(&self, place: &Place) -> String {
        path_of(place) + "/office"
    }

    fn deleted_on(&self, place: &Place) -> Option<Moment> {
        Some(place.archived_at?.plus_seconds(i64::from(self.v.institution.retention_days?) * 86_400))
    }
}

async fn show(visit: Visit) -> Page {
    visit.page(&Places { v: &visit, places: places::all(&visit.app.store).await? })
}

#[derive(Deserialize)]
struct Change {
    archived: bool,
}

async fn submit(visit: Visit, Path(id): Path<i64>, form: Form) -> Page {
    let Change { archived } = form.parse()?;
    let mut tx = visit.app.store.begin().await?;
    places::set_archived(&mut tx, id, archived).await?;
    tx.commit().await?;
    visit.done("/admin/places", "saved")
}
