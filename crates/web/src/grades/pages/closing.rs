//! Closing a course and reopening it, and the sheets to sign.

use askama::Template;
use ventanilla_app::grades::term::closing::{self, Closing};
use ventanilla_app::grades::term::final_list::FinalList;
use ventanilla_app::model::Desk;
use ventanilla_app::people::staff::AccountNames;
use ventanilla_app::records::Record;

use crate::grades::{COORDINATOR, STAFF};
use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::records::RecordSheets;

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/closing";
    Routes::of(Desk::Grades)
        .get(path, COORDINATOR, async |ctx: RequestContext| page(&ctx, &Form::blank(&ctx)).await)
        .post(path, COORDINATOR, submit)
        .get("/grades/{slug}/final-list/sheets", STAFF, sheets)
}

#[derive(Template)]
#[template(path = "grades/term/closing.html")]
struct ClosingPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    list: &'a FinalList,
    /// Newest first.
    history: Vec<(&'a Closing, Record)>,
    names: AccountNames,
}

impl ClosingPage<'_> {
    fn name(&self, account: &Option<ventanilla_app::model::AccountId>) -> &str {
        account.and_then(|account| self.names.get(account)).unwrap_or_default()
    }
}

/// Where what is pending under this code is settled.
fn page_for(code: &str) -> &'static str {
    match code {
        "groups-missing" => "/gradebooks",
        "misfit" => "/policy",
        "open-appeals" => "/appeals",
        "undecided" => "/corrections",
        "left-out" => "/left-out",
        "absent" | "not-enrolled" | "other-group" => "/final-list/enrolled",
        _ => "/final-list",
    }
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let (list, mut history) = (FinalList::read(ctx).await?, Vec::new());
    for (number, closing) in (1..).zip(&list.course.settings.closings) {
        history.insert(0, (closing, closing::record(ctx, number).await?));
    }
    ctx.form_page(&ClosingPage { ctx, form, list: &list, history, names: AccountNames::read(ctx).await? }, form)
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let done = async {
        match form.value("action") {
            "reopen" => {
                closing::reopen(&ctx, form.write_ctx, form.parse()?).await.map(|()| ("/closing", "grades-reopened"))
            }
            _ => closing::close(&ctx, form.write_ctx, form.parse()?)
                .await
                .map(|_| ("/final-list/sheets", "grades-closed")),
        }
    };
    match done.await {
        Ok((path, news)) => ctx.done(&ctx.path(path), news),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}

#[derive(Template)]
#[template(path = "grades/term/sheets.html")]
struct SheetsPage<'a> {
    ctx: &'a RequestContext,
    sheets: RecordSheets<'a>,
}

async fn sheets(ctx: RequestContext) -> HandlerResult {
    let (record, sheets) = closing::sheets(&ctx).await?;
    ctx.page(&SheetsPage { ctx: &ctx, sheets: RecordSheets::new(&ctx, &record, sheets)? })
}
