//! The tables that go into an allocation, and the reports that come out. The command and the server share each reader.

mod applicants;
mod catalog;
mod columns;
pub mod dates;
mod eligibility;
mod figures;
mod groups;
pub mod meetings;
mod reading;
mod report;
mod requests;
mod rooms;
mod roster;
mod students;
mod timestamps;
mod wording;

pub use applicants::{Applicant, Applicants, Inputs};
pub use catalog::{Catalog, ListedCourse};
pub use columns::is_own_id_title;
pub use eligibility::{Passed, Requirement, describe_lack, lacking_values};
pub use groups::{GroupRow, read_groups, read_groups_of_round, split_prerequisites};
pub use reading::{Finding, Findings, Reading, Source};
pub use report::{Report, Section};
pub use requests::{RequestRow, read_requests};
pub use roster::{RosterRow, course_heading, read_roster};
pub use students::{Enrolment, NearMatches, PassedRow, read_passed, read_timetables};
pub use wording::{Explainer, Names, explanation};
