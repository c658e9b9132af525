//! A throw-away installation full of made-up data, with one-click sign-in for each role.

mod gradebook;
mod grades;
mod line;
mod seats;

use axum::extract::Path;
use ventanilla_app::people::sessions;
use ventanilla_app::{AppError, AppResult, Context, Institution, Zone, place_path};
use ventanilla_rules::PersonId;
use ventanilla_store::accounts::{self, Grant, Kind, Role};
use ventanilla_store::passes::Holder;

use crate::http::{Access, DemoLogin, HandlerResult, RequestContext, Routes, ServerState};
use crate::people;

impl DemoLogin {
    /// For a new member of staff, or a new screen, that holds `grant`. `page` follows the path of this place.
    pub(crate) async fn account(
        ctx: &Context,
        id: &'static str,
        name: &str,
        grant: Grant,
        page: &str,
    ) -> AppResult<Self> {
        let (kind, email) = match grant.role {
            Role::Kiosk | Role::Display => (Kind::Screen, None),
            _ => (Kind::Staff, Some(format!("{id}@example.org"))),
        };
        let mut tx = ctx.app.store.begin().await?;
        let account = accounts::create(&mut tx, kind, name, email.as_deref(), &grant).await?;
        tx.commit().await?;
        Ok(Self {
            id,
            desk: grant.role.desk(),
            role: grant.role,
            holder: Holder::Account(account),
            page: ctx.place.as_deref().map(place_path).unwrap_or_default() + page,
        })
    }

    /// For a student on the roster of this place.
    pub(crate) fn student(ctx: &Context, id: &'static str, document: PersonId, page: &str) -> Self {
        let holder = Holder::Student { place: ctx.place().id, document };
        Self {
            id,
            desk: Some(ctx.place().desk),
            role: Role::Student,
            holder,
            page: ctx.place.as_deref().map(place_path).unwrap_or_default() + page,
        }
    }

    /// Who is behind this login, so that the made-up history can bear their name.
    pub(crate) fn actor(&self) -> ventanilla_store::Actor {
        match self.holder {
            Holder::Account(id) => ventanilla_store::Actor::Account(id),
            _ => ventanilla_store::Actor::Public,
        }
    }
}

pub(crate) fn routes() -> Routes {
    Routes::shared().post("/demo/{door}", Access::Public, enter)
}

pub(crate) async fn fill(server: &ServerState) -> AppResult<()> {
    let app = &server.app;
    let time_zone = Zone::named("America/Bogota").unwrap_or_default();
    let institution =
        Institution { name: "Universidad del Río Claro".to_owned(), time_zone, ..Institution::default() };
    let mut tx = app.store.begin().await?;
    institution.save(&mut tx).await?;
    tx.commit().await?;

    let ctx = Context::system(app).await?;
    let mut logins = vec![DemoLogin::account(&ctx, "admin", "Marta Quesada", Grant::ADMIN, "/").await?];
    // A desk may set the clock back to write a past.
    logins.extend(seats::demo(&ctx).await?);
    app.store.clock().reset();
    logins.extend(grades::demo(&ctx).await?);
    app.store.clock().reset();
    logins.extend(line::demo(&ctx, server.closing.clone()).await?);
    app.store.clock().reset();
    server.demo_logins.get_or_init(|| logins);
    Ok(())
}

async fn enter(ctx: RequestContext, Path(id): Path<String>) -> HandlerResult {
    let login = ctx
        .server
        .demo_logins
        .get()
        .into_iter()
        .flatten()
        .find(|login| login.id == id)
        .ok_or_else(AppError::not_found)?;
    let session = sessions::open(ctx.app.store.begin().await?, &login.holder, Some(login.role), None).await?;
    people::enter(&ctx, &session, &login.page).await
}
