//! A branch's downloads.

use jiff::civil::Date;
use ventanilla_files::export::{Cell, Listing};
use ventanilla_files::line::{HistoryCsv, tenths_of_minutes};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::PerClass;
use ventanilla_rules::line::live::{BookingId, Day, Outcome, Visit};
use ventanilla_sheets::words::Message;

use super::history::{self, DateRange, Period};
use super::report::{self, BranchReport};
use crate::export::{self, Export, FileType, Tables};
use crate::line::bookings::private_page;
use crate::line::profile::BranchProfile;
use crate::line::reports::branches::{BranchFigures, BranchesReport};
use crate::{AppError, AppResult, Context};

#[rustfmt::skip]
const TICKET_COLUMNS: [&str; 13] = [
    "day", "ticket", "service", "class", "arrived", "promised", "called", "ended", "wait", "limit", "counter", "clerk",
    "outcome",
];

fn report_name(ctx: &Context, Period { from, to }: Period) -> String {
    export::name(ctx, "report", &format!("{from} {to}"))
}

pub async fn report(ctx: &Context, dates: &DateRange) -> AppResult<Export> {
    let report = BranchReport::read(ctx, dates).await?;
    export::tables(ctx, report_name(ctx, report.period), FileType::Xlsx, move |ctx, tables| {
        let service = |service| report.profile.service_name(ctx, service).into();
        tables.add(report.by(ctx, "day", |date, _| Some(date), Cell::Date), [])?;
        tables.add(report.by(ctx, "service", |_, visit| Some(visit.service), service), [])?;
        tables.add(report.by_hour(ctx), [])?;
        tables.add(report.by_clerk(ctx), [])?;
        for listing in
            report.rating_listings(ctx).into_iter().chain([report.comments(ctx)]).filter(|it| !it.rows.is_empty())
        {
            tables.add(listing, [])?;
        }
        add_outages(ctx, tables, &report.outages())?;
        add_tickets(ctx, tables, &report, "line-long-waits", report.long_waits().into_iter())?;
        add_tickets(ctx, tables, &report, "line-tickets-title", report.past.visits())
    })
    .await
}

fn add_outages(ctx: &Context, tables: &mut Tables<'_>, outages: &[Message]) -> AppResult<()> {
    let (name, rows) = (ctx.t("line-outages").to_string(), outages.iter().map(|it| vec![ctx.say(it).into()]).collect());
    if outages.is_empty() { Ok(()) } else { tables.add(Listing { header: vec![name.clone()], name, rows }, []) }
}

fn add_tickets<'a>(
    ctx: &Context,
    tables: &mut Tables<'_>,
    report: &BranchReport,
    title: &str,
    visits: impl Iterator<Item = (Date, &'a Visit)>,
) -> AppResult<()> {
    let header = TICKET_COLUMNS.map(|title| ctx.t_of("line-by", title).to_string()).into();
    let row = ticket_row(ctx, &report.profile);
    let rows = visits.map(|(date, visit)| row(date, visit, report.clerk(visit)));
    tables.add(Listing { name: ctx.t(title).to_string(), header, rows: Vec::new() }, rows)
}

/// What gives a visit's cells under [`TICKET_COLUMNS`], from its date and its clerk.
fn ticket_row(ctx: &Context, profile: &BranchProfile) -> impl Fn(Date, &Visit, Option<&str>) -> Vec<Cell<'static>> {
    let classes = PerClass::from_fn(|class| ctx.t_of("line-label", class.code()).to_string());
    let outcomes = Outcome::ALL.map(|outcome| ctx.t_of("line-outcome", outcome.code()).to_string());
    let clock =
        move |moment: Option<Moment>| moment.map(|it| Cell::Time(profile.calendar.time_zone.local(it).time())).into();
    move |date, visit, clerk| {
        vec![
            Cell::Date(date),
            visit.ticket.map(|_| visit.label.to_string()).into(),
            profile.service_name(ctx, visit.service).into(),
            classes[visit.class].clone().into(),
            clock(Some(visit.arrived)),
            clock(visit.promise.map(|promise| promise.probably_by)),
            clock(visit.called),
            clock(visit.ended),
            visit.wait.map(tenths_of_minutes).into(),
            profile.limit_for(visit).into(),
            visit.counter.map(u32::from).into(),
            clerk.map(str::to_owned).into(),
            outcomes[visit.outcome as usize].clone().into(),
        ]
    }
}

/// The totals, what became of each branch's people, and every wait over the limit.
pub async fn by_branch(ctx: &Context, dates: &DateRange) -> AppResult<Export> {
    let report = BranchesReport::read(ctx, dates).await?;
    export::tables(ctx, report_name(ctx, report.period), FileType::Xlsx, move |ctx, tables| {
        let name = |branch: &BranchFigures| Cell::from(branch.ctx.place().name.clone());
        tables.add(report.listing(ctx), [])?;
        tables.add(
            report::totals(ctx, "branch", report.branches.iter().map(|it| (name(it), it.figures.all.clone()))),
            [],
        )?;
        add_outages(ctx, tables, &report.outages())?;
        report.ratings(ctx).into_iter().try_for_each(|ratings| tables.add(ratings, []))?;
        let header =
            ["branch"].into_iter().chain(TICKET_COLUMNS).map(|title| ctx.t_of("line-by", title).to_string()).collect();
        let rows = report.branches.iter().flat_map(|branch| {
            let row = ticket_row(ctx, &branch.profile);
            branch
                .long_waits
                .iter()
                .map(move |(date, visit, clerk)| [vec![name(branch)], row(*date, visit, clerk.as_deref())].concat())
        });
        tables.add(Listing { name: ctx.t("line-long-waits").to_string(), header, rows: Vec::new() }, rows)
    })
    .await
}

/// The whole history, as `ventanilla line replay` reads it.
pub async fn arrivals(ctx: &Context) -> AppResult<Export> {
    let (profile, days) = (BranchProfile::of(ctx)?, history::read(ctx, None, None).await?.days);
    export::write(ctx, export::name(ctx, "arrivals", ""), FileType::Csv, move |ctx, out| {
        let kind = |day: &Day| profile.calendar.kind_name(ctx, day.hours.kind);
        let mut csv = HistoryCsv::new(out)?;
        Ok(days
            .iter()
            .try_for_each(|(date, day)| csv.day(*date, day, &kind(day), |service| profile.service_code(service)))?)
    })
    .await
}

/// An iCalendar file with the one event.
pub async fn appointment(ctx: &Context, id: BookingId) -> AppResult<Export> {
    let found = ctx.app.branches.read(ctx.place().id, |branch, _| {
        let booking = *branch.booking(id)?;
        Some((booking, branch.service(booking.service).map_or(1, |service| service.service_seconds.div_ceil(60))))
    });
    let (booking, minutes) = found.await?.ok_or_else(AppError::not_found)?;
    let title =
        ctx.t("line-appointment-for").with("service", BranchProfile::of(ctx)?.service_name(ctx, booking.service));
    let time = |at: Moment| crate::rfc3339(Moment(at.0 / 1000 * 1000)).replace(['-', ':'], "");
    let text = |text: &str| text.replace('\\', "\\\\").replace(',', "\\,").replace(';', "\\;").replace('\n', "\\n");
    let lines = [
        "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Ventanilla//EN\r\nBEGIN:VEVENT".to_owned(),
        format!("UID:{}-{}@ventanilla", ctx.place().id, id.0),
        format!("SEQUENCE:{}", booking.moves),
        format!("DTSTAMP:{}", time(ctx.now())),
        format!("DTSTART:{}", time(booking.at)),
        format!("DTEND:{}", time(booking.at.plus_seconds(60 * i64::from(minutes)))),
        format!("SUMMARY:{}", text(&title.to_string())),
        format!("LOCATION:{}", text(&ctx.place().name)),
        format!("DESCRIPTION:{}", text(&ctx.link_to(&private_page(ctx, id)))),
        "END:VEVENT\r\nEND:VCALENDAR".to_owned(),
    ];
    let file: String = lines.iter().flat_map(|lines| lines.split("\r\n")).map(folded).collect();
    Export::of_bytes(export::name(ctx, "appointment", ""), FileType::Calendar, &file)
}

/// A line of at most 75 bytes, or several of which all but the first start with a space.
fn folded(line: &str) -> String {
    let (first, rest) = line.split_at(line.floor_char_boundary(74));
    if rest.is_empty() { format!("{first}\r\n") } else { format!("{first}\r\n {}", folded(rest)) }
}
