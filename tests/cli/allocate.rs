//! `ventanilla seats allocate`, through the real binary.
