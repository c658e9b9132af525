//! Correcting grades without an appeal, and the forms to sign.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::grades::corrections::{self, NewCorrections, Voiding};
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::decisions::{Decisions, MAX_TEXT};
use ventanilla_app::grades::pending::{self, Pending, ProposedChange};
use ventanilla_app::grades::review::Review;
use ventanilla_app::model::{Correction, Desk, Justification, JustificationState};
use ventanilla_app::people::staff::AccountNames;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Caution;

use crate::grades::{COORDINATOR, STAFF, paths};
use crate::http::{Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/corrections";
    Routes::of(Desk::Grades)
        .get(path, STAFF, show)
        .post(path, COORDINATOR, submit)
        .get("/grades/{slug}/corrections/{form}", STAFF, show_form)
        .post("/grades/{slug}/corrections/{form}/void", COORDINATOR, void)
}

#[derive(Template)]
#[template(path = "grades/corrections.html")]
struct Corrections<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    raises: Vec<ProposedChange>,
    singles: Vec<ProposedChange>,
    /// The groups that cast doubt on the policy. None of their grades is among the `raises`.
    suspects: Vec<&'a str>,
    /// The groups that the policy does not fit, whose grades are in no list.
    misfits: Vec<&'a str>,
    justified: Vec<(&'a Justification, bool)>,
    last_audit: usize,
    /// Each form's lines, newest first.
    forms: Vec<&'a [Correction]>,
}

impl Corrections<'_> {
    /// A form that was refused comes back with no tick that the coordinator had taken off.
    fn is_ticked(&self, change: &ProposedChange) -> bool {
        let was_sent = !self.form.value("last_audit").is_empty();
        change.caution.is_none() && (!was_sent || self.form.values("documents").any(|it| it == change.student.id))
    }

    /// Doubt about the policy is told once, at the top. A missing grade has no cause to prove.
    fn is_worth_saying(&self, change: &ProposedChange) -> bool {
        match change.caution {
            Some(Caution::Rules) => false,
            Some(Caution::Unproven) => change.position.in_force().is_some(),
            _ => true,
        }
    }
}

fn count_voided(lines: &[Correction]) -> usize {
    lines.iter().filter(|line| line.voided_at.is_some()).count()
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let (mut reviews, decisions) = (Review::current(ctx, &course).await?, Decisions::read(ctx, &course).await?);
    decisions.set_aside(&mut reviews);
    let (Pending { raises, singles }, suspects) =
        (Pending::new(&reviews, &decisions, ctx.words), pending::suspect_groups(&reviews));
    let made: Vec<_> = decisions.corrections.iter().filter(|it| ctx.oversees(&it.group_name)).cloned().collect();
    let forms = made.chunk_by(|a, b| a.form == b.form).rev().collect();
    let (justified, last_audit) = (decisions.last_justifications(&reviews), course.audits.len());
    let misfits = reviews.iter().filter(|it| it.audited.is_none()).map(|it| it.gradebook.group_name.as_str()).collect();
    ctx.form_page(&Corrections { ctx, form, raises, singles, suspects, misfits, justified, last_audit, forms }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx)).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    // A browser sends nothing for a box that is not ticked.
    let documents =
        form.values("document").next().is_none().then(|| form.values("documents").map(Into::into).collect());
    let corrected =
        async { corrections::correct(&ctx, form.write_ctx, NewCorrections { documents, ..form.parse()? }).await };
    match corrected.await {
        Ok(number) => ctx.done(&paths::change_form(&ctx, number), "grades-corrected"),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}

#[derive(Template)]
#[template(path = "grades/change_form.html")]
struct ChangeForm<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    course: &'a Course,
    number: i64,
    top: Decimal,
    /// Each group's lines, for a sheet that its professor signs.
    sheets: Vec<&'a [Correction]>,
    /// What can still be voided: the whole form, and then each line. Empty if nothing can.
    voidable: Vec<(String, String)>,
    names: AccountNames,
}

async fn form_page(ctx: &RequestContext, number: i64, form: &Form) -> HandlerResult {
    let (course, lines) = (Course::read(ctx).await?, corrections::form(ctx, number).await?);
    let (sheets, top) =
        (lines.chunk_by(|a, b| a.group_name == b.group_name).collect(), course.top_grade(Some(lines[0].policy))?);
    let standing = lines.iter().filter(|line| line.voided_at.is_none() && ctx.coordinates());
    let mut voidable: Vec<_> =
        standing.map(|it| (it.document.to_string(), format!("{} {}", it.document, it.name))).collect();
    if !voidable.is_empty() {
        voidable.insert(0, (String::new(), ctx.t("grades-whole-form").to_string()));
    }
    let names = AccountNames::read(ctx).await?;
    ctx.form_page(&ChangeForm { ctx, form, course: &course, number, top, sheets, voidable, names }, form)
}

async fn show_form(ctx: RequestContext, Path((_, number)): Path<(String, i64)>) -> HandlerResult {
    form_page(&ctx, number, &Form::blank(&ctx)).await
}

async fn void(ctx: RequestContext, Path((_, number)): Path<(String, i64)>, form: Form) -> HandlerResult {
    // The list's blank option is the whole form.
    let document = Some(form.value("document").to_owned()).filter(|document| !document.is_empty());
    let voiding = Voiding { reason: form.value("reason").to_owned(), document };
    match corrections::void(&ctx, form.write_ctx, number, voiding).await {
        Ok(()) => ctx.done(&paths::change_form(&ctx, number), "grades-voided"),
        Err(error) => form_page(&ctx, number, &form.refused(error)?).await,
    }
}
