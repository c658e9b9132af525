//! Where each place's pages are, and those that the operations link to.

use ventanilla_app::Destination;
use ventanilla_app::model::Place;

/// Such as `/seats/2027-1`.
pub(crate) fn place_path(place: &Place) -> String {
    format!("/{}/{}", place.desk.name(), place.slug)
}

/// For [`AppConfig`](ventanilla_app::AppConfig). These links are handed out, so none may change.
pub fn path_to(place: Option<&Place>, destination: &Destination) -> String {
    let home = place.map(place_path).unwrap_or_default();
    match destination {
        Destination::Setup { secret } => format!("/setup/{secret}"),
        Destination::Invitation { secret } => format!("/invitation/{secret}"),
        Destination::Pairing { secret } => format!("/pair/{secret}"),
        Destination::StudentSignIn { secret } => format!("/enter/{secret}"),
        Destination::Home => home,
        Destination::Receipt { request, key } => format!("{home}/r/{request}/{key}"),
        Destination::Teacher { group, key } => format!("{home}/t/{group}/{key}"),
        Destination::AppealForStaff(number) => format!("{home}/appeals/{number}?staff"),
        Destination::Resolution(number) => format!("{home}/appeals/{number}/resolution"),
        Destination::SecondGrading { appeal, key } => format!("{home}/second/{appeal}/{key}"),
        Destination::Gradebooks => format!("{home}/gradebooks"),
        Destination::Record(code) => format!("/records/{code}"),
        Destination::Ticket { ticket, key } => format!("{home}/t/{}/{key}", ticket.0),
        Destination::Appointment { booking, key } => format!("{home}/a/{}/{key}", booking.0),
    }
}
