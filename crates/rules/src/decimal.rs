//! Decimal numbers exactly as people write them.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// As many digits as always fit in an `i64`.
const MAX_DIGITS: usize = 18;

/// Powers of ten. Looking one up is much quicker than raising it.
pub(crate) const TEN_TO: [i64; MAX_DIGITS + 1] = {
    let (mut powers, mut exponent) = ([1; MAX_DIGITS + 1], 1);
    while exponent <= MAX_DIGITS {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

/// An exact decimal number, with room for any of 18 digits. It prints the decimals it was given, and compares by value.
///
/// ```
/// use ventanilla_rules::Decimal;
///
/// let mark: Decimal = "8,50".parse()?;
/// assert_eq!(mark.to_string(), "8.50");
/// assert_eq!(mark, Decimal::new(85, 1));
/// assert_eq!(mark.scaled(1), Some(85));
/// assert_eq!(mark.scaled(0), None);
/// # Ok::<(), ventanilla_rules::NotADecimal>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
// Gradebooks hold these by the hundred thousand, and padding would take more room than the marks.
#[repr(Rust, packed)]
pub struct Decimal {
    units: i64,
    places: u8,
}

/// The text is not digits with at most one decimal point or comma, or has more than 18 digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotADecimal;

impl Decimal {
    /// The number `units` × 10<sup>−`places`</sup>.
    ///
    /// # Panics
    ///
    /// If `places` is over 18.
    #[inline]
    pub const fn new(units: i64, places: u8) -> Self {
        assert!(places as usize <= MAX_DIGITS, "a decimal has at most 18 places");
        Self { units, places }
    }

    /// Reads an optional minus sign and digits, with at most one decimal point or comma among them.
    #[doc(hidden)]
    #[inline]
    pub fn from_ascii(text: &[u8]) -> Result<Self, NotADecimal> {
        let (sign, text) = text.strip_prefix(b"-").map_or((1, text), |rest| (-1, rest));
        let (mut units, mut digits, mut whole_digits) = (0_i64, 0, None);
        for &byte in text {
            match byte {
                b'0'..=b'9' if digits < MAX_DIGITS => {
                    units = units * 10 + i64::from(byte - b'0');
                    digits += 1;
                }
                b'.' | b',' if whole_digits.is_none() => whole_digits = Some(digits),
                _ => return Err(NotADecimal),
            }
        }
        if digits == 0 {
            return Err(NotADecimal);
        }
        Ok(Self { units: sign * units, places: (digits - whole_digits.unwrap_or(digits)) as u8 })
    }

    /// The digits without the decimal point: 850 for 8.50.
    pub const fn units(self) -> i64 {
        self.units
    }

    /// How many digits follow the decimal point: 2 for 8.50.
    pub const fn places(self) -> u8 {
        self.places
    }

    /// The number times 10<sup>`places`</sup>, if that is a whole number that fits. Nothing is ever rounded.
    #[inline(always)]
    pub fn scaled(self, places: u8) -> Option<i64> {
        if places >= self.places {
            self.units.checked_mul(*TEN_TO.get(usize::from(places - self.places))?)
        } else {
            let divisor = 10_i64.pow(u32::from(self.places - places));
            (self.units % divisor == 0).then_some(self.units / divisor)
        }
    }

    /// An approximation, for charts, forecasts and spreadsheet cells.
    pub fn to_f64(self) -> f64 {
        self.units as f64 / TEN_TO[usize::from(self.places)] as f64
    }

    fn widened(self) -> i128 {
        i128::from(self.units) * i128::from(TEN_TO[MAX_DIGITS - usize::from(self.places)])
    }
}

impl From<i64> for Decimal {
    fn from(units: i64) -> Self {
        Self::new(units, 0)
    }
}

impl FromStr for Decimal {
    type Err = NotADecimal;

    fn from_str(text: &str) -> Result<Self, NotADecimal> {
        Self::from_ascii(text.as_bytes())
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.units < 0 { "-" } else { "" };
        let one = 10_u64.pow(u32::from(self.places));
        let (whole, fraction) = (self.units.unsigned_abs() / one, self.units.unsigned_abs() % one);
        match usize::from(self.places) {
            0 => write!(f, "{sign}{whole}"),
            places => write!(f, "{sign}{whole}.{fraction:0places$}"),
        }
    }
}

impl Ord for Decimal {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.places == other.places {
            self.units().cmp(&other.units())
        } else {
            self.widened().cmp(&other.widened())
        }
    }
}

impl PartialOrd for Decimal {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Decimal {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Decimal {}

/// A string, so that no reader takes it for a float.
impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for NotADecimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("not a decimal number of up to 18 digits")
    }
}

impl std::error::Error for NotADecimal {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_write() {
        for (text, shown) in
            [("7", "7"), ("007", "7"), ("4,02", "4.02"), (".5", "0.5"), ("5.", "5"), ("-0.05", "-0.05")]
        {
            assert_eq!(text.parse::<Decimal>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn refuses_everything_else() {
        for text in ["", ".", "-", "1.2.3", "1,234.5", "1e3", " 1", "+1", "1234567890123456789"] {
            assert_eq!(text.parse::<Decimal>(), Err(NotADecimal), "{text:?}");
        }
    }

    #[test]
    fn compares_by_value() {
        assert_eq!(Decimal::new(30, 1), Decimal::from(3));
        assert!(Decimal::new(i64::MAX, 0) > Decimal::new(i64::MAX, 18));
        assert!(Decimal::new(-1, 2) < Decimal::default());
    }
}
