//! The tables that go into an allocation, and the reports that come out. The command and the server share each reader.

mod applicants;
mod catalog;
mod columns;

mod eligibility;
mod figures;
mod groups;
mod overlooked;
mod prerequisites;
mod reading;
mod report;
mod requests;
mod roster;
mod schedule;
mod screening;
mod students;
mod timestamps;
mod wording;

pub use applicants::{Applicant, Applicants, Inputs};
pub use catalog::{Catalog, ListedCourse, one_of_codes};
pub use columns::is_own_id_title;
pub use eligibility::{Requirement, describe_lack, figure_under, lacking_values, tier_by};
pub use groups::{GroupKey, GroupRow, MAX_PREREQUISITES_CHARS, OfferedGroup, read_groups, read_groups_of_round};
pub use overlooked::Overlooked;
pub use prerequisites::{Passed, Prerequisites};
pub use reading::{Finding, Findings, Reading, Source, said_once};
pub use report::{Report, Section};
pub use requests::{RequestRow, read_requests};
pub use roster::{RosterRow, course_heading, read_roster};
pub use schedule::{dates, meetings};
pub use students::{Enrolment, NearMatches, PassedRow, read_passed, read_timetables};
pub use wording::{Explainer, Names, explanation};
