//! The home page, which takes each person to their own work, and the list of every place that they may open.

use askama::Template;
use ventanilla_app::demo::DemoLogin;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::model::{Desk, Place, Role};
use ventanilla_app::people::{setup, students};

use crate::http::{Access, DataTable, HandlerResult, Heading, RequestContext, Routes, TableCell, TableRow, place_path};

/// Of each desk, on the home page.
const PLACES_SHOWN: usize = 6;

pub(crate) fn routes() -> Routes {
    Routes::shared().get("/", Access::Public, home).get("/places", Access::Public, list)
}

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    ctx: &'a RequestContext,
    sections: Vec<Section<'a>>,
    is_set_up: bool,
    student: Option<String>,
    /// Whether the visitor may open places that this page leaves out.
    has_more: bool,
}

struct Section<'a> {
    desk: Desk,
    entries: Vec<&'a PlaceLink>,
    logins: Vec<&'a DemoLogin>,
}

struct PlaceLink {
    place: Place,
    path: String,
    /// What the visitor is there, if anything.
    role: Option<Role>,
}

impl PlaceLink {
    /// Staff see where they work. Everyone else sees the rounds and courses that a student might be looking for.
    fn new(ctx: &RequestContext, place: Place) -> Option<Self> {
        let (role, is_archived) = (ctx.viewer.role_at(place.id), place.archived_at.is_some());
        let page = match role {
            _ if !ctx.institution.uses(place.desk) => return None,
            Some(Role::Student) => "",
            Some(Role::Kiosk | Role::Display) | None if is_archived && place.desk == Desk::Line => return None,
            Some(Role::Kiosk) => "/kiosk",
            Some(Role::Display) => "/display",
            Some(_) => "/office",
            None if place.desk == Desk::Line && place.settings().is_ok_and(|it: BranchProfile| it.is_public) => {
                "/public"
            }
            None if ctx.viewer.account.is_some() || place.desk == Desk::Line => return None,
            None => "",
        };
        Some(Self { path: place_path(&place) + page, role: role.filter(|role| *role != Role::Admin), place })
    }

    /// The visitor's own come first, and the archived last.
    async fn all(ctx: &RequestContext) -> HandlerResult<Vec<Self>> {
        let mut links: Vec<_> = ctx.app.places().await?.into_iter().filter_map(|place| Self::new(ctx, place)).collect();
        links.sort_by_key(|link| (link.role.is_none(), link.place.archived_at.is_some()));
        Ok(links)
    }
}

async fn home(ctx: RequestContext) -> HandlerResult {
    let links = PlaceLink::all(&ctx).await?;
    // A paired screen starts its browser here, and has nobody to click.
    let screen = links.iter().find(|link| matches!(link.role, Some(Role::Kiosk | Role::Display)));
    if let Some(screen) = screen.filter(|_| ctx.viewer.account.is_none() && !ctx.is_demo()) {
        return ctx.redirect(&screen.path);
    }

    let is_student = links.iter().any(|link| link.role == Some(Role::Student));
    let is_shown = |link: &&PlaceLink| link.role.is_some() || (!is_student && link.place.archived_at.is_none());
    let logins = ctx.server.demo_logins.get().map_or(&[][..], Vec::as_slice);
    let section = |desk| Section {
        desk,
        entries: links.iter().filter(|link| link.place.desk == desk).filter(is_shown).take(PLACES_SHOWN).collect(),
        logins: logins.iter().filter(|login| login.place.as_ref().is_some_and(|place| place.desk == desk)).collect(),
    };
    let has_content =
        |section: &Section<'_>| ctx.is_admin() || !section.entries.is_empty() || !section.logins.is_empty();
    let sections: Vec<_> = ctx.institution.desks().map(section).filter(has_content).collect();
    ctx.page(&Home {
        ctx: &ctx,
        is_set_up: !sections.is_empty() || setup::is_done(&ctx.app).await?,
        student: students::own_name(&ctx).await?,
        has_more: links.len() > sections.iter().map(|section| section.entries.len()).sum(),
        sections,
    })
}

#[derive(Template)]
#[template(path = "places.html")]
struct PlaceList<'a> {
    ctx: &'a RequestContext,
    table: DataTable<'a>,
}

async fn list(ctx: RequestContext) -> HandlerResult {
    let row = |PlaceLink { place, path, role }| {
        TableRow::new([
            TableCell::text(&place.name).link(path).badge_if(
                place.archived_at.is_some(),
                "plain",
                ctx.t("places-archived"),
            ),
            TableCell::text(ctx.t_of("desk", place.desk.name())),
            role.map_or_else(TableCell::blank, |role| TableCell::text(ctx.t_of("role", role.name()))),
        ])
    };
    let table = DataTable::new(&ctx, "home-all", ["label-name", "label-desk", "label-role"].map(Heading::text));
    let table = table.when_empty("home-nothing").rows(PlaceLink::all(&ctx).await?.into_iter().map(row));
    ctx.page(&PlaceList { ctx: &ctx, table })
}
