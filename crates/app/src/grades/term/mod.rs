//! A course's term: when to hand in, the final list, closing, and the copy for the next one.

pub mod closing;
pub mod copy;
pub mod enrolled;
pub mod final_list;
pub mod hand_in_date;
pub mod listings;
