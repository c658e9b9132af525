//! How fast `allocate` runs.

fn main() {}
