//! The line desk on the web.
