//! What is told to someone who is to be let in.

use serde::{Deserialize, Serialize};
use ventanilla_store::AccountId;
use ventanilla_store::jobs::Priority;

use crate::notice::Notice;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PeopleNotice {
    Invitation {
        account: AccountId,
    },
    PasswordReset {
        account: AccountId,
    },
    /// For the job's person, at its place.
    StudentLink,
}

impl Notice for PeopleNotice {
    const KIND: &str = "people";

    fn priority(&self) -> Priority {
        Priority::Urgent
    }
}
