//! The picture that stands for a service on the kiosk.

use ventanilla_sheets::written::fold;

/// A ticket that bears the service's letter.
pub const TICKET: &str = "ticket";

/// Each picture, and how the words of a service's name begin that it suits. The first that suits is proposed.
pub const PICTURES: [(&str, &[&str]); 13] = [
    ("pension", &["pension", "jubila"]),
    ("card", &["tarjeta", "card", "carne"]),
    ("loan", &["credito", "prestamo", "hipotec", "loan", "mortgage"]),
    ("complaint", &["reclam", "queja", "pqr", "complaint"]),
    ("cash", &["caja", "pago", "retiro", "deposito", "tesorer", "cobr", "remesa", "cash", "teller", "payment"]),
    ("account", &["cuenta", "apertura", "afilia", "account"]),
    ("study", &["matricula", "admision", "beca", "enrol", "admission"]),
    ("health", &["salud", "medic", "farmacia", "vacuna", "health", "pharmacy"]),
    ("parcel", &["entrega", "envio", "paquete", "parcel", "pickup"]),
    ("document", &["certifica", "constancia", "document", "tramite", "licencia", "registro"]),
    ("question", &["informa", "asesor", "consulta", "plataforma", "advice", "help"]),
    ("calendar", &["cita", "appointment"]),
    (TICKET, &[]),
];

pub fn named(picture: &str) -> Option<&'static str> {
    PICTURES.iter().map(|(name, _)| *name).find(|name| *name == picture)
}

pub fn proposed(service: &str) -> &'static str {
    let words = fold(service);
    let suits = |starts: &[&str]| words.split(' ').any(|word| starts.iter().any(|start| word.starts_with(start)));
    PICTURES.iter().find(|(_, starts)| suits(starts)).map_or(TICKET, |(name, _)| name)
}
