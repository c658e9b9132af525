//! The causes that a finding can have.

/// A kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    NoDrop,
    SameItemDropped,
    HighestDropped,
    DividedByAll,
    WrongWeights,
    Truncated,
    BlankSkipped,
    ExcusedAsZero,
    ItemLeftOut,
    NeighbourRow,
    DigitsSwapped,
    TypedOver,
    DifferentFormula,
    StaleValue,
}

impl Cause {
    /// Its name in JSON and CSV.
    pub fn code(self) -> &'static str {
        match self {
            Self::NoDrop => "no-drop",
            Self::SameItemDropped => "same-item-dropped",
            Self::HighestDropped => "highest-dropped",
            Self::DividedByAll => "divided-by-all",
            Self::WrongWeights => "wrong-weights",
            Self::Truncated => "truncated",
            Self::BlankSkipped => "blank-skipped",
            Self::ExcusedAsZero => "excused-as-zero",
            Self::ItemLeftOut => "item-left-out",
            Self::NeighbourRow => "neighbour-row",
            Self::DigitsSwapped => "digits-swapped",
            Self::TypedOver => "typed-over",
            Self::DifferentFormula => "different-formula",
            Self::StaleValue => "stale-value",
        }
    }
}
