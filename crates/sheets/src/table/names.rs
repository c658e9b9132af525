//! The columns that hold a person's name, whole or in parts.

use super::{Cell, Column};

pub const NAME: Column =
    Column::extra(&["name", "nombre", "nombres", "first name", "primer nombre", "student", "estudiante"])
        .preferring(&[
            "full name",
            "nombre completo",
            "nombres y apellidos",
            "apellidos y nombres",
            "nombre y apellidos",
            "nombre y apellido",
        ])
        .or_else(&[
            "*nombre completo",
            "*nombres y apellidos",
            "*nombre del estudiante",
            "nombre estudiante",
            "student name",
            "*full name",
        ]);

pub const MIDDLE_NAME: Column = Column::extra(&["middle name", "segundo nombre"]);

pub const SURNAME: Column = Column::extra(&[
    "surname",
    "apellidos",
    "last name",
    "apellido",
    "primer apellido",
    "apellido paterno",
    "apellido 1",
]);

pub const SECOND_SURNAME: Column =
    Column::extra(&["second surname", "segundo apellido", "apellido materno", "apellido 2"]);

/// The parts of a name that a table has, as one.
pub fn joined<'a>(parts: impl IntoIterator<Item = Cell<'a>>) -> String {
    let words = parts.into_iter().flat_map(|part| part.free_text().unwrap_or_default().split_whitespace());
    words.collect::<Vec<_>>().join(" ")
}
