//! `ventanilla seats`, through the real binary.
