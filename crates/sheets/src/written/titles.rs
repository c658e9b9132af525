//! The titles of the columns that say who a student is, as [`fold`](super::fold) leaves them.

type Titles = &'static [&'static str];

const CARD: Titles = &["carne", "carnet", "no carne", "n carne", "numero de carne", "no de carne", "carne estudiante"];
const PLATFORM: Titles = &[
    "sis user id", "id number", "numero de id", "student id", "id de estudiante", "id del estudiante", "sid",
    "orgdefinedid", "org defined id",
];
const ENROLMENT: Titles = &[
    "matricula", "student number", "id estudiante", "codigo estudiante", "codigo del estudiante",
    "codigo de estudiante", "codigo estudiantil", "cod estudiante", "student code", "no de cuenta", "n de cuenta",
    "nro de cuenta", "num de cuenta", "numero de cuenta", "boleta", "legajo", "padron",
];
const CODE: Titles = &["codigo", "code", "cod"];
const NATIONAL: Titles = &[
    "documento de identidad", "numero de documento", "identity document", "document number", "cedula", "identificacion",
    "dni", "rut", "run", "curp", "documento", "document",
];
/// In a form's export, a bare `Id` is the row's number.
const BARE: Titles = &["cc", "id"];
pub const EMAIL: Titles = &[
    "email", "correo", "e mail", "email address", "correo electronico", "direccion de correo",
    "direccion de correo electronico", "direccion email", "correo institucional", "correo electronico institucional",
];
const LOGIN: Titles = &["username", "nombre de usuario", "usuario", "sis login id"];

/// For a gradebook, the most official first. The last [`LOGINS`] kinds are what a student signs in with.
pub const IDS: &[Titles] = &[CARD, PLATFORM, ENROLMENT, CODE, NATIONAL, BARE, EMAIL, LOGIN];
pub const LOGINS: usize = 2;

/// The same ids for an office, which goes by the national one first.
pub const DOCUMENTS: &[Titles] = &[NATIONAL, CARD, PLATFORM, ENROLMENT];
/// These may mean something else, so they count only as a whole title, and only where there is no other id.
pub const VAGUE_IDS: &[Titles] = &[CODE, BARE];

pub const GROUPS: Titles = &[
    "group", "grupo", "section", "seccion", "paralelo", "comision", "grupos", "groups", "section name",
    "numero de grupo", "codigo de grupo", "cod grupo", "nro grupo", "no grupo",
];
