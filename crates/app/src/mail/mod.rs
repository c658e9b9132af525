//! Wording the notices that go by email, and sending them.

mod delivery;
mod failure;
pub mod letter;
mod outbox;

pub use self::delivery::{Transport, compose, deliver_due};
pub use self::failure::{Failure, Stage};
pub use self::letter::Letter;
pub use self::outbox::{Outbox, QueueState, count_not_delivered, count_waiting, dismiss, retry_now, send_again};
