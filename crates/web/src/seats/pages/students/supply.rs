//! Supplying what a request lacks, from its own page: a document, or another answer.

use askama::Template;
use askama::filters::HtmlSafe;
use axum::extract::Path;
use ventanilla_app::AppResult;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::documents::{self, DocumentState};
use ventanilla_app::seats::profile::{Question, RoundProfile};
use ventanilla_app::seats::request_view::RequestView;
use ventanilla_app::seats::{answers, read};

use super::form::question_field;
use super::receipt::{self, Address};
use crate::http::{Access, Field, Form, HandlerResult, RequestContext, Routes, download};
use crate::seats::pages::documents::{FileAddress, Slot};
use crate::seats::paths;

pub(crate) fn routes() -> Routes {
    ["/seats/{slug}/r/{id}/{key}", "/seats/{slug}/mine/{id}"].into_iter().fold(
        Routes::of(Desk::Seats),
        |routes, path| {
            routes.post(&format!("{path}/supply"), Access::Public, supply).get(
                &format!("{path}/documents/{{index}}/{{file}}"),
                Access::Public,
                fetch,
            )
        },
    )
}

#[derive(Template)]
#[template(path = "seats/students/supply.html")]
pub(super) struct Supply<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    path: String,
    is_open: bool,
    documents: Vec<Slot>,
    questions: Vec<Question>,
}

impl HtmlSafe for Supply<'_> {}

impl<'a> Supply<'a> {
    pub(super) async fn of(
        ctx: &'a RequestContext,
        form: &'a Form,
        address: &Address,
        view: &RequestView,
    ) -> AppResult<Self> {
        let is_open =
            read(ctx, |round, now| Ok(round.request(view.id).is_some_and(|it| documents::is_open(round, it, now))))
                .await?;
        let is_open = is_open && !ctx.is_archived() && !view.applicant.document.as_str().is_empty();
        let questions = answers::wanting(&RoundProfile::of(ctx)?, &view.missing).filter(|_| is_open).cloned().collect();
        Ok(Self {
            ctx,
            form,
            path: address.path(ctx),
            is_open,
            documents: Slot::all(ctx, view, is_open).await?,
            questions,
        })
    }

    fn field(&self, &index: &usize) -> Field<'_> {
        question_field(self.ctx, self.form, format!("answer{index}"), &self.questions[index])
    }
}

async fn supply(ctx: RequestContext, Path(address): Path<Address>, request: axum::extract::Request) -> HandlerResult {
    address.admit(&ctx).await?;
    let form = Form::read(&ctx, request, true).await?;
    let (question, field) = (form.value("question"), form.value("field"));
    let supplied = match form.attachments() {
        Err(error) => Err(error),
        Ok(_) if field.starts_with("answer") => {
            answers::answer_again(&ctx, form.write_ctx, address.id, question, form.value(field)).await
        }
        Ok(_) => documents::attach(&ctx, form.write_ctx, address.id, question, form.uploads(field)).await,
    };
    match supplied {
        Ok(()) => ctx.done(&address.path(&ctx), "seats-supplied"),
        Err(error) => receipt::page(&ctx, &form.refused(error)?, &address).await,
    }
}

async fn fetch(
    ctx: RequestContext,
    Path(address): Path<Address>,
    Path(FileAddress { index, file }): Path<FileAddress>,
) -> HandlerResult {
    address.admit(&ctx).await?;
    download(documents::download(&ctx, address.id, index, file).await)
}
