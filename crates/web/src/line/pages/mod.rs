//! The pages of the line desk. Each screen has a module of its own.

mod appointments;
mod booking;
mod chart;
mod hall;
mod head_office;

mod many;
mod new;
mod office;
mod plan;
mod public;
mod records;
mod rehearsal;
mod report;
mod services;
mod settings;

use ventanilla_app::model::Desk;

use crate::http::Routes;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .script("line-kiosk.js", include_str!("../../../assets/line-kiosk.js"))
        .script("line-sound.js", include_str!("../../../assets/line-sound.js"))
        .script("line-forms.js", include_str!("../../../assets/line-forms.js"))
        .script("line-outage-notes.js", include_str!("../../../assets/line-outage-notes.js"))
        .merge(appointments::routes())
        .merge(booking::routes())
        .merge(records::routes())
        .merge(head_office::routes())
        .merge(many::routes())
        .merge(plan::routes())
        .merge(public::routes())
        .merge(rehearsal::routes())
        .merge(hall::counter::routes())
        .merge(hall::display::routes())
        .merge(hall::issuing::routes())
        .merge(hall::kiosk::routes())
        .merge(hall::lookup::routes())
        .merge(hall::outage::routes())
        .merge(new::routes())
        .merge(office::routes())
        .merge(hall::phone::routes())
        .merge(report::routes())
        .merge(services::routes())
        .merge(settings::routes())
}
