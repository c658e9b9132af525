//! The line desk. Every change to a branch goes through `writer`.

pub mod appointments;
pub mod bookings;
pub mod branches;
pub mod calendar;
pub mod copying;
pub mod counters;
pub mod day_kinds;
pub(crate) mod forecast_cache;
pub mod forecasts;
pub mod head_office;
pub(crate) mod letters;
pub mod messages;
pub(crate) mod notices;
pub mod now;
pub mod outages;
pub mod pictures;
pub mod plans;
pub mod profile;
pub mod ratings;
pub mod reports;
pub mod services;
pub mod settings;
pub mod standing;
pub mod tickets;
pub mod writer;
