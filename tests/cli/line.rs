//! `ventanilla line`, through the real binary.
