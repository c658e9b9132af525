//! The mail of the grades desk. No letter states a grade: it is read after signing in.

use ventanilla_files::words::Message;
use ventanilla_rules::ledger::Moment;
use ventanilla_store::grades::appeals::State;
use ventanilla_store::members::Member;
use ventanilla_store::outbox::Letter;

use crate::http::Visit;

/// `topic` names the messages `grades-mail-{topic}-subject` and `grades-mail-{topic}`.
fn to_students(visit: &Visit, students: &[Member], topic: &str, fill: impl Fn(Message) -> Message) -> Vec<Letter> {
    let message = |id: String| fill(Message::new(id).with("course", &visit.place().name).with("link", visit.link("")));
    let (subject, body) = (message(format!("grades-mail-{topic}-subject")), message(format!("grades-mail-{topic}")));
    students.iter().filter_map(|it| visit.letter(it.email.as_deref()?, Some(&it.document), &subject, &body)).collect()
}

pub(super) fn published(visit: &Visit, students: &[Member], appeals_until: Moment) -> Vec<Letter> {
    let deadline = visit.institution.time_zone.date_time(appeals_until);
    to_students(visit, students, "published", |message| message.with("deadline", &deadline))
}

pub(super) fn decided(visit: &Visit, students: &[Member], appeal: i64, state: State) -> Vec<Letter> {
    let outcome = Message::new(format!("grades-mail-{}", state.name()));
    to_students(visit, students, "decided", |message| message.with("number", appeal).with("outcome", &outcome))
}

pub(super) fn corrected(visit: &Visit, students: &[Member]) -> Vec<Letter> {
    to_students(visit, students, "corrected", |message| message)
}

/// For the professors of the student's group, who may reply.
pub(super) fn filed(visit: &Visit, professors: &[String], appeal: i64) -> Vec<Letter> {
    let fill = |message: Message| message.with("course", &visit.place().name).with("number", appeal);
    let subject = fill(Message::new("grades-mail-filed-subject"));
    let body = fill(Message::new("grades-mail-filed")).with("link", visit.link(format!("/appeals/{appeal}")));
    professors.iter().filter_map(|email| visit.letter(email, None, &subject, &body)).collect()
}
