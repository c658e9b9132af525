//! Who may sign in to a course. Gradebooks bring their students; a list may add their emails.

use std::collections::{HashMap, HashSet};

use ventanilla_files::grades::Student;
use ventanilla_rules::PersonId;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Adjustments, Column, Table, names};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::titles::{EMAIL, IDS, LOGINS};
use ventanilla_store::people::members::{self, Member};
use ventanilla_store::sql::Db;
use ventanilla_store::{PlaceId, Tx, WriteContext};

use super::course::Course;
use crate::tombstones::Tombstones;
use crate::uploads::{ListPreview, RowKind};
use crate::{AppResult, Context, Upload, check};

pub(super) const STUDENT_ID: Column = Column::id(&["student id", "carné"], IDS.split_at(IDS.len() - LOGINS).0);
const COLUMNS: [Column; 6] = [
    STUDENT_ID,
    Column::required(&["email", "correo"]).or_among(&[EMAIL]),
    names::NAME,
    names::MIDDLE_NAME,
    names::SURNAME,
    names::SECOND_SURNAME,
];

/// Whom a typed id names, as the roster spells it.
pub async fn person<'a>(db: impl Into<Db<'a>>, place: PlaceId, typed: &str) -> AppResult<PersonId> {
    Ok(members::find_typed(db, place, typed).await?.map_or_else(|| typed.into(), |member| member.document))
}

/// Adds those who are new, and gives each student's document as the roster spells it. An email on file is never
/// replaced, since it is where the student's sign-in link goes.
pub async fn enrol(tx: &mut Tx, place: PlaceId, students: &[Student]) -> AppResult<Vec<PersonId>> {
    merge(tx, place, students, |known, given| known.or(given)).await
}

async fn merge(
    tx: &mut Tx,
    place: PlaceId,
    students: &[Student],
    choose_email: fn(Option<String>, Option<String>) -> Option<String>,
) -> AppResult<Vec<PersonId>> {
    let ids: Vec<_> = students.iter().flat_map(|it| [PersonId::new(&it.id), PersonId::kept_apart(&it.id)]).collect();
    let known = members::many(&mut *tx, place, &ids).await?;
    let known: HashMap<_, _> = known.iter().map(|member| (&member.document, member)).collect();
    let mut merged = Vec::new();
    for student in students {
        let id = PersonId::new(&student.id);
        let known = known.get(&PersonId::kept_apart(&student.id)).or(known.get(&id));
        let document = known.map_or(&id, |member| &member.document);
        let name = known.map(|member| &member.name).filter(|name| !name.is_empty()).unwrap_or(&student.name);
        let email =
            choose_email(known.and_then(|it| it.email.clone()), student.ids().find_map(|id| check::email(id).ok()));
        merged.push(Member::new(document.clone(), Problem::quote(name), email, &())?);
    }
    let documents = merged.iter().map(|member| member.document.clone()).collect();
    members::put(tx, place, merged).await?;
    Ok(documents)
}

/// A table of ids and emails.
pub struct EmailList {
    pub preview: ListPreview,
    students: Vec<Student>,
}

impl EmailList {
    pub async fn read(ctx: &Context, file: Upload, adjustments: Adjustments, readmits_erased: bool) -> AppResult<Self> {
        let read = move || file.table().map(|table| read(&table, &adjustments));
        let (mut preview, mut students) = ctx.app.run_blocking(read).await??;
        let erased = erased_among(ctx, &Vec::from_iter(students.iter().map(|it| it.id.as_str()))).await?;
        if !readmits_erased && !erased.is_empty() {
            students.retain(|student| !erased.contains(&PersonId::new(&student.id)));
            preview.warnings.push(Message::new("upload-erased-left-out").with("count", erased.len()));
        }
        let known = members::all(&ctx.app.store, ctx.place().id).await?.into_iter();
        let known: HashMap<_, _> =
            known.filter_map(|it| Some((PersonId::new(it.document.as_str()), it.email?))).collect();
        for student in &students {
            let given = student.ids().find_map(|id| check::email(id).ok());
            let before = known.get(&PersonId::new(&student.id));
            preview.replaced.extend(before.cloned());
            preview.counts.add(given.map_or(RowKind::Unchanged, |given| RowKind::of(before, &given)));
        }
        Ok(Self { preview, students })
    }

    pub async fn apply(self, ctx: &Context, write_ctx: WriteContext) -> AppResult<()> {
        if !self.preview.problems.is_empty() {
            return Err(self.preview.problems.into());
        }
        let put = async |tx: &mut Tx, course: &mut Course| {
            merge(tx, course.place.id, &self.students, |known, given| given.or(known)).await.map(drop)
        };
        Course::change(ctx, write_ctx, put).await
    }
}

fn read(table: &Table, adjustments: &Adjustments) -> (ListPreview, Vec<Student>) {
    let mut first_rows = HashMap::new();
    ListPreview::read(table, (&COLUMNS, adjustments), |[id, email, name @ ..], problems| {
        if !email.is_empty() && check::email(email.text()).is_err() {
            problems.push(email.unexpected(Message::new("grades-want-email")));
        }
        let text = problems.note(id.id())?;
        // A gradebook's export may repeat a student, but only one address can get their sign-in link.
        let address = email.text().to_lowercase();
        let is_first = !first_rows.contains_key(&PersonId::new(text));
        let (row, first) = first_rows.entry(PersonId::new(text)).or_insert((id.row(), address.clone()));
        if *first != address {
            problems.push(email.problem(Message::new("grades-two-emails").with("row", *row)));
        }
        let (name, other_ids) = (names::joined(name), vec![email.text().to_owned()]);
        is_first.then(|| Student { id: Problem::quote(text), name, other_ids, row: id.row().into() })
    })
}

/// Those of these students who were erased from this course, and have not been let back in.
pub(super) async fn erased_among(ctx: &Context, students: &[&str]) -> AppResult<HashSet<PersonId>> {
    let tombstones = Tombstones::load(ctx).await?;
    let found: Vec<_> = students.iter().filter(|id| tombstones.covers(id)).map(|id| PersonId::new(id)).collect();
    let back = members::many(&ctx.app.store, ctx.place().id, &found).await?;
    Ok(found.into_iter().filter(|person| back.iter().all(|member| member.document != *person)).collect())
}

/// Whether two names share a word, or one of them is not known.
pub(super) fn may_be_one_name(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(ventanilla_sheets::written::fold);
    one.is_empty() || other.is_empty() || one.split(' ').any(|word| other.split(' ').any(|it| it == word))
}
