//! Connecting to either engine, and keeping it in order.

pub(crate) mod connect;
pub(crate) mod maintenance;
pub(crate) mod postgres;
pub(crate) mod schema;
pub(crate) mod watchdog;
