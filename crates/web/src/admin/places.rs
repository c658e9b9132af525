//! Archiving rounds, courses and branches, which starts their retention period.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::{place_path, records};
use ventanilla_rules::ledger::Moment;
use ventanilla_store::PlaceId;
use ventanilla_store::places::{self, Place};

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin/places", Access::Admin, show).post("/admin/places/{id}", Access::Admin, submit)
}

#[derive(Template)]
#[template(path = "admin/places.html")]
struct Places<'a> {
    ctx: &'a RequestContext,
    places: Vec<Place>,
}

impl Places<'_> {
    fn office(&self, place: &Place) -> String {
        place_path(place) + "/office"
    }

    fn deleted_on(&self, place: &Place) -> Option<Moment> {
        Some(place.archived_at?.plus_seconds(i64::from(self.ctx.institution.retention_days?) * 86_400))
    }
}

async fn show(ctx: RequestContext) -> HandlerResult {
    ctx.page(&Places { ctx: &ctx, places: places::all(&ctx.app.store).await? })
}

#[derive(Deserialize)]
struct Change {
    archived: bool,
}

async fn submit(ctx: RequestContext, Path(id): Path<PlaceId>, form: Form) -> HandlerResult {
    let Change { archived } = form.parse()?;
    records::set_archived(&ctx, id, archived).await?;
    ctx.done("/admin/places", "saved")
}
