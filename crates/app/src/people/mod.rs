//! Who may come in: staff, students, API tokens and paired screens.

mod attempts;
pub(crate) mod authority;
pub mod invitations;
pub(crate) mod letters;
pub mod links;
pub(crate) mod notices;
pub mod passwords;
pub mod screens;
pub mod sessions;
pub mod setup;
pub mod sso;
pub mod staff;
pub mod students;
pub mod tokens;
