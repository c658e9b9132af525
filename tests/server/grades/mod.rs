//! The grades desk on the web.
