//! A made-up course: a correct group, a mistake for a whole group, a student treated differently, and her open appeal.
//! The same course of the term before is closed.

use ventanilla_rules::grades::AppealChannel;
use ventanilla_rules::ledger::Moment;
use ventanilla_store::people::accounts::{Grant, Role, Scope};
use ventanilla_store::{Actor, WriteContext};

use super::DemoLogin;
use super::gradebook::{POLICY, name, student_id, workbook};
use crate::edits::Seen;
use crate::grades::appeals::{self, NewAppeal};
use crate::grades::corrections::{self, NewCorrections};
use crate::grades::course::{self, CourseGroup, Deadline, NewCourse};
use crate::grades::term::closing::{self, NewClosing};
use crate::grades::term::copy::{self, CourseCopy};
use crate::grades::uploads::hand_in::HandInChoices;
use crate::grades::uploads::reading::Batch;
use crate::{AppError, AppResult, Context};

const DAY: i64 = 86_400;
const PROFESSORS: [&str; 4] = ["Hernán Ocampo", "Beatriz Cárdenas", "Julián Pardo", "Inés Montoya"];

pub(super) async fn demo(ctx: &Context) -> AppResult<Vec<DemoLogin>> {
    let (clock, now) = (ctx.app.store.clock(), ctx.app.store.now());
    clock.set(now.plus_seconds(-4 * DAY));
    let term = format!("{}-2", ctx.institution.time_zone.local(now).year());
    let new = NewCourse {
        slug: Some("fisica-1".to_owned()),
        name: "Física General I".to_owned(),
        term,
        policy: Some(POLICY.to_owned()),
    };
    let ctx = ctx.at(course::create(ctx, WriteContext::SYSTEM, new).await?).await?;

    let grant = |role, scope| Grant { scope: Scope::of(role, scope), ..Grant::at(ctx.place().id, role) };
    let coordinator =
        DemoLogin::account(&ctx, "grades-coordinator", "Clara Restrepo", grant(Role::Coordinator, "")).await?;
    let professor = DemoLogin::account(&ctx, "grades-professor", PROFESSORS[0], grant(Role::Professor, "1")).await?;
    let write_ctx = WriteContext::by(coordinator.actor());
    for (group, professor) in (1..).zip(PROFESSORS) {
        let group = CourseGroup { group: format!("{group}"), professor: Some(Some(professor.to_owned())) };
        course::put_group(&ctx, write_ctx, group).await?;
    }
    let gradebooks = [workbook(1, |student| student > 0), workbook(2, |_| false), workbook(3, |_| true)];
    let gradebooks = gradebooks.into_iter().collect::<Result<_, _>>().map_err(AppError::internal)?;
    let batch = Batch { gradebooks, ..Batch::default() };
    crate::grades::uploads::hand_in::read(&ctx, &batch, &HandInChoices::default()).await?.keep(&ctx, write_ctx).await?;

    clock.set(now.plus_seconds(-2 * DAY));
    let last_day = ctx.institution.time_zone.local(now.plus_seconds(10 * DAY)).date();
    course::publish(&ctx, write_ctx, Seen::default(), Deadline { appeals_until: format!("{last_day}T23:59") }).await?;
    clock.set(now.plus_seconds(-DAY));
    let text = "Hice las cuentas con el programa del curso y me da más. A mis compañeros les eliminaron el peor \
                taller, y creo que a mí no.";
    let appeal = NewAppeal { text: text.to_owned(), name: name(1, 0), ..NewAppeal::default() };
    appeals::enter(
        &ctx,
        WriteContext::by(Actor::Public),
        (AppealChannel::Online, student_id(1, 0).into()),
        appeal,
        Vec::new(),
    )
    .await?;

    last_term(&ctx, write_ctx, now).await?;

    let appellant = DemoLogin::student(&ctx, "grades-appellant", student_id(1, 0).into());
    let student = DemoLogin::student(&ctx, "grades-student", student_id(2, 1).into());
    Ok(vec![coordinator, professor, appellant, student])
}

async fn last_term(ctx: &Context, write_ctx: WriteContext, now: Moment) -> AppResult<()> {
    let (clock, term) = (ctx.app.store.clock(), format!("{}-1", ctx.institution.time_zone.local(now).year()));
    clock.set(now.plus_seconds(-150 * DAY));
    let copy = CourseCopy { slug: Some("fisica-1-anterior".to_owned()), name: ctx.place().name.clone(), term };
    let ctx = &ctx.at(copy::copy(ctx, write_ctx, copy).await?).await?;
    let gradebooks =
        (1..=PROFESSORS.len()).map(|group| workbook(group, if group == 1 { |student| student > 0 } else { |_| true }));
    let batch =
        Batch { gradebooks: gradebooks.collect::<Result<_, _>>().map_err(AppError::internal)?, ..Batch::default() };
    crate::grades::uploads::hand_in::read(ctx, &batch, &HandInChoices::default()).await?.keep(ctx, write_ctx).await?;
    let raised = NewCorrections { documents: Some(vec![student_id(1, 0)]), ..NewCorrections::default() };
    corrections::correct(ctx, write_ctx, raised).await?;
    let appeals_until = crate::rfc3339(now.plus_seconds(-143 * DAY));
    course::publish(ctx, write_ctx, Seen::default(), Deadline { appeals_until }).await?;
    clock.set(now.plus_seconds(-140 * DAY));
    closing::close(ctx, write_ctx, NewClosing::default()).await.map(drop)
}
