//! Every course of a round, with its demand beside its seats.

use std::cmp::Reverse;

use askama::Template;
use ventanilla_rules::seats::round::{Course, CourseId, Demand};

use crate::http::{Form, Page, Routes, Visit};
use crate::seats::{OFFICE, courses, read};

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("/seats/{slug}/courses", OFFICE, show).post("/seats/{slug}/courses", OFFICE, add)
}

#[derive(Template)]
#[template(path = "seats/demand.html")]
struct Chart<'a> {
    v: &'a Visit,
    form: &'a Form,
    bars: Vec<Bar>,
    /// How many requests the full width stands for.
    scale: usize,
    listed_only: bool,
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

async fn page(visit: &Visit, form: &Form) -> Page {
    let (mut bars, listed_only): (Vec<Bar>, _) = read(visit, |round, _| {
        let bar = |course: &Course| Bar { id: course.id, label: courses::label(course), demand: round.demand(course) };
        Ok((round.courses().iter().map(bar).collect(), round.settings().listed_only))
    })
    .await?;
    bars.sort_by_key(|bar| Reverse(bar.length()));
    let scale = bars.first().map_or(0, Bar::length).max(10);
    visit.form_page(&Chart { v: visit, form, bars, scale, listed_only }, form)
}

async fn show(visit: Visit) -> Page {
    page(&visit, &Form::blank(&visit)).await
}

async fn add(visit: Visit, form: Form) -> Page {
    match async { courses::set_group(&visit, form.origin, form.parse()?).await }.await {
        Ok(()) => visit.done(&visit.path("/courses"), "saved"),
        Err(trouble) => page(&visit, &form.refused(trouble)?).await,
    }
}
