//! A course's first page: the next step, the outcomes that change, and a row for each group.

use std::cmp::Reverse;

use askama::Template;
use ventanilla_app::grades::overview::{CourseOverview, GroupSummary, NextStep};
use ventanilla_app::model::Desk;
use ventanilla_files::grades::report::wording;

use super::corrections::{change_cell, student_cell};
use crate::grades::{STAFF, paths};
use crate::http::{DataTable, HandlerResult, Heading, RequestContext, Routes, TableCell, TableRow, cell};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades).get("/grades/{slug}/office", STAFF, show)
}

#[derive(Template)]
#[template(path = "grades/overview.html")]
struct OverviewPage<'a> {
    ctx: &'a RequestContext,
    overview: CourseOverview,
}

fn is_awaited(group: &GroupSummary) -> bool {
    group.review.is_none()
}

fn is_misfit(group: &GroupSummary) -> bool {
    group.review.as_ref().is_some_and(|review| review.audited.is_none())
}

impl OverviewPage<'_> {
    /// How the ids of its messages end, its page, and its count.
    fn next(&self) -> Option<(&'static str, &'static str, usize)> {
        let (step, count) = self.overview.next?;
        let (name, page) = match step {
            NextStep::HandIn => ("hand-in", "/gradebooks"),
            NextStep::MendRules => ("rules", "/policy"),
            NextStep::SetPassMark => ("pass-mark", "/policy"),
            NextStep::Correct if self.ctx.coordinates() => ("correct", "/corrections"),
            NextStep::Correct => ("review", "/corrections"),
            NextStep::AnswerAppeals => ("appeals", "/appeals"),
            NextStep::AnswerLateAppeals => ("late", "/appeals"),
            NextStep::DecideLeftOut => ("left-out", "/left-out"),
            NextStep::Close => ("close", "/closing"),
            NextStep::AwaitGroups => ("groups", "/gradebooks"),
            NextStep::Publish => ("publish", "/publication"),
        };
        Some((name, page, count))
    }

    fn has_audits(&self) -> bool {
        self.overview.groups.iter().any(|it| it.review.as_ref().is_some_and(|review| review.audited.is_some()))
    }

    /// The page of corrections has them all.
    fn outcomes_shown(&self) -> usize {
        if self.ctx.is_phone { 3 } else { 8 }
    }

    fn outcomes(&self) -> DataTable<'_> {
        let (ctx, changes) = (self.ctx, self.overview.outcome_changes.iter().take(self.outcomes_shown()));
        let rows =
            changes.map(|it| TableRow::new([student_cell(ctx, it), TableCell::text(&it.group), change_cell(ctx, it)]));
        let headings = ["grades-column-student", "grades-column-group", "grades-column-change"]
            .map(|id| Heading::text(id).unsorted());
        DataTable::new(ctx, "grades-outcomes-title", headings)
            .apart("outcome-")
            .when_empty("grades-no-outcome-left")
            .whole(rows)
    }

    fn groups(&self) -> DataTable<'_> {
        let mut groups = Vec::from_iter(&self.overview.groups);
        groups.sort_by_key(|it| {
            Reverse((
                is_misfit(it),
                it.outcome_changes,
                it.unsettled + it.left_out,
                it.marks_changed,
                it.review.is_none(),
            ))
        });
        let table = DataTable::new(
            self.ctx,
            "grades-groups",
            [
                Heading::text("grades-column-group"),
                Heading::text("label-status"),
                Heading::number("grades-column-students").summed().minor(),
                Heading::number("grades-stat-to-correct").summed(),
                Heading::number("grades-stat-outcomes").summed().minor(),
                Heading::number("grades-column-corrected").summed().minor(),
            ],
        );
        table.rows(groups.into_iter().map(|group| self.row(group)))
    }

    fn row(&self, summary: &GroupSummary) -> TableRow {
        let ctx = self.ctx;
        let name =
            TableCell::text(ctx.t("grades-group").with("group", &summary.group.name)).note(&summary.group.professor);
        let blanks = || std::iter::repeat_with(TableCell::blank).take(4);
        let Some(review) = &summary.review else {
            return TableRow::new(
                [name, TableCell::status("plain", ctx.t("grades-not-handed-in"))].into_iter().chain(blanks()),
            );
        };
        let name = name.link(paths::audit(ctx, review.audit.number));
        let Some(audited) = &review.audited else {
            let why = review.misfits.first().map(|why| ctx.say(why)).unwrap_or_default();
            return TableRow::new(
                [name, TableCell::status("bad", ctx.t("grades-misfit")).note(why)].into_iter().chain(blanks()),
            );
        };

        let (unchecked, counted) = (audited.unchecked.len(), |id, count: usize| ctx.t(id).with("count", count));
        let state = match (audited.audit.findings.is_empty(), summary.unsettled) {
            _ if summary.outdated > 0 => TableCell::status("bad", counted("grades-count-outdated", summary.outdated)),
            (true, 0) if unchecked == 0 => TableCell::status("good", wording::verdict_label(audited, ctx.words)),
            (true, _) => TableCell::status("warn", wording::verdict_label(audited, ctx.words)),
            (false, 0) => TableCell::status("good", ctx.t("grades-all-settled")),
            (false, _) => TableCell::status("bad", wording::verdict_label(audited, ctx.words)),
        };
        let state = state
            .badge_if(
                unchecked > 0 && !audited.audit.findings.is_empty(),
                "warn",
                counted("grades-count-unchecked", unchecked),
            )
            .badge_if(
                summary.marks_changed > 0,
                "bad",
                ctx.t("grades-marks-changed").with("count", summary.marks_changed),
            )
            .badge_if(summary.has_other_changes, "warn", ctx.t("grades-other-changes"))
            .badge_if(summary.left_out > 0, "bad", counted("grades-count-left-out", summary.left_out))
            .badge_if(summary.proposed > 0, "warn", counted("grades-count-proposed", summary.proposed))
            .badge_if(summary.justified > 0, "plain", counted("grades-count-justified", summary.justified));
        let changes = cell(self.overview.has_pass_mark.then_some(summary.outcome_changes));
        TableRow::new([
            name,
            state,
            cell(audited.group.students.len()),
            cell(summary.unsettled),
            changes,
            cell(summary.corrected),
        ])
    }
}

async fn show(ctx: RequestContext) -> HandlerResult {
    ctx.page(&OverviewPage { ctx: &ctx, overview: CourseOverview::read(&ctx).await? })
}
