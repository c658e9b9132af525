//! Archiving rounds, courses and branches, which starts their retention period.

use askama::Template;
use ventanilla_app::model::{Place, PlaceId};
use ventanilla_app::office::retention;
use ventanilla_app::{AppResult, ErrorKind};

use crate::http::{
    Access, BulkButton, BulkForm, DataTable, Form, HandlerResult, Heading, RequestContext, Routes, TableCell, TableRow,
    place_path,
};

const PATH: &str = "/admin/places";

pub(super) fn routes() -> Routes {
    Routes::shared().get(PATH, Access::Admin, show).post(PATH, Access::Admin, submit)
}

#[derive(Template)]
#[template(path = "admin/places.html")]
struct Places<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    table: DataTable<'a>,
    /// Whether the deletion of the places that were chosen must be accepted first.
    is_asking: bool,
}

async fn page(ctx: &RequestContext, form: &Form, is_asking: bool) -> HandlerResult {
    let date = |moment| ctx.institution.time_zone.date(moment);
    let row = |place: Place| {
        let state = match place.archived_at.map(|at| ctx.institution.deletion_of(at)) {
            None => TableCell::status("good", ctx.t("places-in-use")),
            Some(None) => TableCell::status("plain", ctx.t("places-archived")),
            Some(Some(day)) => TableCell::status("warn", ctx.t("places-archived"))
                .note(ctx.t("places-deleted-on").with("date", date(day))),
        };
        let cells = [
            TableCell::text(&place.name).link(place_path(&place) + "/office"),
            TableCell::text(ctx.t_of("desk", place.desk.name())),
            TableCell::moment(place.created_at, ctx.say(date(place.created_at))),
            state,
        ];
        TableRow::new(cells).choice("place", place.id)
    };
    let mut places = ctx.app.places().await?;
    // What is about to be deleted comes first.
    places.sort_by_key(|place| {
        (place.archived_at.and_then(|at| ctx.institution.deletion_of(at)).is_none(), place.archived_at)
    });

    let archive = BulkButton::new("archive", "places-archive").primary();
    let archive = if ctx.institution.retention_days.is_none() { archive.asking("places-confirm") } else { archive };
    let headings = [
        Heading::text("label-name"),
        Heading::text("label-desk"),
        Heading::text("label-created").minor(),
        Heading::text("label-status"),
    ];
    let table = DataTable::new(ctx, "places-title", headings)
        .when_empty("places-none")
        .bulk(BulkForm::new(PATH.to_owned(), [archive, BulkButton::new("reopen", "places-reopen")]))
        .rows(places.into_iter().map(row));
    ctx.form_page(&Places { ctx, form, table, is_asking }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), false).await
}

async fn change(ctx: &RequestContext, form: &Form) -> AppResult<()> {
    let places: Vec<_> = form.chosen("place")?.into_iter().map(PlaceId).collect();
    match form.value("action") {
        "archive" => retention::archive(ctx, &places, form.flag("accept_deletion")).await,
        _ => retention::reopen(ctx, &places).await,
    }
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let Err(error) = change(&ctx, &form).await else { return ctx.done(PATH, "saved") };
    let is_asking = error.kind() == ErrorKind::Conflict;
    page(&ctx, &form.refused(error)?, is_asking).await
}
