//! Every course of a round, with its demand beside its seats.

use std::cmp::Reverse;

use askama::Template;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::access::Reach;
use ventanilla_app::seats::listing::label;
use ventanilla_app::seats::read;
use ventanilla_app::seats::setup::courses::{self, CourseGroup};
use ventanilla_rules::seats::round::{CourseId, Demand};

use crate::http::{DataTable, Form, HandlerResult, Heading, RequestContext, Routes, TableCell, TableRow, cell};
use crate::seats::{ANY_OFFICER, OFFICE, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/courses", ANY_OFFICER, show).post("/seats/{slug}/courses", OFFICE, add)
}

#[derive(Template)]
#[template(path = "seats/demand.html")]
struct DemandPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    table: DataTable<'a>,
    listed_only: bool,
    is_whole: bool,
}

/// One course's requests, as a bar.
#[derive(Template)]
#[template(path = "seats/demand_bar.html")]
struct Bar {
    demand: Demand,
    /// How many requests the full width stands for.
    scale: usize,
}

/// The class and the count of each part of a bar, from the left.
fn parts(demand: &Demand) -> [(&'static str, usize); 3] {
    [("taken", demand.taken), ("undecided", demand.undecided()), ("unseated", demand.unseated)]
}

fn length(demand: &Demand) -> usize {
    parts(demand).iter().map(|(_, count)| count).sum()
}

impl Bar {
    fn percent(&self, count: usize) -> String {
        format!("{:.2}%", 99.0 * count.min(self.scale) as f64 / self.scale as f64)
    }

    /// The class, the start and the width of each part.
    fn segments(&self) -> [(&'static str, String, String); 3] {
        let mut end = 0;
        parts(&self.demand).map(|(class, count)| {
            end += count;
            (class, self.percent(end - count), self.percent(count))
        })
    }

    /// Where the seats run out, if that is on the chart.
    fn limit(&self) -> Option<String> {
        self.demand.seats.filter(|seats| *seats <= self.scale as u64).map(|seats| self.percent(seats as usize))
    }
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let (mut courses, listed_only): (Vec<_>, _) = read(ctx, |round, _| {
        let reach = Reach::of(ctx);
        let courses = reach.courses(round).map(|course| (course.id, label(course), round.demand(course)));
        Ok((courses.collect(), round.settings().listed_only))
    })
    .await?;
    let shortage = |demand: &Demand| demand.seats.map_or(0, |seats| (length(demand) as u64).saturating_sub(seats));
    courses.sort_by_key(|(.., demand)| Reverse((shortage(demand), length(demand))));
    let scale = courses.iter().map(|(.., demand)| length(demand)).fold(10, usize::max);

    let row = |(id, label, demand): (CourseId, String, Demand)| {
        let counts = parts(&demand).map(|(_, count)| cell(count));
        let seats = super::tables::limit(ctx, demand.seats);
        let bar = cell(length(&demand)).shown_as("").markup(&Bar { demand, scale });
        TableRow::new([TableCell::text(label).link(paths::course(ctx, id)), bar, seats].into_iter().chain(counts))
    };
    let is_whole = Reach::of(ctx).is_whole();
    let counts = ["seats-label-seats", "seats-count-taken", "seats-count-undecided", "seats-count-unseated"]
        .map(|id| Heading::number(id).summed());
    let headings =
        [Heading::text("seats-label-course"), Heading::number("seats-label-demand").minor()].into_iter().chain(counts);
    let table = DataTable::new(ctx, "seats-demand-title", headings)
        .when_empty(if is_whole { "seats-no-courses" } else { "seats-department-empty" })
        .rows(courses.into_iter().map(row));
    ctx.form_page(&DemandPage { ctx, form, table, listed_only, is_whole }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx)).await
}

async fn add(ctx: RequestContext, form: Form) -> HandlerResult {
    let added = async {
        let input: CourseGroup = form.parse()?;
        // An empty number reads as `null`, which would lift the limit.
        let seats = input.seats.filter(Option::is_some);
        courses::set_group(&ctx, form.write_ctx, CourseGroup { seats, ..input }).await
    };
    match added.await {
        Ok(()) => ctx.done(&ctx.path("/courses"), "saved"),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}
