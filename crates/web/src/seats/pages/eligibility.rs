//! What a request needs in order to take a seat.

use askama::Template;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::profile::RoundProfile;
use ventanilla_app::seats::read;
use ventanilla_app::seats::requirements::{self, ColumnTally, NewRequirement};
use ventanilla_files::seats::allocation::Requirement;
use ventanilla_rules::seats::round::Comparison;

use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/eligibility", OFFICE, show).post(
        "/seats/{slug}/eligibility",
        OFFICE,
        change,
    )
}

#[derive(Template)]
#[template(path = "seats/eligibility.html")]
struct EligibilityPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    profile: RoundProfile,
    /// The columns with a choice of a few values, and the rest.
    choices: Vec<ColumnTally>,
    others: Vec<ColumnTally>,
    ineligible: usize,
    with_prerequisites: usize,
}

impl EligibilityPage<'_> {
    fn requirement(&self, column: &ColumnTally) -> Option<&Requirement> {
        self.profile.requirements.iter().find(|it| it.column == column.title && it.comparison == Comparison::Is)
    }

    fn form_of(&self, column: &str) -> Form {
        filled(self.ctx, &self.profile, column)
    }

    /// The requirements, and then the conditions of the tiers, each with its tier.
    fn conditions(&self) -> Vec<(&Requirement, Option<u32>)> {
        let tiers = self.profile.tiers.iter().zip((1..).map(Some));
        self.profile.requirements.iter().map(|requirement| (requirement, None)).chain(tiers).collect()
    }

    fn columns(&self) -> Vec<(&str, &str)> {
        self.others.iter().chain(&self.choices).map(|it| (&*it.title, &*it.title)).collect()
    }

    fn comparisons(&self) -> Vec<(&'static str, String)> {
        let names = ["at-least", "at-most", "is-not", "above", "below", "is"];
        Comparison::ALL
            .iter()
            .zip(names)
            .map(|(it, name)| (it.sign(), self.ctx.t_of("seats-compare", name).to_string()))
            .collect()
    }

    /// The form that was refused, if it was this column's.
    fn sent(&self, column: &ColumnTally) -> Option<&Form> {
        Some(self.form).filter(|form| form.value("comparison").is_empty() && form.value("column") == column.title)
    }

    /// The required columns that only an uploaded form has, so that nobody who files here can meet them.
    fn unasked(&self) -> Vec<String> {
        let columns = || self.choices.iter().chain(&self.others);
        let unasked = self.profile.requirements.iter().filter(|requirement| {
            !self.profile.asks_about(requirement)
                && !columns().any(|it| (it.is_in_roster || it.is_figure) && it.title == requirement.column)
        });
        unasked.map(|requirement| requirement.column.clone()).collect()
    }

    fn is_wanted(&self, column: &ColumnTally, value: &str) -> bool {
        match self.sent(column) {
            Some(form) => form.values("value").any(|ticked| ticked == value),
            None => self.requirement(column).is_some_and(|requirement| requirement.accepts(value)),
        }
    }
}

fn filled(ctx: &RequestContext, profile: &RoundProfile, column: &str) -> Form {
    let wanted = profile.requirements.iter().filter(|it| it.column == column).flat_map(|it| &it.wanted);
    wanted.fold(Form::blank(ctx), |form, value| form.with("value", value)).editing(profile.conditions_version())
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let ctx = &ctx.at(ctx.place().id).await?;
    let (choices, others) = requirements::columns(ctx).await?.into_iter().partition(ColumnTally::is_choice);
    let (ineligible, with_prerequisites) = read(ctx, |round, _| {
        let courses = || round.courses().iter();
        let ineligible = courses().map(|course| round.demand(course).ineligible).sum();
        Ok((ineligible, courses().filter(|course| !course.description.prerequisites.is_empty()).count()))
    })
    .await?;
    let profile = RoundProfile::of(ctx)?;
    ctx.form_page(&EligibilityPage { ctx, form, profile, choices, others, ineligible, with_prerequisites }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx)).await
}

async fn change(ctx: RequestContext, form: Form) -> HandlerResult {
    let column = form.value("column").to_owned();
    let input = NewRequirement {
        column: column.clone(),
        value: form.values("value").map(Into::into).collect(),
        comparison: Comparison::ALL.into_iter().find(|it| it.sign() == form.value("comparison")).unwrap_or_default(),
        tier: form.value("action") == "tier" || form.flag("tier"),
    };
    let changed = match form.value("action") {
        "require" | "tier" => requirements::require(&ctx, form.write_ctx, form.seen(), input).await,
        "continue" => requirements::note_review(&ctx, form.write_ctx).await,
        _ => requirements::remove(&ctx, form.write_ctx, form.seen(), input).await,
    };
    match changed {
        Ok(()) if form.value("action") == "continue" => ctx.redirect(&ctx.path("/office")),
        Ok(()) => ctx.done(&ctx.path("/eligibility"), "saved"),
        Err(error) => {
            let profile = RoundProfile::of(&*ctx.at(ctx.place().id).await?)?;
            page(&ctx, &form.refused_edit(error, filled(&ctx, &profile, &column))?).await
        }
    }
}
