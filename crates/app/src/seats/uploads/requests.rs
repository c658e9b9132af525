//! Requests that were gathered elsewhere, in a table or in the text format. A longer export adds only what is new.

use std::collections::{HashMap, HashSet};

use ventanilla_files::export::Cell;
use ventanilla_files::seats::allocation::{Catalog, NearMatches, RequestRow, read_requests};
use ventanilla_files::seats::{Operation, Operations, fields};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Figures, Request, RequestId, StudentKey};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Problems, Table};
use ventanilla_sheets::text::Lines;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::Timestamp;

use super::preview::FilePreview;
use super::snapshot::Snapshot;
use super::sorter::{Sorter, kept_values};
use super::topic::Choices;
use crate::seats::filing::Application;
use crate::seats::notes::{self, Applicant, RosterFacts};
use crate::seats::screening::Criteria;
use crate::uploads::RowKind;
use crate::{AppResult, Upload, Zone, check};

const LABELS: [&str; 5] = ["document", "name", "course", "groups", "pappi"];

pub(super) fn is_text(file: &Upload) -> bool {
    !Table::is_workbook(&file.bytes) && Operations::recognises(Lines::new("", &file.bytes[..]))
}

/// The text format has no columns to pick and no cells to mend, so it is taken whole or not at all.
pub(super) fn read_text(snapshot: &Snapshot, file: &Upload, choices: Choices) -> AppResult<FilePreview> {
    let (mut applications, mut serves, mut problems) = (Vec::new(), 0_usize, Problems::default());
    let mut operations = Operations::new(Lines::new(&file.name, &file.bytes[..]));
    while let Some(operation) = operations.next().transpose()? {
        let Operation::File(standing, request) = operation else {
            serves += 1;
            continue;
        };
        let (document, reason, course) = request.parts();
        if snapshot.round.groups_named(course, &[]).is_err() {
            let cause = Message::new("seats-upload-course").with("course", course);
            problems.push(Problem::new(operations.place_of_course(), cause));
        }
        let applicant = Applicant { document: document.into(), reason: reason.to_owned(), ..Applicant::default() };
        applications.push(Application {
            applicant,
            course: course.to_owned(),
            figures: standing.into(),
            ..Application::default()
        });
    }

    let (mut preview, mut import) = (FilePreview { choices, ..FilePreview::default() }, Import::new(snapshot));
    preview.head(snapshot, &LABELS);
    for application in problems.finish(applications)? {
        if preview.leaves_out(snapshot.is_erased(application.applicant.document.as_str())) {
            continue;
        }
        let (kind, cells) = import.add(application, &mut preview)?;
        preview.count(kind, || cells);
    }
    import.report(&mut preview);
    preview.summary.extend((serves > 0).then(|| Message::new("seats-requests-serves").with("count", serves)));
    Ok(preview)
}

pub(super) fn read(sorter: &mut Sorter<'_>) -> AppResult<()> {
    let snapshot = sorter.snapshot;
    let (evidence, catalog) = (&snapshot.evidence, Catalog::of_round(&snapshot.round));
    let ask =
        |document: &str| evidence.member(document).map(|it| it.facts::<RosterFacts>().ok().and_then(|it| it.given()));
    let reading = read_requests(sorter.source, snapshot.profile.roster.then_some(&ask));
    let rows = sorter.take(reading, &LABELS, |row| &row.record);
    let near = NearMatches::among(evidence.members.keys().map(|person| person.as_str()));
    let titles: HashSet<&String> =
        evidence.applicants.values().flat_map(|it| &it.answers).map(|(title, _)| title).collect();

    let mut import = Import::new(snapshot);
    for row in rows {
        let mut application = match application(snapshot, &catalog, &row) {
            Ok(application) => application,
            Err(problem) => {
                sorter.fault(&row.record, problem);
                continue;
            }
        };
        let is_stranger = snapshot.profile.roster && evidence.member(&row.document).is_none();
        if let Some(cell) = row.record.cell("document").filter(|_| is_stranger && !import.knows(&application)) {
            let cause = match near.of(&row.document) {
                Some(other) => Message::new("seats-upload-near-match").with("other", other),
                None => Message::new("seats-upload-stranger"),
            };
            if !sorter.admits_despite(&row.record, cell.problem(cause.with("document", &row.document))) {
                continue;
            }
            application.figures.unverified = true;
        }
        sorter.preview.change.keeps_new_columns |=
            application.applicant.answers.iter().any(|(title, _)| !titles.contains(title));
        let (kind, cells) = import.add(application, &mut sorter.preview)?;
        sorter.sort(&row.record, kind, || cells);
    }
    import.report(&mut sorter.preview);
    Ok(())
}

fn application(snapshot: &Snapshot, catalog: &Catalog, row: &RequestRow<'_>) -> Result<Application, Problem> {
    let (typed, listed) = (row.course.text(), catalog.find_course(row.course.text()));
    let (course, groups) = match listed
        .filter(|course| catalog.courses[*course].groups.iter().any(|it| !catalog.labels[*it].is_empty()))
    {
        Some(course) => {
            let groups = catalog.ranked_groups(course, row.groups.text()).map_err(|why| row.groups.problem(why))?;
            (
                catalog.courses[course].code.as_str(),
                groups.into_iter().map(|it| catalog.labels[it].to_string()).collect(),
            )
        }
        None => {
            let code = listed.map(|course| catalog.courses[course].code.as_str()).or(fields::course(typed).ok());
            let unknown =
                || row.course.problem(Message::new("seats-upload-course").with("course", Problem::quote(typed)));
            let code = code.filter(|code| snapshot.round.groups_named(code, &[]).is_ok()).ok_or_else(unknown)?;
            if !Catalog::means_any_group(row.groups.text()) {
                let cause = Message::new("seats-upload-group").with("course", code);
                return Err(row.groups.problem(cause.with("group", Problem::quote(row.groups.text()))));
            }
            (code, Vec::new())
        }
    };
    let applicant = Applicant {
        document: row.document.as_ref().into(),
        name: check::name(&row.name()).unwrap_or_default(),
        reason: row.reason.to_owned(),
        answers: kept_values(&row.record)?,
        typed_pappi: row.overruled.as_ref().and_then(|typed| typed.pappi()),
        imported: String::new(),
    };
    // Microsoft Forms writes `anonymous` where it has no address.
    let email = row.record.cell("email").and_then(|cell| check::email(cell.text()).ok());
    let submitted = row.timestamp.and_then(|timestamp| moment(timestamp, &snapshot.profile.time_zone));
    Ok(Application {
        applicant,
        email,
        course: course.to_owned(),
        groups,
        figures: row.figures,
        lacks: Vec::new(),
        submitted,
    })
}

fn moment(Timestamp { time, is_utc }: Timestamp, zone: &Zone) -> Option<Moment> {
    let instant = if is_utc { Zone::default() } else { zone.clone() }.0.to_timestamp(time);
    instant.ok().map(|instant| Moment(instant.as_millisecond()))
}

/// Tells the rows that the round already has from those that are new.
struct Import<'a> {
    snapshot: &'a Snapshot,
    criteria: Criteria<'a>,
    /// The requests that earlier rows have turned out to be.
    matched: HashSet<RequestId>,
    /// By student and course, how many new requests earlier rows make.
    added: HashMap<(StudentKey, String), usize>,
    repeats: usize,
    ineligible: usize,
    overruled: usize,
}

impl<'a> Import<'a> {
    fn new(snapshot: &'a Snapshot) -> Self {
        let criteria = Criteria::of(&snapshot.round, &snapshot.profile);
        Self {
            snapshot,
            criteria,
            matched: HashSet::new(),
            added: HashMap::new(),
            repeats: 0,
            ineligible: 0,
            overruled: 0,
        }
    }

    /// The student's requests in the application's course.
    fn theirs(&self, application: &Application) -> Vec<&'a Request> {
        let Snapshot { ctx, round, .. } = self.snapshot;
        let course = round.course(&application.course).map(|course| course.id);
        let theirs = round.requests_of(notes::student_key(ctx, &application.applicant.document));
        theirs.filter(|request| Some(request.course) == course).collect()
    }

    /// The request with the row's time, or else an earlier one that it repeats. After a closed one, a later row is new.
    fn existing(&self, application: &Application) -> Option<&'a Request> {
        let mut theirs = self.theirs(application);
        theirs.retain(|request| !self.matched.contains(&request.id()));
        let is_same_time =
            |request: &&&Request| application.submitted.is_some_and(|at| at.0.abs_diff(request.filed_at.0) <= 1000);
        let repeats = |request: &&&Request| {
            request.status.is_live() || application.submitted.is_none_or(|at| at <= request.filed_at)
        };
        theirs.iter().find(is_same_time).or_else(|| theirs.iter().find(repeats)).copied()
    }

    fn knows(&self, application: &Application) -> bool {
        self.existing(application).is_some()
    }

    /// Adds what the row does to the preview's change, and gives its kind and its cells.
    fn add(
        &mut self,
        mut application: Application,
        preview: &mut FilePreview,
    ) -> AppResult<(RowKind, Vec<Cell<'static>>)> {
        let Snapshot { ctx, round, evidence, .. } = self.snapshot;
        let member = evidence.member(application.applicant.document.as_str());
        application.applicant.imported = self.fingerprint(&application, member.is_some());
        let facts = member.map(|member| application.take_from(member)).transpose()?.unwrap_or_default();
        let Application { applicant, course, groups, figures, .. } = &application;
        let texts = [applicant.document.to_string(), applicant.name.clone(), course.clone(), groups.join(", ")];
        let cells = texts.map(Into::into).into_iter().chain([round.pappi(*figures).into()]).collect();

        if let Some(request) = self.existing(&application) {
            self.matched.insert(request.id());
            // A row is compared with what was imported, so that it does not undo what an officer has mended since.
            let known = evidence.applicants.get(&request.id().into()).filter(|_| request.status.is_live());
            let says_more = |known: &Applicant| {
                !known.imported.is_empty() || known.answers != applicant.answers && !applicant.answers.is_empty()
            };
            if !known.is_some_and(|known| known.imported != applicant.imported && says_more(known)) {
                return Ok((RowKind::Unchanged, cells));
            }
            if member.is_none() && self.snapshot.profile.roster {
                application.figures = request.figures;
            }
            preview.change.updates.push((request.id(), application));
            return Ok((RowKind::Changed, cells));
        }

        let student = notes::student_key(ctx, &applicant.document);
        let had = self.theirs(&application).len();
        let added = self.added.entry((student, course.to_uppercase())).or_default();
        let before = had + std::mem::replace(added, *added + 1);
        let lacks =
            self.criteria.lacks(round.course(course), &facts.values, &applicant.answers, evidence.passed_by(student));
        self.repeats += usize::from(before > 0);
        self.ineligible += usize::from(!lacks.is_empty());
        self.overruled += usize::from(applicant.typed_pappi.is_some());
        preview.change.filings.push((before, Application { lacks, ..application }));
        Ok((RowKind::New, cells))
    }

    /// Differs if the row says anything else. The figures of a student on the roster are not the row's.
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

    fn report(self, preview: &mut FilePreview) {
        let source = if self.snapshot.profile.roster { "seats-requests-roster" } else { "seats-requests-no-roster" };
        let counts = [
            ("seats-requests-repeats", self.repeats),
            ("seats-requests-ineligible", self.ineligible),
            ("seats-requests-overruled", self.overruled),
        ];
        preview.summary.push(Message::new(source));
        preview.summary.extend(
            counts.into_iter().filter(|(_, count)| *count > 0).map(|(id, count)| Message::new(id).with("count", count)),
        );
    }
}
