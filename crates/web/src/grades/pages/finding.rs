//! One student's wrong or missing grade: the evidence, and correcting or justifying it.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::AppError;
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::decisions::{Decisions, MAX_TEXT};
use ventanilla_app::grades::evidence::Evidence;
use ventanilla_app::grades::pending::{ProposedChange, is_suspect};
use ventanilla_app::grades::{corrections, justifications};
use ventanilla_app::model::{Desk, Justification, JustificationState};
use ventanilla_app::people::staff::AccountNames;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::AppealState;

use crate::grades::{STAFF, paths};
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/findings";
    Routes::of(Desk::Grades).get(path, STAFF, show).post(path, STAFF, submit)
}

#[derive(Deserialize)]
struct Wanted {
    #[serde(default)]
    student: String,
}

#[derive(Template)]
#[template(path = "grades/finding.html")]
struct FindingPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    evidence: &'a Evidence,
    decisions: &'a Decisions,
    /// Nothing if the grade is right, or settled by a correction.
    change: Option<ProposedChange>,
    justification: Option<&'a Justification>,
    is_justified: bool,
    open_appeal: Option<i64>,
    last_audit: usize,
    top: Decimal,
    names: AccountNames,
}

async fn page(ctx: &RequestContext, student: &str, form: Form) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let (document, evidence) = Evidence::overseen(ctx, &course, student).await?;
    let decisions = Decisions::of_student(ctx, &course, &document).await?;
    let (audited, student) = (&evidence.audited, evidence.student);
    let justification = decisions.justification(audited, student);
    let proposal = justification.filter(|it| it.state == JustificationState::Proposed && ctx.coordinates());
    let form = form.with("reason", proposal.map_or("", |it| &it.reason));
    let change = |_| ProposedChange::new(audited, student, &decisions, ctx.words);
    let page = FindingPage {
        ctx,
        form: &form,
        evidence: &evidence,
        decisions: &decisions,
        change: decisions.remedy(audited, student).map(change),
        justification,
        is_justified: decisions.is_justified(audited, student),
        open_appeal: decisions.appeals.iter().find(|it| it.state == AppealState::Open).map(|it| it.number),
        last_audit: course.audits.len(),
        top: audited.group.course.policy().precision.out_of,
        names: AccountNames::read(ctx).await?,
    };
    ctx.form_page(&page, &form)
}

async fn show(ctx: RequestContext, Query(wanted): Query<Wanted>) -> HandlerResult {
    page(&ctx, &wanted.student, Form::blank(&ctx)).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let done = async {
        match form.value("action") {
            "correct" if !ctx.coordinates() => Err(AppError::forbidden()),
            "correct" => {
                let wanted =
                    corrections::NewCorrections { document: Some(form.value("document").into()), ..form.parse()? };
                Ok((
                    paths::change_form(&ctx, corrections::correct(&ctx, form.write_ctx, wanted).await?),
                    "grades-corrected",
                ))
            }
            _ => {
                justifications::record(&ctx, form.write_ctx, form.parse()?).await?;
                Ok((paths::finding(&ctx, form.value("document")), "saved"))
            }
        }
    };
    match done.await {
        Ok((path, news)) => ctx.done(&path, news),
        Err(error) => {
            let student = form.value("document").to_owned();
            page(&ctx, &student, form.refused(error)?).await
        }
    }
}
