//! Requests that were gathered elsewhere, in a table or in the text format. A longer export adds only what is new.

use std::collections::{HashMap, HashSet};

use ventanilla_files::seats::allocation::{Catalog, NearMatches, RequestRow, one_of_codes, read_requests};
use ventanilla_files::seats::{Operation, Operations, fields};
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::Figures;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Problems, Table};
use ventanilla_sheets::text::Lines;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::Timestamp;

use super::gone;
use super::import::Import;
use super::preview::FilePreview;
use super::snapshot::Snapshot;
use super::sorter::{Sorter, kept_values};
use super::topic::Choices;
use crate::seats::filing::Application;
use crate::seats::notes::{self, Applicant, RosterFacts};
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
        let figures = Figures { unverified: true, ..standing.into() };
        applications.push(Application { applicant, course: course.to_owned(), figures, ..Application::default() });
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
    let documents = evidence.applicants.values().map(|applicant| applicant.document.as_str());
    let unpunctuated: HashMap<_, _> = documents.map(|document| (PersonId::unpunctuated(document), document)).collect();
    let titles: HashSet<&String> =
        evidence.applicants.values().flat_map(|it| &it.answers).map(|(title, _)| title).collect();

    let mut import = Import::new(snapshot);
    for row in rows {
        let application = match application(snapshot, &catalog, &row) {
            Ok(application) => application,
            Err(problem) => {
                sorter.fault(&row.record, problem);
                continue;
            }
        };
        let is_stranger = snapshot.profile.roster && evidence.member(&row.document).is_none();
        let is_known = import.existing(&application).is_some();
        let lookalike =
            unpunctuated.get(&PersonId::unpunctuated(&row.document)).filter(|_| !import.knows_student(&application));
        let doubt = match near.of(&row.document).filter(|_| is_stranger).or(lookalike.copied()) {
            _ if is_known => None,
            Some(other) => Some(Message::new("seats-upload-near-match").with("other", other)),
            None if let Some(other) = twin_with_records(snapshot, &row.document) => {
                Some(Message::new("seats-upload-near-match").with("other", other))
            }
            None => is_stranger.then(|| Message::new("seats-upload-stranger")),
        };
        if let Some((cell, cause)) = row.record.cell("document").zip(doubt)
            && !sorter.admits_despite(&row.record, cell.problem(cause.with("document", &row.document)))
        {
            continue;
        }
        if !is_known && import.asks_for_own_group(&application) {
            sorter.fault(&row.record, row.groups.problem(Message::new("seats-upload-own-group")));
            continue;
        }
        sorter.preview.change.keeps_new_columns |=
            application.applicant.answers.iter().any(|(title, _)| !titles.contains(title));
        let (kind, cells) = import.add(application, &mut sorter.preview)?;
        sorter.sort(&row.record, kind, || cells);
    }
    if !sorter.preview.choices.only_adds {
        let with_faults =
            sorter.faulty_values("document").into_iter().map(|it| notes::student_key(&snapshot.ctx, &it.into()));
        gone::find(snapshot, &import.matched, with_faults.collect(), &mut sorter.preview);
    }
    import.report(&mut sorter.preview);
    Ok(())
}

/// The same document with or without the hyphen of a check digit, if only that one has classes or courses passed.
fn twin_with_records(Snapshot { ctx, round, evidence, .. }: &Snapshot, document: &str) -> Option<String> {
    let has_records = |document: &str| {
        let student = notes::student_key(ctx, &document.into());
        round.timetable_of(student).is_some() || !evidence.passed_by(student).is_empty()
    };
    let mut twin = PersonId::unpunctuated(document);
    if !document.contains('-') {
        twin.insert(twin.char_indices().next_back()?.0, '-');
    }
    (!has_records(document) && has_records(&twin)).then_some(twin)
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
                groups.into_iter().map(|it| catalog.full_label(it).into_owned()).collect(),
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
        code: one_of_codes(course, typed).unwrap_or_default(),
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
        figures: Figures { unverified: row.is_typed, ..row.figures },
        lacks: Vec::new(),
        submitted,
    })
}

fn moment(Timestamp { time, is_utc }: Timestamp, zone: &Zone) -> Option<Moment> {
    let instant = if is_utc { Zone::default() } else { zone.clone() }.0.to_timestamp(time);
    instant.ok().map(|instant| Moment(instant.as_millisecond()))
}
