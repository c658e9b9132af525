//! What the office adds to the student's form: its own questions, and a privacy notice.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::profile::{Question, QuestionKind, RoundProfile};
use ventanilla_app::seats::setup::rounds::{self, MAX_QUESTIONS};

use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/questions", OFFICE, show).post("/seats/{slug}/questions", OFFICE, save)
}

#[derive(Template)]
#[template(path = "seats/questions.html")]
struct QuestionsPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    /// The names of each question's fields.
    fields: Vec<(String, String, String)>,
    kinds: Vec<(&'static str, String)>,
}

fn fields() -> impl DoubleEndedIterator<Item = (String, String, String)> + ExactSizeIterator {
    (0..MAX_QUESTIONS).map(|index| (format!("question{index}"), format!("options{index}"), format!("kind{index}")))
}

/// The questions that there are, and room for one more.
fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let is_used = |(question, ..): (String, _, _)| !form.value(&question).is_empty() || form.error(&question).is_some();
    let used = fields().rposition(is_used).map_or(0, |last| last + 1);
    let kinds =
        QuestionKind::ALL.iter().map(|kind| (kind.name(), ctx.t_of("seats-kind", kind.name()).to_string())).collect();
    ctx.form_page(&QuestionsPage { ctx, form, kinds, fields: fields().take(used + 1).collect() }, form)
}

async fn filled(ctx: &RequestContext) -> AppResult<Form> {
    let profile = RoundProfile::of(&*ctx.at(ctx.place().id).await?)?;
    let mut form = Form::blank(ctx).with("privacy_notice", &profile.privacy_notice);
    let blank = Question::default();
    for ((text, options, kind), question) in fields().zip(profile.questions.iter().chain([&blank])) {
        form =
            form.with(text, &question.text).with(options, question.options.join("\n")).with(kind, question.kind.name());
    }
    Ok(form.editing(profile.form_version()))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &filled(&ctx).await?)
}

async fn save(ctx: RequestContext, form: Form) -> HandlerResult {
    let read = |(text, options, kind): (String, String, String)| {
        let kind = QuestionKind::named(form.value(&kind)).unwrap_or_default();
        (form.value(&text).to_owned(), form.value(&options).to_owned(), kind)
    };
    let questions = fields().map(read).collect();
    match rounds::set_form(&ctx, form.write_ctx, form.seen(), questions, form.value("privacy_notice")).await {
        Ok(()) => ctx.done(&ctx.path("/questions"), "saved"),
        Err(error) => page(&ctx, &form.refused_edit(error, filled(&ctx).await?)?),
    }
}
