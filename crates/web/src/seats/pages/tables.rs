//! The tables that several pages show.

use askama::Template;
use askama::filters::HtmlSafe;
use ventanilla_app::AppResult;
use ventanilla_app::seats::plans::{self, Decision, Planned};
use ventanilla_app::seats::profile::average_name;
use ventanilla_app::seats::read;
use ventanilla_app::seats::request_view::RequestView;
use ventanilla_app::seats::search::{self, SortBy};

use crate::http::{DataTable, Heading, RequestContext, TableCell, TableRow, cell};
use crate::seats::paths;

/// Who filed a request, as a link to it.
pub(super) fn student(ctx: &RequestContext, view: &RequestView) -> TableCell {
    let who = match (view.applicant.name.as_str(), view.applicant.document.as_str()) {
        ("", "") => TableCell::text(ctx.t("seats-erased")),
        ("", document) => TableCell::text(document),
        (name, document) => TableCell::text(name).note(document),
    };
    who.link(paths::request(ctx, view.id))
}

pub(super) fn course(view: &RequestView) -> TableCell {
    TableCell::text(view.course_name()).note(if view.title.is_empty() { "" } else { &view.course })
}

/// What staff should notice about a request, each with its tone.
pub(super) fn flags(ctx: &RequestContext, view: &RequestView) -> Vec<(&'static str, String)> {
    let flags = [
        (view.figures.unverified, "warn", "unverified"),
        (view.repeats.is_some(), "warn", "flagged"),
        (view.exception, "bad", "exception"),
        (view.leaves.is_some(), "plain", "change"),
        (!view.waived.is_empty(), "plain", "waived"),
        (view.is_stranded, "bad", "stranded"),
        (view.seat.is_some() && !view.missing.is_empty(), "bad", "ineligible"),
    ];
    let flags = flags
        .into_iter()
        .filter(|(is_so, ..)| *is_so)
        .map(|(_, tone, name)| (tone, ctx.t_of("seats-status", name).to_string()));
    let tier = view.figures.tier.map(|tier| ("plain", format!("{} {tier}", ctx.t("seats-label-tier"))));
    tier.into_iter().chain(flags).collect()
}

fn with_flags(ctx: &RequestContext, view: &RequestView, status: TableCell) -> TableCell {
    flags(ctx, view).into_iter().fold(status, |status, (tone, text)| status.badge(tone, text))
}

/// What the columns of [`request_headings`] sort by. A position follows the rule's own order.
pub(super) const REQUEST_ORDERS: [Option<SortBy>; 7] = [
    Some(SortBy::Student),
    Some(SortBy::Course),
    Some(SortBy::Pappi),
    Some(SortBy::Credits),
    None,
    Some(SortBy::Status),
    Some(SortBy::Number),
];

pub(super) fn request_headings(ctx: &RequestContext) -> [Heading; 7] {
    [
        Heading::text("role-student"),
        Heading::text("seats-label-course"),
        average(ctx),
        Heading::number("seats-label-credits").minor(),
        Heading::number("seats-label-position").minor().unsorted(),
        Heading::text("seats-label-status"),
        Heading::number("seats-label-number").minor(),
    ]
}

fn average(ctx: &RequestContext) -> Heading {
    Heading::number("seats-an-average").named(average_name(ctx))
}

pub(super) fn request_row(ctx: &RequestContext, view: &RequestView) -> TableRow {
    TableRow::new([
        student(ctx, view),
        course(view),
        cell(view.pappi),
        cell(view.figures.credits().map(u32::from)),
        cell(view.position),
        with_flags(ctx, view, TableCell::status(paths::tone(view.status), ctx.say(view.state()))),
        TableCell::text(view.id),
    ])
}

/// A few requests, whose order is the point.
pub(super) fn in_order<'a>(ctx: &'a RequestContext, name: &'static str, views: &[RequestView]) -> DataTable<'a> {
    let mut headings = request_headings(ctx).map(Heading::unsorted);
    if views.iter().all(|view| view.course == views[0].course) {
        headings[1] = std::mem::take(&mut headings[1]).minor();
    }
    let table = DataTable::new(ctx, name, headings).apart(name);
    table.whole(views.iter().map(|view| request_row(ctx, view)))
}

/// What a step or an allocation would decide.
#[derive(Template)]
#[template(ext = "html", source = "{{ table }}")]
pub(super) struct Results<'a> {
    table: DataTable<'a>,
    pub(super) total: usize,
    pub(super) seated: usize,
    /// How many would get a seat on figures that are not confirmed.
    pub(super) unverified: usize,
}

impl HtmlSafe for Results<'_> {}

impl<'a> Results<'a> {
    pub(super) async fn of(ctx: &'a RequestContext, mut decisions: Vec<Decision>) -> AppResult<Self> {
        let seated = || decisions.iter().filter(|decision| plans::gives_seat(decision));
        let unverified = read(ctx, |round, _| {
            Ok(seated().filter_map(|(id, _)| round.request(*id)).filter(|request| request.figures.unverified).count())
        });
        let (unverified, total, seated) = (unverified.await?, decisions.len(), seated().count());

        let table = DataTable::new(
            ctx,
            "seats-results",
            [
                Heading::text("role-student"),
                Heading::text("seats-label-course"),
                average(ctx).minor(),
                Heading::text("seats-label-result"),
                Heading::text("seats-label-why").unsorted(),
            ],
        );
        if !table.view.search.is_empty() {
            let found = search::mentioning(ctx, &table.view.search).await?;
            decisions.retain(|(id, _)| found.contains(&(*id).into()));
        }
        if let Some((column, is_descending)) = table.view.sort {
            match [SortBy::Student, SortBy::Course, SortBy::Pappi].get(column) {
                Some(&by) => search::sort(ctx, &mut decisions, |(id, _)| *id, by, is_descending).await?,
                None => decisions.sort_by_key(|decision| plans::gives_seat(decision) == is_descending),
            }
        }

        let row = |planned: &Planned| {
            let Planned { view, group, .. } = planned;
            let result = TableCell::status(
                if group.is_some() { "good" } else { "plain" },
                ctx.say(plans::result(group.as_deref())),
            );
            let why = TableCell::blank().note(planned.why(ctx));
            TableRow::new([student(ctx, view), course(view), cell(view.pappi), with_flags(ctx, view, result), why])
        };
        let count = decisions.len();
        let shown = plans::describe(ctx, decisions.drain(table.span(count)).collect()).await?;
        Ok(Self { table: table.page(count, shown.iter().map(row)), total, seated, unverified })
    }
}

/// A number of seats, or the words for no limit.
pub(super) fn limit(ctx: &RequestContext, seats: Option<u64>) -> TableCell {
    seats.map_or_else(|| TableCell::text(ctx.t("seats-no-limit")), |seats| cell(seats as usize))
}
