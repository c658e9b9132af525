//! What a round keeps outside its ledger.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ventanilla_files::seats::allocation::{Requirement, lacking_values};
use ventanilla_rules::ledger::Moment;

use crate::edits::Version;
use crate::{AppResult, Context, Zone};

/// What the rules need not know about a round.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RoundProfile {
    pub time_zone: Zone,
    /// Whether students sign in, and their figures come from a roster.
    pub roster: bool,
    /// A random number for the roster's last upload, by which an earlier one that is still going in knows to stop.
    #[serde(default)]
    pub roster_upload: i64,
    #[serde(default)]
    pub questions: Vec<Question>,
    /// Shown on the student's form. It may be empty.
    #[serde(default)]
    pub privacy_notice: String,
    #[serde(default)]
    pub requirements: Vec<Requirement>,
    /// Whether a table of passed courses was given, so that prerequisites are checked.
    #[serde(default)]
    pub has_passed: bool,
    /// Whether a file has brought columns that the office has not yet considered as requirements.
    #[serde(default)]
    pub has_unreviewed_columns: bool,
    /// Whether the teachers' links have been mailed.
    #[serde(default)]
    pub asks_teachers: bool,
    /// By kind of file and by heading, what the office said that a column holds.
    #[serde(default)]
    pub columns: BTreeMap<String, BTreeMap<String, String>>,
}

impl RoundProfile {
    pub fn of(ctx: &Context) -> AppResult<Self> {
        Ok(ctx.place().settings()?)
    }

    /// Of what the office adds to the student's form.
    pub fn form_version(&self) -> Version {
        Version::of(&(&self.questions, &self.privacy_notice))
    }

    /// Of what is required in one column.
    pub fn requirement_version(&self, column: &str) -> Version {
        Version::of(&self.requirements.iter().find(|requirement| requirement.column == column))
    }

    /// Whether some answer on the student's form meets the requirement.
    pub fn asks_about(&self, requirement: &Requirement) -> bool {
        self.questions.iter().any(|question| {
            let answers = if question.options.is_empty() { &requirement.wanted } else { &question.options };
            answers.iter().any(|answer| {
                let given = std::iter::once((question.text.as_str(), answer.as_str()));
                lacking_values(std::slice::from_ref(requirement), given).is_empty()
            })
        })
    }
}

/// One that the office adds to the student's form.
#[derive(Clone, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    /// One must be chosen. With none, the answer is free text and may be left out.
    pub options: Vec<String>,
}

/// A moment within the last day of a round that `ends` then.
pub fn last_day(ends: Moment) -> Moment {
    ends.plus_seconds(-1)
}
