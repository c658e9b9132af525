//! Ventanilla on the web.
