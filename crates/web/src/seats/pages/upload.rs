//! Uploading a file, seeing what it would do, and applying it.

use askama::Template;
use axum::extract::Path;
use ventanilla_files::words::Message;
use ventanilla_store::members;

use super::tables::Rows;
use crate::http::{Form, Page, Routes, Trouble, Upload, Visit};
use crate::seats::OFFICE;
use crate::seats::uploads::{self, Topic};

/// The preview carries the file back in hexadecimal, so that no server has to keep it, and that must fit a request.
const MAX_MIB: usize = 15;

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("/seats/{slug}/uploads", OFFICE, show).post("/seats/{slug}/uploads/{topic}", OFFICE, submit).post(
        "/seats/{slug}/roster/remove",
        OFFICE,
        remove_roster,
    )
}

#[derive(Template)]
#[template(path = "seats/upload.html")]
struct Uploads<'a> {
    v: &'a Visit,
    form: &'a Form,
    members: i64,
}

#[derive(Template)]
#[template(path = "seats/upload_preview.html")]
struct Preview<'a> {
    v: &'a Visit,
    topic: Topic,
    file: Upload,
    summary: Vec<Message>,
    sample: Rows<'a>,
}

async fn page(visit: &Visit, form: &Form) -> Page {
    let members = members::count(&visit.app.store, visit.place().id).await?;
    visit.form_page(&Uploads { v: visit, form, members }, form)
}

async fn show(visit: Visit) -> Page {
    page(&visit, &Form::blank(&visit)).await
}

async fn submit(visit: Visit, Path((_, topic)): Path<(String, String)>, form: Form) -> Page {
    let topic = Topic::named(&topic).ok_or_else(Trouble::not_found)?;
    let answer = match form.value("kept-file") {
        "" => preview(&visit, topic, &form).await,
        _ => apply(&visit, topic, &form).await,
    };
    match answer {
        Err(trouble) => page(&visit, &form.refused(trouble)?).await,
        answer => answer,
    }
}

async fn preview(visit: &Visit, topic: Topic, form: &Form) -> Page {
    let file = form.upload(topic.name())?;
    if file.bytes.len() > MAX_MIB << 20 {
        return Err(Trouble::field(topic.name(), Message::new("trouble-too-large").with("kib", MAX_MIB << 10)));
    }
    let prepared = uploads::prepare(visit, topic, file.clone()).await?;
    let sample = Rows { v: visit, label: "seats-upload-sample", listing: prepared.sample };
    visit.page(&Preview { v: visit, topic, file, summary: prepared.summary, sample })
}

async fn apply(visit: &Visit, topic: Topic, form: &Form) -> Page {
    let prepared = uploads::prepare(visit, topic, form.upload("file")?).await?;
    prepared.apply(visit, form.origin).await?;
    visit.done(&visit.path("/uploads"), &format!("seats-{}", topic.name()))
}

async fn remove_roster(visit: Visit, form: Form) -> Page {
    uploads::replace_roster(&visit, form.origin, Vec::new()).await?;
    visit.done(&visit.path("/uploads"), "saved")
}
