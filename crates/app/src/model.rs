//! The stored types that operations take and give. Callers see the data, and never the store.

pub use ventanilla_store::grades::appeals::{Appeal, AppealStep, StepKind};
pub use ventanilla_store::grades::corrections::{Correction, RaisedMark};
pub use ventanilla_store::grades::enrolments::Enrolment;
pub use ventanilla_store::grades::justifications::{Justification, JustificationState};
pub use ventanilla_store::grades::omissions::OmissionState;
pub use ventanilla_store::grades::second_gradings::SecondGrading;
pub use ventanilla_store::grades::{AuditRecord, Gradebook, GroupRecord};
pub use ventanilla_store::jobs::Channel;
pub use ventanilla_store::ledger::{Recorded, Watch};
pub use ventanilla_store::people::accounts::{Account, AccountKind, Grant, Role, Scope};
pub use ventanilla_store::people::grants::Held;
pub use ventanilla_store::people::members::Member;
pub use ventanilla_store::people::passes::PassKind;
pub use ventanilla_store::places::{Desk, Place};
pub use ventanilla_store::{AccountId, Actor, IdempotencyKey, Opaque, PlaceId, WriteContext};
