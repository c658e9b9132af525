//! A round's downloads.

use std::collections::HashSet;

use tokio::runtime::Handle;
use ventanilla_files::export::Cell;
use ventanilla_rules::seats::round::RequestId;
use ventanilla_sheets::written::natural_key;

use super::listing::titled;
use super::notes::{self, Applicant, Values};
use super::plans;
use super::profile::RoundProfile;
use super::request_view::RequestView;
use super::screening::StudentRecords;
use super::search::{self, RequestSearch, SortOrder};
use super::setup::teachers;
use crate::export::{self, Export, FileType, Tables};
use crate::{AppResult, Context, Zone};

/// Programs read these by position, so new ones go at the end.
const COLUMNS: [&str; 18] = [
    "number", "document", "name", "course", "title", "group", "status", "entered", "credits", "sum", "pappi", "reason",
    "task", "leaves", "joins", "email", "filed", "lacks",
];

/// What it takes to enter a seat. A student's reason, address and figures are none of the registrar's business.
const REGISTRAR_COLUMNS: [&str; 11] =
    ["number", "document", "name", "course", "title", "group", "status", "entered", "task", "leaves", "joins"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Registrar,
    /// The office itself, which gets every column, and then each request's answers and roster values.
    Office,
}

/// The round's writers wait while this many requests are read.
const REQUESTS_A_READ: usize = 2_000;

/// The requests that match, by course and group.
pub async fn requests(
    ctx: &Context,
    search: RequestSearch,
    audience: Audience,
    file_type: FileType,
) -> AppResult<Export> {
    let (zone, runtime) = (RoundProfile::of(ctx)?.time_zone, Handle::current());
    let name = export::name(ctx, if audience == Audience::Office { "requests" } else { "seats" }, "");
    let fill = move |ctx: &Context, tables: &mut Tables<'_>| {
        let ids = runtime.block_on(search::matching(ctx, &search, SortOrder::CourseAndGroup))?;
        let mut evidence = runtime.block_on(StudentRecords::load(ctx))?;
        let mut emails = runtime.block_on(notes::all::<String>(ctx, notes::EMAIL))?;
        let is_office = audience == Audience::Office;
        let is_given = |column: &&str| is_office || REGISTRAR_COLUMNS.contains(column);
        let titles = if is_office { titles(&evidence, &ids)? } else { Vec::new() };
        let mut listing = titled(ctx, &Vec::from_iter(COLUMNS.into_iter().filter(is_given)), Vec::new());
        listing.header.extend(titles.iter().cloned());

        let mut chunk = |ids: &[RequestId]| {
            let read = super::read(ctx, |round, _| ids.iter().map(|id| RequestView::find(round, *id)).collect());
            let views: Vec<RequestView> = runtime.block_on(read)?;
            let rows = views.into_iter().map(|mut view| {
                view.applicant = evidence.applicants.remove(&view.id.into()).unwrap_or_default();
                let values = if is_office { values(&evidence, &view.applicant)? } else { Values::new() };
                let kept = titles
                    .iter()
                    .map(|title| values.iter().find(|(it, _)| it == title).map(|(_, value)| value.clone()).into());
                let cells = COLUMNS.into_iter().zip(row(ctx, &zone, emails.remove(&view.id.into()), view));
                Ok(cells.filter(|(column, _)| is_given(column)).map(|(_, cell)| cell).chain(kept).collect())
            });
            rows.collect::<AppResult<Vec<Vec<Cell<'static>>>>>()
        };
        let mut failure = None;
        let chunks =
            ids.chunks(REQUESTS_A_READ).map_while(|ids| chunk(ids).map_err(|error| failure = Some(error)).ok());
        let written = tables.add(listing, chunks.flatten());
        failure.map_or(written, Err)
    };
    export::tables(ctx, name, file_type, fill).await
}

/// What publishing would decide.
pub async fn allocation(ctx: &Context) -> AppResult<Export> {
    let planned = plans::describe(ctx, plans::allocate(ctx).await?.results()).await?;
    export::tables(ctx, export::name(ctx, "allocation", ""), FileType::Xlsx, |ctx, tables| {
        let row = |planned: plans::Planned| {
            let (result, why, view) =
                (ctx.say(plans::result(planned.group.as_deref())), planned.why(ctx), planned.view);
            let who =
                [view.applicant.document.to_string(), view.applicant.name, view.course, view.title].map(Into::into);
            [view.id.into()].into_iter().chain(who).chain([view.pappi.into(), result.into(), why.into()]).collect()
        };
        let columns = ["number", "document", "name", "course", "title", "pappi", "result", "why"];
        tables.add(titled(ctx, &columns, Vec::new()), planned.into_iter().map(row))
    })
    .await
}

/// Each group's teacher with their link: `all` of them, or those who are awaited.
pub async fn teachers(ctx: &Context, all: bool) -> AppResult<Export> {
    let groups = teachers::groups(ctx).await?.into_iter().filter(move |view| all || view.is_awaited());
    export::tables(ctx, export::name(ctx, "teachers", ""), FileType::Xlsx, |ctx, tables| {
        let row = |view: teachers::GroupView| {
            let link = ctx.link_to(&view.page(ctx));
            let texts = [view.course, view.name, view.teacher.name, view.teacher.email, link];
            texts.map(Into::into).into_iter().chain([view.wanting.into(), view.group.answer.into()]).collect()
        };
        tables.add(
            titled(ctx, &["course", "group", "teacher", "email", "link", "wanting", "answer"], Vec::new()),
            groups.map(row),
        )
    })
    .await
}

/// The imported requests, by student. Whoever filed on the web has their own link.
pub async fn imported(ctx: &Context) -> AppResult<Vec<RequestView>> {
    let (applicants, round) = (notes::all::<Applicant>(ctx, notes::APPLICANT).await?, super::snapshot(ctx).await?);
    let imported = applicants.into_iter().filter(|(_, applicant)| !applicant.imported.is_empty());
    let with_view = |(id, applicant)| {
        RequestView::find(&round, id as RequestId).map(|mut view| {
            view.applicant = applicant;
            view
        })
    };
    let mut views: Vec<RequestView> = imported.map(with_view).collect::<AppResult<_>>()?;
    views.sort_by_cached_key(|view| (natural_key(&view.applicant.name), view.applicant.document.clone(), view.id));
    Ok(views)
}

/// Each imported request's private link, for the office to hand out.
pub async fn links(ctx: &Context) -> AppResult<Export> {
    let (views, mut emails) = (imported(ctx).await?, notes::all::<String>(ctx, notes::EMAIL).await?);
    export::tables(ctx, export::name(ctx, "links", ""), FileType::Xlsx, move |ctx, tables| {
        let row = |view: RequestView| {
            let (link, email) = (ctx.link_to(&view.receipt(ctx)), emails.remove(&view.id.into()).unwrap_or_default());
            [view.applicant.document.to_string(), view.applicant.name, email, view.course, view.title, link]
                .map(Into::into)
                .into()
        };
        tables.add(
            titled(ctx, &["document", "name", "email", "course", "title", "link"], Vec::new()),
            views.into_iter().map(row),
        )
    })
    .await
}

/// The roster's come first, and stand if the form has a question with the same title.
fn values(evidence: &StudentRecords, applicant: &Applicant) -> AppResult<Values> {
    Ok([evidence.roster_values(applicant)?, applicant.answers.clone()].concat())
}

/// Those of all the values that these requests have, in the order in which they first appear.
fn titles(evidence: &StudentRecords, ids: &[RequestId]) -> AppResult<Vec<String>> {
    let (mut titles, mut seen) = (Vec::new(), HashSet::new());
    for applicant in ids.iter().filter_map(|id| evidence.applicants.get(&(*id).into())) {
        titles.extend(
            values(evidence, applicant)?.into_iter().map(|(title, _)| title).filter(|it| seen.insert(it.clone())),
        );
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
        if view.applicant.code.is_empty() { view.course } else { view.applicant.code }.into(),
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
        Cell::DateTime(zone.local(view.filed_at)),
        (!lacks.is_empty()).then(|| lacks.join(" ")).into(),
    ]
}
