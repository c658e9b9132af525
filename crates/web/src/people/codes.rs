//! The access codes that an office hands out to the students on a roster.

use askama::Template;
use axum::response::IntoResponse;
use serde::Deserialize;
use ventanilla_files::export::Listing;
use ventanilla_files::table::fold;
use ventanilla_store::Tx;
use ventanilla_store::accounts::Role;
use ventanilla_store::members::{self, Member};
use ventanilla_store::places::Desk;

use crate::http::{Access, Download, Form, Page, Query, Routes, Trouble, Visit, encode};

/// A larger roster is searched, or downloaded.
const SHOWN: usize = 600;

pub(super) fn routes() -> Routes {
    let of_desk = |desk: Desk| {
        let (path, in_charge) = (format!("/{}/{{slug}}/codes", desk.name()), Access::Roles(Role::in_charge_of(desk)));
        Routes::of(desk).get(&path, in_charge, show).post(&path, in_charge, replace).get(
            &format!("{path}.xlsx"),
            in_charge,
            download,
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
    v: &'a Visit,
    search: &'a str,
    members: &'a [Member],
    hidden: usize,
}

impl Codes<'_> {
    fn code(&self, member: &Member) -> String {
        self.v.app.seal.access_code(self.v.place().id, member)
    }
}

async fn show(visit: Visit, Query(search): Query<Search>) -> Page {
    let mut members = members::all(&visit.app.store, visit.place().id).await?;
    let wanted = fold(&search.q);
    members.retain(|member| fold(&member.document).contains(&wanted) || fold(&member.name).contains(&wanted));
    let (members, hidden) = members.split_at(members.len().min(SHOWN));
    visit.page(&Codes { v: &visit, search: &search.q, members, hidden: hidden.len() })
}

async fn replace(visit: Visit, form: Form) -> Page {
    let document = form.value("document");
    let replace =
        async |tx: &mut Tx| -> Result<(), Trouble> { Ok(members::replace_code(tx, visit.place().id, document).await?) };
    visit.app.store.once(form.origin, replace).await?;
    visit.done(&visit.path(format!("/codes?q={}", encode(document))), "code-replaced")
}

async fn download(visit: Visit) -> Page {
    let members = members::all(&visit.app.store, visit.place().id).await?;
    let build = {
        let visit = visit.clone();
        move || {
            let row = |member: Member| {
                let code = visit.app.seal.access_code(visit.place().id, &member);
                vec![member.document.into(), member.name.into(), member.email.into(), code.into()]
            };
            let listing = Listing {
                name: visit.t("codes-title").to_string(),
                header: ["label-document", "label-name", "label-email", "label-code"]
                    .map(|id| visit.t(id).to_string())
                    .into(),
                rows: members.into_iter().map(row).collect(),
            };
            Download::xlsx(&format!("codes-{}", visit.place().slug), &[listing])
        }
    };
    Ok(visit.app.limits.heavy(build).await??.into_response())
}
