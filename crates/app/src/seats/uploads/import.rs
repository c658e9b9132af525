//! Telling the requests that a round already has from those that are new.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use ventanilla_files::export::Cell;
use ventanilla_rules::seats::round::{Figures, Request, RequestId, StudentKey};
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_store::people::members::Member;

use super::snapshot::Snapshot;
use super::{FilePreview, Sample};
use crate::AppResult;
use crate::seats::filing::Application;
use crate::seats::listing::titled;
use crate::seats::notes::{self, Applicant, RosterFacts, Values};
use crate::seats::screening::Criteria;
use crate::seats::uploads::gone::GONE;
use crate::uploads::RowKind;

/// How many of a row's differences from an earlier answer are shown.
const SHOWN_DIFFERENCES: usize = 4;

pub(super) struct Import<'a> {
    snapshot: &'a Snapshot,
    criteria: Criteria<'a>,
    /// The requests that earlier rows have turned out to be.
    pub(super) matched: HashSet<RequestId>,
    /// By student and course, how many new requests earlier rows make, and the last one's index among the filings.
    added: HashMap<(StudentKey, String), (usize, usize)>,
    repeats: usize,
    ineligible: usize,
    overruled: usize,
    unverified: usize,
}

impl<'a> Import<'a> {
    pub(super) fn new(snapshot: &'a Snapshot) -> Self {
        let (criteria, matched, added) =
            (Criteria::of(&snapshot.round, &snapshot.profile), HashSet::new(), HashMap::new());
        Self { snapshot, criteria, matched, added, repeats: 0, ineligible: 0, overruled: 0, unverified: 0 }
    }

    fn student(&self, application: &Application) -> StudentKey {
        notes::student_key(&self.snapshot.ctx, &application.applicant.document)
    }

    pub(super) fn knows_student(&self, application: &Application) -> bool {
        self.snapshot.round.requests_of(self.student(application)).next().is_some()
    }

    /// The student's requests in the application's course.
    fn theirs(&self, application: &Application) -> Vec<&'a Request> {
        let round = &self.snapshot.round;
        let course = round.course(&application.course).map(|course| course.id);
        round.requests_of(self.student(application)).filter(|request| Some(request.course) == course).collect()
    }

    /// The request with the row's time, or else an earlier one that it repeats. After a closed one, a later row is new.
    pub(super) fn existing(&self, application: &Application) -> Option<&'a Request> {
        let mut theirs = self.theirs(application);
        theirs.retain(|request| !self.matched.contains(&request.id()));
        let repeats = |request: &&&Request| {
            request.status.is_live() || application.submitted.is_none_or(|at| at <= request.filed_at)
        };
        theirs
            .iter()
            .find(|request| is_same_time(application, request))
            .or_else(|| theirs.iter().find(repeats))
            .copied()
    }

    pub(super) fn asks_for_own_group(&self, application: &Application) -> bool {
        let (round, Application { course, groups, .. }) = (&self.snapshot.round, application);
        let named = round.course(course).zip(round.groups_named(course, groups).ok());
        named.is_some_and(|(course, named)| round.is_own_choice(self.student(application), course.id, &named))
    }

    /// Adds what the row does to the preview's change, and gives its kind and its cells.
    pub(super) fn add(
        &mut self,
        mut application: Application,
        preview: &mut FilePreview,
    ) -> AppResult<(RowKind, Vec<Cell<'static>>)> {
        let Snapshot { round, evidence, profile, .. } = self.snapshot;
        application.figures.unverified &= !preview.choices.confirms_figures;
        let member = evidence.member(application.applicant.document.as_str());
        let is_listed =
            member.map(Member::facts::<RosterFacts>).transpose()?.is_some_and(|facts| facts.given().is_some());
        application.applicant.imported = self.fingerprint(&application, is_listed);
        let facts = member.map(|member| application.take_from(member, profile)).transpose()?.unwrap_or_default();
        let Application { applicant, course, groups, figures, .. } = &application;
        let texts = [applicant.document.to_string(), applicant.name.clone(), course.clone(), groups.join(", ")];
        let cells = texts.map(Into::into).into_iter().chain([round.pappi(*figures).into()]).collect();
        let kind = match self.existing(&application) {
            Some(request) => self.update(request, application, preview),
            None => self.file(application, &facts.values, preview),
        };
        Ok((kind, cells))
    }

    /// A row is compared with what was imported, so that it does not undo what an officer has mended since.
    fn update(&mut self, request: &Request, mut application: Application, preview: &mut FilePreview) -> RowKind {
        self.matched.insert(request.id());
        let Snapshot { round, evidence, .. } = self.snapshot;
        let applicant = &application.applicant;
        let says_more = |known: &&Applicant| {
            !known.imported.is_empty() || known.answers != applicant.answers && !applicant.answers.is_empty()
        };
        let known = evidence
            .applicants
            .get(&request.id().into())
            .filter(|it| (request.status.is_live() || it.imported == GONE) && it.imported != applicant.imported);
        let Some(known) = known.filter(says_more) else { return RowKind::Unchanged };

        let has_been_seen = request
            .first_figures
            .iter()
            .map(|first| **first)
            .chain([request.figures])
            .any(|it| it.agrees_with(application.figures));
        if application.figures.unverified && has_been_seen {
            application.figures = Figures { tier: application.figures.tier, ..request.figures };
        }
        let groups = Vec::from_iter(request.groups.iter().map(|group| round.group_label(*group)));
        let before =
            Application { applicant: known.clone(), groups, figures: request.figures, ..Application::default() };
        self.show_differences(&before, &application, &mut preview.revised);
        preview.change.returns.extend((known.imported == GONE).then_some(request.id()));
        preview.change.updates.push((request.id(), application));
        RowKind::Changed
    }

    fn file(&mut self, mut application: Application, roster: &Values, preview: &mut FilePreview) -> RowKind {
        let (evidence, student, theirs) =
            (&self.snapshot.evidence, self.student(&application), self.theirs(&application));
        let filings = &mut preview.change.filings;
        let key = (student, application.course.to_uppercase());
        let earlier_row = self.added.get(&key).copied();
        let added = earlier_row.map_or(0, |(added, _)| added);
        self.added.insert(key, (added + 1, filings.len()));

        let earlier =
            theirs.iter().rfind(|it| it.status.is_live()).and_then(|it| evidence.applicants.get(&it.id().into()));
        if let Some(applicant) = earlier_row.map(|(_, at)| &filings[at].1.applicant).or(earlier).cloned() {
            let (groups, figures) = (application.groups.clone(), application.figures);
            self.show_differences(
                &Application { applicant, groups, figures, ..Application::default() },
                &application,
                &mut preview.revised,
            );
        }
        application.lacks = self.criteria.lacks(&application.case(student, roster, evidence.passed_by(student)));
        self.repeats += usize::from(theirs.len() + added > 0);
        self.ineligible += usize::from(!application.lacks.is_empty());
        self.overruled += usize::from(application.applicant.typed_pappi.is_some());
        self.unverified += usize::from(application.figures.unverified);
        filings.push((theirs.len() + added, application));
        RowKind::New
    }

    fn show_differences(&self, before: &Application, after: &Application, revised: &mut Sample) {
        let Snapshot { ctx, profile, .. } = self.snapshot;
        let said = |it: &Application| {
            let average = it.figures.pappi().map(|average| ctx.words.decimal(average)).unwrap_or_default();
            let own = [
                (ctx.t("seats-label-groups").to_string(), it.groups.join(", ")),
                (profile.average_name().to_owned(), average),
            ];
            BTreeMap::from_iter(own.into_iter().chain(it.applicant.answers.iter().cloned()))
        };
        let (old, new) = (said(before), said(after));
        let value = |values: &BTreeMap<String, String>, title| {
            values.get(title).filter(|it| !it.is_empty()).map_or("—".into(), |it| Problem::quote(it))
        };
        let titles = BTreeSet::from_iter(old.keys().chain(new.keys()))
            .into_iter()
            .filter(|title| old.get(*title) != new.get(*title));
        let lines = Vec::from_iter(
            titles
                .take(SHOWN_DIFFERENCES)
                .map(|title| format!("{title}: {} → {}", value(&old, title), value(&new, title))),
        );
        if !lines.is_empty() {
            revised.listing.header = titled(ctx, &["document", "name", "course", "change"], Vec::new()).header;
            let Application { applicant, course, .. } = after;
            revised.add(|| {
                [applicant.document.to_string(), applicant.name.clone(), course.clone(), lines.join("; ")]
                    .map(Into::into)
                    .into()
            });
        }
    }

    /// Differs if the row says anything else. Figures that the roster gives are not the row's.
    fn fingerprint(
        &self,
        Application { applicant, email, groups, figures, .. }: &Application,
        is_listed: bool,
    ) -> String {
        let figures = (!is_listed).then_some(Figures { unverified: false, ..*figures });
        let mut answers = applicant.answers.clone();
        answers.sort();
        let said = serde_json::json!([applicant.name, applicant.reason, answers, email, groups, figures]);
        self.snapshot.ctx.app.signer.link(self.snapshot.ctx.place().id, &format!("imported/{said}"))
    }

    pub(super) fn report(self, preview: &mut FilePreview) {
        let counts = [
            ("seats-requests-unverified", self.unverified),
            ("seats-requests-repeats", self.repeats),
            ("seats-requests-ineligible", self.ineligible),
            ("seats-requests-overruled", self.overruled),
        ];
        preview.has_typed_figures = self.unverified > 0 || preview.choices.confirms_figures;
        preview.summary.extend(self.snapshot.profile.roster.then(|| Message::new("seats-requests-roster")));
        preview.summary.extend(
            counts.into_iter().filter(|(_, count)| *count > 0).map(|(id, count)| Message::new(id).with("count", count)),
        );
    }
}

/// A spreadsheet may round it to the second.
pub(super) fn is_same_time(application: &Application, request: &Request) -> bool {
    application.submitted.is_some_and(|at| at.0.abs_diff(request.filed_at.0) <= 1000)
}
