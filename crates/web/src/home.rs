//! The home page, which takes each person to their own work.

use askama::Template;
use ventanilla_store::accounts::{self, Role};
use ventanilla_store::places::{self, Desk, Place};

use crate::demo::Door;
use crate::http::{Access, Page, Routes, Visit, path_of};

pub(crate) fn routes() -> Routes {
    Routes::shared().get("/", Access::Public, home)
}

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    v: &'a Visit,
    sections: Vec<Section<'a>>,
    is_set_up: bool,
}

struct Section<'a> {
    desk: Desk,
    entries: Vec<Entry<'a>>,
    doors: Vec<&'a Door>,
}

struct Entry<'a> {
    name: &'a str,
    path: String,
    /// What the visitor is there, if anything.
    role: Option<Role>,
}

async fn home(visit: Visit) -> Page {
    let places = places::all(&visit.app.store).await?;
    let section = |desk| Section {
        desk,
        entries: places.iter().filter(|place| place.desk == desk).filter_map(|place| entry(&visit, place)).collect(),
        doors: visit.app.doors.get().into_iter().flatten().filter(|door| door.desk == Some(desk)).collect(),
    };
    let has_news = |section: &Section<'_>| visit.is_admin() || !section.entries.is_empty() || !section.doors.is_empty();
    let sections: Vec<_> = visit.institution.desks().map(section).filter(has_news).collect();
    let is_set_up = !sections.is_empty() || accounts::has_administrator(&visit.app.store).await?;
    visit.page(&Home { v: &visit, sections, is_set_up })
}

/// Staff see where they work. Everyone else sees the rounds and courses that a student might be looking for.
fn entry<'a>(visit: &Visit, place: &'a Place) -> Option<Entry<'a>> {
    let role = visit.viewer.role_at(place.id);
    let page = match role {
        _ if place.archived_at.is_some() => return None,
        Some(Role::Student) => "",
        Some(Role::Kiosk) => "/kiosk",
        Some(Role::Display) => "/display",
        Some(_) => "/office",
        None if visit.viewer.account.is_some() || place.desk == Desk::Line => return None,
        None => "",
    };
    Some(Entry { name: &place.name, path: path_of(place) + page, role: role.filter(|role| *role != Role::Admin) })
}
