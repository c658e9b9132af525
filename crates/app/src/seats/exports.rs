//! A round's requests as a table to download.

use std::collections::HashMap;

use ventanilla_files::export::{Cell, Listing};
use ventanilla_rules::seats::round::RequestId;

use super::listing::titled;
use super::notes::{self, Values};
use super::request_view::RequestView;
use super::rounds::RoundProfile;
use super::screening::Evidence;
use crate::{AppResult, Context, Zone};

/// Programs read these by position, so new ones go at the end.
const COLUMNS: [&str; 18] = [
    "number", "document", "name", "course", "title", "group", "status", "entered", "credits", "sum", "pappi", "reason",
    "task", "leaves", "joins", "email", "filed", "lacks",
];

/// The round's writers wait while this many requests are read.
const REQUESTS_A_READ: usize = 5_000;

/// These requests, in this order. With `kept_columns`, their answers and their roster values follow.
pub async fn requests<T: Send + 'static>(
    ctx: &Context,
    ids: Vec<RequestId>,
    kept_columns: bool,
    write: impl FnOnce(Listing<'static>) -> AppResult<T> + Send + 'static,
) -> AppResult<T> {
    let mut views = Vec::with_capacity(ids.len());
    for ids in ids.chunks(REQUESTS_A_READ) {
        let read = super::read(ctx, |round, _| ids.iter().map(|id| RequestView::find(round, *id)).collect());
        views.extend::<Vec<_>>(read.await?);
    }
    let (mut evidence, mut emails) = (Evidence::load(ctx).await?, notes::all::<String>(ctx, notes::EMAIL).await?);
    let (own, zone) = (ctx.clone(), RoundProfile::of(ctx)?.time_zone);
    let build = move || {
        let (mut listing, mut kept) = (titled(&own, &COLUMNS, Vec::new()), HashMap::new());
        for mut view in views {
            view.applicant = evidence.applicants.remove(&view.id.into()).unwrap_or_default();
            let mut values = Values::new();
            if kept_columns {
                values = evidence.roster_values(&view.applicant)?;
                values.append(&mut view.applicant.answers);
            }
            let mut row = row(&own, &zone, emails.remove(&view.id.into()), view);
            // The roster's value comes first, and stands if the form has a question with the same title.
            for (title, value) in values {
                let column = *kept.entry(title).or_insert_with_key(|title: &String| {
                    listing.header.push(title.clone());
                    listing.header.len() - 1
                });
                row.resize(row.len().max(column + 1), Cell::Empty);
                if row[column] == Cell::Empty {
                    row[column] = value.into();
                }
            }
            listing.rows.push(row);
        }
        listing.rows.iter_mut().for_each(|row| row.resize(listing.header.len(), Cell::Empty));
        write(listing)
    };
    ctx.app.run_blocking(build).await?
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
