//! The letters of a round, a course or a branch that did not go.

use askama::Template;
use ventanilla_app::mail::{self, Outbox};
use ventanilla_app::model::{Desk, Role};

use crate::http::{
    Access, BulkButton, BulkForm, DataTable, Form, HandlerResult, Heading, RequestContext, Routes, TableCell, TableRow,
};

pub(crate) fn routes() -> Routes {
    let of_desk = |desk: &Desk| {
        let (path, in_charge) = (format!("/{}/{{slug}}/mail", desk.name()), Access::Roles(Role::in_charge_of(*desk)));
        Routes::of(*desk).get(&path, in_charge, show).post(&path, in_charge, submit)
    };
    Desk::ALL.iter().map(of_desk).fold(Routes::shared().post("/admin/mail", Access::Admin, submit), Routes::merge)
}

#[derive(Template)]
#[template(path = "mail/outbox.html")]
struct OutboxPage<'a> {
    ctx: &'a RequestContext,
    outbox: &'a Outbox,
}

pub(crate) fn undelivered<'a>(ctx: &'a RequestContext, outbox: &Outbox) -> DataTable<'a> {
    let rows = outbox.undelivered.iter().map(|(letter, reason)| {
        let day = TableCell::moment(letter.at, ctx.say(ctx.institution.time_zone.date(letter.at)));
        let cells = [TableCell::text(&letter.recipient).note(&letter.subject), day, TableCell::text(ctx.say(reason))];
        TableRow::new(cells).choice("letter", letter.id)
    });
    let buttons = [BulkButton::new("send", "mail-send-again").primary(), BulkButton::new("dismiss", "mail-dismiss")];
    let table =
        DataTable::new(ctx, "mail-undelivered", ["label-email", "label-date", "label-cause"].map(Heading::text));
    table.bulk(BulkForm::new(path(ctx), buttons)).rows(rows)
}

fn path(ctx: &RequestContext) -> String {
    ctx.path(if ctx.place.is_some() { "/mail" } else { "/admin/mail" })
}

async fn show(ctx: RequestContext) -> HandlerResult {
    ctx.page(&OutboxPage { ctx: &ctx, outbox: &Outbox::read(&ctx).await? })
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let (ids, page): (Vec<i64>, _) = (form.chosen("letter")?, path(&ctx));
    if form.value("action") == "dismiss" {
        mail::dismiss(&ctx, &ids).await?;
        ctx.done(&page, "saved")
    } else {
        mail::send_again(&ctx, &ids).await?;
        ctx.done(&page, "mail-retried")
    }
}
