//! The seats desk on the web.
