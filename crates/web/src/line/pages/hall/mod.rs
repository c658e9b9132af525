//! The screens of the hall, and a holder's phone.

pub(crate) mod counter;
pub(crate) mod display;
pub(crate) mod issuing;
pub(crate) mod kiosk;
pub(crate) mod lookup;
pub(crate) mod outage;
pub(crate) mod phone;
pub(crate) mod ticket_view;
