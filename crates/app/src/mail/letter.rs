//! A notice in words, with its address.

use serde::Deserialize;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;

use crate::Context;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(default)]
pub struct Letter {
    pub recipient: String,
    pub subject: String,
    pub body: String,
    /// Whose address it is, if the job does not say.
    pub person: Option<PersonId>,
    /// If it is not delivered, its address must not be kept past this.
    pub keep_until: Option<Moment>,
    /// The request that it reports on. The same report is not sent twice in a row.
    pub request: Option<i64>,
}

impl Letter {
    /// Signed with the institution's name and how to reach the office.
    pub fn new(ctx: &Context, recipient: String, subject: &Message, body: &Message) -> Self {
        Self {
            recipient,
            subject: ctx.say(subject),
            body: format!("{}\n\n-- \n{}\n", ctx.say(body), ctx.signature().join("\n")),
            ..Self::default()
        }
    }
}
