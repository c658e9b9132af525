//! Uploading a file, seeing what it would do, mending its rows, and applying it.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::overview::RoundOverview;
use ventanilla_app::seats::profile::average_name;
use ventanilla_app::seats::uploads::set_aside::{self, RowNote};
use ventanilla_app::seats::uploads::undo::{self, LastImport};
use ventanilla_app::seats::uploads::{self, Choices, FaultyRow, FilePreview, Sample, Topic, Withdrawals};
use ventanilla_app::{AppError, Upload};
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;

use crate::http::{DataTable, Form, HandlerResult, RequestContext, Routes};
use crate::seats::OFFICE;

/// How many faulty rows can be mended at a time.
const SHOWN_FAULTY: usize = 100;

const SHOWN_GONE: usize = 300;
/// So few faulty rows cast no doubt on the file, even if they are all that it has.
const FEW_FAULTY: usize = 10;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}/uploads", OFFICE, show)
        .post("/seats/{slug}/uploads/{topic}", OFFICE, submit)
        .post("/seats/{slug}/undo", OFFICE, undo_import)
        .post("/seats/{slug}/roster/remove", OFFICE, remove_roster)
        .get("/seats/{slug}/set-aside", OFFICE, show_set_aside)
        .post("/seats/{slug}/set-aside", OFFICE, dismiss)
}

#[derive(Template)]
#[template(path = "seats/uploads/upload.html")]
struct UploadsPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    round: RoundOverview,
    undoable: Option<LastImport>,
}

impl UploadsPage<'_> {
    /// The three files that most rounds use, each with how many courses, students or requests the round has.
    fn next_topic(&self) -> Option<Topic> {
        self.usual().into_iter().find(|(_, count)| *count == 0 && self.round.requests == 0).map(|(topic, _)| topic)
    }

    fn usual(&self) -> [(Topic, usize); 3] {
        let members = self.round.members.try_into().unwrap_or_default();
        [(Topic::Groups, self.round.courses), (Topic::Roster, members), (Topic::Requests, self.round.requests)]
    }
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    ctx.form_page(
        &UploadsPage { ctx, form, round: RoundOverview::of(ctx).await?, undoable: undo::undoable(ctx).await? },
        form,
    )
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx)).await
}

#[derive(Template)]
#[template(path = "seats/uploads/upload_preview.html")]
struct PreviewPage<'a> {
    ctx: &'a RequestContext,
    topic: Topic,
    form: &'a Form,
    file: Upload,
    kept: Vec<(String, String)>,
    preview: FilePreview,
}

impl PreviewPage<'_> {
    fn faulty(&self) -> &[FaultyRow] {
        &self.preview.faulty[..self.preview.faulty.len().min(SHOWN_FAULTY)]
    }

    /// As with the wrong file, or with requests that come before their groups.
    fn is_mostly_faulty(&self) -> bool {
        let preview = &self.preview;
        preview.faulty.len() > (preview.new.count + preview.changed.count + preview.unchanged).max(FEW_FAULTY)
    }

    /// The mends that worked, which the page must send again.
    fn settled_mends(&self) -> Vec<(String, &String)> {
        let is_shown = |sheet, row| self.faulty().iter().any(|faulty| faulty.position == (sheet, row));
        let mends = self.preview.choices.cells.iter().filter(|((sheet, row, _), _)| !is_shown(*sheet, *row));
        mends.map(|((sheet, row, column), text)| (format!("{sheet}.{row}.{column}"), text)).collect()
    }

    /// What the file has in a cell, or nothing if the text shown is a mend.
    fn original<'t>(&self, row: &FaultyRow, column: &u32, text: &'t str) -> Option<&'t str> {
        (!self.preview.choices.cells.contains_key(&(row.position.0, row.position.1, *column))).then_some(text)
    }

    fn field_name(&self, field: &str) -> String {
        let id = if self.topic == Topic::Groups && field == "name" { "title" } else { field };
        match (
            id,
            ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
                .iter()
                .position(|day| *day == id),
        ) {
            ("pappi", _) => average_name(self.ctx),
            (_, Some(day)) => {
                self.ctx.t("seats-column-day").with("day", Message::new("allocation-day").with("day", day)).to_string()
            }
            _ => self.ctx.t_of("seats-column", id.replace([' ', '_'], "-")).to_string(),
        }
    }

    /// What becomes of the columns that the reader does not look for, as the end of a message's id.
    fn fate_of_others(&self) -> &'static str {
        if matches!(self.topic, Topic::Roster | Topic::Requests) { "kept" } else { "unused" }
    }

    fn table(&self, label: &'static str, sample: &Sample) -> DataTable<'_> {
        let listing =
            ventanilla_files::export::Listing { name: self.ctx.t(label).to_string(), ..sample.listing.clone() };
        DataTable::of_answer(self.ctx, label, listing)
    }
}

/// What the officer did on the preview. A cell that still has the file's text is no mend.
fn choices(form: &Form) -> Choices {
    let numbers = |text: &str| text.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>();
    let cell = |(id, text): (&str, &str)| {
        let [sheet, row, column] = numbers(id)?[..] else { return None };
        let words = |text: &str| text.split_whitespace().collect::<String>();
        let is_untouched = form.values(&format!("was-{id}")).any(|was| words(was) == words(text));
        (!is_untouched).then(|| ((sheet as usize, row, column), text.to_owned()))
    };
    let row = |id: &str| if let [sheet, row] = numbers(id)?[..] { Some((sheet as usize, row)) } else { None };

    Choices {
        columns: Some(form.picked_columns().columns).filter(|columns| !columns.is_empty()),
        cells: form.values("cell").zip(form.values("text")).filter_map(cell).collect(),
        accepted: form.values("accept").filter_map(row).collect(),
        only_adds: form.flag("only_adds"),
        readmits_erased: form.flag("readmit_erased"),
        confirms_figures: form.flag("confirm_figures"),
        withdrawals: match form.flag("gone_listed") {
            true => Withdrawals::Chosen(form.values("withdraw").filter_map(|id| id.parse().ok()).collect()),
            false => Withdrawals::Moved,
        },
    }
}

async fn submit(ctx: RequestContext, Path((_, topic)): Path<(String, String)>, form: Form) -> HandlerResult {
    match preview_or_apply(&ctx, Topic::named(&topic).ok_or_else(AppError::not_found)?, &form).await {
        Err(error) => page(&ctx, &form.refused(error)?).await,
        answer => answer,
    }
}

async fn preview_or_apply(ctx: &RequestContext, topic: Topic, form: &Form) -> HandlerResult {
    let is_kept = !form.value("kept-file").is_empty();
    let file = match form.value("set_aside") {
        "" => form.upload(if is_kept { "file" } else { topic.name() })?,
        name => set_aside::as_file(ctx, topic, name).await?,
    };

    let preview = uploads::preview(ctx, topic, file.clone(), choices(form)).await?;
    if !preview.refusals.is_empty() || !form.confirms(&preview.fingerprint()) {
        let kept = crate::http::uploads::kept_files(ctx, &[("file", &file)]).await?;
        return ctx.page(&PreviewPage { ctx, form, topic, file, kept, preview });
    }
    preview.apply(ctx, form.write_ctx).await?;
    ctx.done(&ctx.path("/uploads"), &format!("seats-{}", topic.name()))
}

async fn undo_import(ctx: RequestContext, form: Form) -> HandlerResult {
    match undo::undo(&ctx, form.write_ctx, form.value("import").parse().ok().map(Moment)).await {
        Ok(()) => ctx.done(&ctx.path("/uploads"), "seats-undone"),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}

async fn remove_roster(ctx: RequestContext, form: Form) -> HandlerResult {
    uploads::remove_roster(&ctx, form.write_ctx).await?;
    ctx.done(&ctx.path("/uploads"), "seats-roster-removed")
}

#[derive(Template)]
#[template(path = "seats/uploads/set_aside.html")]
struct SetAsidePage<'a> {
    ctx: &'a RequestContext,
    /// The rows of each file.
    files: Vec<&'a [(i64, RowNote)]>,
}

async fn show_set_aside(ctx: RequestContext) -> HandlerResult {
    let rows = set_aside::waiting(&ctx).await?;
    let files = rows.chunk_by(|(_, one), (_, other)| (one.topic, &one.file) == (other.topic, &other.file)).collect();
    ctx.page(&SetAsidePage { ctx: &ctx, files })
}

async fn dismiss(ctx: RequestContext, form: Form) -> HandlerResult {
    set_aside::dismiss(&ctx, form.write_ctx, form.values("row").filter_map(|id| id.parse().ok()).collect()).await?;
    ctx.done(&ctx.path("/set-aside"), "saved")
}
