//! `ventanilla grades`, through the real binary.
