//! A round's requests as a table to download.

use std::collections::HashSet;

use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use ventanilla_files::export::{Cell, Listing, Rows};
use ventanilla_rules::seats::round::{RequestId, Round};

use super::listing::titled;
use super::notes::{self, Applicant, Values};
use super::request_view::RequestView;
use super::rounds::RoundProfile;
use super::screening::Evidence;
use crate::{AppError, AppResult, Context, Zone};

/// Programs read these by position, so new ones go at the end.
const COLUMNS: [&str; 18] = [
    "number", "document", "name", "course", "title", "group", "status", "entered", "credits", "sum", "pappi", "reason",
    "task", "leaves", "joins", "email", "filed", "lacks",
];

/// An export holds what is known of this many requests at a time.
const REQUESTS_A_READ: usize = 2_000;

/// A large export takes seconds, and several would leave no slot for other slow work.
static ONE_AT_A_TIME: Semaphore = Semaphore::const_new(1);

/// Gives `write` a listing with only its header, and these requests in this order. With `kept_columns`, each row ends
/// with its answers and its roster values.
pub async fn requests<T: Send + 'static>(
    ctx: &Context,
    ids: Vec<RequestId>,
    kept_columns: bool,
    write: impl FnOnce(Listing<'static>, Rows<'_>) -> AppResult<T> + Send + 'static,
) -> AppResult<T> {
    let turn = ONE_AT_A_TIME.acquire().await.map_err(AppError::internal)?;
    let titles = if kept_columns { titles(ctx, &ids).await? } else { Vec::new() };
    let (own, round, runtime) = (ctx.clone(), super::snapshot(ctx).await?, Handle::current());
    let build = move || {
        let _turn = turn;
        let mut listing = titled(&own, &COLUMNS, Vec::new());
        listing.header.extend(titles.iter().cloned());

        let chunk = |ids: &[RequestId]| runtime.block_on(rows(&own, &round, ids, &titles));
        let mut failure = None;
        let chunks =
            ids.chunks(REQUESTS_A_READ).map_while(|ids| chunk(ids).map_err(|error| failure = Some(error)).ok());
        let written = write(listing, &mut chunks.flatten());
        failure.map_or(written, Err)
    };
    ctx.app.run_blocking(build).await?
}

/// Each ends with the values that have these `titles`.
async fn rows(
    ctx: &Context,
    round: &Round,
    ids: &[RequestId],
    titles: &[String],
) -> AppResult<Vec<Vec<Cell<'static>>>> {
    let (mut evidence, zone) = (Evidence::about(ctx, ids).await?, RoundProfile::of(ctx)?.time_zone);
    let mut emails = notes::emails(ctx, ids.iter().map(|id| (*id).into()).collect()).await?;
    let row = |id: &RequestId| {
        let mut view = RequestView::find(round, *id)?;
        view.applicant = evidence.applicants.remove(&view.id.into()).unwrap_or_default();
        let values = if titles.is_empty() { Values::new() } else { values(&evidence, &view.applicant)? };
        let kept =
            titles.iter().map(|title| values.iter().find(|(it, _)| it == title).map(|(_, it)| it.clone()).into());
        Ok(row(ctx, &zone, emails.remove(&view.id.into()), view).into_iter().chain(kept).collect())
    };
    ids.iter().map(row).collect()
}

/// The roster's come first, and stand if the form has a question with the same title.
fn values(evidence: &Evidence, applicant: &Applicant) -> AppResult<Values> {
    Ok([evidence.roster_values(applicant)?, applicant.answers.clone()].concat())
}

/// Those of all the values that these requests have, in the order in which they first appear.
async fn titles(ctx: &Context, ids: &[RequestId]) -> AppResult<Vec<String>> {
    let (mut titles, mut seen) = (Vec::new(), HashSet::new());
    for ids in ids.chunks(REQUESTS_A_READ) {
        let evidence = Evidence::about(ctx, ids).await?;
        for applicant in ids.iter().filter_map(|id| evidence.applicants.get(&(*id).into())) {
            let theirs = values(&evidence, applicant)?.into_iter().map(|(title, _)| title);
            titles.extend(theirs.filter(|title| seen.insert(title.clone())));
        }
    }
    Ok(titles)
}

fn row(ctx: &Context, zone: &Zone, email: Option<String>, view: RequestView) -> Vec<Cell<'static>> {
    let (group, status) = (view.group().map(str::to_owned), ctx.say(view.state()));
    let task = view.task().map(|task| ctx.t_of("seats-task", task).to_string());
    let [leaves, joins] =
        view.moves().map(|group| group.map(|name| if name.is_empty() { "?" } else { name }.to_owned()));
    let lacks: Vec<String> = view.lacks().map(|lack| ctx.say(lack)).collect();
    vec![
        view.id.into(),
        view.applicant.document.to_string().into(),
        view.applicant.name.into(),
        view.course.into(),
        view.title.into(),
        group.into(),
        status.into(),
        ctx.t(if view.entered { "seats-yes" } else { "seats-no" }).to_string().into(),
        view.figures.credits().map(u32::from).into(),
        view.figures.standing.map(|standing| standing.weighted_sum()).into(),
        view.pappi.into(),
        view.applicant.reason.into(),
        task.into(),
        leaves.into(),
        joins.into(),
        email.into(),
        zone.local(view.filed_at).strftime("%Y-%m-%d %H:%M:%S").to_string().into(),
        (!lacks.is_empty()).then(|| lacks.join(" ")).into(),
    ]
}
