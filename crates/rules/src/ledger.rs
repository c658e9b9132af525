//! What the ledger asks of a desk whose history is an append-only sequence of events.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// An instant, in milliseconds since the Unix epoch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Moment(pub i64);

impl Moment {
    /// This instant, `seconds` later.
    #[must_use]
    pub const fn plus_seconds(self, seconds: i64) -> Self {
        Self(self.0.saturating_add(seconds.saturating_mul(1000)))
    }
}

/// A guarantee that a stored event breaks, as the id of the message that names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation(pub &'static str);

/// The state of one round or one branch. `Default` is the state before its first event.
pub trait Sequence: Default + Send + Sync + 'static {
    /// Stored with each event. Raise it when `decide` would give different events for the same command.
    const RULE_VERSION: u16;

    /// Something that a person, or the passing of time, asks for.
    type Command: Send;

    /// Something that happened. Its JSON is stored for good, and holds no name, document or free text.
    type Event: Serialize + DeserializeOwned + Send + Sync + 'static;

    /// Why a command cannot be carried out.
    type Refusal;

    /// The events that carry out `command`. `now` never precedes the last event.
    fn decide(&self, command: Self::Command, now: Moment) -> Result<Vec<Self::Event>, Self::Refusal>;

    /// Changes the state. It judges nothing and never panics, so that any history opens under newer rules.
    fn apply(&mut self, event: &Self::Event, at: Moment);

    /// Whether `event`, happening next, keeps the desk's guarantees. Only verification asks.
    fn check(&self, event: &Self::Event, at: Moment) -> Result<(), Violation>;

    /// When time alone will next change something, such as an expiry or the turn of the day.
    fn due_at(&self) -> Option<Moment>;

    /// Whether `event` carries all that later events need, so that loading may start from it.
    fn starts_afresh(_event: &Self::Event) -> bool {
        false
    }

    /// Whether `event` still stands when the day on which it happened is taken back.
    fn outlives_its_day(_event: &Self::Event) -> bool {
        false
    }
}
