//! A record as it is printed, and the page on which anyone checks its code.

use askama::Template;
use askama::filters::HtmlSafe;
use axum::Json;
use axum::extract::Path;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::records::{Block, Ending, Line, Record, Sheet};
use ventanilla_app::{AppError, rfc3339};

use crate::http::{Access, HandlerResult, Query, RequestContext, Routes, qr_code};

pub(crate) fn routes() -> Routes {
    Routes::shared()
        .get("/records", Access::Public, async |ctx: RequestContext, Query(Typed { code }): Query<Typed>| {
            check(&ctx, &code).await
        })
        .get("/records/{code}", Access::Public, async |ctx: RequestContext, Path(code): Path<String>| {
            check(&ctx, &code).await
        })
        .api(Access::Public, routes!(status))
}

#[derive(Template)]
#[template(path = "records/sheets.html")]
pub(crate) struct RecordSheets<'a> {
    ctx: &'a RequestContext,
    record: &'a Record,
    sheets: Vec<Sheet>,
    qr: String,
}

impl HtmlSafe for RecordSheets<'_> {}

impl<'a> RecordSheets<'a> {
    pub(crate) fn new(ctx: &'a RequestContext, record: &'a Record, sheets: Vec<Sheet>) -> HandlerResult<Self> {
        Ok(Self { ctx, record, sheets, qr: qr_code(&record.link(ctx))? })
    }

    /// Where the code is typed, as short as it can be written.
    fn address(&self) -> String {
        let link = self.ctx.server.config.public_url.join("/records");
        link.split_once("://").map_or(link.clone(), |(_, rest)| rest.to_owned())
    }
}

fn ended(ctx: &RequestContext, ending: &Ending) -> String {
    ctx.t_of("record", ending.code()).with("date", ctx.when(&ending.at())).to_string()
}

#[derive(Deserialize)]
struct Typed {
    #[serde(default)]
    code: String,
}

#[derive(Template)]
#[template(path = "records/check.html")]
struct CheckPage<'a> {
    ctx: &'a RequestContext,
    typed: &'a str,
    record: Option<&'a Record>,
    /// Only for those in charge of the place that issued it.
    sheets: Option<RecordSheets<'a>>,
}

async fn check(ctx: &RequestContext, typed: &str) -> HandlerResult {
    let record = Record::with_code(ctx, typed).await?;
    let sheets = match &record {
        Some(record) => {
            record.sheets_for_staff(ctx).await?.map(|sheets| RecordSheets::new(ctx, record, sheets)).transpose()?
        }
        None => None,
    };
    let mut page = ctx.page(&CheckPage { ctx, typed, record: record.as_ref(), sheets })?;
    if record.is_none() && !typed.is_empty() {
        *page.status_mut() = axum::http::StatusCode::NOT_FOUND;
    }
    Ok(page)
}

/// What anyone with its code may know of a record.
#[derive(Serialize, ToSchema)]
pub(crate) struct RecordStatus {
    code: String,
    /// The public page on which it is checked.
    link: String,
    kind: &'static str,
    title: String,
    institution: String,
    office: String,
    issued_at: String,
    /// `stands`, `voided` or `superseded`.
    status: &'static str,
    ended_at: Option<String>,
    /// How many of its lines were voided or superseded.
    lines_ended: usize,
    /// When somebody was last erased from it.
    erased_at: Option<String>,
}

impl RecordStatus {
    pub(crate) fn of(ctx: &RequestContext, record: &Record) -> Self {
        let (heading, fate) = (record.heading().clone(), &record.fate);
        Self {
            code: record.code(),
            link: record.link(ctx),
            kind: record.kind().name(),
            title: heading.title,
            institution: heading.institution,
            office: heading.office,
            issued_at: rfc3339(heading.at),
            status: fate.ending.map_or("stands", Ending::code),
            ended_at: fate.ending.map(|ending| rfc3339(ending.at())),
            lines_ended: fate.ended_lines(),
            erased_at: fate.erased_at.map(rfc3339),
        }
    }
}

/// Who issued a record and when, and whether it stands
#[utoipa::path(get, path = "/api/v1/records/{code}", responses((status = 200, body = RecordStatus)))]
async fn status(ctx: RequestContext, Path(code): Path<String>) -> HandlerResult<Json<RecordStatus>> {
    Ok(Json(RecordStatus::of(&ctx, &Record::with_code(&ctx, &code).await?.ok_or_else(AppError::not_found)?)))
}
