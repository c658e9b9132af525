//! The demo's branch. It never closes, and made-up people keep it busy.

use std::time::Duration;

use fastrand::Rng;
use ventanilla_files::line::ClockTime;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Command, Settings};
use ventanilla_store::accounts::{Grant, Role};

use super::calendar::{Calendar, Opening};
use super::new::create;
use super::profile::Profile;
use super::writing::{Turn, forecast, write};
use crate::demo::Door;
use crate::http::{Trouble, Visit};

/// Counter 1 is left to the visitor.
const COUNTERS: u16 = 5;
const SERVICE_SECONDS: i64 = 240;
const USUAL_LINE: usize = 18;

const PAST_SECONDS: i64 = 7 * 3600;
const PAST_STEP_SECONDS: i64 = 120;
const LIVE_STEP_SECONDS: i64 = 10;

pub(crate) async fn demo(visit: &Visit) -> Result<Vec<Door>, Trouble> {
    let clock = visit.app.store.clock();
    let now = clock.now();
    clock.set(now.plus_seconds(-PAST_SECONDS));

    let always = Opening { opens: ClockTime::DAY_STARTS, closes: ClockTime::DAY_ENDS };
    let profile = Profile::new(Calendar::new(visit.institution.time_zone.clone(), [Some(always); 7]));
    let service_seconds = SERVICE_SECONDS as u32;
    let settings = Settings { counters: COUNTERS, service_seconds, serve_all: true, ..Settings::default() };
    let visit = create(visit, visit.origin(), "caja", "Caja y pensiones, sede central", profile, settings).await?;

    let mut random = Rng::with_seed(5);
    for steps_left in (0..PAST_SECONDS / PAST_STEP_SECONDS).rev() {
        clock.set(now.plus_seconds(-steps_left * PAST_STEP_SECONDS));
        bustle(&visit, random.fork(), PAST_STEP_SECONDS).await?;
    }
    tokio::spawn(keep_busy(visit.clone(), random));

    let door = |id, name, role, page| Door::account(&visit, id, name, Grant::at(visit.place().id, role), page);
    Ok(vec![
        door("line-kiosk", "Quiosco de la entrada", Role::Kiosk, "/kiosk").await?,
        door("line-display", "Pantalla de la sala", Role::Display, "/display").await?,
        door("line-clerk", "Óscar Mena", Role::Clerk, "/counters/1").await?,
        door("line-manager", "Lucía Barrantes", Role::Manager, "/office").await?,
    ])
}

async fn keep_busy(visit: Visit, mut random: Rng) {
    let pause = || tokio::time::sleep(Duration::from_secs(LIVE_STEP_SECONDS as u64));
    while visit.app.closing.run_until_cancelled(pause()).await.is_some() {
        // The visitor may have changed the branch's hours.
        let step = async { bustle(&visit.at(visit.place().id).await?, random.fork(), LIVE_STEP_SECONDS).await };
        if let Err(trouble) = step.await {
            tracing::debug!(cause = trouble.for_log(), "the demo's line stood still");
        }
    }
}

/// What happens at the branch in `seconds`. Whatever the rules refuse just does not happen.
async fn bustle(visit: &Visit, mut random: Rng, seconds: i64) -> Result<(), Trouble> {
    write(visit, visit.origin(), move |turn, _| {
        come(turn, &mut random, seconds);
        for counter in 2..=COUNTERS {
            serve(turn, counter, &mut random, seconds);
        }
        if turn.state().calls().iter().all(|call| call.counter != 1) {
            let _ = turn.decide(Command::Pause(1));
        }
        Ok(())
    })
    .await
}

/// People come faster than they are served while the line is short, and slower once it is long.
fn come(turn: &mut Turn<'_>, random: &mut Rng, seconds: i64) {
    let waiting = turn.state().waiting().ordinary;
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
        let _ = turn.decide(forecast(turn).issue(class));
        if let Some(ticket) = turn.state().tickets().last().filter(|_| random.u8(0..6) == 0) {
            let _ = turn.decide(forecast(turn).step_out(ticket.id));
        }
    }
}

fn serve(turn: &mut Turn<'_>, counter: u16, random: &mut Rng, seconds: i64) {
    let is_busy = turn.state().counter(counter).is_some_and(|counter| counter.ticket.is_some());
    if is_busy && random.i64(0..SERVICE_SECONDS) >= seconds {
        return;
    }
    let _ = turn.decide(Command::Next(counter));
    if random.u8(0..30) == 0 {
        for command in [Command::CallAgain(counter), Command::NotHere(counter), Command::Next(counter)] {
            let _ = turn.decide(command);
        }
    }
}
