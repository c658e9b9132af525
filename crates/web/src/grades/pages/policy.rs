//! Editing a course's policy, beside an example that follows the form.

use askama::Template;
use axum::response::{Html, IntoResponse};
use ventanilla_app::AppResult;
use ventanilla_app::grades::course::{self, Course, Version};
use ventanilla_app::grades::review::Review;
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::policy::{Choice, Preset};
use ventanilla_files::grades::report::WorkingView;
use ventanilla_rules::grades::{self, Averaging, Blanks, DropBy, EmptyCategory, Fraction, Item, Mark, Rounding};
use ventanilla_store::places::Desk;

use super::policy_form;
use crate::grades::{COORDINATOR, STAFF};
use crate::http::{Download, Form, HandlerResult, Query, RequestContext, Routes};

/// The example's marks, in percent, repeated as far as needed.
const EXAMPLE: [i64; 7] = [90, 40, 75, 80, 65, 100, 55];

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/policy";
    Routes::of(Desk::Grades)
        .get(path, COORDINATOR, show)
        .post(path, COORDINATOR, submit)
        .post("/grades/{slug}/policy/example", COORDINATOR, example_alone)
        .get("/grades/{slug}/policy.toml", STAFF, download)
}

#[derive(Template)]
#[template(path = "grades/policy_form.html")]
struct Editor<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    stored: &'a PolicyFile,
    example: Example<'a>,
}

impl Editor<'_> {
    fn choices<T: Choice>(&self, setting: &str) -> Vec<(&'static str, String)> {
        T::NAMES
            .iter()
            .map(|(name, _)| (*name, self.ctx.t(format!("grades-choice-{setting}-{name}")).to_string()))
            .collect()
    }

    fn has_hidden_error(&self, category: usize) -> bool {
        ["columns", "max"].iter().any(|field| self.form.error(&format!("{field}-{category}")).is_some())
    }

    /// A scale of the policy's own can only come from a file, and is offered only to keep it.
    fn scales(&self) -> Vec<(&'static str, String)> {
        let own = self.stored.preset().is_none().then(|| ("", self.ctx.t("grades-choice-scale-own").to_string()));
        own.into_iter().chain(self.choices::<Preset>("scale")).collect()
    }
}

/// A made-up student under the policy in the form, or why there is none.
#[derive(Template)]
#[template(path = "grades/example.html")]
struct Example<'a> {
    ctx: &'a RequestContext,
    working: Result<WorkingView, String>,
}

impl<'a> Example<'a> {
    fn new(ctx: &'a RequestContext, form: &Form, stored: &PolicyFile) -> Self {
        let file = policy_form::read(form, stored.clone()).map_err(|error| ctx.say(error.first_fault()));
        Self { ctx, working: file.and_then(|file| made_up_student(ctx, file).ok_or_else(String::new)) }
    }
}

/// The first category has a blank, and one item is worth double the points, so that every choice shows its effect.
fn made_up_student(ctx: &RequestContext, file: PolicyFile) -> Option<WorkingView> {
    let (mut items, mut marks) = (Vec::new(), Vec::new());
    for (at, (category, source)) in file.policy.categories.iter().zip(&file.sources).enumerate() {
        let count = (category.drop.min(8) + 2).max(if at == 0 { 5 } else { 3 });
        for (number, percent) in (1..=count).zip(EXAMPLE.iter().cycle().skip(5 * at)) {
            let doubled = number == 1 && category.averaging != Averaging::Equal;
            let max = &Fraction::from(source.max.unwrap_or(100.into())) * &(1 + i64::from(doubled)).into();
            items.push(Item::new(number.to_string(), at, max.to_short_decimal(6)));
            let points = (&(&max * &(*percent).into()) / &100.into()).to_short_decimal(2);
            marks.push(if (at, number) == (0, 4) { Mark::Blank } else { Mark::Points(points) });
        }
    }
    Some(WorkingView::of_marks(&grades::Course::new(file.policy, items).ok()?, &marks, ctx.words))
}

fn page(ctx: &RequestContext, form: &Form, stored: &PolicyFile) -> HandlerResult {
    ctx.form_page(&Editor { ctx, form, stored, example: Example::new(ctx, form, stored) }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    let stored = Course::read(&ctx).await?.policy(None)?;
    page(&ctx, &policy_form::fill(Form::blank(&ctx), &stored), &stored)
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let stored = Course::read(&ctx).await?.policy(None)?;
    let is_upload = form.value("action") == "upload";
    let save = async {
        let file = match is_upload {
            true => form.upload("policy").and_then(|file| Ok(PolicyFile::from_toml(&file.name, &file.bytes)?))?,
            false => policy_form::read(&form, stored.clone())?,
        };
        course::set_policy(&ctx, form.write_ctx, &file).await
    };
    if form.value("action") == "preview" {
        return page(&ctx, &form, &stored);
    }
    let saved: AppResult<()> = save.await;
    match saved {
        Ok(()) => {
            let reviews = Review::current(&ctx, &Course::read(&ctx).await?).await?;
            if reviews.iter().all(|review| review.audited.is_some()) {
                ctx.done(&ctx.path("/policy"), "grades-policy")
            } else {
                ctx.done(&ctx.path("/office"), "grades-policy-misfit")
            }
        }
        Err(error) if is_upload => page(&ctx, &policy_form::fill(form.refused(error)?, &stored), &stored),
        Err(error) => page(&ctx, &form.refused(error)?, &stored),
    }
}

async fn example_alone(ctx: RequestContext, form: Form) -> HandlerResult {
    let stored = Course::read(&ctx).await?.policy(None)?;
    Ok(Html(Example::new(&ctx, &form, &stored).to_string()).into_response())
}

async fn download(ctx: RequestContext, Query(wanted): Query<Version>) -> HandlerResult {
    let course = Course::read(&ctx).await?;
    let name = format!("{}-{}.toml", course.place.slug, wanted.version.unwrap_or(course.policies.len() as i64));
    Ok(Download::new(&name, "application/toml; charset=utf-8", course.toml(wanted.version)?).into_response())
}
