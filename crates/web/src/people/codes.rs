//! The access codes that an office hands out to the students on a roster.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::model::{Desk, Member, Role};
use ventanilla_app::people::students;

use crate::http::{
    Access, BulkButton, BulkForm, DataTable, Form, HandlerResult, Heading, Query, RequestContext, Routes, TableCell,
    TableRow, download, encode,
};

/// A larger roster is printed in parts.
const SLIPS_A_PART: usize = 1000;

pub(super) fn routes() -> Routes {
    let of_desk = |desk: Desk| {
        let (path, in_charge) = (format!("/{}/{{slug}}/codes", desk.name()), Access::Roles(Role::in_charge_of(desk)));
        Routes::of(desk)
            .get(&path, in_charge, show)
            .post(&path, in_charge, act)
            .get(&format!("{path}/slips"), in_charge, print_all)
            .get(&format!("{path}.xlsx"), in_charge, export)
    };
    of_desk(Desk::Seats).merge(of_desk(Desk::Grades))
}

#[derive(Template)]
#[template(path = "people/codes.html")]
struct Codes<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    table: DataTable<'a>,
    /// For each id that several members have, who they are.
    kept_apart: Vec<String>,
}

#[derive(Template)]
#[template(ext = "html", source = r#"<code class="access-code">{{ self.0 }}</code>"#)]
struct AccessCode(String);

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let members = students::roster(ctx).await?;
    let spellings = |members: Vec<&Member>| {
        members
            .iter()
            .map(|it| format!("{} {}", it.document, it.name).trim().to_owned())
            .collect::<Vec<_>>()
            .join(" · ")
    };
    let kept_apart = students::kept_apart(&members).into_iter().map(spellings).collect();
    let row = |member: &Member| {
        let code = TableCell::blank().markup(&AccessCode(students::code(ctx, member)));
        let cells = [TableCell::text(&member.document), TableCell::text(&member.name), code];
        TableRow::new(cells).choice("document", &member.document)
    };
    let buttons = [
        BulkButton::new("print", "codes-print-chosen"),
        BulkButton::new("replace", "codes-replace").asking("codes-confirm"),
    ];
    let table = DataTable::new(
        ctx,
        "codes-title",
        [Heading::text("label-document"), Heading::text("label-name"), Heading::text("label-code").unsorted()],
    )
    .when_empty("codes-none")
    .bulk(BulkForm::new(ctx.path("/codes"), buttons))
    .rows(members.iter().map(row));
    ctx.form_page(&Codes { ctx, form, table, kept_apart }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx)).await
}

#[derive(Template)]
#[template(path = "people/slips.html")]
struct Slips<'a> {
    ctx: &'a RequestContext,
    members: &'a [Member],
    /// The number of the part after this one, if there is one.
    next: Option<usize>,
}

#[derive(Deserialize)]
struct Part {
    #[serde(default)]
    part: usize,
}

async fn print_all(ctx: RequestContext, Query(Part { part }): Query<Part>) -> HandlerResult {
    let roster = students::roster(&ctx).await?;
    let mut parts = roster.chunks(SLIPS_A_PART).skip(part);
    ctx.page(&Slips { ctx: &ctx, members: parts.next().unwrap_or_default(), next: parts.next().map(|_| part + 1) })
}

async fn act(ctx: RequestContext, form: Form) -> HandlerResult {
    let documents: Vec<String> = match form.chosen("document") {
        Ok(documents) => documents,
        Err(error) => return page(&ctx, &form.refused(error)?).await,
    };
    if form.value("action") == "print" {
        let (mut members, chosen) =
            (students::roster(&ctx).await?, std::collections::HashSet::<_>::from_iter(documents));
        members.retain(|member| chosen.contains(member.document.as_str()));
        return ctx.page(&Slips { ctx: &ctx, members: &members, next: None });
    }
    students::replace_codes(&ctx, form.write_ctx, &Vec::from_iter(documents.iter().map(String::as_str))).await?;
    let search = if let [only] = &documents[..] { encode(only) } else { String::new() };
    ctx.done(&ctx.path(format!("/codes?q={search}&n={}", documents.len())), "code-replaced")
}

async fn export(ctx: RequestContext) -> HandlerResult {
    download(students::export_codes(&ctx).await)
}
