//! The home page, which takes each person to their own work.

use askama::Template;
use ventanilla_app::demo::DemoLogin;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::model::{Desk, Place, Role};

use crate::http::{Access, HandlerResult, RequestContext, Routes, place_path};

pub(crate) fn routes() -> Routes {
    Routes::shared().get("/", Access::Public, home)
}

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    ctx: &'a RequestContext,
    sections: Vec<Section<'a>>,
    is_set_up: bool,
}

struct Section<'a> {
    desk: Desk,
    entries: Vec<PlaceLink<'a>>,
    logins: Vec<&'a DemoLogin>,
}

struct PlaceLink<'a> {
    name: &'a str,
    path: String,
    /// What the visitor is there, if anything.
    role: Option<Role>,
}

async fn home(ctx: RequestContext) -> HandlerResult {
    let mut places = ctx.app.places().await?;
    // The visitor's own come first.
    places.sort_by_key(|place| ctx.viewer.role_at(place.id).is_none());
    let section = |desk| Section {
        desk,
        entries: places.iter().filter(|place| place.desk == desk).filter_map(|place| entry(&ctx, place)).collect(),
        logins: ctx
            .server
            .demo_logins
            .get()
            .into_iter()
            .flatten()
            .filter(|login| login.place.as_ref().is_some_and(|place| place.desk == desk))
            .collect(),
    };
    let has_content =
        |section: &Section<'_>| ctx.is_admin() || !section.entries.is_empty() || !section.logins.is_empty();
    let sections: Vec<_> = ctx.institution.desks().map(section).filter(has_content).collect();
    // A paired screen starts its browser here, and has nobody to click.
    let mut screens =
        sections.iter().flat_map(|it| &it.entries).filter(|it| matches!(it.role, Some(Role::Kiosk | Role::Display)));
    if let Some(screen) = screens.next().filter(|_| ctx.viewer.account.is_none() && !ctx.is_demo()) {
        return ctx.redirect(&screen.path);
    }
    let is_set_up = !sections.is_empty() || ventanilla_app::people::setup::is_done(&ctx.app).await?;
    ctx.page(&Home { ctx: &ctx, sections, is_set_up })
}

/// Staff see where they work. Everyone else sees the rounds and courses that a student might be looking for.
fn entry<'a>(ctx: &RequestContext, place: &'a Place) -> Option<PlaceLink<'a>> {
    let role = ctx.viewer.role_at(place.id);
    let page = match role {
        _ if place.archived_at.is_some() => return None,
        Some(Role::Student) => "",
        Some(Role::Kiosk) => "/kiosk",
        Some(Role::Display) => "/display",
        Some(_) => "/office",
        None if place.desk == Desk::Line && place.settings().is_ok_and(|it: BranchProfile| it.is_public) => "/public",
        None if ctx.viewer.account.is_some() || place.desk == Desk::Line => return None,
        None => "",
    };
    Some(PlaceLink {
        name: &place.name,
        path: place_path(place) + page,
        role: role.filter(|role| *role != Role::Admin),
    })
}
