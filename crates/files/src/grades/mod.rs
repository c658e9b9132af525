//! The files of the grades desk.
