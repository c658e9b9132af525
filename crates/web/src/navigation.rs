//! The tabs of a place, of the administration and of the head office. Each has five at most, and a tab may hold
//! several pages.

use askama::Template;
use askama::filters::HtmlSafe;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::model::{Desk, Role};
use ventanilla_app::seats::access::Reach;

use crate::http::RequestContext;

/// A path, and the id of its title. One with no title belongs to its tab and is not listed.
type TabPage = (&'static str, &'static str);

struct Tab {
    title: &'static str,
    pages: Vec<TabPage>,
}

#[derive(Template)]
#[template(path = "tabs.html")]
pub(crate) struct Tabs<'a> {
    ctx: &'a RequestContext,
    tabs: Vec<Tab>,
}

impl HtmlSafe for Tabs<'_> {}

/// With the pages that the visitor may open. It is nothing if they may open none.
fn tab(title: &'static str, pages: &[(bool, &'static str, &'static str)]) -> Option<Tab> {
    let pages: Vec<_> = pages.iter().filter(|(is_open, ..)| *is_open).map(|&(_, path, title)| (path, title)).collect();
    match pages.iter().filter(|(_, title)| !title.is_empty()).collect::<Vec<_>>()[..] {
        [] => None,
        [&(_, only)] => Some(Tab { title: only, pages }),
        _ => Some(Tab { title, pages }),
    }
}

fn single(is_open: bool, path: &'static str, title: &'static str) -> Option<Tab> {
    tab(title, &[(is_open, path, title)])
}

impl<'a> Tabs<'a> {
    fn new(ctx: &'a RequestContext, tabs: [Option<Tab>; 5]) -> Self {
        Self { ctx, tabs: tabs.into_iter().flatten().collect() }
    }

    pub(crate) fn of_place(ctx: &'a RequestContext) -> Self {
        match ctx.place().desk {
            Desk::Seats => Self::new(ctx, round(Reach::of(ctx).is_whole())),
            Desk::Grades => Self::new(ctx, course(ctx.coordinates())),
            Desk::Line => Self::new(ctx, branch(ctx)),
        }
    }

    pub(crate) fn of_administration(ctx: &'a RequestContext) -> Self {
        Self::new(
            ctx,
            [
                tab("settings-title", &[(true, "/admin", "settings-general"), (true, "/admin/look", "look-title")]),
                tab("staff-title", &[(true, "/admin/staff", "staff-title"), (true, "/admin/tokens", "tokens-title")]),
                tab(
                    "messages-tab",
                    &[
                        (true, "/admin/mail", "mail-title"),
                        (ctx.app.config.sends_messages(), "/admin/messages", "messages-title"),
                    ],
                ),
                single(true, "/admin/places", "places-title"),
                single(true, "/admin/privacy", "privacy-title"),
            ],
        )
    }

    pub(crate) fn of_head_office(ctx: &'a RequestContext) -> Self {
        let is_regional = ctx.has_role(&[Role::Regional]);
        Self::new(
            ctx,
            [
                single(true, "/branches", "line-branches"),
                single(true, "/branches/report", "line-report-title"),
                single(is_regional, "/branches/apply", "line-apply-title"),
                single(is_regional, "/branches/copy", "line-copy-title"),
                single(ctx.is_admin(), "/branches/team", "team-title"),
            ],
        )
    }

    /// The tab and the page being shown. Of `/admin` and `/admin/look`, the longer is meant.
    fn current(&self) -> Option<(&Tab, &'static str)> {
        let pages = self.tabs.iter().flat_map(|tab| tab.pages.iter().map(move |(path, _)| (tab, *path)));
        pages.filter(|(_, path)| self.ctx.is_within(path)).max_by_key(|(_, path)| path.len())
    }

    fn is_current(&self, tab: &Tab) -> bool {
        self.current().is_some_and(|(current, _)| current.title == tab.title)
    }

    /// Those of the current tab, each with whether it is being shown.
    fn pages(&self) -> Vec<(TabPage, bool)> {
        let Some((tab, shown)) = self.current() else { return Vec::new() };
        tab.pages.iter().filter(|(_, title)| !title.is_empty()).map(|page| (*page, page.0 == shown)).collect()
    }
}

/// `is_whole` is false for the officer of one department.
fn round(is_whole: bool) -> [Option<Tab>; 5] {
    [
        single(true, "/office", "seats-tab-office"),
        tab(
            "seats-tab-requests",
            &[
                (true, "/requests", "seats-tab-requests"),
                (true, "/serve", "seats-serve-one-by-one"),
                (true, "/file", "seats-file-for"),
                (is_whole, "/history", "seats-tab-history"),
            ],
        ),
        tab(
            "seats-tab-courses",
            &[
                (true, "/courses", "seats-tab-courses"),
                (true, "/teachers", "seats-stage-teachers"),
                (true, "/groups", ""),
            ],
        ),
        tab(
            "seats-tab-allocation",
            &[
                (is_whole, "/allocation", "seats-results"),
                (is_whole, "/shortage", "seats-unmet"),
                (is_whole, "/new-group", ""),
                (is_whole, "/council", "seats-council"),
                (is_whole, "/links", ""),
                (true, "/registrar", "seats-tab-registrar"),
            ],
        ),
        tab(
            "seats-tab-preparation",
            &[
                (is_whole, "/uploads", "seats-tab-uploads"),
                (is_whole, "/eligibility", "seats-stage-eligibility"),
                (is_whole, "/questions", "seats-questions-title"),
                (is_whole, "/settings", "seats-tab-settings"),
                (is_whole, "/codes", "codes-tab"),
                (is_whole, "/team", "team-title"),
                (is_whole, "/contact", "contact-title"),
                (is_whole, "/set-aside", ""),
                (is_whole, "/copy", ""),
            ],
        ),
    ]
}

fn course(coordinates: bool) -> [Option<Tab>; 5] {
    [
        tab(
            "grades-course",
            &[
                (true, "/office", "grades-overview"),
                (true, "/final-list", "grades-final-list"),
                (coordinates, "/closing", "grades-closing"),
                (true, "/audits", ""),
                (true, "/left-out", ""),
            ],
        ),
        single(true, "/gradebooks", "grades-hand-in"),
        tab(
            "grades-corrections",
            &[
                (true, "/corrections", "grades-stat-to-correct"),
                (true, "/forms", "grades-forms"),
                (true, "/justifications", "grades-justifications"),
                (true, "/findings", ""),
            ],
        ),
        tab(
            "grades-appeals",
            &[
                (true, "/appeals", "grades-appeals"),
                (coordinates, "/publication", "grades-publication"),
                (coordinates, "/paper-appeal", "grades-on-paper"),
            ],
        ),
        tab(
            "nav-settings",
            &[
                (coordinates, "/policy", "grades-policy"),
                (coordinates, "/settings", "grades-settings"),
                (coordinates, "/codes", "codes-tab"),
                (coordinates, "/team", "team-title"),
                (coordinates, "/contact", "contact-title"),
                (coordinates, "/next-term", "next-term"),
            ],
        ),
    ]
}

fn branch(ctx: &RequestContext) -> [Option<Tab>; 5] {
    let manages = ctx.has_role(&[Role::Manager]);
    let (reads, serves) = (manages || ctx.has_role(&[Role::Observer]), manages || ctx.has_role(&[Role::Clerk]));
    let profile = BranchProfile::of(ctx).ok();
    let has_appointments = profile.iter().flat_map(|it| &it.services).any(|it| it.has_had_appointments);
    [
        single(reads, "/office", "line-office-title"),
        single(serves, "/counters", "line-counters-title"),
        single(serves && has_appointments, "/appointments", "line-appointments-title"),
        tab(
            "line-reports",
            &[
                (reads, "/report", "line-report-title"),
                (reads, "/exceptions", "line-exceptions-title"),
                (reads, "/records", "line-tickets-title"),
                (reads && profile.is_some_and(|it| it.asks_rating), "/ratings", "rating-title"),
                (reads, "/plan", "line-plan-title"),
                (reads, "/rehearsal", "line-rehearsal-title"),
            ],
        ),
        tab(
            "nav-settings",
            &[
                (manages, "/settings", "line-settings-title"),
                (manages, "/services", "line-services-title"),
                (manages, "/screens", "screens-title"),
                (manages, "/team", "team-title"),
                (manages, "/contact", "contact-title"),
            ],
        ),
    ]
}
