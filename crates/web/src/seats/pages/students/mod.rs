//! The pages on which a student files a request and follows it.

pub(crate) mod form;
pub(crate) mod receipt;
pub(crate) mod receipt_cookie;
pub(crate) mod student;
pub(crate) mod supply;
