//! What the grades desk tells people.

use serde::{Deserialize, Serialize};
use ventanilla_store::AccountId;
use ventanilla_store::jobs::NewJob;
use ventanilla_store::people::members::Member;

use crate::Context;
use crate::notice::Notice;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GradesNotice {
    Published,
    Decided {
        appeal: i64,
        is_upheld: bool,
    },
    Corrected,
    Voided,
    /// For a professor of the student's group, who may reply. Those above are for the job's person.
    Filed {
        appeal: i64,
        professor: AccountId,
    },
    SecondAsked {
        appeal: i64,
        position: i64,
    },
    SecondAnswered {
        appeal: i64,
        coordinator: AccountId,
    },
    HandIn {
        professor: AccountId,
        by: ventanilla_rules::ledger::Moment,
        is_reminder: bool,
    },
}

impl GradesNotice {
    /// A job for each of these students who has an address.
    pub(crate) fn jobs(&self, ctx: &Context, students: &[Member]) -> Vec<NewJob> {
        students.iter().filter(|it| it.email.is_some()).filter_map(|it| self.job(ctx, Some(&it.document))).collect()
    }
}

impl Notice for GradesNotice {
    const KIND: &str = "grades";
}
