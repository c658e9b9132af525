//! Students on a roster sign in with an access code, or by a link sent to their email.

use askama::Template;
use axum::extract::Path;
use ventanilla_files::words::Message;
use ventanilla_store::members::{self, Member, plain};
use ventanilla_store::passes::{self, Holder, Kind};
use ventanilla_store::places::{self, Desk};
use ventanilla_store::{Tx, outbox};

use super::{Attempt, let_in, spent_link};
use crate::http::{Access, Cookie, Form, Page, Routes, Trouble, Visit, path_of};

pub(super) fn routes() -> Routes {
    let of_desk = |desk: Desk| {
        let path = format!("/{}/{{slug}}/sign-in", desk.name());
        Routes::of(desk).get(&path, Access::Public, show).post(&path, Access::Public, submit)
    };
    Routes::shared()
        .get("/enter/{secret}", Access::Public, show_link)
        .post("/enter/{secret}", Access::Public, follow_link)
        .merge(of_desk(Desk::Seats))
        .merge(of_desk(Desk::Grades))
}

#[derive(Template)]
#[template(path = "people/student_sign_in.html")]
struct SignIn<'a> {
    v: &'a Visit,
    form: &'a Form,
}

fn page(visit: &Visit, form: &Form) -> Page {
    visit.form_page(&SignIn { v: visit, form }, form)
}

async fn show(visit: Visit) -> Page {
    page(&visit, &Form::blank(&visit))
}

async fn submit(visit: Visit, form: Form) -> Page {
    let signed_in = match form.value("by") {
        "mail" => mail_link(&visit, &form).await,
        _ => check_code(&visit, &form).await,
    };
    signed_in.or_else(|trouble| page(&visit, &form.refused(trouble)?))
}

async fn check_code(visit: &Visit, form: &Form) -> Page {
    let place = visit.place().id;
    let attempt = Attempt::begin(visit, format!("code {place} {}", plain(form.value("document")))).await?;
    let member = find(visit, form.value("document")).await?;
    let member = member.filter(|member| visit.app.seal.is_access_code(place, member, form.value("code")));
    let member = member.ok_or_else(|| Trouble::invalid(Message::new("student-wrong-code")))?;

    let holder = Holder::Student { place, document: member.document };
    let_in(visit, attempt.succeeded(visit).await?, Cookie::Student, &holder, &visit.path("")).await
}

/// The answer is the same whether or not the document is on the roster.
async fn mail_link(visit: &Visit, form: &Form) -> Page {
    let place = visit.place();
    let attempt = Attempt::begin(visit, format!("link {} {}", place.id, plain(form.value("document")))).await?;
    if let Some(Member { document, email: Some(email), .. }) = find(visit, form.value("document")).await? {
        let send = async |tx: &mut Tx| -> Result<(), Trouble> {
            attempt.spare_address(tx).await?;
            let holder = Holder::Student { place: place.id, document: document.clone() };
            let secret = passes::issue(tx, Kind::StudentLink, &holder).await?;
            let link = visit.app.config.public_url.join(&format!("/enter/{secret}"));
            let subject = Message::new("student-link-subject").with("place", &place.name);
            let body = Message::new("student-link-mail").with("place", &place.name).with("link", link);
            Ok(outbox::queue(tx, visit.letter(&email, Some(&document), &subject, &body)).await?)
        };
        visit.app.store.once(form.origin, send).await?;
    }
    visit.done(&visit.path("/sign-in"), "link-sent")
}

async fn find(visit: &Visit, typed: &str) -> Result<Option<Member>, Trouble> {
    Ok(members::find_typed(&visit.app.store, visit.place().id, typed).await?)
}

#[derive(Template)]
#[template(path = "people/confirm_link.html")]
pub(super) struct ConfirmLink<'a> {
    pub(super) v: &'a Visit,
    /// The messages are `{topic}-title`, `{topic}-text` and `{topic}-button`.
    pub(super) topic: &'static str,
}

/// Mail filters open every link, so opening it spends nothing: the button does.
async fn show_link(visit: Visit, Path(secret): Path<String>) -> Page {
    passes::find(&visit.app.store, Kind::StudentLink, &secret).await?.ok_or_else(spent_link)?;
    visit.page(&ConfirmLink { v: &visit, topic: "student-link" })
}

async fn follow_link(visit: Visit, Path(secret): Path<String>) -> Page {
    let mut tx = visit.app.store.begin().await?;
    let Some(holder @ Holder::Student { place, .. }) = &passes::redeem(&mut tx, Kind::StudentLink, &secret).await?
    else {
        return Err(spent_link());
    };
    let path = path_of(&places::get(&mut tx, *place).await?);
    let_in(&visit, tx, Cookie::Student, holder, &path).await
}
