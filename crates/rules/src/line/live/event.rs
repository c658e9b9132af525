//! What happens at a branch. The JSON of these types is stored for good: add to it, and never rename or remove.

use serde::{Deserialize, Serialize};

use super::{
    Booking, BookingId, Experience, Hours, Letters, Promise, Service, ServiceId, Settings, TicketId, is_default,
};
use crate::ledger::Moment;
use crate::line::Class;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// Carries all that the day needs from earlier ones.
    DayOpened {
        hours: Hours,
        settings: Settings,
        /// In line before anyone who comes today, in this order within each class.
        carried: Vec<Carried>,
        experience: Box<Experience>,
        last_ticket: TicketId,
        /// Empty for a branch that has named none.
        #[serde(default, skip_serializing_if = "is_default")]
        services: Vec<Service>,
        /// This day's and those to come.
        #[serde(default, skip_serializing_if = "is_default")]
        bookings: Vec<Booking>,
        #[serde(default, skip_serializing_if = "is_default")]
        last_booking: BookingId,
        /// Calls made in an outage, of tickets that may yet join.
        #[serde(default, skip_serializing_if = "is_default")]
        unmatched: Vec<super::CallAloud>,
    },
    SettingsChanged {
        settings: Settings,
    },
    ServicesChanged {
        services: Vec<Service>,
    },
    HoursChanged {
        hours: Hours,
    },
    IssuingStopped,
    IssuingResumed,

    Issued {
        ticket: TicketId,
        number: u32,
        class: Class,
        promise: Promise,
        #[serde(default, skip_serializing_if = "is_default")]
        service: ServiceId,
        /// For someone who came on time for an appointment, that time.
        #[serde(default, skip_serializing_if = "is_default")]
        appointment: Option<Moment>,
        #[serde(default, skip_serializing_if = "is_default")]
        stamp: Option<super::Stamp>,
    },
    /// A screen could not reach the server from then until now, or `until` it was turned off.
    OutageEnded {
        from: Moment,
        #[serde(default, skip_serializing_if = "is_default")]
        until: Option<Moment>,
    },
    /// A new ticket, or one that was never printed and takes this number instead.
    Joined {
        ticket: TicketId,
        given: super::OfflineTicket,
    },
    /// With no ticket, none has that number yet.
    CalledAloud {
        ticket: Option<TicketId>,
        call: super::CallAloud,
    },
    /// Someone asked for a ticket and would not have been served today.
    TurnedAway {
        class: Class,
        #[serde(default, skip_serializing_if = "is_default")]
        service: ServiceId,
    },
    /// A ticket for the next open day.
    Reserved {
        ticket: TicketId,
        number: u32,
        class: Class,
        promise: Promise,
        #[serde(default, skip_serializing_if = "is_default")]
        service: ServiceId,
    },
    /// The hours have changed, and the ticket's times with them.
    Retimed {
        ticket: TicketId,
        not_before: Moment,
        promise: Option<Promise>,
    },
    /// What `Retimed` was in stored format 2.
    Postponed {
        ticket: TicketId,
        promise: Promise,
    },
    /// These holders will probably not be reached today.
    Warned {
        tickets: Vec<TicketId>,
    },
    SteppedOut {
        ticket: TicketId,
        until: Moment,
    },
    CameBack {
        ticket: TicketId,
    },
    GaveUp {
        ticket: TicketId,
    },
    ClassChanged {
        ticket: TicketId,
        class: Class,
    },
    Reinstated {
        ticket: TicketId,
    },

    /// A new appointment, or a new time for one.
    Booked {
        booking: Booking,
    },
    /// The time zone has changed, and these keep their time on the clock.
    BookingsShifted {
        times: Vec<(BookingId, Moment)>,
    },
    BookingCancelled {
        booking: BookingId,
    },
    CheckedIn {
        booking: BookingId,
        ticket: TicketId,
    },

    Called {
        ticket: TicketId,
        counter: u16,
    },
    /// An exception. Its reason is kept beside the ledger, under the number of this event.
    CalledOutOfOrder {
        ticket: TicketId,
        counter: u16,
    },
    CalledAgain {
        ticket: TicketId,
    },
    /// Nobody came, and the ticket keeps its place.
    Unanswered {
        ticket: TicketId,
        until: Moment,
    },
    NoShow {
        ticket: TicketId,
    },
    Served {
        ticket: TicketId,
    },
    /// The ticket leaves its counter to wait for another service, with its label and its time of arrival.
    Transferred {
        ticket: TicketId,
        service: ServiceId,
    },
    /// The ticket goes back to its place, as if it had not been called.
    CallUndone {
        ticket: TicketId,
    },
    /// The ticket goes back to the counter that had just let it go.
    EndUndone {
        ticket: TicketId,
        counter: u16,
    },
    CounterPaused {
        counter: u16,
        /// When the clerk means to be back.
        #[serde(default, skip_serializing_if = "is_default")]
        until: Option<Moment>,
    },
    CounterResumed {
        counter: u16,
    },
}

impl Event {
    /// Whether it is part of a ticket's story.
    pub fn concerns(&self, id: TicketId) -> bool {
        match *self {
            Self::DayOpened { ref carried, .. } => carried.iter().any(|place| place.ticket == id),
            Self::Warned { ref tickets } => tickets.contains(&id),
            Self::Issued { ticket, .. }
            | Self::Reserved { ticket, .. }
            | Self::Joined { ticket, .. }
            | Self::CalledAloud { ticket: Some(ticket), .. }
            | Self::Retimed { ticket, .. }
            | Self::Postponed { ticket, .. }
            | Self::SteppedOut { ticket, .. }
            | Self::CameBack { ticket }
            | Self::GaveUp { ticket }
            | Self::ClassChanged { ticket, .. }
            | Self::Reinstated { ticket }
            | Self::CheckedIn { ticket, .. }
            | Self::Called { ticket, .. }
            | Self::CalledOutOfOrder { ticket, .. }
            | Self::CalledAgain { ticket }
            | Self::Unanswered { ticket, .. }
            | Self::NoShow { ticket }
            | Self::Served { ticket }
            | Self::Transferred { ticket, .. }
            | Self::CallUndone { ticket }
            | Self::EndUndone { ticket, .. } => ticket == id,
            _ => false,
        }
    }

    /// Whether it can change a forecast by more than one person's coming or going does.
    pub(super) fn reshapes_the_line(&self) -> bool {
        matches!(
            self,
            Self::SettingsChanged { .. }
                | Self::ServicesChanged { .. }
                | Self::HoursChanged { .. }
                | Self::OutageEnded { .. }
                | Self::Joined { .. }
                | Self::CalledAloud { .. }
                | Self::ClassChanged { .. }
                | Self::Reinstated { .. }
                | Self::CheckedIn { .. }
                | Self::Transferred { .. }
                | Self::CallUndone { .. }
                | Self::Unanswered { .. }
                | Self::EndUndone { .. }
                | Self::CounterPaused { .. }
                | Self::CounterResumed { .. }
        )
    }
}

/// A ticket from an earlier day. It keeps its number, which is not issued again that day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carried {
    pub ticket: TicketId,
    pub number: u32,
    pub class: Class,
    pub not_before: Moment,
    /// Only a reservation was given times for this day.
    pub promise: Option<Promise>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub service: ServiceId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub letters: Letters,
    #[serde(default, skip_serializing_if = "is_default")]
    pub moved_up: bool,
}
