//! Deciding whether a request may reach its handler.

use std::sync::Arc;

use axum::extract::{RawPathParams, Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use ventanilla_app::model::{Desk, Role};
use ventanilla_app::{AppError, mail, offload};
use ventanilla_sheets::words::Message;

use super::access::Allowances;
use super::credentials::Credentials;
use super::forms::contract::Contract;
use super::forms::unsent;
use super::{Access, HandlerResult, HttpError, RequestContext, ServerState, encode};

#[derive(Clone)]
pub(super) struct Guard {
    pub(super) server: ServerState,
    pub(super) desk: Option<Desk>,
    pub(super) access: Access,
    pub(super) allowances: Allowances,
    pub(super) contract: Option<Arc<Contract>>,
}

pub(super) async fn admit(
    State(guard): State<Guard>,
    params: RawPathParams,
    mut request: Request,
    next: Next,
) -> Response {
    let slug = params.iter().find(|(name, _)| *name == "slug").map(|(_, slug)| slug);
    let mut ctx = RequestContext::new(&guard.server, &request);
    (ctx.credentials, ctx.allowances) = (Credentials::of(request.headers()).into(), guard.allowances);

    let mut response = match guard.check(&mut ctx, request.method(), slug).await {
        Ok(()) => {
            request.extensions_mut().insert(ctx.clone());
            run(&ctx, request, next).await
        }
        Err(error) if guard.desk.is_some() => unsent::keep_or_refuse(&ctx, request, error).await,
        Err(error) => error.into_response(),
    };
    // An error page is drawn further out, and should still know who is looking.
    response.extensions_mut().insert(ctx);
    response
}

/// Staff can ask for reports and send files of any size. Their JSON writes are small, and come by the thousand.
async fn run(ctx: &RequestContext, request: Request, next: Next) -> Response {
    let content_type = request.headers().get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let (is_read, is_form) = (request.method().is_safe(), content_type.is_some_and(|kind| kind.contains("form")));
    let handle = next.run(request);
    match ctx.viewer.account {
        Some(_) if is_read => offload::future(handle).await,
        // In a task of its own, so that closing the tab does not cut short a file that takes several writes.
        Some(_) if is_form => {
            let (_client, handle) = ventanilla_app::with_client(handle);
            let handled = tokio::spawn(offload::future(handle)).await;
            handled.unwrap_or_else(|panic| HttpError::from(AppError::internal(panic)).into_response())
        }
        None if ctx.allowances.attachments => offload::future(handle).await,
        _ => handle.await,
    }
}

impl Guard {
    async fn check(&self, ctx: &mut RequestContext, method: &Method, slug: Option<&str>) -> HandlerResult<()> {
        ctx.set_institution(self.server.app.institution().await?);
        ctx.viewer = ctx.credentials.identify(&self.server).await?;
        if !self.access.is_public() && ctx.viewer.is_anonymous() {
            return Err(self.turn_away(ctx, slug));
        }

        if let Some(desk) = self.desk {
            if !ctx.institution.uses(desk) {
                return Err(HttpError::new(StatusCode::NOT_FOUND, Message::new("error-desk-off")));
            }
            if let Some(slug) = slug {
                ctx.place = Some(self.server.app.find_place(desk, slug).await?.ok_or_else(AppError::not_found)?);
            }
        }
        (ctx.desk, ctx.access) = (self.desk, self.access);
        ctx.actor = ctx.admitted_as().ok_or_else(|| self.turn_away(ctx, slug))?;

        if let Some(contract) = &self.contract {
            contract.check_query(ctx.uri.query().unwrap_or_default())?;
            ctx.contract = Some(contract.clone());
        }
        if !method.is_safe() || self.access == Access::SignIn {
            if ctx.is_archived() && self.access != Access::SignIn && !self.allowances.archived_place {
                return Err(AppError::conflict(Message::new("error-archived")).into());
            }
            self.server.limits.admit_write(ctx, ctx.address, self.access)?;
        }

        let is_in_charge = ctx.place.as_ref().is_some_and(|place| ctx.has_role(Role::in_charge_of(place.desk)));
        if is_in_charge && ctx.app.config.sends_mail() && method.is_safe() && !ctx.wants_json() {
            ctx.mail_not_delivered = mail::count_not_delivered(ctx).await?;
        }
        Ok(())
    }

    /// A person is sent to the sign-in that could help them, if there is one.
    fn turn_away(&self, ctx: &RequestContext, slug: Option<&str>) -> HttpError {
        let roles = if let Access::Roles(roles) = self.access { roles } else { &[] };
        // A page for both students and staff is taken for a student's, unless its link says `?staff`.
        let is_staff = ctx.viewer.account.is_some() || ctx.uri.query() == Some("staff");
        let is_students = roles.first() == Some(&Role::Student) || (roles.contains(&Role::Student) && !is_staff);
        match (roles.first(), self.desk.zip(slug)) {
            _ if ctx.wants_json() && ctx.viewer.is_anonymous() => HttpError::unauthorized(),
            _ if ctx.wants_json() => AppError::forbidden().into(),
            (_, Some((desk, slug))) if is_students => {
                let (home, here) = (format!("/{}/{}", desk.name(), encode(slug)), ctx.here());
                let next = if here.starts_with(&format!("{home}/")) {
                    format!("?next={}", encode(&here))
                } else {
                    String::new()
                };
                HttpError::redirect(format!("{home}/sign-in{next}"))
            }
            _ if ctx.viewer.account.is_some() => AppError::forbidden().into(),
            (Some(Role::Kiosk | Role::Display), _) => {
                HttpError::new(StatusCode::FORBIDDEN, Message::new("error-not-paired"))
            }
            _ => HttpError::redirect(format!("/sign-in?next={}", encode(&ctx.here()))),
        }
    }
}
