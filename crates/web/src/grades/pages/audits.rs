//! The overview of a course, and each audit's page.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::AppError;
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::decisions::Decisions;
use ventanilla_app::grades::pending::{self, Pending};
use ventanilla_app::grades::review::{self, Comparison, Review};
use ventanilla_app::grades::{appeals, exports, versions};
use ventanilla_app::model::{AuditRecord, Desk, Gradebook, GroupRecord, Justification, JustificationState};
use ventanilla_app::people::staff::AccountNames;
use ventanilla_files::grades::Audited;
use ventanilla_files::grades::gradebook::Progress;
use ventanilla_files::grades::report::{Chart, GroupSection, OutcomeChanges, PolicySection, wording};
use ventanilla_rules::grades::AppealState;

use crate::grades::{STAFF, paths};
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes, download};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .get("/grades/{slug}/office", STAFF, overview)
        .get("/grades/{slug}/report", STAFF, report)
        .get("/grades/{slug}/audits/{id}", STAFF, audit)
        .get("/grades/{slug}/audits/{id}/marks", STAFF, marks)
        .post("/grades/{slug}/audits/{id}/withdrawal", STAFF, withdraw)
}

#[derive(Template)]
#[template(path = "grades/overview.html")]
struct Overview<'a> {
    ctx: &'a RequestContext,
    course: &'a Course,
    groups: Vec<(&'a GroupRecord, Option<&'a Review>)>,
    audited: Vec<&'a Audited>,
    open_appeals: usize,
    /// For the coordinator alone.
    to_correct: Option<usize>,
    suspicion: Option<String>,
    suspects: Vec<&'a str>,
    justified: Vec<(&'a Justification, bool)>,
    policy: PolicySection,
}

impl Overview<'_> {
    fn handed_in(&self) -> usize {
        self.groups.iter().filter(|(_, review)| review.is_some()).count()
    }

    fn wrong(&self) -> usize {
        self.audited.iter().map(|audited| audited.audit.findings.len()).sum()
    }

    fn has_fewer_to_correct(&self) -> bool {
        self.to_correct.is_some_and(|left| left < self.wrong())
    }

    /// How many of a group's findings are accepted as justified, or proposed to be.
    fn justifications(&self, group: &GroupRecord, state: JustificationState) -> usize {
        self.justified.iter().filter(|(it, holds)| *holds && it.state == state && it.group_name == group.name).count()
    }

    /// Nothing if the rules have no pass mark.
    fn outcomes_changed(&self) -> Option<usize> {
        let changed = |audited: &&Audited| {
            (!audited.group.course.policy().scale.bands.is_empty()).then(|| audited.outcomes_changed())
        };
        self.audited.iter().map(changed).sum()
    }

    /// Over all the group's versions, so that a further upload cannot bury a change.
    fn marks_changed(&self, group: &GroupRecord) -> i64 {
        self.course.standing_versions(&group.name).map(|gradebook| gradebook.marks_changed).sum()
    }
}

async fn overview(ctx: RequestContext) -> HandlerResult {
    let course = Course::read(&ctx).await?;
    let (mut reviews, policy) = (Review::current(&ctx, &course).await?, course.policy(None)?);
    let decisions = Decisions::read(&ctx, &course).await?;
    decisions.set_aside(&mut reviews);
    let open_appeals = appeals::visible(&ctx).await?.iter().filter(|appeal| appeal.state == AppealState::Open).count();
    let overseen = course.groups.iter().filter(|group| ctx.oversees(&group.name));
    let groups =
        overseen.map(|group| (group, reviews.iter().find(|it| it.gradebook.group_name == group.name))).collect();
    let audited = review::audited(&reviews);
    let suspicion = wording::suspicion(audited.iter().map(|it| it.audit.other_weights()), &policy.policy, ctx.words);
    let (suspicion, policy) = (suspicion.filter(|_| ctx.coordinates()), PolicySection::new(&policy, ctx.words));
    let to_correct = ctx.coordinates().then(|| Pending::new(&reviews, &decisions, ctx.words).count());
    let (suspects, justified) = (pending::suspect_groups(&reviews), decisions.last_justifications(&reviews));
    let (ctx, course) = (&ctx, &course);
    ctx.page(&Overview {
        ctx,
        course,
        groups,
        audited,
        open_appeals,
        to_correct,
        suspicion,
        suspects,
        justified,
        policy,
    })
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
        ventanilla_app::grades::withdrawal::may_withdraw(self.ctx, self.course, &self.review.gradebook)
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
        ventanilla_app::grades::withdrawal::withdraw(&ctx, form.write_ctx, audit.gradebook, form.parse()?).await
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
