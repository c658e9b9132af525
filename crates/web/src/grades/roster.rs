//! Who may sign in to a course. Gradebooks bring their students; a list may add their emails.

use std::collections::HashMap;

use ventanilla_files::Problem;
use ventanilla_files::grades::Student;
use ventanilla_files::table::{Column, Problems};
use ventanilla_files::words::Message;
use ventanilla_store::members::{self, Member};
use ventanilla_store::{Origin, Tx};

use super::course::Course;
use crate::http::{Trouble, Upload, Visit, check};

const COLUMNS: [Column; 3] = [
    Column::required(&["id", "carné", "document", "documento", "código", "cédula", "matrícula", "student id"]),
    Column::optional(&["name", "nombre", "nombre completo", "estudiante", "student"]),
    Column::required(&["email", "correo", "correo electrónico", "email address", "dirección de correo"]),
];

/// Adds those who are new, and gives each student's document as the roster spells it. An email on file is never
/// replaced, since it is where the student's sign-in link goes.
pub(super) async fn enrol(tx: &mut Tx, place: i64, students: &[Student]) -> Result<Vec<String>, Trouble> {
    merge(tx, place, students, |known, given| known.or(given)).await
}

async fn merge(
    tx: &mut Tx,
    place: i64,
    students: &[Student],
    choose_email: fn(Option<String>, Option<String>) -> Option<String>,
) -> Result<Vec<String>, Trouble> {
    let known = members::all(&mut *tx, place).await?;
    let known: HashMap<_, _> = known.iter().map(|member| (member.document.to_lowercase(), member)).collect();
    let mut merged = Vec::new();
    for student in students {
        let known = known.get(&student.id.to_lowercase());
        let document = known.map_or(&student.id, |member| &member.document);
        let name = known.map(|member| &member.name).filter(|name| !name.is_empty()).unwrap_or(&student.name);
        let email =
            choose_email(known.and_then(|it| it.email.clone()), student.ids().find_map(|id| check::email(id).ok()));
        merged.push(Member::new(document.clone(), Problem::quote(name), email, &())?);
    }
    let documents = merged.iter().map(|member| member.document.clone()).collect();
    members::put(tx, place, merged).await?;
    Ok(documents)
}

/// Takes a table of ids and emails, and says how many students it has.
pub(super) async fn upload(visit: &Visit, origin: Origin, file: Upload) -> Result<usize, Trouble> {
    let students = visit.app.limits.heavy(move || read(&file)).await??;
    let put = async |tx: &mut Tx, course: &mut Course| {
        Ok(merge(tx, course.place.id, &students, |known, given| given.or(known)).await?.len())
    };
    Course::change(visit, origin, put).await
}

fn read(file: &Upload) -> Result<Vec<Student>, Vec<Problem>> {
    let table = file.table().map_err(|problem| vec![problem])?;
    let (mut students, mut problems) = (Vec::new(), Problems::default());
    for record in table.records(&COLUMNS)? {
        let Some([id, name, email]) = problems.note(record) else { continue };
        if !email.is_empty() && check::email(email.text()).is_err() {
            problems.push(email.unexpected(Message::new("grades-want-email")));
        }
        if let Some(text) = problems.note(id.id()) {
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
