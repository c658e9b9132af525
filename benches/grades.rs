//! How fast `grades` runs.

fn main() {}
