//! Exporting or erasing what is stored about one person.

use askama::Template;
use axum::response::IntoResponse;
use ventanilla_files::words::Message;
use ventanilla_store::privacy;

use crate::http::{Access, Download, Form, Page, Routes, Trouble, Visit};

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin/privacy", Access::Admin, show).post("/admin/privacy", Access::Admin, submit)
}

#[derive(Template)]
#[template(path = "admin/privacy.html")]
struct Privacy<'a> {
    v: &'a Visit,
    form: &'a Form,
}

fn page(visit: &Visit, form: &Form) -> Page {
    visit.form_page(&Privacy { v: visit, form }, form)
}

async fn show(visit: Visit) -> Page {
    page(&visit, &Form::blank(&visit))
}

async fn submit(visit: Visit, form: Form) -> Page {
    let document = form.value("document").trim();
    let done = match form.value("action") {
        "erase" => erase(&visit, &form, document).await,
        _ => export(&visit, document).await,
    };
    done.or_else(|trouble| page(&visit, &form.refused(trouble)?))
}

async fn export(visit: &Visit, document: &str) -> Page {
    let data = privacy::export(&visit.app.store, document).await?;
    if data.is_empty() {
        return Err(unknown());
    }
    let json = serde_json::to_vec_pretty(&data).map_err(Trouble::internal)?;
    Ok(Download::new("personal-data.json", "application/json", json).into_response())
}

async fn erase(visit: &Visit, form: &Form, document: &str) -> Page {
    if form.value("sure").is_empty() {
        return Err(Trouble::field("sure", Message::new("privacy-not-sure")));
    }
    match crate::erase(&visit.app.store, document).await? {
        0 => Err(unknown()),
        rows => visit.done(&format!("/admin/privacy?n={rows}"), "erased"),
    }
}

fn unknown() -> Trouble {
    Trouble::field("document", Message::new("privacy-unknown"))
}
