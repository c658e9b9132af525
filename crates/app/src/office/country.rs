//! What a country proposes to a new installation. These are common choices, and none is a legal rule.

use ventanilla_rules::Decimal;

pub struct Country {
    /// ISO 3166-1. Its name is the message `country-{code}`.
    pub code: &'static str,
    /// That of most of its people.
    pub time_zone: &'static str,
    pub phone_prefix: &'static str,
    pub top_grade: Decimal,
    pub pass_mark: Decimal,
}

const fn country(
    code: &'static str,
    time_zone: &'static str,
    phone_prefix: &'static str,
    top: i64,
    pass: i64,
) -> Country {
    Country { code, time_zone, phone_prefix, top_grade: Decimal::new(top, 0), pass_mark: Decimal::new(pass, 0) }
}

pub const COUNTRIES: [Country; 21] = [
    country("ar", "America/Argentina/Buenos_Aires", "+54", 10, 4),
    country("bo", "America/La_Paz", "+591", 100, 51),
    country("cl", "America/Santiago", "+56", 7, 4),
    country("co", "America/Bogota", "+57", 5, 3),
    country("cr", "America/Costa_Rica", "+506", 10, 7),
    country("cu", "America/Havana", "+53", 5, 3),
    country("do", "America/Santo_Domingo", "+1", 100, 70),
    country("ec", "America/Guayaquil", "+593", 10, 7),
    country("es", "Europe/Madrid", "+34", 10, 5),
    country("gq", "Africa/Malabo", "+240", 10, 5),
    country("gt", "America/Guatemala", "+502", 100, 61),
    country("hn", "America/Tegucigalpa", "+504", 100, 65),
    country("mx", "America/Mexico_City", "+52", 10, 6),
    country("ni", "America/Managua", "+505", 100, 60),
    country("pa", "America/Panama", "+507", 100, 71),
    country("pe", "America/Lima", "+51", 20, 11),
    country("pr", "America/Puerto_Rico", "+1", 100, 70),
    country("py", "America/Asuncion", "+595", 5, 2),
    country("sv", "America/El_Salvador", "+503", 10, 6),
    country("uy", "America/Montevideo", "+598", 12, 3),
    country("ve", "America/Caracas", "+58", 20, 10),
];

impl Country {
    pub fn of(code: &str) -> Option<&'static Self> {
        COUNTRIES.iter().find(|country| country.code == code)
    }
}
