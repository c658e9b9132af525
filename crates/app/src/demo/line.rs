//! The demo's branches. They close only for lunch, and made-up people keep them busy.

use fastrand::Rng;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Command, Forecast, Settings};
use ventanilla_sheets::written::ClockTime;
use ventanilla_store::people::accounts::{Grant, Role};
use ventanilla_store::people::grants;

use super::DemoLogin;
use crate::edits::Seen;
use crate::line::appointments::{self, NewAppointment};
use crate::line::calendar::{Calendar, Opening};
use crate::line::profile::BranchProfile;
use crate::line::services::{self, AppointmentSlots, NewService};
use crate::line::writer::{BranchTransaction, write};
use crate::line::{branches, copying, head_office};
use crate::{AppError, AppResult, Context, rfc3339};

/// Counter 1 is left to the visitor.
const COUNTERS: u16 = 5;
const SERVICE_SECONDS: i64 = 240;
const USUAL_LINE: usize = 18;

const PAST_SECONDS: i64 = 7 * 3600;
const PAST_STEP_SECONDS: i64 = 120;
pub const LIVE_STEP_SECONDS: i64 = 10;

pub(super) async fn demo(ctx: &Context) -> AppResult<Vec<DemoLogin>> {
    let clock = ctx.app.store.clock();
    let now = clock.now();
    clock.set(now.plus_seconds(-PAST_SECONDS));

    let always = Opening { opens: ClockTime::DAY_STARTS, closes: ClockTime::DAY_ENDS };
    let mut profile = BranchProfile::new(Calendar::new(ctx.institution.time_zone.clone(), [Some(always); 7]));
    // Lunch is at noon, unless that would greet the visitor with a hall in which nothing happens.
    let lunch =
        if (11..13).contains(&ctx.institution.time_zone.local(now).hour()) { "14:00-14:30" } else { "12:00-12:30" };
    profile.calendar.breaks.fill(always.breaks(lunch).map_err(AppError::invalid)?);
    profile.is_public = true;
    profile.notice = "Tenga a mano su documento de identidad.".to_owned();
    let service_seconds = SERVICE_SECONDS as u32;
    let settings = Settings { counters: COUNTERS, service_seconds, serve_all: true, ..Settings::default() };
    let branch =
        branches::open(ctx, ctx.write_ctx(), "caja", "Caja y pensiones, sede central", profile, settings).await?;
    let ctx = ctx.at(branch).await?;

    let service = |code: &str, name: &str, service_minutes, counters: &[u16], main: &[u16]| NewService {
        picture: None,
        code: code.to_owned(),
        name: name.to_owned(),
        service_minutes,
        counters: counters.to_vec(),
        main_counters: Some(main.to_vec()),
        appointments: Some((code == "A").then_some(AppointmentSlots { slot_minutes: 30, per_slot: 2 })),
    };
    let offered = vec![
        service("C", "Caja", 4.0, &[1, 2, 3, 4], &[]),
        service("P", "Pago de pensiones", 4.0, &[1, 3, 4, 5], &[]),
        service("A", "Apertura de cuentas", 5.0, &[1, 5], &[5]),
    ];
    services::replace(&ctx, ctx.write_ctx(), Seen::default(), offered).await?;

    let mut random = Rng::with_seed(5);
    for steps_left in (0..PAST_SECONDS / PAST_STEP_SECONDS).rev() {
        clock.set(now.plus_seconds(-steps_left * PAST_STEP_SECONDS));
        simulate(&ctx, random.fork(), PAST_STEP_SECONDS).await?;
    }
    book(&ctx).await?;

    let mut all = vec![ctx.clone()];
    for (slug, name, steps) in [("norte", "Sucursal Norte", 12), ("sur", "Sucursal Sur", 2)] {
        clock.set(now.plus_seconds(-steps * PAST_STEP_SECONDS));
        let branch = ctx.at(copying::copy(&ctx, ctx.write_ctx(), Some(slug), name).await?).await?;
        for steps_left in (0..steps).rev() {
            clock.set(now.plus_seconds(-steps_left * PAST_STEP_SECONDS));
            simulate(&branch, random.fork(), PAST_STEP_SECONDS).await?;
        }
        all.push(branch);
    }
    let regional = regional(&all).await?;

    let login = |id, name, role| DemoLogin::account(&ctx, id, name, Grant::at(ctx.place().id, role));
    Ok(vec![
        login("line-kiosk", "Quiosco de la entrada", Role::Kiosk).await?,
        login("line-display", "Pantalla de la sala", Role::Display).await?,
        login("line-clerk", "Óscar Mena", Role::Clerk).await?,
        login("line-manager", "Lucía Barrantes", Role::Manager).await?,
        regional,
    ])
}

/// A few of the next slots.
async fn book(ctx: &Context) -> AppResult<()> {
    let calendar = BranchProfile::of(ctx)?.calendar;
    let slots = ctx.app.branches.read(ctx.place().id, |branch, now| {
        appointments::slots(branch, &calendar, Some("A"), calendar.time_zone.local(now.plus_seconds(1800)).date(), now)
    });
    for ((at, _), document) in slots.await??.into_iter().zip(["1000000011", "1000000012", "1000000013", "1000000011"]) {
        let input = NewAppointment {
            phone: None,
            service: Some("A".to_owned()),
            starts_at: rfc3339(at),
            document: document.to_owned(),
            email: None,
        };
        appointments::book(ctx, ctx.write_ctx(), input, "demo").await?;
    }
    Ok(())
}

async fn regional(branches: &[Context]) -> AppResult<DemoLogin> {
    let (ctx, grant) = (&branches[0], |branch: &Context| Grant::at(branch.place().id, Role::Regional));
    let login = DemoLogin::account(ctx, "line-regional", "Marta Quirós", grant(ctx)).await?;
    if let ventanilla_store::people::passes::Holder::Account(account) = login.holder {
        let mut tx = ctx.app.store.begin().await?;
        for branch in &branches[1..] {
            grants::give(&mut tx, account, &grant(branch)).await?;
        }
        tx.commit().await?;
    }
    Ok(login)
}

/// What happens at the made-up branches in [`LIVE_STEP_SECONDS`].
pub async fn keep_busy(app: &crate::App) -> AppResult<()> {
    for branch in head_office::branches_of(&Context::system(app).await?, &[]).await? {
        if ["caja", "norte", "sur"].contains(&branch.place().slug.as_str()) {
            simulate(&branch, Rng::new(), LIVE_STEP_SECONDS).await?;
        }
    }
    Ok(())
}

/// What happens at the branch in `seconds`. Whatever the rules refuse just does not happen.
async fn simulate(ctx: &Context, mut random: Rng, seconds: i64) -> AppResult<()> {
    write(ctx, ctx.write_ctx(), move |tx, _| {
        come(tx, &mut random, seconds);
        for counter in 2..=COUNTERS {
            serve(tx, counter, &mut random, seconds);
        }
        if tx.state().calls().iter().all(|call| call.counter != 1) {
            let _ = tx.decide(Command::Pause { counter: 1, until: None });
        }
        Ok(())
    })
    .await
}

/// People come faster than they are served while the line is short, and slower once it is long.
fn come(tx: &mut BranchTransaction<'_>, random: &mut Rng, seconds: i64) {
    let waiting = tx.state().waiting().ordinary;
    let load = if waiting < USUAL_LINE / 2 {
        2.5
    } else if waiting < USUAL_LINE {
        1.3
    } else {
        0.7
    };
    let people = load * f64::from(COUNTERS - 1) * seconds as f64 / SERVICE_SECONDS as f64;
    for _ in 0..(people + random.f64()) as usize {
        let class = if random.u8(0..10) < 3 { Class::Senior } else { Class::Ordinary };
        let services = tx.state().services();
        let service = services[[0, 0, 0, 0, 1, 1, 2][random.usize(0..7)] % services.len()].id;
        let _ = tx.decide(Forecast::new(tx.state(), tx.now()).issue(service, class));
        if let Some(ticket) = tx.state().tickets().last().filter(|_| random.u8(0..6) == 0) {
            let _ = tx.decide(Forecast::new(tx.state(), tx.now()).step_out(ticket.id));
        }
    }
}

fn serve(tx: &mut BranchTransaction<'_>, counter: u16, random: &mut Rng, seconds: i64) {
    let is_busy = tx.state().counter(counter).is_some_and(|counter| counter.ticket.is_some());
    if is_busy && random.i64(0..SERVICE_SECONDS) >= seconds {
        return;
    }
    let _ = tx.decide(Command::Next(counter));
    if random.u8(0..30) == 0 {
        for command in [Command::CallAgain(counter), Command::NotHere(counter), Command::Next(counter)] {
            let _ = tx.decide(command);
        }
    }
}
