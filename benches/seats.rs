//! How fast `seats` runs.

fn main() {}
