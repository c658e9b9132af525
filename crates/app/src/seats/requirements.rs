//! Setting what a request needs, and what puts a student in a tier.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::allocation::Requirement;
use ventanilla_rules::seats::round::{Comparison, Request, Round};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;
use ventanilla_store::WriteContext;

use super::notes::RosterFacts;
use super::screening::StudentRecords;
use super::{notes, screening, writer};
use crate::check::Check;
use crate::edits::Seen;
use crate::seats::profile::RoundProfile;
use crate::{AppError, AppResult, Context, check};

const MAX_CONDITIONS: usize = 10;
/// A column with more different values than these is no list to pick from.
const MAX_LISTED_VALUES: usize = 30;

#[derive(Default, Deserialize, ToSchema)]
pub struct NewRequirement {
    pub column: String,
    /// With `=`, any one of them will do. Other comparisons take one number, or a date such as `2027-03-26`.
    pub value: Vec<String>,
    /// `=`, `!=`, `>=`, `<=`, `>` or `<`. If left out, `=`.
    #[serde(default)]
    #[schema(value_type = Option<String>)]
    pub comparison: Comparison,
    /// It is not required: whoever meets it in the roster gets the next tier, and goes before those with none.
    #[serde(default)]
    pub tier: bool,
}

impl NewRequirement {
    fn among<'a>(&self, profile: &'a mut RoundProfile) -> (&'a mut Vec<Requirement>, Option<usize>) {
        let conditions = if self.tier { &mut profile.tiers } else { &mut profile.requirements };
        let is_it = |other: &Requirement| other.column == self.column.trim() && other.comparison == self.comparison;
        // Several tiers may come from one column, as from 90 % and from 75 % of the credits.
        let is_same_tier = |other: &Requirement| !self.tier || self.value.is_empty() || other.wanted == self.value;
        let at = conditions.iter().position(|other| is_it(other) && is_same_tier(other));
        (conditions, at)
    }
}

/// A requirement takes the place of any with the same column and comparison.
pub async fn require(ctx: &Context, write_ctx: WriteContext, seen: Seen, input: NewRequirement) -> AppResult<()> {
    let mut check = Check::default();
    let column = check.field("column", check::required(&input.column, notes::MAX_VALUE_CHARS));
    let values = input.value.iter().filter(|value| !value.trim().is_empty());
    let wanted: Vec<_> = values.filter_map(|value| check.field("value", check::name(value))).collect();
    let column = check.finish(column)?;
    if wanted.is_empty() {
        return Err(AppError::invalid(Message::new("seats-require-no-value")));
    }
    let condition = Requirement::new(&column, input.comparison, wanted)
        .map_err(|why| AppError::field("value", Message::new("seats-field-bound").with("why", why)))?;
    if input.tier && !columns(ctx).await?.iter().any(|it| it.is_in_roster && condition.is_about(&it.title)) {
        return Err(AppError::field("column", Message::new("seats-tier-needs-roster")));
    }
    change(ctx, write_ctx, seen, move |profile| {
        match input.among(profile) {
            (conditions, Some(at)) => conditions[at] = condition,
            (conditions, None) if conditions.len() < MAX_CONDITIONS => conditions.push(condition),
            _ => return Err(AppError::invalid(Message::new("seats-require-too-many").with("limit", MAX_CONDITIONS))),
        }
        Ok(())
    })
    .await
}

pub async fn remove(ctx: &Context, write_ctx: WriteContext, seen: Seen, input: NewRequirement) -> AppResult<()> {
    change(ctx, write_ctx, seen, move |profile| {
        let (conditions, at) = input.among(profile);
        conditions.remove(at.ok_or_else(|| AppError::field("column", Message::new("seats-not-required")))?);
        Ok(())
    })
    .await
}

/// The office has looked at the columns that its files brought, and requires no more of them.
pub async fn note_review(ctx: &Context, write_ctx: WriteContext) -> AppResult<()> {
    change(ctx, write_ctx, Seen::default(), |_| Ok(())).await
}

async fn change(
    ctx: &Context,
    write_ctx: WriteContext,
    seen: Seen,
    change: impl FnOnce(&mut RoundProfile) -> AppResult<()> + Send + 'static,
) -> AppResult<()> {
    writer::write(ctx, write_ctx, move |writer| {
        let mut profile = RoundProfile { has_unreviewed_columns: false, ..writer.tx.settings()? };
        seen.must_be(&profile.conditions_version())?;
        change(&mut profile)?;
        Ok(writer.tx.set_settings(&profile)?)
    })
    .await?;
    screening::rescreen_all(ctx, HashSet::new()).await
}

/// A column that could be required, and how many live requests have each of its values.
pub struct ColumnTally {
    pub title: String,
    /// The commonest first. Empty if there are too many to list.
    pub values: Vec<(String, usize)>,
    pub blank: usize,
    pub is_in_roster: bool,
    /// It is the average or the credits, which every request has.
    pub is_figure: bool,
}

/// The questions of the round's form, the columns kept from its files and the figures. Choices of few values come first.
pub async fn columns(ctx: &Context) -> AppResult<Vec<ColumnTally>> {
    let live =
        |round: &Round| Vec::from_iter(round.requests().iter().filter(|it| it.status.is_live()).map(Request::id));
    let (live, profile) = (super::read(ctx, |round, _| Ok(live(round))).await?, RoundProfile::of(ctx)?);
    let evidence = StudentRecords::load(ctx).await?;
    let figure = |title: String| ColumnTally {
        title,
        values: Vec::new(),
        blank: 0,
        is_in_roster: profile.roster,
        is_figure: true,
    };
    let figures =
        [profile.average_name().to_owned(), ctx.officially().t("seats-label-credits").to_string()].map(figure);
    let mut columns = ctx.app.run_blocking(move || tally(&evidence, &live, profile)).await??;
    columns
        .extend(Vec::from_iter(figures.into_iter().filter(|figure| columns.iter().all(|it| it.title != figure.title))));
    Ok(columns)
}

fn tally(evidence: &StudentRecords, live: &[u32], profile: RoundProfile) -> AppResult<Vec<ColumnTally>> {
    // By title and by folded value, a spelling of the value and its count.
    let mut columns = BTreeMap::<String, HashMap<String, (String, usize)>>::new();
    let mut count = |title: String, value: String, requests: usize| {
        columns.entry(title).or_default().entry(fold(&value)).or_insert((value, 0)).1 += requests;
    };
    for question in profile.questions.into_iter().filter(|question| !question.is_document()) {
        count(question.text.clone(), String::new(), 0);
        question.options.into_iter().for_each(|option| count(question.text.clone(), option, 0));
    }
    let mut in_roster = HashSet::<String>::new();
    for member in evidence.members.values() {
        for (title, value) in member.facts::<RosterFacts>()?.values {
            in_roster.insert(title.clone());
            count(title, value, 0);
        }
    }
    for applicant in live.iter().filter_map(|id| evidence.applicants.get(&(*id).into())) {
        let mut seen = HashSet::new();
        let values = evidence.roster_values(applicant)?.into_iter().chain(applicant.answers.iter().cloned());
        values.filter(|(title, _)| seen.insert(title.clone())).for_each(|(title, value)| count(title, value, 1));
    }

    let column = |(title, values): (String, HashMap<_, _>)| {
        let mut values: Vec<(String, usize)> =
            values.into_values().filter(|(value, _): &(String, _)| !value.is_empty()).collect();
        let blank = live.len().saturating_sub(values.iter().map(|(_, count)| count).sum());
        values.sort_by(|one, other| other.1.cmp(&one.1).then(one.0.cmp(&other.0)));
        let values = if values.len() > MAX_LISTED_VALUES { Vec::new() } else { values };
        ColumnTally { is_in_roster: in_roster.contains(&title), is_figure: false, title, blank, values }
    };
    let mut columns: Vec<_> = columns.into_iter().map(column).collect();
    columns.sort_by_key(|column| (!column.is_choice(), !column.title.contains('?')));
    Ok(columns)
}

impl ColumnTally {
    /// Whether it tells requests apart by a few values, as a consent does.
    pub fn is_choice(&self) -> bool {
        (2..=6).contains(&(self.values.len() + usize::from(self.blank > 0))) && !self.values.is_empty()
    }
}
