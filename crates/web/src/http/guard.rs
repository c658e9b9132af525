//! Deciding whether a request may reach its handler.

use axum::extract::{RawPathParams, Request, State};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use ventanilla_files::words::Message;
use ventanilla_store::accounts::Role;
use ventanilla_store::places::Desk;

use super::viewer::Credentials;
use super::{Access, Trouble, Visit, encode};
use crate::app::App;

#[derive(Clone)]
pub(super) struct Guard {
    pub(super) app: App,
    pub(super) desk: Option<Desk>,
    pub(super) access: Access,
}

pub(super) async fn admit(
    State(guard): State<Guard>,
    params: RawPathParams,
    mut request: Request,
    next: Next,
) -> Response {
    let slug = params.iter().find(|(name, _)| *name == "slug").map(|(_, slug)| slug);
    let mut visit = Visit::arriving(&guard.app, &request);
    visit.credentials = Credentials::of(request.headers()).into();

    let mut response = match guard.check(&mut visit, request.method(), slug).await {
        Ok(()) => {
            request.extensions_mut().insert(visit.clone());
            next.run(request).await
        }
        Err(trouble) => trouble.into_response(),
    };
    // An error page is drawn further out, and should still know who is looking.
    response.extensions_mut().insert(visit);
    response
}

impl Guard {
    async fn check(&self, visit: &mut Visit, method: &Method, slug: Option<&str>) -> Result<(), Trouble> {
        visit.meet(self.app.institution().await?);
        visit.viewer = visit.credentials.identify(&self.app).await?;
        if self.access != Access::Public && visit.viewer.is_anonymous() {
            return Err(self.turn_away(visit, slug));
        }

        if let Some(desk) = self.desk {
            if !visit.institution.uses(desk) {
                return Err(Trouble::new(StatusCode::NOT_FOUND, Message::new("trouble-desk-off")));
            }
            if let Some(slug) = slug {
                visit.place = Some(self.app.find_place(desk, slug).await?.ok_or_else(Trouble::not_found)?);
            }
        }
        (visit.desk, visit.access) = (self.desk, self.access);
        visit.actor = visit.admitted_as().ok_or_else(|| self.turn_away(visit, slug))?;

        if !method.is_safe() {
            // A student may still sign in to read what was decided.
            if visit.is_archived() && !visit.uri.path().ends_with("/sign-in") {
                return Err(Trouble::conflict(Message::new("trouble-archived")));
            }
            self.app.limits.admit_write(visit)?;
        }
        Ok(())
    }

    /// A person is sent to the sign-in that could help them, if there is one.
    fn turn_away(&self, visit: &Visit, slug: Option<&str>) -> Trouble {
        let roles = if let Access::Roles(roles) = self.access { roles } else { &[] };
        match (roles.first(), self.desk.zip(slug)) {
            _ if visit.wants_json() && visit.viewer.is_anonymous() => Trouble::unauthorized(),
            _ if visit.wants_json() => Trouble::forbidden(),
            (Some(Role::Student), Some((desk, slug))) => {
                Trouble::go_to(format!("/{}/{}/sign-in", desk.name(), encode(slug)))
            }
            _ if visit.viewer.account.is_some() => Trouble::forbidden(),
            (Some(Role::Kiosk | Role::Display), _) => {
                Trouble::new(StatusCode::FORBIDDEN, Message::new("trouble-not-paired"))
            }
            _ => Trouble::go_to(format!("/sign-in?next={}", encode(&visit.here()))),
        }
    }
}
