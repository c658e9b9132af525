//! For branches on a real server, whose clock a test cannot move.

/// A zone in which the day is far from its end, whenever the test runs.
pub(crate) fn zone_near_noon() -> String {
    let hour = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() / 3600 % 24;
    format!("Etc/GMT{:+}", hour as i64 - 12)
}
