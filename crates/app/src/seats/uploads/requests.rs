//! Requests that were gathered elsewhere, in the text format or in a table.

use std::collections::HashMap;

use ventanilla_files::Problem;
use ventanilla_files::seats::allocation::{RequestRow, read_requests, read_requests_beside_roster};
use ventanilla_files::seats::{Operation, Operations, fields};
use ventanilla_files::table::{Problems, Table, fold};
use ventanilla_files::text::Lines;
use ventanilla_files::words::Message;
use ventanilla_rules::PersonId;
use ventanilla_rules::seats::Standing;
use ventanilla_rules::seats::round::{Figures, Filer, Refusal};
use ventanilla_store::WriteContext;
use ventanilla_store::members::Member;

use super::{Change, Prepared, SAMPLE, Source};
use crate::seats::filing::Application;
use crate::seats::listing::titled;
use crate::seats::notes::Applicant;
use crate::seats::{courses, refusals, request_view, writer};
use crate::{AppResult, Context};

pub(super) fn read(source: &Source) -> AppResult<Prepared> {
    let is_text =
        !Table::is_workbook(&source.file.bytes) && Operations::recognises(Lines::new("", &source.file.bytes[..]));
    let members: HashMap<_, _> = source.members.iter().map(|member| (member.document.clone(), member)).collect();
    let (mut applications, serves) = if is_text { from_text(source)? } else { (from_table(source, &members)?, 0) };

    let mut strangers = 0;
    for application in &mut applications {
        match members.get(&application.applicant.document) {
            Some(member) => application.take_from(member)?,
            None => strangers += 1,
        }
    }

    let mut summary = vec![Message::new("seats-requests-counts").with("count", applications.len())];
    summary.extend((!members.is_empty()).then(|| Message::new("seats-requests-roster").with("count", strangers)));
    summary.extend((serves > 0).then(|| Message::new("seats-requests-serves").with("count", serves)));
    let row = |Application { applicant, course, groups, figures, .. }: &Application| {
        let texts = [applicant.document.to_string(), course.clone(), groups.join(", "), applicant.reason.clone()];
        texts.map(Into::into).into_iter().chain([request_view::pappi(&source.round, *figures).into()]).collect()
    };
    let rows = applications.iter().take(SAMPLE).map(row).collect();
    let sample = titled(&source.ctx, &["document", "course", "groups", "reason", "pappi"], rows);
    Ok(Prepared { summary, sample, change: Change::Requests(applications) })
}

pub(super) async fn apply(ctx: &Context, write_ctx: WriteContext, applications: Vec<Application>) -> AppResult<()> {
    writer::write(ctx, write_ctx, move |writer| {
        // Nothing else can refuse the office's filing, so after this the file goes in whole.
        for Application { course, groups, .. } in &applications {
            let refused = |_| refusals::error(writer.ctx, writer.round(), Refusal::Changed);
            writer.round().groups_named(course, groups).map_err(refused)?;
        }
        applications.into_iter().try_for_each(|application| writer.file(application, Filer::Office).map(drop))
    })
    .await
}

/// The requests, and how many times the file says `atender`.
fn from_text(source: &Source) -> AppResult<(Vec<Application>, usize)> {
    let (mut applications, mut serves, mut problems) = (Vec::new(), 0, Problems::default());
    let mut operations = Operations::new(Lines::new(&source.file.name, &source.file.bytes[..]));
    while let Some(operation) = operations.next().transpose()? {
        let Operation::File(standing, request) = operation else {
            serves += 1;
            continue;
        };
        let (document, reason, course) = request.parts();
        if source.round.groups_named(course, &[]).is_err() {
            let place = operations.place_of_course();
            problems.push(Problem::new(place, Message::new("seats-upload-course").with("course", course)));
        }
        applications.push(application(document, reason, course.to_owned(), Vec::new(), Some(standing)));
    }
    Ok((problems.finish(applications)?, serves))
}

fn from_table(source: &Source, members: &HashMap<PersonId, &Member>) -> AppResult<Vec<Application>> {
    let (table, mut problems) = (source.file.table()?, Problems::default());
    // A form's list of courses shows titles, with or without their codes.
    let mut titled = HashMap::new();
    for course in source.round.courses().iter().filter(|course| !course.title.is_empty()) {
        for text in [fold(&course.title), fold(&courses::label(course))] {
            titled.entry(text).and_modify(|code| *code = None).or_insert(Some(course.code.as_str()));
        }
    }
    let rows = if members.is_empty() {
        read_requests(&table, &mut problems)
    } else {
        read_requests_beside_roster(&table, |document| members.contains_key(&document.into()), &mut problems)
    };
    let applications = rows.iter().filter_map(|row| problems.note(from_row(source, &titled, row))).collect();
    Ok(problems.finish(applications)?)
}

fn from_row(
    source: &Source,
    titled: &HashMap<String, Option<&str>>,
    row: &RequestRow<'_>,
) -> Result<Application, Problem> {
    let (round, typed) = (&source.round, row.course.text());
    let known = round.course(typed).map(|course| course.code.as_str()).or_else(|| *titled.get(&fold(typed))?);
    let unknown = || row.course.problem(Message::new("seats-upload-course").with("course", Problem::quote(typed)));
    let course = known.or_else(|| fields::course(typed).ok()).ok_or_else(unknown)?;

    // A group's name may have spaces of its own.
    let whole = vec![row.groups.text().to_owned()];
    let words = row.groups.text().split([' ', ',', ';', '\n']).filter(|word| !word.is_empty()).map(str::to_owned);
    let groups =
        if !row.groups.is_empty() && round.groups_named(course, &whole).is_ok() { whole } else { words.collect() };
    match round.groups_named(course, &groups) {
        Ok(_) => Ok(application(row.document, row.reason, course.to_owned(), groups, row.standing)),
        Err(Refusal::UnknownGroup(group)) => {
            let cause = Message::new("seats-upload-group").with("course", course).with("group", Problem::quote(&group));
            Err(row.groups.problem(cause))
        }
        Err(_) => Err(unknown()),
    }
}

fn application(
    document: &str,
    reason: &str,
    course: String,
    groups: Vec<String>,
    standing: Option<Standing>,
) -> Application {
    let applicant = Applicant { document: document.into(), name: String::new(), reason: reason.to_owned() };
    Application { applicant, email: None, course, groups, figures: Figures { standing, ..Figures::default() } }
}
