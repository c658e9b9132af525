//! When each person in a line is served.
