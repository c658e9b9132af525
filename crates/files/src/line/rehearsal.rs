//! The answer of `line replay`: one log of arrivals under one or more staffings.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::Serialize;
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Outcome, Plan, Settings, Summary, Visit, replay};
use ventanilla_rules::line::{Class, PerClass};
use ventanilla_sheets::words::Words;

use super::arrivals::in_minutes;
use super::{Arrivals, class_name, percent, tenths_of_minutes};
use crate::export::{Cell, Csv, Listing, write_columns};

pub struct Rehearsal<'a> {
    pub arrivals: &'a Arrivals<'a>,
    pub plan: Plan,
    /// Each in turn takes the place of the plan's.
    pub counters: RangeInclusive<u16>,
}

/// The fields are those of the JSON. Waits are in minutes.
#[derive(Serialize)]
struct Figures {
    came: usize,
    served: usize,
    turned_away: usize,
    not_reached: usize,
    mean_wait: Option<Decimal>,
    ninth_decile_wait: Option<Decimal>,
    longest_wait: Option<Decimal>,
    promises: usize,
    promises_kept: usize,
    called_early: usize,
}

#[derive(Serialize)]
struct Staffing {
    counters: u16,
    #[serde(flatten)]
    classes: PerClass<Figures>,
}

impl Rehearsal<'_> {
    fn visits(&self, counters: u16) -> Vec<Visit> {
        replay(
            &self.arrivals.comers,
            &Plan { settings: Settings { counters, ..self.plan.settings }, ..self.plan.clone() },
        )
    }

    fn staffings(&self) -> impl Iterator<Item = Staffing> {
        self.counters.clone().map(|counters| {
            let visits = self.visits(counters);
            let of_class = |class| Summary::of(visits.iter().filter(|visit| visit.class == class), Moment(i64::MAX));
            Staffing { counters, classes: PerClass::from_fn(|class| of_class(class).into()) }
        })
    }

    /// Waits, people sent home and promises kept, for each staffing and class.
    pub fn write_summary(&self, out: &mut impl Write, words: Words) -> io::Result<()> {
        let row = |counters: u16, class: Class, figures: &Figures| {
            vec![
                u32::from(counters).into(),
                words.say(&class_name(class)).into(),
                figures.served.into(),
                figures.turned_away.into(),
                figures.not_reached.into(),
                figures.mean_wait.into(),
                figures.ninth_decile_wait.into(),
                figures.longest_wait.into(),
                percent(figures.promises_kept, figures.promises).into(),
            ]
        };
        let rows = self.staffings().flat_map(|it| Class::ALL.map(|class| row(it.counters, class, &it.classes[class])));
        let titles = ["counters", "class", "served", "turned-away", "not-reached", "mean", "most", "longest", "kept"];
        let header = titles.map(|title| words.t(format!("line-column-{title}")).to_string()).into();

        let (people, days) = (self.arrivals.comers.len(), self.arrivals.days);
        writeln!(out, "{}\n", words.t("line-replay-heading").with("people", people).with("days", days))?;
        write_columns(out, &Listing { header, rows: rows.collect(), ..Listing::default() }, words)?;
        writeln!(out, "\n{}", words.t("line-replay-legend"))
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let staffings: Vec<Staffing> = self.staffings().collect();
        serde_json::to_writer(&mut *out, &serde_json::json!({"days": self.arrivals.days, "staffings": staffings}))?;
        writeln!(out)
    }

    /// One row for each arrival, in input order. Several staffings follow one another, told apart by `counters`.
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let header = ["day", "arrival", "class", "not_before", "expected", "probably_by", "called"];
        let is_range = self.counters.len() > 1;
        let header = Vec::from_iter(header.into_iter().chain(is_range.then_some("counters")).chain(["unsure"]));
        let minute = |moment: Option<Moment>| Cell::from(moment.map(|moment| in_minutes(moment.0)));

        let mut csv = Csv::new(out, &header)?;
        for counters in self.counters.clone() {
            for (&(day, arrival), visit) in self.arrivals.written.iter().zip(self.visits(counters)) {
                let row = [
                    day.into(),
                    arrival.into(),
                    visit.class.code().into(),
                    minute(visit.promise.map(|promise| promise.not_before)),
                    minute(visit.promise.map(|promise| promise.expected)),
                    minute(visit.promise.map(|promise| promise.probably_by)),
                    minute(visit.called),
                ];
                let unsure = visit.promise.map(|promise| promise.unsure.to_string()).into();
                csv.row(&Vec::from_iter(
                    row.into_iter().chain(is_range.then(|| u32::from(counters).into())).chain([unsure]),
                ))?;
            }
        }
        csv.flush()
    }
}

impl From<Summary> for Figures {
    fn from(summary: Summary) -> Self {
        Self {
            came: summary.came,
            served: summary.count(Outcome::Served),
            turned_away: summary.count(Outcome::TurnedAway),
            not_reached: summary.count(Outcome::Waiting),
            mean_wait: summary.mean_wait().map(tenths_of_minutes),
            ninth_decile_wait: summary.wait_percentile(90).map(tenths_of_minutes),
            longest_wait: summary.wait_percentile(100).map(tenths_of_minutes),
            promises: summary.promises,
            promises_kept: summary.kept,
            called_early: summary.called_early,
        }
    }
}
