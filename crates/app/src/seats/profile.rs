//! What a round keeps outside its ledger.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ventanilla_files::seats::allocation::{Requirement, figure_under};
use ventanilla_files::seats::fields::MAX_REASON_CHARS;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::Scale;
use ventanilla_rules::seats::round::Figures;
use ventanilla_sheets::words::Message;
use ventanilla_store::named_enum;

use super::notes::Values;
use super::uploads::undo::LastImport;
use crate::edits::Version;
use crate::{AppResult, Context, Zone, check};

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
    /// The condition on a roster value for each tier, from the first.
    #[serde(default)]
    pub tiers: Vec<Requirement>,
    /// What the average that ranks students is called. Empty is the P.A.P.P.I.
    #[serde(default)]
    pub average: String,
    #[serde(default)]
    pub scale: Scale,
    #[serde(default)]
    pub last_import: Option<LastImport>,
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

    /// Of the requirements and the tiers, as the office set them.
    pub fn conditions_version(&self) -> Version {
        let set = |conditions: &[Requirement]| {
            Vec::from_iter(conditions.iter().map(|it| (it.column.clone(), it.comparison, it.wanted.clone())))
        };
        Version::of(&[set(&self.requirements), set(&self.tiers)])
    }

    pub fn sets_conditions(&self) -> bool {
        self.has_passed
            || !self.requirements.is_empty()
            || !self.tiers.is_empty()
            || self.required_documents().next().is_some()
    }

    /// A student's average and credits, under the names that these conditions have for them.
    pub fn figure_values(&self, conditions: &[Requirement], figures: Figures) -> Values {
        let value =
            |it: &Requirement| figure_under(if it.is_about(self.average_name()) { PAPPI } else { &it.column }, figures);
        conditions.iter().filter_map(|condition| Some((condition.column.clone(), value(condition)?))).collect()
    }

    pub fn average_name(&self) -> &str {
        if self.average.is_empty() { PAPPI } else { &self.average }
    }

    /// The questions whose documents an officer must accept.
    pub fn required_documents(&self) -> impl Iterator<Item = &str> {
        self.questions.iter().filter(|it| it.kind == QuestionKind::RequiredDocument).map(|it| it.text.as_str())
    }

    pub fn asks_for_documents(&self) -> bool {
        self.questions.iter().any(Question::is_document)
    }

    /// Whether some answer on the student's form meets the requirement.
    pub fn asks_about(&self, requirement: &Requirement) -> bool {
        let mut questions = self.questions.iter().filter(|it| !it.is_document() && requirement.is_about(&it.text));
        questions
            .any(|question| question.options.is_empty() || question.options.iter().any(|it| requirement.accepts(it)))
    }
}

/// One that the office adds to the student's form.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    /// One must be chosen. With none, the answer is free text and may be left out.
    pub options: Vec<String>,
    #[serde(default)]
    pub kind: QuestionKind,
}

named_enum! {
    #[derive(Default)]
    pub enum QuestionKind {
        #[default]
        Answer = "answer",
        Document = "document",
        /// A request is not eligible until an officer has accepted it.
        RequiredDocument = "required-document",
    }
}

impl Question {
    /// A choice may be left blank only if that `is_excused`.
    pub(super) fn read_answer(&self, typed: &str, is_excused: bool) -> Result<String, Message> {
        let answer = check::text(typed, MAX_REASON_CHARS)?;
        let is_fine = self.options.is_empty() || self.options.contains(&answer) || answer.is_empty() && is_excused;
        if is_fine { Ok(answer) } else { Err(Message::new("seats-field-answer")) }
    }

    pub fn is_document(&self) -> bool {
        self.kind != QuestionKind::Answer
    }
}

pub(crate) const PAPPI: &str = "P.A.P.P.I.";

/// What this round calls the average that ranks its students.
pub fn average_name(ctx: &Context) -> String {
    RoundProfile::of(ctx).unwrap_or_default().average_name().to_owned()
}

/// A moment within the last day of a round that `ends` then.
pub fn last_day(ends: Moment) -> Moment {
    ends.plus_seconds(-1)
}

/// Who goes first, in sentences for students.
pub fn rule(ctx: &Context) -> Vec<String> {
    let profile = RoundProfile::of(ctx).unwrap_or_default();
    let tier = |(condition, tier): (&Requirement, u32)| {
        Message::new("seats-rule-tier").with("tier", tier).with("condition", condition.describe())
    };
    let order = match profile.average.as_str() {
        "" => Message::new("seats-rule"),
        name => Message::new("seats-rule-named").with("average", name),
    };
    let tiers = profile
        .tiers
        .iter()
        .zip(1..)
        .map(tier)
        .chain((!profile.tiers.is_empty()).then(|| Message::new("seats-rule-tiers")));
    [order].into_iter().chain(tiers).map(|sentence| ctx.say(sentence)).collect()
}
