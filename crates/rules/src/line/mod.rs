//! When is each person served?
//!
//! Whenever a counter is free it takes one of the people who have arrived: seniors first, then by arrival. A service
//! is never interrupted, and takes place only if it ends by closing time.
//!
//! ```
//! use ventanilla_rules::line::{Arrival, Class, Office};
//!
//! let office = Office::new(10, 5.try_into()?);
//! let people = [Arrival::new(0, Class::Ordinary), Arrival::new(1, Class::Ordinary), Arrival::new(5, Class::Senior)];
//!
//! let ends: Vec<_> = office.schedule(&people).iter().map(|service| service.map(|service| service.end)).collect();
//! assert_eq!(ends, [Some(5), None, Some(10)]);
//! # Ok::<(), std::num::TryFromIntError>(())
//! ```

mod class;
#[doc(hidden)]
pub mod live;
mod schedule;

pub use class::Class;
#[doc(hidden)]
pub use class::PerClass;
#[doc(hidden)]
pub use schedule::Crowd;
pub use schedule::{Arrival, Office, Service};
