//! The rules' refusals, in words.

use ventanilla_rules::seats::allocation::{MAX_ACTIVITIES, MAX_REQUESTS};
use ventanilla_rules::seats::round::{Refusal, Round};
use ventanilla_sheets::words::Message;

use super::profile::{RoundProfile, last_day};
use super::request_view::explain;
use crate::{AppError, AppResult, Context};

pub fn error(ctx: &Context, round: &Round, refusal: Refusal) -> AppError {
    let field = match refusal {
        Refusal::UnknownRequest => return AppError::not_found(),
        Refusal::BackwardsWindow => Some("filing_closes"),
        Refusal::ImpossiblePappi => Some("first_term_pappi"),
        Refusal::UnknownCourse => Some("course"),
        Refusal::UnknownGroup(_) | Refusal::OwnGroup => Some("groups"),
        Refusal::NeedsReason => Some("reason"),
        _ => None,
    };
    match (message(ctx, round, refusal), field) {
        (Ok(message), Some(field)) => AppError::field(field, message),
        (Ok(message), None) => AppError::conflict(message),
        (Err(error), _) => error,
    }
}

pub fn message(ctx: &Context, round: &Round, refusal: Refusal) -> AppResult<Message> {
    let zone = RoundProfile::of(ctx)?.time_zone;
    let when = |moment| zone.date_time(moment);
    Ok(match refusal {
        Refusal::BackwardsWindow => Message::new("seats-refused-window"),
        Refusal::ImpossiblePappi => Message::new("seats-refused-pappi").with("top", RoundProfile::of(ctx)?.scale.top()),
        Refusal::TooManyActivities => Message::new("seats-refused-activities").with("limit", MAX_ACTIVITIES),
        Refusal::OtherActivities(request) => Message::new("seats-refused-other-activities").with("number", request),
        Refusal::OwnGroup => Message::new("seats-refused-own-group"),
        Refusal::Frozen => Message::new("seats-refused-frozen"),
        Refusal::ProposalBroken => Message::new("seats-refused-broken"),
        Refusal::RepeatedGroup(group) => Message::new("seats-refused-repeated-group").with("group", group),
        Refusal::SeatsGiven { given, .. } => Message::new("seats-refused-seats-given").with("given", given),
        Refusal::WouldClash(request) => Message::new("seats-refused-would-clash").with("number", request),
        Refusal::FilingNotOpen(opens) => Message::new("seats-refused-not-open").with("when", when(opens)),
        Refusal::FilingClosed(closed) if round.settings().ends == Some(closed) => {
            Message::new("seats-refused-last-day").with("day", zone.date(last_day(closed)))
        }
        Refusal::FilingClosed(closed) => Message::new("seats-refused-closed").with("when", when(closed)),
        Refusal::ServingNotStarted(starts) => Message::new("seats-serving-starts").with("when", when(starts)),
        Refusal::UnknownCourse => Message::new("seats-refused-course"),
        Refusal::UnknownGroup(group) => Message::new("seats-refused-group").with("group", group),
        Refusal::UnknownRequest => Message::new("error-not-found"),
        Refusal::AlreadyRequested(request) => Message::new("seats-refused-requested").with("number", request),
        Refusal::TooManyRequests => Message::new("seats-refused-too-many").with("limit", MAX_REQUESTS),
        Refusal::WrongStatus => Message::new("seats-refused-status"),
        Refusal::OpenElsewhere => Message::new("seats-refused-elsewhere"),
        Refusal::NeedsReason => Message::new("seats-refused-needs-reason"),
        Refusal::Unverified(request) => Message::new("seats-refused-unverified").with("number", request),
        Refusal::AlreadySeated => Message::new("seats-refused-seated"),
        Refusal::NoSeat(outcome) => {
            let why: Vec<_> = explain(round, &outcome).iter().map(|sentence| ctx.say(sentence)).collect();
            Message::new("seats-refused-no-seat").with("why", why.join(" "))
        }
        Refusal::SpokenFor => Message::new("seats-refused-spoken-for"),
        Refusal::SeatAvailable => Message::new("seats-refused-available"),
        Refusal::StillOpen(request) => Message::new("seats-refused-still-open").with("number", request),
        Refusal::FiguresDiffer(request) => Message::new("seats-refused-figures-differ").with("number", request),
        Refusal::Ended => Message::new("seats-refused-ended"),
        Refusal::CannotReturn => Message::new("seats-refused-cannot-return"),
        Refusal::Changed => Message::new("seats-refused-changed"),
    })
}
