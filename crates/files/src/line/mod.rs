//! The files of the line desk.
