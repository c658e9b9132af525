//! The steps that make each stored format from the one before. A released format is never edited.
//!
//! Backups take every table that a step creates, and erasure every row whose `person` column holds someone's key.

mod format_2;
mod format_3;

use futures_util::future::BoxFuture;

use crate::{Result, Tx};

pub(crate) enum Step {
    /// Written once for both engines.
    Sql(&'static str),
    /// For what SQL cannot compute.
    Code(fn(&mut Tx) -> BoxFuture<'_, Result<()>>),
}

pub(crate) const FORMATS: &[&[Step]] = &[
    &[
        Step::Sql(include_str!("../../migrations/0001_core.sql")),
        Step::Sql(include_str!("../../migrations/0001_grades.sql")),
    ],
    &[
        Step::Sql(include_str!("../../migrations/0002_people.sql")),
        Step::Code(|tx| Box::pin(format_2::fill_person_keys(tx))),
        Step::Sql(include_str!("../../migrations/0002_jobs.sql")),
        Step::Code(|tx| Box::pin(format_2::move_outbox_to_jobs(tx))),
        Step::Sql(include_str!("../../migrations/0002_grades.sql")),
        Step::Sql(include_str!("../../migrations/0002_identities.sql")),
    ],
    &[
        Step::Sql(include_str!("../../migrations/0003_access.sql")),
        Step::Sql(include_str!("../../migrations/0003_people.sql")),
        Step::Code(|tx| Box::pin(format_3::drop_labels_from_keys(tx))),
        Step::Sql(include_str!("../../migrations/0003_mail.sql")),
        Step::Sql(include_str!("../../migrations/0003_identities.sql")),
        Step::Sql(include_str!("../../migrations/0003_grades.sql")),
        Step::Sql(include_str!("../../migrations/0003_uploads.sql")),
        Step::Sql(include_str!("../../migrations/0003_places.sql")),
        Step::Sql(include_str!("../../migrations/0003_records.sql")),
        Step::Code(|tx| Box::pin(format_3::move_limits_to_calendars(tx))),
        Step::Sql(include_str!("../../migrations/0003_messages.sql")),
    ],
];
