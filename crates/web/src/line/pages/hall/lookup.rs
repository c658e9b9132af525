//! What a clerk can do with any one ticket.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::line::counters;
use ventanilla_app::line::messages::numbers;
use ventanilla_app::line::messages::numbers::Giver;
use ventanilla_app::line::tickets::{self, HolderAction};
use ventanilla_app::line::writer::command;
use ventanilla_app::model::Desk;
use ventanilla_app::{AppError, AppResult};
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Command, TicketId};
use ventanilla_sheets::words::Message;

use super::kiosk::Typed;
use super::ticket_view::TicketView;
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes};
use crate::line::view::read;
use crate::line::{STAFF, paths};

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/counters/{n}/tickets", STAFF, show).post(
        "/line/{slug}/counters/{n}/tickets/{id}",
        STAFF,
        submit,
    )
}

#[derive(Template)]
#[template(path = "line/hall/lookup.html")]
struct Lookup<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    counter: u16,
    typed: &'a str,
    ticket_view: Option<TicketView<'a>>,
    offers_sms: bool,
    arrangement: Option<Message>,
}

async fn page(ctx: &RequestContext, form: Form, counter: u16, typed: &str) -> HandlerResult {
    let arrangement = match read(ctx, |view| Ok(view.branch.ticket_labelled(typed).map(|ticket| ticket.id))).await? {
        Some(ticket) => numbers::arrangement(ctx, ticket).await?,
        None => None,
    };
    read(ctx, |view| {
        let ticket_view = view.branch.ticket_labelled(typed).map(|it| TicketView::new(view, it));
        ctx.form_page(
            &Lookup {
                ctx,
                form: &form,
                counter,
                typed,
                ticket_view,
                offers_sms: view.offers_sms(Giver::Staff),
                arrangement,
            },
            &form,
        )
    })
    .await
}

async fn show(
    ctx: RequestContext,
    Path((_, counter)): Path<(String, u16)>,
    Query(typed): Query<Typed>,
) -> HandlerResult {
    page(&ctx, Form::blank(&ctx), counter, &typed.number).await
}

async fn submit(
    ctx: RequestContext,
    Path((_, counter, ticket)): Path<(String, u16, TicketId)>,
    form: Form,
) -> HandlerResult {
    let label = read(&ctx, |view| Ok(view.ticket(ticket)?.label)).await?;
    match act(&ctx, &form, counter, ticket).await {
        Ok(confirmation) => ctx.done(&ctx.path(format!("/counters/{counter}?n={label}")), confirmation),
        Err(error) => page(&ctx, form.refused(error)?, counter, &label.to_string()).await,
    }
}

/// The form has one of these, according to the button that was pressed.
#[derive(Deserialize)]
struct TicketAction {
    errand: Option<HolderAction>,
    class: Option<Class>,
    reinstate: Option<bool>,
    call: Option<bool>,
    phone: Option<String>,
    withdraw: Option<bool>,
}

/// Says which confirmation to show.
async fn act(ctx: &RequestContext, form: &Form, counter: u16, ticket: TicketId) -> AppResult<&'static str> {
    let run = |asked| command(ctx, form.write_ctx, asked);
    match form.parse()? {
        TicketAction { errand: Some(errand), .. } => {
            tickets::act_for_holder(ctx, form.write_ctx, ticket, errand).await.map(|()| match errand {
                HolderAction::StepOut => "line-stepped-out",
                HolderAction::ComeBack => "line-came-back",
                HolderAction::GiveUp => "line-gave-up",
            })
        }
        TicketAction { class: Some(class), .. } => {
            run(Command::ChangeClass { ticket, class }).await.map(|()| "line-class")
        }
        TicketAction { reinstate: Some(true), .. } => run(Command::Reinstate(ticket)).await.map(|()| "line-reinstated"),
        TicketAction { call: Some(true), .. } => {
            counters::call_out_of_order(ctx, form.write_ctx, counter, ticket, form.value("reason"))
                .await
                .map(|()| "line-called")
        }
        TicketAction { withdraw: Some(true), .. } => numbers::withdraw(ctx, ticket).await.map(|()| "phone-withdrawn"),
        TicketAction { phone: Some(typed), .. } => {
            numbers::give(ctx, ticket, &typed, Giver::Staff).await.map(|()| "phone-kept")
        }
        _ => Err(AppError::invalid(Message::new("field-invalid"))),
    }
}
