//! The access codes that an office hands out to the students on a roster.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::model::{Desk, Member, Role};
use ventanilla_app::people::students;
use ventanilla_rules::PersonId;
use ventanilla_sheets::written::fold;

use crate::http::{Access, Form, HandlerResult, Query, RequestContext, Routes, download, encode};

/// A larger roster is searched, or downloaded.
const SHOWN: usize = 600;

pub(super) fn routes() -> Routes {
    let of_desk = |desk: Desk| {
        let (path, in_charge) = (format!("/{}/{{slug}}/codes", desk.name()), Access::Roles(Role::in_charge_of(desk)));
        Routes::of(desk).get(&path, in_charge, show).post(&path, in_charge, replace).get(
            &format!("{path}.xlsx"),
            in_charge,
            export,
        )
    };
    of_desk(Desk::Seats).merge(of_desk(Desk::Grades))
}

#[derive(Deserialize)]
struct Search {
    #[serde(default)]
    q: String,
}

#[derive(Template)]
#[template(path = "people/codes.html")]
struct Codes<'a> {
    ctx: &'a RequestContext,
    search: &'a str,
    members: &'a [Member],
    hidden: usize,
    /// For each id that several members have, who they are.
    kept_apart: Vec<String>,
}

impl Codes<'_> {
    fn code(&self, member: &Member) -> String {
        students::code(self.ctx, member)
    }
}

async fn show(ctx: RequestContext, Query(search): Query<Search>) -> HandlerResult {
    let mut members = students::roster(&ctx).await?;
    let spellings = |members: Vec<&Member>| {
        members
            .iter()
            .map(|it| format!("{} {}", it.document, it.name).trim().to_owned())
            .collect::<Vec<_>>()
            .join(" · ")
    };
    let kept_apart = students::kept_apart(&members).into_iter().map(spellings).collect();
    let (id, name) = (PersonId::new(&search.q), fold(&search.q));
    members.retain(|member| member.document.key().contains(id.key()) || fold(&member.name).contains(&name));
    let (members, hidden) = members.split_at(members.len().min(SHOWN));
    ctx.page(&Codes { ctx: &ctx, search: &search.q, members, hidden: hidden.len(), kept_apart })
}

async fn replace(ctx: RequestContext, form: Form) -> HandlerResult {
    let document = form.value("document");
    students::replace_code(&ctx, form.write_ctx, document).await?;
    ctx.done(&ctx.path(format!("/codes?q={}", encode(document))), "code-replaced")
}

async fn export(ctx: RequestContext) -> HandlerResult {
    download(students::export_codes(&ctx).await)
}
