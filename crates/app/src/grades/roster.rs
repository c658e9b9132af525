//! Who may sign in to a course. Gradebooks bring their students; a list may add their emails.

use std::collections::HashMap;

use ventanilla_files::grades::Student;
use ventanilla_rules::PersonId;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Column, Problems};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::titles::{EMAIL, IDS, LOGINS};
use ventanilla_store::members::{self, Member};
use ventanilla_store::sql::Db;
use ventanilla_store::{PlaceId, Tx, WriteContext};

use super::course::Course;
use super::privacy;
use crate::{AppResult, Context, Upload, check};

const COLUMNS: [Column; 3] = [
    Column::id(&["student id", "carné"], IDS.split_at(IDS.len() - LOGINS).0),
    Column::optional(&["name", "nombre", "nombre completo", "estudiante", "student"]),
    Column::required(&["email", "correo"]).or_among(&[EMAIL]),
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

/// Takes a table of ids and emails, and says how many of its students had been erased.
pub async fn upload(ctx: &Context, write_ctx: WriteContext, file: Upload, readmits_erased: bool) -> AppResult<usize> {
    let mut students = ctx.app.run_blocking(move || read(&file)).await??;
    let erased = privacy::erased_among(ctx, &students).await?;
    students.retain(|student| readmits_erased || !erased.contains(&PersonId::new(&student.id)));
    let put = async |tx: &mut Tx, course: &mut Course| {
        merge(tx, course.place.id, &students, |known, given| given.or(known)).await.map(|_| erased.len())
    };
    Course::change(ctx, write_ctx, put).await
}

fn read(file: &Upload) -> Result<Vec<Student>, Vec<Problem>> {
    let table = file.table().map_err(|problem| vec![problem])?;
    let (mut students, mut problems) = (Vec::new(), Problems::default());
    let mut first_rows = HashMap::new();
    for record in table.records(&COLUMNS)? {
        let Some([id, name, email]) = problems.note(record) else { continue };
        if !email.is_empty() && check::email(email.text()).is_err() {
            problems.push(email.unexpected(Message::new("grades-want-email")));
        }
        if let Some(text) = problems.note(id.id()) {
            // A gradebook's export may repeat a student, but only one address can get their sign-in link.
            let address = email.text().to_lowercase();
            let (row, first) = first_rows.entry(PersonId::new(text)).or_insert((id.row(), address.clone()));
            if *first != address {
                problems.push(email.problem(Message::new("grades-two-emails").with("row", *row)));
            }
            let other_ids = vec![email.text().to_owned()];
            students.push(Student {
                id: Problem::quote(text),
                name: name.text().to_owned(),
                other_ids,
                row: id.row().into(),
            });
        }
    }
    problems.finish(students)
}
