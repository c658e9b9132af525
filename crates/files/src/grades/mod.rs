//! The files of the grades desk: the text format, gradebooks and policies coming in, and reports going out.

mod correspond;
mod evidence;
pub mod gradebook;
mod group;
mod limits;
mod pattern;
pub mod people;
pub mod policy;
pub mod report;
pub mod text;

pub use evidence::{CellEvidence, Method, MethodSource};
pub use group::{Aside, Audited, Group, Student, Unchecked, same_group};
pub use limits::{bounded, bounded_upload};
pub use policy::PolicyFile;
