//! Who has priority.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// Whether a person has priority or not, so there are just two. They compare in the order of service.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    /// Goes first.
    Senior,
    /// Anyone else.
    Ordinary,
}

impl Class {
    /// Both classes, in the order of service.
    #[doc(hidden)]
    pub const ALL: [Self; 2] = [Self::Senior, Self::Ordinary];

    /// The class that this one is not.
    #[doc(hidden)]
    pub const fn other(self) -> Self {
        match self {
            Self::Senior => Self::Ordinary,
            Self::Ordinary => Self::Senior,
        }
    }

    /// The name in CSV and JSON.
    #[doc(hidden)]
    pub const fn code(self) -> &'static str {
        match self {
            Self::Senior => "senior",
            Self::Ordinary => "ordinary",
        }
    }
}

/// One value for each class.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerClass<T> {
    pub senior: T,
    pub ordinary: T,
}

impl<T> PerClass<T> {
    pub fn from_fn(mut value: impl FnMut(Class) -> T) -> Self {
        Self { senior: value(Class::Senior), ordinary: value(Class::Ordinary) }
    }
}

impl<T> Index<Class> for PerClass<T> {
    type Output = T;

    #[inline]
    fn index(&self, class: Class) -> &T {
        match class {
            Class::Senior => &self.senior,
            Class::Ordinary => &self.ordinary,
        }
    }
}

impl<T> IndexMut<Class> for PerClass<T> {
    #[inline]
    fn index_mut(&mut self, class: Class) -> &mut T {
        match class {
            Class::Senior => &mut self.senior,
            Class::Ordinary => &mut self.ordinary,
        }
    }
}
