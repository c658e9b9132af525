//! Editing a course's policy, beside an example that follows the form.

use askama::Template;
use axum::response::{Html, IntoResponse};
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::policy::{Choice, Preset};
use ventanilla_files::grades::report::WorkingView;
use ventanilla_rules::grades::{self, Averaging, Blanks, DropBy, EmptyCategory, Fraction, Item, Mark, Rounding};
use ventanilla_store::places::Desk;

use super::policy_form;
use crate::grades::course::{self, Course, Version};
use crate::grades::review::Review;
use crate::grades::{COORDINATOR, STAFF};
use crate::http::{Download, Form, Page, Query, Routes, Trouble, Visit};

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
    v: &'a Visit,
    form: &'a Form,
    stored: &'a PolicyFile,
    example: Example<'a>,
}

impl Editor<'_> {
    fn choices<T: Choice>(&self, setting: &str) -> Vec<(&'static str, String)> {
        T::NAMES
            .iter()
            .map(|(name, _)| (*name, self.v.t(format!("grades-choice-{setting}-{name}")).to_string()))
            .collect()
    }

    fn has_hidden_error(&self, category: usize) -> bool {
        ["columns", "max"].iter().any(|field| self.form.error(&format!("{field}-{category}")).is_some())
    }

    /// A scale of the policy's own can only come from a file, and is offered only to keep it.
    fn scales(&self) -> Vec<(&'static str, String)> {
        let own = self.stored.preset().is_none().then(|| ("", self.v.t("grades-choice-scale-own").to_string()));
        own.into_iter().chain(self.choices::<Preset>("scale")).collect()
    }
}

/// A made-up student under the policy in the form, or why there is none.
#[derive(Template)]
#[template(path = "grades/example.html")]
struct Example<'a> {
    v: &'a Visit,
    working: Result<WorkingView, String>,
}

impl<'a> Example<'a> {
    fn new(visit: &'a Visit, form: &Form, stored: &PolicyFile) -> Self {
        let file = policy_form::read(form, stored.clone()).map_err(|trouble| visit.say(trouble.first_fault()));
        Self { v: visit, working: file.and_then(|file| made_up_student(visit, file).ok_or_else(String::new)) }
    }
}

/// The first category has a blank, and one item is worth double the points, so that every choice shows its effect.
fn made_up_student(visit: &Visit, file: PolicyFile) -> Option<WorkingView> {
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
    Some(WorkingView::of_marks(&grades::Course::new(file.policy, items).ok()?, &marks, visit.words))
}

fn page(visit: &Visit, form: &Form, stored: &PolicyFile) -> Page {
    visit.form_page(&Editor { v: visit, form, stored, example: Example::new(visit, form, stored) }, form)
}

async fn show(visit: Visit) -> Page {
    let stored = Course::read(&visit).await?.policy(None)?;
    page(&visit, &policy_form::fill(Form::blank(&visit), &stored), &stored)
}

async fn submit(visit: Visit, form: Form) -> Page {
    let stored = Course::read(&visit).await?.policy(None)?;
    let is_upload = form.value("action") == "upload";
    let save = async {
        let file = match is_upload {
            true => form.upload("policy").and_then(|file| Ok(PolicyFile::from_toml(&file.name, &file.bytes)?))?,
            false => policy_form::read(&form, stored.clone())?,
        };
        course::set_policy(&visit, form.origin, &file).await
    };
    if form.value("action") == "preview" {
        return page(&visit, &form, &stored);
    }
    let saved: Result<(), Trouble> = save.await;
    match saved {
        Ok(()) => {
            let reviews = Review::current(&visit, &Course::read(&visit).await?).await?;
            if reviews.iter().all(|review| review.audited.is_some()) {
                visit.done(&visit.path("/policy"), "grades-policy")
            } else {
                visit.done(&visit.path("/office"), "grades-policy-misfit")
            }
        }
        Err(trouble) if is_upload => page(&visit, &policy_form::fill(form.refused(trouble)?, &stored), &stored),
        Err(trouble) => page(&visit, &form.refused(trouble)?, &stored),
    }
}

async fn example_alone(visit: Visit, form: Form) -> Page {
    let stored = Course::read(&visit).await?.policy(None)?;
    Ok(Html(Example::new(&visit, &form, &stored).to_string()).into_response())
}

async fn download(visit: Visit, Query(wanted): Query<Version>) -> Page {
    let course = Course::read(&visit).await?;
    let name = format!("{}-{}.toml", course.place.slug, wanted.version.unwrap_or(course.policies.len() as i64));
    Ok(Download::new(&name, "application/toml; charset=utf-8", course.toml(wanted.version)?).into_response())
}
