//! What the seats desk tells people.

use serde::{Deserialize, Serialize};
use ventanilla_rules::seats::round::{GroupId, RequestId};

use crate::notice::Notice;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SeatsNotice {
    /// How a request stands, for its student. `was` names its status when this was queued.
    Status { request: RequestId, was: String },
    /// A teacher's private link, unless they have answered.
    Teacher { group: GroupId, is_reminder: bool },
}

impl Notice for SeatsNotice {
    const KIND: &str = "seats";
}
