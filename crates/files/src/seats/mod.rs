//! The files of the seats desk.
