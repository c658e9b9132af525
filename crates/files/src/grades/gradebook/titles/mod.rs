//! Finding a sheet's titles, and what each says.

pub(crate) mod header;
pub(crate) mod heading;
pub(crate) mod labels;
pub(crate) mod part_names;
pub(crate) mod platforms;
pub(crate) mod vocabulary;
