//! How fast `line` runs.

fn main() {}
