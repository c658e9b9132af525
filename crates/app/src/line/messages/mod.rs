//! Short messages about a ticket or an appointment, by SMS or WhatsApp.
//!
//! A number is given through `numbers`, or comes with a `chat`. Then `watch` notices what its holder should hear and
//! queues it, and `delivery` has `wording` put it into words when it is sent. None of this is part of a branch's writes.

pub mod chat;
mod delivery;
mod failure;
mod news;
pub mod numbers;
mod segment;
mod watch;
mod wording;

pub use self::delivery::{ChannelState, Outgoing, is_capped, settle, take_due, test_text};
pub use self::failure::{Cause, Failure};
pub use self::segment::is_gsm;
pub use self::watch::watch;
pub use self::wording::Text;
