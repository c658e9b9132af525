//! The head office's report: each branch over a range of dates, with totals, and a month's as a record.

use jiff::civil::Date;
use ventanilla_files::export::{Cell, Listing};
use ventanilla_files::line::{percent, tenths_of_minutes};
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{MINUTE, Outage, Outcome, Summary, Visit};
use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::Role;
use ventanilla_store::places;

use super::history::{DateRange, Period};
use super::report::{USUAL_DAYS, within_limit};
use crate::line::head_office::branches_of;
use crate::line::profile::BranchProfile;
use crate::line::ratings;
use crate::records::{self, Line, Paper, Record, RecordKind};
use crate::{AppError, AppResult, Context};

/// How often one month's record can be issued.
const ISSUES_A_MONTH: i64 = 1000;

/// Everybody, and those with priority.
#[derive(Default)]
pub struct Figures {
    pub all: Summary,
    pub seniors: Summary,
}

pub struct BranchFigures {
    pub ctx: Context,
    pub profile: BranchProfile,
    pub figures: Figures,
    /// Each with its clerk.
    pub long_waits: Vec<(Date, Visit, Option<String>)>,
    pub outages: Vec<Outage>,
    pub faces: ratings::Faces,
}

pub struct BranchesReport {
    pub period: Period,
    /// The least share within the limit first.
    pub branches: Vec<BranchFigures>,
    pub total: Figures,
}

impl BranchesReport {
    pub async fn read(ctx: &Context, dates: &DateRange) -> AppResult<Self> {
        let period = dates.period(ctx, &ctx.institution.time_zone, USUAL_DAYS)?;
        Self::of(branches_of(ctx, &[Role::Manager, Role::Observer]).await?, period).await
    }

    async fn of(places: Vec<Context>, period: Period) -> AppResult<Self> {
        let (mut branches, mut total) = (Vec::new(), Figures::default());
        for ctx in places {
            let report = super::report::BranchReport::of(&ctx, period, None).await?;
            let (past, profile) = (&report.past, report.profile.clone());
            let visits = past.days.iter().flat_map(|(_, day)| &day.visits);
            let seniors = profile.summary(visits.clone().filter(|visit| visit.class == Class::Senior), ctx.now());
            let figures = Figures { all: profile.summary(visits, ctx.now()), seniors };
            total.all.add(&figures.all);
            total.seniors.add(&figures.seniors);
            let long_waits = report
                .long_waits()
                .into_iter()
                .map(|(date, it)| (date, *it, report.clerk(it).map(str::to_owned)))
                .collect();
            branches.push(BranchFigures {
                ctx,
                profile,
                figures,
                long_waits,
                faces: report.faces(),
                outages: past.outages().copied().collect(),
            });
        }
        branches.sort_by_key(|branch| within_limit(&branch.figures.all).unwrap_or(101.into()));
        Ok(Self { period, branches, total })
    }

    /// If any branch had answers.
    pub fn ratings(&self, ctx: &Context) -> Option<Listing<'static>> {
        let branches = self.branches.iter().map(|branch| (branch.ctx.place().name.clone(), branch.faces));
        Some(ratings::listing(ctx, "branch", branches)).filter(|listing| !listing.rows.is_empty())
    }

    /// A line for each branch that had any.
    pub fn outages(&self) -> Vec<Message> {
        let line = |branch: &BranchFigures| {
            let minutes = branch.outages.iter().map(|it| (it.until.0 - it.from.0 + MINUTE - 1) / MINUTE).sum::<i64>();
            let line = Message::new("line-outage-branch").with("branch", &branch.ctx.place().name);
            line.with("count", branch.outages.len()).with("minutes", minutes)
        };
        self.branches.iter().filter(|branch| !branch.outages.is_empty()).map(line).collect()
    }

    /// A row for each branch, and a last one for all of them.
    pub fn listing(&self, ctx: &Context) -> Listing<'static> {
        let titles =
            ["came", "served", "unserved", "mean", "within", "senior-served", "senior-mean", "senior-within", "kept"];
        let mut header = vec![ctx.t("line-by-branch").to_string()];
        header.extend(titles.map(|title| ctx.t_of("line-total", title).to_string()));
        let row = |name: String, Figures { all, seniors }: &Figures| -> Vec<Cell<'static>> {
            let mean = |summary: &Summary| summary.mean_wait().map(tenths_of_minutes).into();
            let served = all.count(Outcome::Served);
            let mut row = vec![
                name.into(),
                all.came.into(),
                served.into(),
                (all.came - served).into(),
                mean(all),
                within_limit(all).into(),
            ];
            row.extend([seniors.count(Outcome::Served).into(), mean(seniors), within_limit(seniors).into()]);
            row.push(percent(all.kept, all.promises).into());
            row
        };
        let rows = self.branches.iter().map(|branch| row(branch.ctx.place().name.clone(), &branch.figures));
        let rows = rows.chain([row(ctx.t("line-all-branches").to_string(), &self.total)]).collect();
        Listing { name: ctx.t("line-totals").to_string(), header, rows }
    }
}

/// Issues a month, such as `2027-03`, of the branches that the caller manages. It supersedes an earlier record of the
/// same month and branches, unless that one says the same.
pub async fn issue_month(ctx: &Context, month: &str) -> AppResult<Record> {
    let today = ctx.institution.time_zone.local(ctx.now()).date();
    let from = format!("{}-01", month.trim()).parse::<Date>().ok().filter(|first| first.year() > 0 && *first <= today);
    let from = from.ok_or_else(|| AppError::field("month", Message::new("line-choose-month")))?;
    let report = BranchesReport::of(
        branches_of(ctx, &[Role::Manager]).await?,
        Period { from, to: from.last_of_month().min(today) },
    )
    .await?;
    let mut places = Vec::from_iter(report.branches.iter().map(|branch| branch.ctx.place().id.0));
    places.sort_unstable();
    // A record belongs to one place. The least id gives the same one each time.
    let home = report.branches.iter().map(|branch| &branch.ctx).min_by_key(|ctx| ctx.place().id.0);
    let home = home.ok_or_else(AppError::not_found)?.officially();

    let t = |id: &str| home.t(id).to_string();
    let title = home.t("line-month-title").with("month", month_name(from)).to_string();
    let office = home.t("line-month-office").with("count", places.len()).to_string();
    let mut paper = Paper::new(&home, &title, office, ctx.now()).about_places(places);
    let Listing { header, rows, .. } = report.listing(&home);
    paper.add(Line::Sheet(title));
    paper.add(Line::Facts(vec![[t("line-from"), from.to_string()], [t("line-to"), report.period.to.to_string()]]));
    paper.add(Line::Columns(header.into_iter().enumerate().map(|(at, title)| (title, at > 0)).collect()));
    rows.iter()
        .for_each(|row| paper.add(Line::Row(row.iter().map(|cell| cell.show(home.words).into_owned()).collect())));
    report.outages().iter().for_each(|outage| paper.add(Line::Note(home.say(outage))));
    paper.add(Line::Note(t("line-limit-note")));
    paper.add(Line::Signatures(vec![[String::new(), t("line-month-signer")]]));

    let first = (i64::from(from.year()) * 100 + i64::from(from.month())) * ISSUES_A_MONTH;
    let mut tx = ctx.app.store.begin().await?;
    places::lock(&mut tx, home.place().id).await?;
    let item =
        records::issue_anew(&mut tx, home.place().id, RecordKind::Month, first..first + ISSUES_A_MONTH, paper).await?;
    tx.commit().await?;
    Record::find(&home, RecordKind::Month, item).await
}

/// For example `marzo de 2027`.
pub fn month_name(date: Date) -> Message {
    let month = Message::new("month").with("month", i32::from(date.month()));
    Message::new("line-month-of").with("month", month).with("year", date.year().to_string())
}
