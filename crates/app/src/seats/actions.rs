//! What the office does with requests, one at a time.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::fields::MAX_REASON_CHARS;
use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{Command, Event, Figures, Officer, Request, RequestId, Resolution, Round, Seat};
use ventanilla_sheets::words::Message;
use ventanilla_store::{Actor, WriteContext};

use super::access::{self, Reach};
use super::notes::{self, RosterFacts};
use super::typed_figures::TypedFigures;
use super::writer::{self, RoundWriter};
use super::{answers, documents, filing, office_notes, screening};
use crate::check::{self, Check};
use crate::edits::{Seen, Version};
use crate::seats::profile::RoundProfile;
use crate::{AppError, AppResult, Context};

#[derive(Default, Deserialize, ToSchema)]
pub struct NextRequest {
    /// Serve this course only.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub course: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub struct RequestAction {
    #[schema(inline)]
    pub action: Verb,
    /// Needed to deny, cancel or hold a request, and the student then reads it. Also needed to waive what it lacks, and to
    /// take it out of order. For `reject_document` the student reads it too, and for `note` only the office does.
    #[serde(default)]
    pub reason: String,
    /// For `grant`, such as `2` or `1M + 2`. If left out, the best that fits.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub group: Option<String>,
    /// For `confirm`: the true figures.
    pub credits: Option<i64>,
    pub weighted_sum: Option<String>,
    pub pappi: Option<String>,
    #[serde(default)]
    pub first_term: bool,
    /// For `confirm`: replace figures that were verified on another request with the same document.
    #[serde(default)]
    pub replace_verified: bool,
    /// For `amend`: a question, and its new answer. For a document, its question; empty for one that has none.
    #[serde(default)]
    pub column: String,
    #[serde(default)]
    pub value: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Take,
    Grant,
    Deny,
    TurnAway,
    Hold,
    Release,
    Cancel,
    Withdraw,
    Accept,
    Confirm,
    Relink,
    Reopen,
    Waive,
    Amend,
    AcceptDocument,
    RejectDocument,
    Note,
}

pub fn officer(ctx: &Context) -> Officer {
    if let Actor::Account(account) = ctx.actor { account.0 } else { 0 }
}

/// Opens the next request for the visitor, and gives its number and its course.
pub async fn take_next(
    ctx: &Context,
    write_ctx: WriteContext,
    NextRequest { course }: NextRequest,
) -> AppResult<Option<(RequestId, String)>> {
    writer::write(ctx, write_ctx, |writer| {
        let (round, reach) = (writer.round(), Reach::of(writer.ctx));
        let course = match course {
            Some(code) if round.course(&code).is_some_and(|course| !reach.covers(course)) => {
                return Err(AppError::forbidden());
            }
            None if !reach.is_whole() => {
                match round.pending(None).map(|it| &round.courses()[it.course]).find(|it| reach.covers(it)) {
                    Some(course) => Some(course.code.clone()),
                    None => return Ok(None),
                }
            }
            course => course,
        };
        let events = writer.run(Command::TakeNext { officer: officer(writer.ctx), course })?;
        let taken = events.first().and_then(Event::request).and_then(|id| writer.round().request(id));
        Ok(taken.map(|request| (request.id(), writer.round().courses()[request.course].code.clone())))
    })
    .await
}

pub async fn act(
    ctx: &Context,
    write_ctx: WriteContext,
    seen: Seen,
    request: RequestId,
    input: RequestAction,
) -> AppResult<()> {
    let mut check = Check::default();
    let reason = match input.action {
        Verb::Deny | Verb::Cancel | Verb::Waive | Verb::Hold | Verb::RejectDocument | Verb::Note => {
            check::required(&input.reason, MAX_REASON_CHARS)
        }
        _ => check::text(&input.reason, MAX_REASON_CHARS),
    };
    let reason = check.field("reason", reason);
    let (known, repeats) = super::read(ctx, |round, _| {
        let found = access::request(ctx, round, request)?;
        Ok((
            found.figures.credits(),
            Vec::from_iter([request].into_iter().chain(round.repeats_of(found).map(Request::id))),
        ))
    })
    .await?;
    // These are kept beside the ledger.
    match input.action {
        Verb::Note => return office_notes::add(ctx, write_ctx, request, check.finish(reason)?).await,
        Verb::AcceptDocument => return documents::review(ctx, write_ctx, request, &input.column, None).await,
        Verb::RejectDocument => {
            return documents::review(ctx, write_ctx, request, &input.column, Some(check.finish(reason)?)).await;
        }
        Verb::Amend => {
            let column = check.field("column", check::required(&input.column, notes::MAX_VALUE_CHARS));
            let value = check.field("value", check::required(&input.value, notes::MAX_VALUE_CHARS));
            let (column, value) = check.finish(column.zip(value))?;
            return answers::amend(ctx, write_ctx, repeats, &column, &value).await;
        }
        _ => {}
    }
    let (sum, pappi, scale) = (input.weighted_sum.as_deref(), input.pappi.as_deref(), RoundProfile::of(ctx)?.scale);
    // An average that comes alone leaves the credits as they were.
    let credits = input.credits.or(known.filter(|_| sum.is_none_or(str::is_empty) && !input.first_term).map(i64::from));
    let typed = TypedFigures { credits, sum, pappi, first_term: input.first_term };
    let figures = (input.action == Verb::Confirm).then(|| typed.read(&mut check, scale));
    let reason = check.finish(reason)?;
    let (officer, applicant, verb) = (officer(ctx), notes::applicant(ctx, request).await?, input.action);
    let in_roster = if verb == Verb::Confirm { roster_figures(ctx, &applicant.document).await? } else { None };
    let resolve = move |resolution| Command::Resolve { officer, request, resolution };
    writer::write(ctx, write_ctx, move |writer| {
        let found = access::request(writer.ctx, writer.round(), request)?;
        let command = match input.action {
            Verb::Take => Command::Take { officer, request, has_reason: !reason.is_empty() },
            Verb::Grant => resolve(Resolution::Grant(seat_named(writer.round(), found, input.group.as_deref())?)),
            Verb::Deny => resolve(Resolution::Deny),
            Verb::TurnAway => resolve(Resolution::TurnAway),
            Verb::Hold => resolve(Resolution::Hold),
            Verb::Release => Command::Release(request),
            Verb::Cancel => Command::Cancel(request),
            Verb::Withdraw => Command::Withdraw(request),
            Verb::Accept => Command::Accept(request),
            Verb::Relink => Command::Relink(request),
            Verb::Reopen => Command::Reopen(request),
            Verb::Waive => Command::Waive(request),
            Verb::Confirm => {
                seen.must_be(&figures_version(found.figures))?;
                return confirm(writer, request, figures.unwrap_or_default(), in_roster, input.replace_verified);
            }
            Verb::Amend | Verb::AcceptDocument | Verb::RejectDocument | Verb::Note => return Ok(()),
        };
        writer.run_because(command, &reason, Some(&applicant.document))?;
        if verb == Verb::Hold {
            writer.tx.put_detail(notes::ANSWER, request.into(), Some(&applicant.document), &reason);
            writer.tell(request);
        }
        Ok(())
    })
    .await?;
    // What a request lacks may rest on its figures, or on the answers of another that repeats it.
    let may_change_lacks = matches!(verb, Verb::Confirm | Verb::Reopen) || repeats.len() > 1;
    if may_change_lacks && RoundProfile::of(ctx)?.sets_conditions() || verb == Verb::Reopen {
        screening::rescreen_one(ctx, request, false).await?;
    }
    Ok(())
}

/// A name that several activities have means those of their groups that the request would take.
fn seat_named(round: &Round, request: &Request, name: Option<&str>) -> AppResult<Seat> {
    let Some(name) = name else { return Ok(Seat::NONE) };
    let (wanted, called) = (round.wanted(request), round.groups_called(&round.courses()[request.course], name));
    let seat: Seat = called.iter().copied().filter(|group| name.contains('+') || wanted.contains(group)).collect();
    let unknown = || AppError::field("group", Message::new("seats-refused-group").with("group", name));
    Some(seat).filter(|seat| !seat.is_empty() && seat.groups().all(|group| wanted.contains(&group))).ok_or_else(unknown)
}

/// Of the numbers on a request. Somebody else who only confirms them causes no conflict.
pub fn figures_version(figures: Figures) -> Version {
    Version::of(&Figures { unverified: false, ..figures })
}

async fn roster_figures(ctx: &Context, document: &PersonId) -> AppResult<Option<Figures>> {
    let facts =
        filing::member(ctx, document.as_str()).await?.map(|member| member.facts::<RosterFacts>()).transpose()?;
    Ok(facts.and_then(|facts| facts.given()))
}

/// Figures are the student's, so their other requests in line get the same, as far as the officer's role reaches.
fn confirm(
    writer: &mut RoundWriter<'_, '_>,
    id: RequestId,
    figures: Figures,
    in_roster: Option<Figures>,
    replaces_verified: bool,
) -> AppResult<()> {
    let (round, reach) = (writer.round(), Reach::of(writer.ctx));
    let request = round.request(id).ok_or_else(AppError::not_found)?;
    let figures = Figures { tier: request.figures.tier, ..figures };
    let differs = |other: Figures| !other.agrees_with(figures);
    if !reach.is_whole() && in_roster.is_some_and(differs) && differs(request.figures) {
        return Err(AppError::conflict(Message::new("seats-refused-over-roster")));
    }
    if let Some(twin) = verified_twins(round, &reach, request).find(|twin| !replaces_verified && differs(twin.figures))
    {
        return Err(AppError::conflict(Message::new("seats-refused-overwrite").with("number", twin.id())));
    }
    let others = reach.requests_beside(round, request).filter(|other| other.status.is_in_line());
    let requests: Vec<RequestId> = [id].into_iter().chain(others.map(Request::id)).collect();
    requests.into_iter().try_for_each(|request| writer.run(Command::Correct { request, figures }).map(drop))
}

/// For a request with figures that anyone could have typed, the others under its document whose figures are confirmed.
pub fn verified_twins<'a>(
    round: &'a Round,
    reach: &'a Reach,
    request: &'a Request,
) -> impl Iterator<Item = &'a Request> {
    let is_verified = |other: &&Request| !other.figures.unverified && other.status.is_live();
    reach.requests_beside(round, request).filter(is_verified).filter(|_| request.figures.unverified)
}

/// Records which requests the registrar has entered, or has removed.
pub async fn mark_entered(
    ctx: &Context,
    write_ctx: WriteContext,
    entered: Vec<RequestId>,
    removed: Vec<RequestId>,
) -> AppResult<()> {
    if entered.is_empty() && removed.is_empty() {
        return Err(AppError::invalid(Message::new("seats-none-ticked")));
    }
    let marks = entered.into_iter().map(|id| (id, true)).chain(removed.into_iter().map(|id| (id, false)));
    writer::write(ctx, write_ctx, move |writer| {
        let marks = Vec::from_iter(marks);
        marks.iter().try_for_each(|(request, _)| access::request(writer.ctx, writer.round(), *request).map(drop))?;
        marks
            .into_iter()
            .try_for_each(|(request, entered)| writer.run(Command::MarkEntered { request, entered }).map(drop))
    })
    .await
}

/// The signed-in student puts one of their requests ahead of the one before it.
pub async fn move_up(ctx: &Context, write_ctx: WriteContext, request: RequestId) -> AppResult<()> {
    let student = ctx.student().map(|document| notes::student_key(ctx, document));
    writer::write(ctx, write_ctx, move |writer| {
        writer
            .round()
            .request(request)
            .filter(|found| Some(found.student) == student)
            .ok_or_else(AppError::not_found)?;
        writer.run(Command::MoveUp(request)).map(drop)
    })
    .await
}
