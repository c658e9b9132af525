//! Correcting grades without an appeal, and the forms to sign.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::grades::corrections::{self, NewCorrections, Voiding};
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::decisions::{Decisions, MAX_TEXT};
use ventanilla_app::grades::pending::{self, Pending, ProposedChange};
use ventanilla_app::grades::review::Review;
use ventanilla_app::grades::roll::Roll;
use ventanilla_app::model::{Correction, Desk, Justification, JustificationState};
use ventanilla_app::people::staff::AccountNames;
use ventanilla_rules::grades::{Caution, Fraction};

use crate::grades::{COORDINATOR, STAFF, paths};
use crate::http::{
    BulkButton, BulkForm, DataTable, Form, HandlerResult, Heading, RequestContext, Routes, TableCell, TableRow, cell,
};
use crate::records::RecordSheets;

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/corrections";
    Routes::of(Desk::Grades)
        .get(path, STAFF, show)
        .post(path, COORDINATOR, submit)
        .get("/grades/{slug}/forms", STAFF, list_forms)
        .get("/grades/{slug}/justifications", STAFF, list_justifications)
        .get("/grades/{slug}/corrections/{form}", STAFF, show_form)
        .post("/grades/{slug}/corrections/{form}/void", COORDINATOR, void)
}

#[derive(Template)]
#[template(path = "grades/corrections.html")]
struct Corrections<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    table: DataTable<'a>,
    /// Whether some change takes a decision of its own.
    has_singles: bool,
    /// The groups that cast doubt on the policy. None of their grades can be ticked.
    suspects: Vec<&'a str>,
    /// The groups that the policy does not fit, whose grades are in no list.
    misfits: Vec<&'a str>,
}

pub(super) fn student_cell(ctx: &RequestContext, ProposedChange { student, .. }: &ProposedChange) -> TableCell {
    TableCell::text(format!("{} {}", student.id, student.name).trim_end()).link(paths::finding(ctx, &student.id))
}

/// Only a grade that goes up is good news.
pub(super) fn tone(change: &ProposedChange) -> &'static str {
    if change.lowers() { "bad" } else { "good" }
}

/// It is sorted by how much the grade moves.
pub(super) fn change_cell(ctx: &RequestContext, change: &ProposedChange) -> TableCell {
    let before = change.position.in_force();
    let moves = before.map(|before| (&Fraction::from(change.grade) - &before.into()).to_short_decimal(6));
    let grades = cell(moves).shown_as(format!("{}\u{A0}→\u{A0}{}", ctx.grade(before), ctx.words.decimal(change.grade)));
    change
        .outcomes
        .iter()
        .fold(grades, |grades, (before, after)| grades.badge(tone(change), format!("{before} → {after}")))
}

fn change_row(ctx: &RequestContext, change: &ProposedChange) -> TableRow {
    // Doubt about the policy is told once, at the top. A missing grade has no cause to prove.
    let caution = change.caution.filter(|caution| match caution {
        Caution::Rules => false,
        Caution::Unproven => change.position.in_force().is_some(),
        _ => true,
    });
    let cause = caution
        .into_iter()
        .fold(TableCell::blank(), |cause, it| cause.badge("warn", ctx.t_of("grades-caution", it.code())));
    let cause = cause
        .badge_if(change.is_appealed, "", ctx.t("grades-under-appeal"))
        .note(&change.remark)
        .note(change.note.as_deref().unwrap_or_default());
    TableRow::new([
        student_cell(ctx, change),
        TableCell::text(ctx.t("grades-group").with("group", &change.group)),
        change_cell(ctx, change),
        cause,
    ])
}

/// The changes of outcome first. Only the raises can be ticked.
fn table<'a>(ctx: &'a RequestContext, form: &Form, pending: &Pending, last_audit: usize) -> DataTable<'a> {
    let others = pending.singles.iter().chain(&pending.appealed);
    let mut changes = Vec::from_iter(pending.raises.iter().map(|it| (it, true)).chain(others.map(|it| (it, false))));
    changes.sort_by_key(|(change, _)| change.outcomes.is_none());
    // A form that was refused comes back with no tick that the coordinator had taken off.
    let is_kept = |id: &str| form.value("last_audit").is_empty() || form.values("documents").any(|it| it == id);
    let row = |(change, is_raise): (&ProposedChange, bool)| {
        let (row, id) = (change_row(ctx, change), &change.student.id);
        if is_raise && ctx.coordinates() {
            row.choice("documents", id).ticked(change.caution.is_none() && is_kept(id))
        } else {
            row
        }
    };
    let button = BulkButton::new("correct", "grades-raise-ticked").asking("grades-raise-confirm").primary();
    let bulk = BulkForm {
        hidden: vec![("last_audit", last_audit.to_string())],
        ..BulkForm::new(ctx.path("/corrections"), [button])
    };
    let sorted = ["grades-column-student", "grades-column-group", "grades-column-change"].map(Heading::text);
    let table =
        DataTable::new(ctx, "grades-corrections", sorted.into_iter().chain([Heading::text("label-cause").unsorted()]));
    table.when_empty("grades-nothing-to-correct").bulk(bulk).rows(changes.into_iter().map(row))
}

/// Each student's last justification, with whether it holds.
pub(super) fn justifications<'a>(ctx: &'a RequestContext, entries: &[(&Justification, bool)]) -> DataTable<'a> {
    let mut entries = entries.to_vec();
    entries.sort_by_key(|(entry, holds)| *holds && entry.state != JustificationState::Proposed);
    let row = |(entry, holds): (&Justification, bool)| {
        let state = match holds || entry.state == JustificationState::Dismissed {
            true => TableCell::status("", ctx.t_of("grades-justification", entry.state.name())),
            false => TableCell::status("warn", ctx.t("grades-justification-lapsed")),
        };
        let figures =
            ctx.t("grades-justified-figures").with("grade", ctx.grade(entry.grade)).with("correct", entry.computed);
        let student = TableCell::text(format!("{} {}", entry.document, entry.name))
            .link(paths::finding(ctx, entry.document.as_str()));
        TableRow::new([student, state, TableCell::blank().note(figures).note(&entry.reason)])
    };
    let headings = [
        Heading::text("grades-column-student"),
        Heading::text("label-status"),
        Heading::text("grades-label-reason").unsorted(),
    ];
    DataTable::new(ctx, "grades-justifications", headings).rows(entries.into_iter().map(row))
}

#[derive(Template)]
#[template(path = "grades/list.html")]
struct ListPage<'a> {
    ctx: &'a RequestContext,
    title: &'static str,
    table: DataTable<'a>,
}

async fn list_justifications(ctx: RequestContext) -> HandlerResult {
    let course = Course::read(&ctx).await?;
    let (reviews, decisions) = (Review::current(&ctx, &course).await?, Decisions::read(&ctx, &course).await?);
    let table = justifications(&ctx, &decisions.last_justifications(&reviews));
    ctx.page(&ListPage { ctx: &ctx, title: "grades-justifications", table })
}

async fn list_forms(ctx: RequestContext) -> HandlerResult {
    let mut made = Decisions::read(&ctx, &Course::read(&ctx).await?).await?.corrections;
    made.retain(|line| ctx.oversees(&line.group_name));
    let row = |lines: &[Correction]| {
        let (Correction { form, at, .. }, voided) = (&lines[0], count_voided(lines));
        let name = TableCell::text(ctx.t("grades-form").with("number", *form)).link(paths::change_form(&ctx, form));
        let name = name.badge_if(voided == lines.len(), "bad", ctx.t("grades-void"));
        let name = name.badge_if(
            (1..lines.len()).contains(&voided),
            "warn",
            ctx.t("grades-lines-voided").with("count", voided),
        );
        TableRow::new([name, cell(lines.len()), TableCell::moment(*at, ctx.when(at))])
    };
    let headings = [
        Heading::text("grades-forms"),
        Heading::number("grades-column-students").summed(),
        Heading::text("label-date"),
    ];
    let table = DataTable::new(&ctx, "grades-forms", headings).when_empty("grades-no-forms");
    let table = table.rows(made.chunk_by(|a, b| a.form == b.form).rev().map(row));
    ctx.page(&ListPage { ctx: &ctx, title: "grades-forms", table })
}

fn count_voided(lines: &[Correction]) -> usize {
    lines.iter().filter(|line| line.voided_at.is_some()).count()
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let (mut roll, decisions) = (Roll::read(ctx, &course).await?, Decisions::read(ctx, &course).await?);
    decisions.set_aside(&mut roll.current);
    let (pending, suspects) = (Pending::new(&roll, &decisions, ctx.words), pending::suspect_groups(&roll.current));
    let (table, has_singles) = (table(ctx, form, &pending, course.audits.len()), !pending.singles.is_empty());
    let misfits =
        roll.current.iter().filter(|it| it.audited.is_none()).map(|it| it.gradebook.group_name.as_str()).collect();
    ctx.form_page(&Corrections { ctx, form, table, has_singles, suspects, misfits }, form)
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
    number: i64,
    sheets: RecordSheets<'a>,
    lines: &'a [Correction],
    /// What can still be voided: the whole form, and then each line. Empty if nothing can.
    voidable: Vec<(String, String)>,
    names: AccountNames,
}

async fn form_page(ctx: &RequestContext, number: i64, form: &Form) -> HandlerResult {
    let (lines, record) = (&corrections::form(ctx, number).await?, corrections::record(ctx, number).await?);
    let sheets = RecordSheets::new(ctx, &record, corrections::sheets(ctx, &record, lines).await?)?;
    let standing =
        lines.iter().filter(|line| line.voided_at.is_none() && ctx.coordinates() && ctx.closed_at().is_none());
    let mut voidable: Vec<_> =
        standing.map(|it| (it.document.to_string(), format!("{} {}", it.document, it.name))).collect();
    if !voidable.is_empty() {
        voidable.insert(0, (String::new(), ctx.t("grades-whole-form").to_string()));
    }
    let names = AccountNames::read(ctx).await?;
    ctx.form_page(&ChangeForm { ctx, form, number, sheets, lines, voidable, names }, form)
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
