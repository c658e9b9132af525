//! Eligibility. What it is judged on is personal and kept beside the ledger, which records only what a request lacks.

use std::collections::{HashMap, HashSet};

use ventanilla_files::seats::allocation::{Catalog, Passed, lacking_values};
use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{Command, Figures, Lack, Request, RequestId, Round, StudentKey};
use ventanilla_store::details;
use ventanilla_store::people::members::{self, Member};

use super::documents::{Document, DocumentState};
use super::notes::{self, Applicant, RosterFacts, Values, pairs};
use super::profile::RoundProfile;
use super::writer::{self, COMMANDS_A_WRITE};
use crate::{AppResult, Context};

/// What is known of a round's students.
#[derive(Default)]
pub struct StudentRecords {
    pub members: HashMap<PersonId, Member>,
    /// By request.
    pub applicants: HashMap<i64, Applicant>,
    pub documents: HashMap<i64, Vec<Document>>,
    /// By [`notes::item_of`] the student.
    pub passed: HashMap<i64, Vec<String>>,
}

impl StudentRecords {
    pub async fn load(ctx: &Context) -> AppResult<Self> {
        let members = members::all(&ctx.app.store, ctx.place().id).await?;
        Ok(Self {
            members: members.into_iter().map(|member| (member.document.clone(), member)).collect(),
            applicants: notes::all(ctx, notes::APPLICANT).await?,
            documents: notes::all(ctx, notes::DOCUMENTS).await?,
            passed: notes::all(ctx, notes::PASSED).await?,
        })
    }

    /// Only about the student who made this request.
    async fn load_one(ctx: &Context, request: RequestId) -> AppResult<Self> {
        let (store, place, document) = (&ctx.app.store, ctx.place().id, notes::applicant(ctx, request).await?.document);
        let student = notes::student_key(ctx, &document);
        let theirs =
            super::read(ctx, |round, _| Ok(Vec::from_iter(round.requests_of(student).map(|it| it.id().into()))))
                .await?;
        let member = members::find_typed(store, place, document.as_str()).await?;
        Ok(Self {
            members: member.into_iter().map(|member| (member.document.clone(), member)).collect(),
            applicants: details::many(store, place, notes::APPLICANT, theirs.clone()).await?,
            documents: details::many(store, place, notes::DOCUMENTS, theirs).await?,
            passed: details::many(store, place, notes::PASSED, vec![notes::item_of(student)]).await?,
        })
    }

    pub fn member(&self, typed: &str) -> Option<&Member> {
        self.members.get(&PersonId::kept_apart(typed)).or_else(|| self.members.get(&PersonId::new(typed)))
    }

    fn roster_facts(&self, applicant: &Applicant) -> AppResult<Option<RosterFacts>> {
        Ok(self.member(applicant.document.as_str()).map(Member::facts).transpose()?)
    }

    pub fn roster_values(&self, applicant: &Applicant) -> AppResult<Values> {
        Ok(self.roster_facts(applicant)?.unwrap_or_default().values)
    }

    pub fn passed_by(&self, student: StudentKey) -> &[String] {
        self.passed.get(&notes::item_of(student)).map_or(&[], Vec::as_slice)
    }

    /// Tells the profile's conditions how their columns write dates and numbers, and says whether that changed any.
    pub(super) fn teach(&self, profile: &mut RoundProfile) -> AppResult<bool> {
        let mut is_news = false;
        for condition in
            profile.requirements.iter_mut().chain(&mut profile.tiers).filter(|it| it.comparison.is_ordering())
        {
            let facts: Vec<RosterFacts> = self.members.values().map(Member::facts).collect::<Result<_, _>>()?;
            let values = facts.iter().map(|facts| &facts.values).chain(self.applicants.values().map(|it| &it.answers));
            let before = condition.takes_second_reading;
            condition.learn(values.flat_map(pairs));
            is_news |= condition.takes_second_reading != before;
        }
        Ok(is_news)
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
            let (facts, recorded) =
                (self.roster_facts(applicant)?, Vec::from_iter(request.lacks().chain(request.waived())));
            let is_still_out = recorded.contains(&&Lack::Roster) && facts.is_none();
            let is_off_roster = profile.roster && (leaving.contains(&request.student) || is_still_out);
            let figures = facts.as_ref().map(|facts| facts.overrule(request.figures, profile));
            if let Some(figures) = figures.filter(|it| it.tier != request.figures.tier && request.status.is_in_line()) {
                commands.push(Command::Correct { request: request.id(), figures });
            }

            let case = Case {
                student: request.student,
                course: &round.courses()[request.course].code,
                figures: request.figures,
                roster: &facts.unwrap_or_default().values,
                answers: &applicant.answers,
                passed: self.passed_by(request.student),
                documents: self.documents.get(&request.id().into()).map_or(&[], Vec::as_slice),
            };
            let mut lacks =
                Vec::from_iter(is_off_roster.then_some(Lack::Roster).into_iter().chain(criteria.lacks(&case)));
            if let Some(answers) = self.later_answers(round, request) {
                let more = criteria.lacks(&Case { answers, ..case });
                lacks.extend(Vec::from_iter(more.into_iter().filter(|lack| !lacks.contains(lack))));
            }
            lacks.iter_mut().for_each(|lack| respell(lack, &recorded));
            if lacks.len() != recorded.len() || !lacks.iter().all(|lack| recorded.contains(&lack)) {
                commands.push(Command::Screen { request: request.id(), lacks });
            }
        }
        Ok(commands)
    }

    /// Those of the last time that the student sent an imported form for the same course, as to take back a consent.
    /// One filed on the web does not count, or anyone who knew a document could make its owner ineligible.
    fn later_answers(&self, round: &Round, request: &Request) -> Option<&Values> {
        let when = |request: &Request| (request.filed_at, request.id());
        let later = round.repeats_of(request).filter(|other| when(other) > when(request));
        let imported = later.filter_map(|other| Some((when(other), self.applicants.get(&other.id().into())?)));
        imported.filter(|(_, it)| !it.imported.is_empty()).max_by_key(|(when, _)| *when).map(|(_, it)| &it.answers)
    }
}

/// A waiver names its lack by its text, so a prerequisite keeps the spacing with which it was recorded.
fn respell(lack: &mut Lack, recorded: &[&Lack]) {
    let unspaced = |lack: &Lack| {
        if let Lack::Prerequisite(text) = lack { Some(text.to_lowercase().replace(' ', "")) } else { None }
    };
    if let Some(text) = unspaced(lack)
        && let Some(same) = recorded.iter().find(|it| unspaced(it).as_ref() == Some(&text))
    {
        lack.clone_from(same);
    }
}

/// What one request is judged on.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub student: StudentKey,
    pub course: &'a str,
    pub figures: Figures,
    pub roster: &'a Values,
    pub answers: &'a Values,
    pub passed: &'a [String],
    pub documents: &'a [Document],
}

/// What the office requires.
pub struct Criteria<'a> {
    round: &'a Round,
    profile: &'a RoundProfile,
    /// `None` until the office has given a table of passed courses.
    catalog: Option<Catalog>,
}

impl<'a> Criteria<'a> {
    pub fn of(round: &'a Round, profile: &'a RoundProfile) -> Self {
        Self { round, profile, catalog: profile.has_passed.then(|| Catalog::of_round(round)) }
    }

    pub fn lacks(&self, case: &Case<'_>) -> Vec<Lack> {
        let figures = self.profile.figure_values(&self.profile.requirements, case.figures);
        let mut lacks = lacking_values(
            &self.profile.requirements,
            [case.roster, &figures, case.answers].into_iter().flat_map(pairs),
        );
        let is_accepted =
            |text: &str| case.documents.iter().any(|it| it.question == text && it.state == DocumentState::Accepted);
        lacks.extend(
            self.profile
                .required_documents()
                .filter(|text| !is_accepted(text))
                .map(|text| Lack::Document(text.to_owned())),
        );

        let listed = self.catalog.as_ref().and_then(|catalog| Some((catalog, catalog.find_course(case.course)?)));
        if let Some((catalog, course)) =
            listed.filter(|(catalog, course)| !catalog.courses[*course].prerequisites.is_empty())
        {
            let (mut theirs, classes) =
                (Passed::default(), self.round.timetable_of(case.student).map(|(_, classes)| classes));
            case.passed.iter().for_each(|course| theirs.add(course, catalog));
            classes.into_iter().flatten().for_each(|class| theirs.add_taking(&class.course, catalog));
            lacks.extend(theirs.lacking(course, catalog));
        }
        lacks
    }
}

/// Judges every live request again, if anything is required or was, and records what has changed.
pub async fn rescreen(ctx: &Context, leaving: HashSet<StudentKey>) -> AppResult<()> {
    let ctx = &ctx.at(ctx.place().id).await?;
    let is_screened = |request: &Request| request.lacks().chain(request.waived()).next().is_some();
    let is_judged = RoundProfile::of(ctx)?.sets_conditions() || !leaving.is_empty();
    if is_judged || super::snapshot(ctx).await?.requests().iter().any(is_screened) {
        rescreen_all(ctx, leaving).await
    } else {
        Ok(())
    }
}

/// Judges outside the round's lock.
pub(super) async fn rescreen_all(ctx: &Context, leaving: HashSet<StudentKey>) -> AppResult<()> {
    let ctx = &ctx.at(ctx.place().id).await?;
    let (round, mut profile, evidence) =
        (super::snapshot(ctx).await?, RoundProfile::of(ctx)?, StudentRecords::load(ctx).await?);
    let judge = move || {
        let is_news = evidence.teach(&mut profile)?;
        evidence.changes(&round, &profile, &leaving).map(|commands| (commands, is_news.then_some(profile)))
    };
    let (commands, taught) = ctx.app.run_blocking(judge).await??;
    if let Some(taught) = taught {
        writer::write(ctx, ctx.write_ctx(), move |writer| {
            let profile: RoundProfile = writer.tx.settings()?;
            let is_current = profile.conditions_version() == taught.conditions_version();
            let RoundProfile { requirements, tiers, .. } = if is_current { taught } else { profile.clone() };
            Ok(writer.tx.set_settings(&RoundProfile { requirements, tiers, ..profile })?)
        })
        .await?;
    }
    record(ctx, commands).await
}

/// Judges again the requests of this one's student. With `tells`, they are told how this one stands.
pub(super) async fn rescreen_one(ctx: &Context, request: RequestId, tells: bool) -> AppResult<()> {
    let (evidence, profile) = (StudentRecords::load_one(ctx, request).await?, RoundProfile::of(ctx)?);
    record(ctx, super::read(ctx, |round, _| evidence.changes(round, &profile, &HashSet::new())).await?).await?;
    if !tells {
        return Ok(());
    }
    writer::write(ctx, ctx.write_ctx(), move |writer| {
        writer.tell(request);
        Ok(())
    })
    .await
}

async fn record(ctx: &Context, commands: Vec<Command>) -> AppResult<()> {
    for commands in commands.chunks(COMMANDS_A_WRITE).map(<[Command]>::to_vec) {
        writer::write(ctx, ctx.write_ctx(), move |writer| {
            commands.into_iter().try_for_each(|mut command| {
                // Only the tier is new. An officer may have corrected the rest meanwhile.
                if let Command::Correct { request, figures } = &mut command
                    && let Some(now) = writer.round().request(*request)
                {
                    *figures = Figures { tier: figures.tier, ..now.figures };
                }
                writer.run_if_due(command)
            })
        })
        .await?;
    }
    Ok(())
}
