//! Is this grade right, and if not, what went wrong?
//!
//! A [`Policy`] says how categories of marks add up. A [`Course`] is a policy together with the items that were
//! marked, and computes grades exactly, rounding once at the end.
//!
//! ```
//! use ventanilla_rules::grades::{Category, Course, Item, Mark, Policy};
//!
//! let mut labs = Category::new("Labs", 40.into());
//! labs.drop = 1;
//! let policy = Policy::new(vec![labs, Category::new("Exam", 60.into())]);
//! let items = [("Lab 1", 0, 10), ("Lab 2", 0, 100), ("Lab 3", 0, 20), ("Exam", 1, 30)];
//! let items = items.map(|(name, category, max)| Item::new(name, category, max.into()));
//! let course = Course::new(policy, items.to_vec())?;
//!
//! // The second lab is the lowest by percentage, so it is the one dropped.
//! let marks = [9, 30, 18, 20].map(|points| Mark::Points(points.into()));
//! assert_eq!(course.grade(&marks).to_string(), "76.00");
//! # Ok::<(), ventanilla_rules::grades::InvalidCourse>(())
//! ```

mod appeal;
mod audit;
mod average;
mod calculation;
mod candidates;
mod case;
mod cause;
mod course;
mod draws;
mod evidence;
mod fit;
mod fraction;
mod habit;
mod mistake;
mod number;
mod plain;
mod policy;
mod proof;
mod provisions;
mod quick;
mod scale;

pub use course::{Course, InvalidCourse, Item, Mark};
pub use policy::{Averaging, Blanks, Category, DropBy, Policy};
#[doc(hidden)]
pub use {
    appeal::{
        AppealChannel, AppealRefusal, AppealState, Caution, Decided, MAX_APPEAL_STEPS, Position, Publication, Remedy,
        Treatment, WouldLower, suspects_rules,
    },
    audit::{Audit, Finding, Verdict, suspect_weights},
    average::{Average, Use},
    calculation::{Calculation, Comparison, Step, Written, reproduces},
    cause::Cause,
    course::Record,
    course::{Part, Working},
    fit::least_squares,
    fraction::{Fraction, Rounding},
    habit::{Early, Habit},
    mistake::{Mistake, Scope},
    plain::{Input, TOPS, plain_course},
    policy::{EmptyCategory, Precision},
    proof::{Departure, FormulaRow, Formulas},
    provisions::{
        Applied, Condition, Conversion, Effect, Exemption, MakeUp, Provisions, SecondChance, SecondExam, Subject,
        Subtotal, Test,
    },
    quick::QuickCourse,
    scale::{Band, Scale, Standing},
};
