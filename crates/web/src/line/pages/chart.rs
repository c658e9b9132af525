//! A manager's figures: totals for each class, and charts by hour.

use askama::Template;
use askama::filters::HtmlSafe;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::line::reports::report::Breakdown;
use ventanilla_files::line::percent;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{self, MINUTE, Outcome, Summary};
use ventanilla_rules::line::{Class, PerClass};

use crate::http::RequestContext;

/// Where the bars stand and how high the tallest is, in percent of a chart's height. The rest is room for labels.
const BASE: f64 = 87.0;
const TALLEST: f64 = 76.0;

/// With more hours than this, there is no room for a value above each bar.
const ROOMY_HOURS: usize = 11;

#[derive(Template)]
#[template(path = "line/figures.html")]
pub(super) struct FiguresView<'a> {
    ctx: &'a RequestContext,
    /// The same for every day, or else none.
    limit_minutes: Option<u32>,
    totals: PerClass<Summary>,
    /// With their names, if people came for more than one.
    services: Vec<(String, Summary)>,
    charts: [Chart; 2],
}

impl HtmlSafe for FiguresView<'_> {}

struct Chart {
    /// Its title is the message `line-chart-{name}`.
    name: &'static str,
    hours: Vec<(usize, PerClass<i64>)>,
}

/// Lengths are percentages of the chart, so that it stretches and its text does not.
struct Bar {
    class: Class,
    value: i64,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

impl<'a> FiguresView<'a> {
    pub(super) fn new(ctx: &'a RequestContext, profile: &BranchProfile, visits: &[live::Visit], now: Moment) -> Self {
        let Breakdown { totals, hours, services } = Breakdown::of(ctx, profile, visits, now);
        let chart = |name, value: fn(&Summary) -> i64| Chart {
            name,
            hours: hours.iter().map(|(hour, it)| (*hour, PerClass::from_fn(|class| value(&it[class])))).collect(),
        };
        let mut limits = visits.iter().map(|visit| profile.limit_for(visit));
        Self {
            ctx,
            services,
            limit_minutes: limits.next().filter(|first| limits.all(|limit| limit == *first)),
            totals,
            charts: [chart("arrivals", |it| it.came as i64), chart("waits", |it| it.mean_wait().map_or(0, minutes))],
        }
    }

    fn is_empty(&self) -> bool {
        self.totals.senior.came + self.totals.ordinary.came == 0
    }

    /// Each row's label, and its value for each class and then each service.
    fn rows(&self) -> Vec<(String, Vec<String>)> {
        let row = |name: &str, value: &dyn Fn(&Summary) -> Option<String>| {
            let columns =
                [&self.totals.senior, &self.totals.ordinary].into_iter().chain(self.services.iter().map(|it| &it.1));
            let values = columns.map(|summary| value(summary).unwrap_or_else(|| "–".to_owned())).collect();
            (
                self.ctx.t_of("line-figure", name).with("limit", self.limit_minutes.unwrap_or_default()).to_string(),
                values,
            )
        };
        let count = |count: usize| Some(count.to_string());
        let wait = |wait: Option<i64>| Some(format!("{} min", minutes(wait?)));
        let share = |part, whole| Some(format!("{}\u{A0}%", self.ctx.words.decimal(percent(part, whole)?)));
        let mut rows = vec![row("came", &|it| count(it.came))];
        rows.extend(Outcome::ALL.map(|outcome| row(outcome.code(), &|it| count(it.count(outcome)))));
        rows.extend([
            row("mean", &|it| wait(it.mean_wait())),
            row("longest", &|it| wait(it.wait_percentile(100))),
            row(if self.limit_minutes.is_some() { "over-limit" } else { "over-limits" }, &|it| count(it.over_limit)),
            row("kept", &|it| share(it.kept, it.promises)),
        ]);
        rows
    }
}

impl Chart {
    fn is_roomy(&self) -> bool {
        self.hours.len() <= ROOMY_HOURS
    }

    fn most(&self) -> i64 {
        self.hours.iter().map(|(_, values)| values.senior.max(values.ordinary)).max().unwrap_or(0)
    }

    /// A short day's bars are no wider than those of a six-hour one.
    fn step(&self) -> f64 {
        100.0 / self.hours.len().max(6) as f64
    }

    fn bars(&self) -> Vec<Bar> {
        let (step, most) = (self.step(), self.most().max(1) as f64);
        let bar = |index: usize, class: Class, value: i64| {
            let height = TALLEST * value as f64 / most;
            let x = step * (index as f64 + if class == Class::Senior { 0.1 } else { 0.52 });
            Bar { class, value, x, y: BASE - height, width: step * 0.38, height }
        };
        let hours = self.hours.iter().enumerate();
        hours.flat_map(|(index, (_, values))| Class::ALL.map(|class| bar(index, class, values[class]))).collect()
    }

    /// Where each hour is written.
    fn labels(&self) -> Vec<(f64, usize)> {
        let labels =
            self.hours.iter().enumerate().map(|(index, (hour, _))| (self.step() * (index as f64 + 0.5), *hour));
        labels.step_by(if self.is_roomy() { 1 } else { 2 }).collect()
    }
}

pub(super) fn minutes(milliseconds: i64) -> i64 {
    (milliseconds + MINUTE / 2) / MINUTE
}
