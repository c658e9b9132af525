//! Each audit's page, and the reports to download.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::AppError;
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::decisions::Decisions;
use ventanilla_app::grades::review::{Comparison, Review};
use ventanilla_app::grades::{exports, versions};
use ventanilla_app::model::{AuditRecord, Desk, Gradebook, Justification};
use ventanilla_app::people::staff::AccountNames;
use ventanilla_files::grades::gradebook::Progress;
use ventanilla_files::grades::report::{GroupSection, OutcomeChanges, PolicySection};

use crate::grades::{STAFF, paths};
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes, download};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .get("/grades/{slug}/report", STAFF, report)
        .get("/grades/{slug}/audits/{id}", STAFF, audit)
        .get("/grades/{slug}/audits/{id}/marks", STAFF, marks)
        .post("/grades/{slug}/audits/{id}/withdrawal", STAFF, withdraw)
}

#[derive(Template)]
#[template(path = "grades/audit.html")]
struct AuditPage<'a> {
    ctx: &'a RequestContext,
    course: &'a Course,
    form: &'a Form,
    review: &'a Review,
    comparison: Option<Comparison>,
    justified: Vec<(&'a Justification, bool)>,
    names: AccountNames,
}

impl AuditPage<'_> {
    /// The group's current audit, if it is not this one.
    fn superseded_by(&self) -> Option<AuditRecord> {
        self.course.current_audit(&self.review.gradebook.group_name).filter(|it| it.number != self.review.audit.number)
    }

    /// The version that this one is compared with.
    fn compared_with(&self) -> i64 {
        let Gradebook { group_name, number, .. } = &self.review.gradebook;
        versions::earlier(self.course, group_name, *number).first().map_or(0, |gradebook| gradebook.version)
    }

    fn may_withdraw(&self) -> bool {
        ventanilla_app::grades::uploads::withdrawal::may_withdraw(self.ctx, self.course, &self.review.gradebook)
    }

    /// All the group's audits, newest first.
    fn history(&self) -> impl Iterator<Item = (&AuditRecord, &Gradebook)> {
        let audits = self.course.audits.iter().rev().filter_map(|it| Some((it, self.course.gradebook(it.gradebook)?)));
        audits.filter(|(_, gradebook)| gradebook.group_name == self.review.gradebook.group_name)
    }

    /// Each list that is not empty, with the name of its message and its tone.
    fn progress<'p>(&self, progress: &'p Progress) -> Vec<(&'static str, &'static str, &'p [String])> {
        let lists = [
            ("other-marks", "bad", &progress.fixed_with_other_marks[..]),
            ("unchecked", "bad", &progress.unchecked),
            ("fixed", "good", &progress.fixed),
            ("remaining", "warn", &progress.remaining),
            ("new", "warn", &progress.new),
        ];
        lists.into_iter().filter(|(.., students)| !students.is_empty()).collect()
    }

    /// The columns that a person assigned, which the audit takes on trust.
    fn assigned(&self) -> Vec<String> {
        let titles = self.review.transcript.titles.iter();
        let described = titles
            .filter_map(|title| Some(super::settings::describe(self.ctx, &title.label, title.assigned.as_ref()?)));
        described.collect()
    }
}

async fn audit(ctx: RequestContext, Path((_, id)): Path<(String, i64)>) -> HandlerResult {
    let form = Form::blank(&ctx);
    audit_page(ctx, id, form).await
}

async fn withdraw(ctx: RequestContext, Path((_, id)): Path<(String, i64)>, form: Form) -> HandlerResult {
    let audit = Course::read(&ctx).await?.audit(id).ok_or_else(AppError::not_found)?;
    match async {
        ventanilla_app::grades::uploads::withdrawal::withdraw(&ctx, form.write_ctx, audit.gradebook, form.parse()?)
            .await
    }
    .await
    {
        Ok(()) => ctx.done(&ctx.path("/office"), "grades-withdrawn"),
        Err(error) => audit_page(ctx, id, form.refused(error)?).await,
    }
}

async fn audit_page(ctx: RequestContext, id: i64, form: Form) -> HandlerResult {
    let course = Course::read(&ctx).await?;
    let review = Review::overseen(&ctx, &course, id).await?;
    let (comparison, names) = (review.comparison(&ctx, &course).await?, AccountNames::read(&ctx).await?);
    let decisions = Decisions::read(&ctx, &course).await?;
    let (app, ctx, mut reviews) = (&ctx.app, ctx.clone(), [review]);
    let render = move || {
        decisions.set_aside(&mut reviews);
        let justified = decisions.last_justifications(&reviews);
        let (ctx, course, form, review) = (&ctx, &course, &form, &reviews[0]);
        ctx.form_page(&AuditPage { ctx, course, form, review, comparison, justified, names }, form)
    };
    app.run_blocking(render).await?
}

async fn report(ctx: RequestContext, Query(wanted): Query<exports::ReportQuery>) -> HandlerResult {
    download(exports::report(&ctx, wanted).await)
}

async fn marks(ctx: RequestContext, Path((_, id)): Path<(String, i64)>) -> HandlerResult {
    download(exports::marks(&ctx, id).await)
}
