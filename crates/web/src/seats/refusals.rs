//! The rules' refusals, in words.

use ventanilla_files::words::Message;
use ventanilla_rules::seats::allocation::MAX_REQUESTS;
use ventanilla_rules::seats::round::{Refusal, Round};

use super::card::explain;
use super::rounds::Profile;
use crate::http::{Trouble, Visit};

pub(super) fn trouble(visit: &Visit, round: &Round, refusal: Refusal) -> Trouble {
    let field = match refusal {
        Refusal::UnknownRequest => return Trouble::not_found(),
        Refusal::BackwardsWindow => "filing_closes",
        Refusal::ImpossiblePappi => "first_term_pappi",
        Refusal::UnknownCourse => "course",
        Refusal::UnknownGroup(_) => "groups",
        Refusal::NeedsReason => "reason",
        _ => return Trouble::conflict(message(visit, round, refusal)),
    };
    Trouble::field(field, message(visit, round, refusal))
}

pub(super) fn message(visit: &Visit, round: &Round, refusal: Refusal) -> Message {
    let when = |moment| Profile::of(visit).time_zone.date_time(moment);
    match refusal {
        Refusal::BackwardsWindow => Message::new("seats-refused-window"),
        Refusal::ImpossiblePappi => Message::new("seats-refused-pappi"),
        Refusal::RepeatedGroup(group) => Message::new("seats-refused-repeated-group").with("group", group),
        Refusal::SeatsGiven { given, .. } => Message::new("seats-refused-seats-given").with("given", given),
        Refusal::WouldClash(request) => Message::new("seats-refused-would-clash").with("number", request),
        Refusal::FilingNotOpen(opens) => Message::new("seats-refused-not-open").with("when", when(opens)),
        Refusal::FilingClosed(closed) => Message::new("seats-refused-closed").with("when", when(closed)),
        Refusal::ServingNotStarted(starts) => Message::new("seats-serving-starts").with("when", when(starts)),
        Refusal::UnknownCourse => Message::new("seats-refused-course"),
        Refusal::UnknownGroup(group) => Message::new("seats-refused-group").with("group", group),
        Refusal::UnknownRequest => Message::new("trouble-not-found"),
        Refusal::AlreadyRequested(request) => Message::new("seats-refused-requested").with("number", request),
        Refusal::TooManyRequests => Message::new("seats-refused-too-many").with("limit", MAX_REQUESTS),
        Refusal::WrongStatus => Message::new("seats-refused-status"),
        Refusal::OpenElsewhere => Message::new("seats-refused-elsewhere"),
        Refusal::NeedsReason => Message::new("seats-refused-needs-reason"),
        Refusal::Unverified(request) => Message::new("seats-refused-unverified").with("number", request),
        Refusal::AlreadySeated => Message::new("seats-refused-seated"),
        Refusal::NoSeat(outcome) => {
            let why: Vec<_> = explain(round, &outcome).iter().map(|sentence| visit.say(sentence)).collect();
            Message::new("seats-refused-no-seat").with("why", why.join(" "))
        }
        Refusal::SpokenFor => Message::new("seats-refused-spoken-for"),
        Refusal::SeatAvailable => Message::new("seats-refused-available"),
        Refusal::StillOpen(request) => Message::new("seats-refused-still-open").with("number", request),
        Refusal::FiguresDiffer(request) => Message::new("seats-refused-figures-differ").with("number", request),
        Refusal::TooHard(request) => Message::new("seats-refused-too-hard").with("number", request),
        Refusal::Changed => Message::new("seats-refused-changed"),
    }
}
