//! Eligibility. What it is judged on is personal and kept beside the ledger, which records only what a request lacks.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::allocation::{Catalog, Passed, Requirement, lacking_values};
use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{Command, Course, Lack, Request, Round, StudentKey};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;
use ventanilla_store::WriteContext;
use ventanilla_store::people::members::{self, Member};

use super::notes::{self, Applicant, RosterFacts, Values};
use super::profile::RoundProfile;
use super::writer::{self, COMMANDS_A_WRITE};
use crate::check::{self, Check};
use crate::edits::Seen;
use crate::{AppError, AppResult, Context};

const MAX_REQUIREMENTS: usize = 10;

/// A column with more different values than these is no list to pick from.
const MAX_LISTED_VALUES: usize = 30;

/// What is known of a round's students.
#[derive(Default)]
pub struct StudentRecords {
    pub members: HashMap<PersonId, Member>,
    /// By request.
    pub applicants: HashMap<i64, Applicant>,
    /// By [`notes::item_of`] the student.
    pub passed: HashMap<i64, Vec<String>>,
}

impl StudentRecords {
    pub async fn load(ctx: &Context) -> AppResult<Self> {
        let members = members::all(&ctx.app.store, ctx.place().id).await?;
        Ok(Self {
            members: members.into_iter().map(|member| (member.document.clone(), member)).collect(),
            applicants: notes::all(ctx, notes::APPLICANT).await?,
            passed: notes::all(ctx, notes::PASSED).await?,
        })
    }

    pub fn member(&self, typed: &str) -> Option<&Member> {
        self.members.get(&PersonId::kept_apart(typed)).or_else(|| self.members.get(&PersonId::new(typed)))
    }

    pub fn roster_values(&self, applicant: &Applicant) -> AppResult<Values> {
        let facts = self.member(applicant.document.as_str()).map(Member::facts::<RosterFacts>).transpose()?;
        Ok(facts.unwrap_or_default().values)
    }

    pub fn passed_by(&self, student: StudentKey) -> &[String] {
        self.passed.get(&notes::item_of(student)).map_or(&[], Vec::as_slice)
    }

    /// The commands that bring each live request up to date. `leaving` are being taken off the roster.
    pub fn changes(
        &self,
        round: &Round,
        profile: &RoundProfile,
        leaving: &HashSet<StudentKey>,
    ) -> AppResult<Vec<Command>> {
        let (criteria, mut commands) = (Criteria::of(round, profile), Vec::new());
        for request in round.requests().iter().filter(|request| request.status.is_live()) {
            let Some(applicant) = self.applicants.get(&request.id().into()) else { continue };
            let recorded: Vec<&Lack> = request.lacks().chain(request.waived()).collect();
            let is_still_out = recorded.contains(&&Lack::Roster) && self.member(applicant.document.as_str()).is_none();
            let is_off_roster = profile.roster && (leaving.contains(&request.student) || is_still_out);

            let (values, passed) = (self.roster_values(applicant)?, self.passed_by(request.student));
            let mut lacks = Vec::from_iter(is_off_roster.then_some(Lack::Roster));
            lacks.extend(criteria.lacks(Some(&round.courses()[request.course]), &values, &applicant.answers, passed));
            if lacks.len() != recorded.len() || !lacks.iter().all(|lack| recorded.contains(&lack)) {
                commands.push(Command::Screen { request: request.id(), lacks });
            }
        }
        Ok(commands)
    }
}

/// What the office requires.
pub struct Criteria<'a> {
    requirements: &'a [Requirement],
    /// `None` until the office has given a table of passed courses.
    catalog: Option<Catalog>,
}

impl<'a> Criteria<'a> {
    pub fn of(round: &Round, profile: &'a RoundProfile) -> Self {
        Self { requirements: &profile.requirements, catalog: profile.has_passed.then(|| Catalog::of_round(round)) }
    }

    pub fn lacks(&self, course: Option<&Course>, roster: &Values, answers: &Values, passed: &[String]) -> Vec<Lack> {
        let values = roster.iter().chain(answers).map(|(title, value)| (title.as_str(), value.as_str()));
        let mut lacks = lacking_values(self.requirements, values);
        let prerequisites = course.map_or(&[][..], |course| &course.description.prerequisites);
        if let Some(catalog) = self.catalog.as_ref().filter(|_| !prerequisites.is_empty()) {
            let mut theirs = Passed::default();
            passed.iter().for_each(|course| theirs.add(course, catalog));
            lacks.extend(theirs.lacking(prerequisites, catalog));
        }
        lacks
    }
}

/// Judges every live request again, outside the round's lock, and records what has changed.
pub async fn rescreen(ctx: &Context, leaving: HashSet<StudentKey>) -> AppResult<()> {
    let ctx = &ctx.at(ctx.place().id).await?;
    let profile = RoundProfile::of(ctx)?;
    let is_judged = !profile.requirements.is_empty() || profile.has_passed || !leaving.is_empty();
    let round = super::snapshot(ctx).await?;
    let is_screened = |request: &Request| request.lacks().chain(request.waived()).next().is_some();
    if !is_judged && !round.requests().iter().any(is_screened) {
        return Ok(());
    }
    let evidence = StudentRecords::load(ctx).await?;
    let commands = ctx.app.run_blocking(move || evidence.changes(&round, &profile, &leaving)).await??;

    for commands in commands.chunks(COMMANDS_A_WRITE).map(<[Command]>::to_vec) {
        writer::write(ctx, ctx.write_ctx(), move |writer| {
            commands.into_iter().try_for_each(|it| writer.run_if_due(it))
        })
        .await?;
    }
    Ok(())
}

#[derive(Deserialize, ToSchema)]
pub struct NewRequirement {
    pub column: String,
    /// Any one of them will do.
    pub value: Vec<String>,
}

/// Requires one of some values in a column, in place of any that it required before.
pub async fn require(ctx: &Context, write_ctx: WriteContext, seen: Seen, input: NewRequirement) -> AppResult<()> {
    let mut check = Check::default();
    let column = check.field("column", check::required(&input.column, notes::MAX_VALUE_CHARS));
    let values = input.value.iter().filter(|value| !value.trim().is_empty());
    let wanted: Vec<_> = values.filter_map(|value| check.field("value", check::name(value))).collect();
    let column = check.finish(column)?;
    if wanted.is_empty() {
        return Err(AppError::invalid(Message::new("seats-require-no-value")));
    }
    change_requirements(ctx, write_ctx, move |profile| {
        seen.must_be(&profile.requirement_version(&column))?;
        let requirements = &mut profile.requirements;
        requirements.retain(|other| other.column != column);
        if requirements.len() == MAX_REQUIREMENTS {
            return Err(AppError::invalid(Message::new("seats-require-too-many").with("limit", MAX_REQUIREMENTS)));
        }
        requirements.push(Requirement { column, wanted });
        Ok(())
    })
    .await
}

/// Stops requiring anything of a column.
pub async fn drop_requirement(ctx: &Context, write_ctx: WriteContext, seen: Seen, column: String) -> AppResult<()> {
    change_requirements(ctx, write_ctx, move |profile| {
        seen.must_be(&profile.requirement_version(&column))?;
        let at = profile.requirements.iter().position(|other| other.column == column.trim());
        profile.requirements.remove(at.ok_or_else(|| AppError::field("column", Message::new("seats-not-required")))?);
        Ok(())
    })
    .await
}

/// The office has looked at the columns that its files brought, and requires no more of them.
pub async fn note_review(ctx: &Context, write_ctx: WriteContext) -> AppResult<()> {
    change_requirements(ctx, write_ctx, |_| Ok(())).await
}

async fn change_requirements(
    ctx: &Context,
    write_ctx: WriteContext,
    change: impl FnOnce(&mut RoundProfile) -> AppResult<()> + Send + 'static,
) -> AppResult<()> {
    writer::write(ctx, write_ctx, move |writer| {
        let mut profile = RoundProfile { has_unreviewed_columns: false, ..writer.tx.settings()? };
        change(&mut profile)?;
        Ok(writer.tx.set_settings(&profile)?)
    })
    .await?;
    rescreen(ctx, HashSet::new()).await
}

/// A column that could be required, and how many live requests have each of its values.
pub struct ColumnTally {
    pub title: String,
    /// The commonest first. Empty if there are too many to list.
    pub values: Vec<(String, usize)>,
    pub blank: usize,
    pub is_in_roster: bool,
}

/// The questions of the round's form and the columns kept from its files, those with a choice of few values first.
pub async fn columns(ctx: &Context) -> AppResult<Vec<ColumnTally>> {
    let live =
        |round: &Round| Vec::from_iter(round.requests().iter().filter(|it| it.status.is_live()).map(Request::id));
    let (live, profile) = (super::read(ctx, |round, _| Ok(live(round))).await?, RoundProfile::of(ctx)?);
    let evidence = StudentRecords::load(ctx).await?;
    ctx.app.run_blocking(move || tally(&evidence, &live, profile)).await?
}

fn tally(evidence: &StudentRecords, live: &[u32], profile: RoundProfile) -> AppResult<Vec<ColumnTally>> {
    // By title and by folded value, a spelling of the value and its count.
    let mut columns = BTreeMap::<String, HashMap<String, (String, usize)>>::new();
    let mut count = |title: String, value: String, requests: usize| {
        columns.entry(title).or_default().entry(fold(&value)).or_insert((value, 0)).1 += requests;
    };
    for question in profile.questions {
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
        let mut values: Vec<(String, usize)> = values.into_values().collect();
        let blank = live.len().saturating_sub(values.iter().map(|(_, count)| count).sum());
        values.sort_by(|one, other| other.1.cmp(&one.1).then(one.0.cmp(&other.0)));
        let values = if values.len() > MAX_LISTED_VALUES { Vec::new() } else { values };
        ColumnTally { is_in_roster: in_roster.contains(&title), title, blank, values }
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
