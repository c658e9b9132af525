//! Archiving rounds, courses and branches, which starts their retention period.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::{ErrorKind, place_path, retention};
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
    form: &'a Form,
    places: Vec<Place>,
    /// The place whose deletion must be accepted.
    asked_about: Option<PlaceId>,
}

impl Places<'_> {
    fn office(&self, place: &Place) -> String {
        place_path(place) + "/office"
    }

    fn deleted_on(&self, place: &Place) -> Option<Moment> {
        self.ctx.institution.deletion_of(place.archived_at?)
    }
}

async fn page(ctx: &RequestContext, form: &Form, asked_about: Option<PlaceId>) -> HandlerResult {
    ctx.form_page(&Places { ctx, form, places: places::all(&ctx.app.store).await?, asked_about }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), None).await
}

#[derive(Deserialize)]
struct Change {
    archived: bool,
}

async fn submit(ctx: RequestContext, Path(id): Path<PlaceId>, form: Form) -> HandlerResult {
    let changed = match form.parse()? {
        Change { archived: true } => retention::archive(&ctx, id, form.flag("accept_deletion")).await,
        Change { archived: false } => retention::reopen(&ctx, id).await,
    };
    match changed {
        Ok(()) => ctx.done("/admin/places", "saved"),
        Err(error) if error.kind() == ErrorKind::Conflict => page(&ctx, &form.refused(error)?, Some(id)).await,
        Err(error) => Err(error.into()),
    }
}
