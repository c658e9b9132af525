//! A throw-away installation full of made-up data, with one-click sign-in for each role.

use axum::extract::Path;
use ventanilla_store::accounts::{self, Grant, Kind, Role};
use ventanilla_store::passes::Holder;
use ventanilla_store::places::Desk;

use crate::app::App;
use crate::http::{Access, Page, Routes, Trouble, Visit, Zone};
use crate::institution::Institution;
use crate::{grades, line, people, seats};

/// A button on the home page that signs in as someone and opens their page.
pub(crate) struct Door {
    /// Its label is the message `demo-{id}`.
    pub(crate) id: &'static str,
    pub(crate) desk: Option<Desk>,
    role: Role,
    holder: Holder,
    page: String,
}

impl Door {
    /// For a new member of staff, or a new screen, that holds `grant`. `page` follows the path of the visit's place.
    pub(crate) async fn account(
        visit: &Visit,
        id: &'static str,
        name: &str,
        grant: Grant,
        page: &str,
    ) -> Result<Self, Trouble> {
        let (kind, email) = match grant.role {
            Role::Kiosk | Role::Display => (Kind::Screen, None),
            _ => (Kind::Staff, Some(format!("{id}@example.org"))),
        };
        let mut tx = visit.app.store.begin().await?;
        let account = accounts::create(&mut tx, kind, name, email.as_deref(), &grant).await?;
        tx.commit().await?;
        Ok(Self {
            id,
            desk: grant.role.desk(),
            role: grant.role,
            holder: Holder::Account(account),
            page: visit.path(page),
        })
    }

    /// For a student on the roster of the visit's place.
    pub(crate) fn student(visit: &Visit, id: &'static str, document: &str, page: &str) -> Self {
        let holder = Holder::Student { place: visit.place().id, document: document.to_owned() };
        Self { id, desk: Some(visit.place().desk), role: Role::Student, holder, page: visit.path(page) }
    }

    /// Who is behind this door, so that the made-up history can bear their name.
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

pub(crate) async fn fill(app: &App) -> Result<(), Trouble> {
    let time_zone = Zone::named("America/Bogota").unwrap_or_default();
    let institution =
        Institution { name: "Universidad del Río Claro".to_owned(), time_zone, ..Institution::default() };
    let mut tx = app.store.begin().await?;
    institution.save(&mut tx).await?;
    tx.commit().await?;

    let visit = Visit::by_system(app).await?;
    let mut doors = vec![Door::account(&visit, "admin", "Marta Quesada", Grant::ADMIN, "/").await?];
    // A desk may set the clock back to write a past.
    doors.extend(seats::demo(&visit).await?);
    app.store.clock().reset();
    doors.extend(grades::demo(&visit).await?);
    app.store.clock().reset();
    doors.extend(line::demo(&visit).await?);
    app.store.clock().reset();
    app.doors.get_or_init(|| doors);
    Ok(())
}

async fn enter(visit: Visit, Path(id): Path<String>) -> Page {
    let door = visit.app.doors.get().into_iter().flatten().find(|door| door.id == id).ok_or_else(Trouble::not_found)?;
    people::let_in(&visit, visit.app.store.begin().await?, door.role.into(), &door.holder, &door.page).await
}
