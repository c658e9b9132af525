//! A throw-away installation full of made-up data, with one-click sign-in for each role.

mod gradebook;
mod grades;
mod line;
mod login;
mod seats;

use ventanilla_store::people::accounts::Grant;

use crate::{App, AppResult, Context, Institution, Zone};

pub use self::line::{LIVE_STEP_SECONDS, keep_busy};
pub use self::login::DemoLogin;

pub async fn fill(app: &App) -> AppResult<Vec<DemoLogin>> {
    let time_zone = Zone::named("America/Bogota").unwrap_or_default();
    let mut institution = Institution {
        name: "Universidad del Río Claro".to_owned(),
        address: "Calle del Río 12-30, edificio A, oficina 104".to_owned(),
        telephone: "601 555 0100".to_owned(),
        email: "ventanilla@example.org".to_owned(),
        time_zone,
        ..Institution::default()
    };
    crate::office::country::Country::of("co").into_iter().for_each(|country| institution.settle_in(country));
    let mut tx = app.store.begin().await?;
    institution.save(&mut tx).await?;
    tx.commit().await?;

    let ctx = Context::system(app).await?;
    let mut logins = vec![DemoLogin::account(&ctx, "admin", "Marta Quesada", Grant::ADMIN).await?];
    // A desk may set the clock back to write a past.
    logins.extend(seats::demo(&ctx).await?);
    app.store.clock().reset();
    logins.extend(grades::demo(&ctx).await?);
    app.store.clock().reset();
    logins.extend(line::demo(&ctx).await?);
    app.store.clock().reset();
    Ok(logins)
}
