//! Every course of a round, with its demand beside its seats.

use std::cmp::Reverse;

use askama::Template;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::access::Reach;
use ventanilla_app::seats::read;
use ventanilla_app::seats::setup::courses::{self, CourseGroup};
use ventanilla_rules::seats::round::{Course, CourseId, Demand};

use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::seats::{ANY_OFFICER, OFFICE, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/courses", ANY_OFFICER, show).post("/seats/{slug}/courses", OFFICE, add)
}

#[derive(Template)]
#[template(path = "seats/demand.html")]
struct Chart<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    bars: Vec<Bar>,
    /// How many requests the full width stands for.
    scale: usize,
    listed_only: bool,
    is_whole: bool,
}

struct Bar {
    id: CourseId,
    label: String,
    demand: Demand,
}

impl Bar {
    /// The class and the count of each part, from the left.
    fn parts(&self) -> [(&'static str, usize); 3] {
        [("taken", self.demand.taken), ("undecided", self.demand.undecided()), ("unseated", self.demand.unseated)]
    }

    fn length(&self) -> usize {
        self.parts().iter().map(|(_, count)| count).sum()
    }
}

impl Chart<'_> {
    fn percent(&self, count: usize) -> String {
        format!("{:.2}%", 99.0 * count.min(self.scale) as f64 / self.scale as f64)
    }

    /// The class, the start and the width of each part of a bar.
    fn segments(&self, bar: &Bar) -> [(&'static str, String, String); 3] {
        let mut end = 0;
        bar.parts().map(|(class, count)| {
            end += count;
            (class, self.percent(end - count), self.percent(count))
        })
    }

    /// Where the seats run out, if that is on the chart.
    fn limit(&self, bar: &Bar) -> Option<String> {
        bar.demand.seats.filter(|seats| *seats <= self.scale as u64).map(|seats| self.percent(seats as usize))
    }
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let (mut bars, listed_only): (Vec<Bar>, _) = read(ctx, |round, _| {
        let bar = |course: &Course| Bar {
            id: course.id,
            label: ventanilla_app::seats::listing::label(course),
            demand: round.demand(course),
        };
        Ok((Reach::of(ctx).courses(round).map(bar).collect(), round.settings().listed_only))
    })
    .await?;
    bars.sort_by_key(|bar| Reverse(bar.length()));
    let scale = bars.first().map_or(0, Bar::length).max(10);
    ctx.form_page(&Chart { ctx, form, bars, scale, listed_only, is_whole: Reach::of(ctx).is_whole() }, form)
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
