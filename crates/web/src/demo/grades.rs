//! A made-up course: a correct group, a mistake for a whole group, a student treated differently, and her open appeal.

use fastrand::Rng;
use ventanilla_app::grades::appeals::{self, NewAppeal};
use ventanilla_app::grades::course::{self, CourseGroup, Deadline, NewCourse};
use ventanilla_app::grades::hand_in::hand_in;
use ventanilla_app::grades::reading::Batch;
use ventanilla_app::{AppResult, Context, Upload};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::AppealChannel;
use ventanilla_store::accounts::{Grant, Role, Scope};
use ventanilla_store::{Actor, WriteContext};

use crate::http::DemoLogin;

const DAY: i64 = 86_400;
const GROUP_SIZE: usize = 14;
const PROFESSORS: [&str; 4] = ["Hernán Ocampo", "Beatriz Cárdenas", "Julián Pardo", "Inés Montoya"];
const NAMES: [&str; 11] =
    ["Ana", "Luis", "Sofía", "Diego", "Valeria", "Andrés", "Camila", "Jorge", "Daniela", "Mateo", "Lucía"];
const SURNAMES: [&str; 13] = [
    "Mora", "Rojas", "Vargas", "Solís", "Araya", "Chaves", "Osorio", "Brenes", "Ulate", "Zúñiga", "Campos", "Prieto",
    "Lara",
];

/// Marks that pass only if the lowest lab and quiz are dropped.
const ON_THE_EDGE: [i64; 23] =
    [78, 70, 0, 82, 66, 74, 71, 69, 80, 75, 72, 64, 70, 77, 20, 68, 73, 66, 71, 69, 62, 70, 66];

fn student_id(group: usize, student: usize) -> String {
    format!("C{group}{:04}", 1204 + 317 * student)
}

fn name(group: usize, student: usize) -> String {
    format!("{} {}", NAMES[(student + 4 * group) % NAMES.len()], SURNAMES[(2 * student + 5 * group) % SURNAMES.len()])
}

/// The grade as a professor's spreadsheet would give it, with or without the drops.
fn reported(marks: &[i64], drops: bool) -> Decimal {
    let ninetieths = |marks: &[i64]| match marks.iter().min().filter(|_| drops) {
        Some(lowest) => (marks.iter().sum::<i64>() - lowest) * 10,
        None => marks.iter().sum::<i64>() * 9,
    };
    let total =
        30 * ninetieths(&marks[..10]) + 20 * ninetieths(&marks[10..20]) + 1500 * marks[20..].iter().sum::<i64>();
    Decimal::new((total + 45) / 90, 2)
}

fn gradebook(group: usize, drops: fn(usize) -> bool) -> Upload {
    let mut rng = Rng::with_seed(group as u64);
    let titles = [("Lab", 10), ("Quiz", 10), ("Examen", 3)]
        .map(|(kind, count)| (1..=count).map(move |n| format!("{kind} {n},")));
    let mut csv = format!("Carné,Nombre,{}Nota final\n", titles.into_iter().flatten().collect::<String>());
    for student in 0..GROUP_SIZE {
        let ability = rng.i64(58..92);
        let marks = if student == 0 && group == 1 {
            ON_THE_EDGE
        } else {
            [(); 23].map(|()| (ability + rng.i64(-32..=24)).min(100))
        };
        let cells = marks.map(|mark| mark.to_string()).join(",");
        csv += &format!(
            "{},{},{cells},{}\n",
            student_id(group, student),
            name(group, student),
            reported(&marks, drops(student))
        );
    }
    Upload { name: format!("grupo{group}.csv"), bytes: csv.as_bytes().into() }
}

pub(super) async fn demo(ctx: &Context) -> AppResult<Vec<DemoLogin>> {
    let (clock, now) = (ctx.app.store.clock(), ctx.app.store.now());
    clock.set(now.plus_seconds(-4 * DAY));
    let term = format!("{}-2", ctx.institution.time_zone.local(now).year());
    let new = NewCourse { slug: "fisica-1".to_owned(), name: "Física General I".to_owned(), term, policy: None };
    let ctx = ctx.at(course::create(ctx, WriteContext::SYSTEM, new).await?).await?;

    let grant = |role, scope| Grant { scope: Scope::of(role, scope), ..Grant::at(ctx.place().id, role) };
    let coordinator =
        DemoLogin::account(&ctx, "grades-coordinator", "Clara Restrepo", grant(Role::Coordinator, ""), "/office")
            .await?;
    let professor =
        DemoLogin::account(&ctx, "grades-professor", PROFESSORS[0], grant(Role::Professor, "1"), "/office").await?;
    let write_ctx = WriteContext::by(coordinator.actor());
    for (group, professor) in (1..).zip(PROFESSORS) {
        course::put_group(&ctx, write_ctx, CourseGroup { group: format!("{group}"), professor: professor.to_owned() })
            .await?;
    }
    let gradebooks = vec![gradebook(1, |student| student > 0), gradebook(2, |_| false), gradebook(3, |_| true)];
    let (reading, _) = hand_in(&ctx, write_ctx, &Batch { gradebooks, ..Batch::default() }, "").await?;
    if !reading.problems.is_empty() {
        return Err(reading.problems.into());
    }

    clock.set(now.plus_seconds(-2 * DAY));
    let last_day = ctx.institution.time_zone.local(now.plus_seconds(10 * DAY)).date();
    course::publish(&ctx, write_ctx, Deadline { appeals_until: format!("{last_day}T23:59") }).await?;
    clock.set(now.plus_seconds(-DAY));
    let text = "Hice las cuentas con el programa del curso y me da más. A mis compañeros les eliminaron el peor \
                laboratorio y el peor quiz, y creo que a mí no.";
    let appeal = NewAppeal { text: text.to_owned(), name: name(1, 0), ..NewAppeal::default() };
    appeals::enter(&ctx, WriteContext::by(Actor::Public), AppealChannel::Online, student_id(1, 0).into(), appeal)
        .await?;

    let appellant = DemoLogin::student(&ctx, "grades-appellant", student_id(1, 0).into(), "");
    let student = DemoLogin::student(&ctx, "grades-student", student_id(2, 1).into(), "");
    Ok(vec![coordinator, professor, appellant, student])
}
