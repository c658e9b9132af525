//! Archiving rounds, courses and branches, which starts their retention period.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::ErrorKind;
use ventanilla_app::model::{Place, PlaceId};
use ventanilla_app::office::retention;
use ventanilla_rules::ledger::Moment;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes, place_path};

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
    ctx.form_page(&Places { ctx, form, places: ctx.app.places().await?, asked_about }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), None).await
}

#[derive(Deserialize)]
struct Archiving {
    archived: bool,
}

async fn submit(ctx: RequestContext, Path(id): Path<PlaceId>, form: Form) -> HandlerResult {
    let changed = match form.parse()? {
        Archiving { archived: true } => retention::archive(&ctx, id, form.flag("accept_deletion")).await,
        Archiving { archived: false } => retention::reopen(&ctx, id).await,
    };
    match changed {
        Ok(()) => ctx.done("/admin/places", "saved"),
        Err(error) if error.kind() == ErrorKind::Conflict => page(&ctx, &form.refused(error)?, Some(id)).await,
        Err(error) => Err(error.into()),
    }
}
