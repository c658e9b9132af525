//! The settings that a policy file gives by name.

use ventanilla_rules::grades::{Averaging, Blanks, DropBy, EmptyCategory, Rounding, Scale};

/// A setting with a few named values.
pub trait Named: Copy + PartialEq + 'static {
    const NAMES: &'static [(&'static str, Self)];

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, value)| *value == self).map_or("", |(name, _)| name)
    }

    fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())).map(|(_, value)| *value)
    }
}

impl Named for Averaging {
    const NAMES: &'static [(&'static str, Self)] =
        &[("equal", Self::Equal), ("points", Self::Points), ("better", Self::Better)];
}

impl Named for DropBy {
    const NAMES: &'static [(&'static str, Self)] =
        &[("percentage", Self::Percentage), ("best-result", Self::BestResult)];
}

impl Named for Blanks {
    const NAMES: &'static [(&'static str, Self)] =
        &[("zero", Self::Zero), ("skip", Self::Skip), ("kept", Self::Kept), ("unknown", Self::Unknown)];
}

impl Named for EmptyCategory {
    const NAMES: &'static [(&'static str, Self)] = &[("rescale", Self::Rescale), ("zero", Self::Zero)];
}

impl Named for Rounding {
    const NAMES: &'static [(&'static str, Self)] =
        &[("half-up", Self::HalfUp), ("half-even", Self::HalfEven), ("truncate", Self::Down), ("up", Self::Up)];
}

/// An official scale that a policy can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    CostaRica,
    Colombia,
    /// No outcomes at all.
    None,
}

impl Named for Preset {
    const NAMES: &'static [(&'static str, Self)] =
        &[("ucr", Self::CostaRica), ("colombia", Self::Colombia), ("none", Self::None)];
}

impl Preset {
    pub fn scale(self) -> Scale {
        match self {
            Self::CostaRica => Scale::costa_rica(),
            Self::Colombia => Scale::colombia(),
            Self::None => Scale::default(),
        }
    }
}
