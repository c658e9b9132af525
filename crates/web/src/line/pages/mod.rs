//! The pages of the line desk. Each screen has a module of its own.

mod chart;
mod counter;
mod display;
mod issuing;
mod kiosk;
mod lookup;
mod new;
mod office;
mod phone;
mod report;
mod services;
mod settings;
mod ticket_view;

use ventanilla_store::places::Desk;

use crate::http::Routes;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .script("line-kiosk.js", include_str!("../../../assets/line-kiosk.js"))
        .script("line-sound.js", include_str!("../../../assets/line-sound.js"))
        .script("line-forms.js", include_str!("../../../assets/line-forms.js"))
        .merge(counter::routes())
        .merge(display::routes())
        .merge(issuing::routes())
        .merge(kiosk::routes())
        .merge(lookup::routes())
        .merge(new::routes())
        .merge(office::routes())
        .merge(phone::routes())
        .merge(report::routes())
        .merge(services::routes())
        .merge(settings::routes())
}
