//! Whether a grade is right, and if not, what went wrong.
