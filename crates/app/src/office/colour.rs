//! An institution's colour, and the shades that pages make of it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Against white. It leaves WCAG's 4.5 to spare on the pages' tinted backgrounds.
const LEAST_CONTRAST: f64 = 6.0;
/// A colour with less chroma than this is a grey.
const LEAST_CHROMA: f64 = 0.12;

const WHITE: Colour = Colour([0xff; 3]);
const BLACK: Colour = Colour([0; 3]);
const SLATE: Colour = Colour([0x33, 0x41, 0x55]);
const PURPLE: Colour = Colour([0x6b, 0x34, 0x99]);
const TEAL: Colour = Colour([0x0b, 0x63, 0x6b]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour([u8; 3]);

pub struct Palette {
    /// As it was chosen, for a band with no text on it.
    pub brand: Colour,
    /// For links, buttons and large figures.
    pub accent: Colour,
    pub dark: Colour,
    pub soft: Colour,
    /// For priority tickets, which must stand apart from the rest.
    pub second: Colour,
}

impl Default for Colour {
    fn default() -> Self {
        Self([0x24, 0x47, 0x6b])
    }
}

impl Colour {
    pub fn palette(self) -> Palette {
        let mut accent = if self.looks_like_an_alarm() { SLATE } else { self };
        while accent.contrast_with_white() < LEAST_CONTRAST {
            accent = accent.towards(BLACK, 0.05);
        }
        let is_purple = accent.hue().is_some_and(|hue| hue > 235.0);
        Palette {
            brand: self,
            accent,
            dark: accent.towards(BLACK, 0.25),
            soft: accent.towards(WHITE, 0.9),
            second: if is_purple { TEAL } else { PURPLE },
        }
    }

    /// Pages keep red for errors and amber for warnings. Pink, orange and yellow darken into those.
    pub fn looks_like_an_alarm(self) -> bool {
        self.hue().is_some_and(|hue| !(65.0..325.0).contains(&hue))
    }

    /// In degrees. A grey has none.
    fn hue(self) -> Option<f64> {
        let [red, green, blue] = self.0.map(|channel| f64::from(channel) / 255.0);
        let (x, y) = (red - (green + blue) / 2.0, (green - blue) * 3_f64.sqrt() / 2.0);
        (x.hypot(y) >= LEAST_CHROMA).then(|| y.atan2(x).to_degrees().rem_euclid(360.0))
    }

    /// As WCAG defines it.
    fn contrast_with_white(self) -> f64 {
        let linear = |value: f64| if value <= 0.040_45 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
        let [red, green, blue] = self.0.map(|channel| linear(f64::from(channel) / 255.0));
        1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
    }

    fn towards(self, other: Self, share: f64) -> Self {
        Self([0, 1, 2].map(|at| (f64::from(self.0[at]) * (1.0 - share) + f64::from(other.0[at]) * share) as u8))
    }
}

/// `#1f4e79`, with or without its `#`.
impl FromStr for Colour {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text.trim().trim_start_matches('#')).map(Self)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", hex::encode(self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_gives_a_legible_accent_that_is_no_alarm() {
        let steps = || (0..=255).step_by(15);
        for colour in steps().flat_map(|r| steps().flat_map(move |g| steps().map(move |b| Colour([r, g, b])))) {
            let Palette { accent, soft, second, .. } = colour.palette();
            assert!(
                accent.contrast_with_white() / soft.contrast_with_white() >= 4.5,
                "{colour} gives {accent} on {soft}"
            );
            assert!(accent.hue().is_none_or(|hue| (60.0..330.0).contains(&hue)), "{colour} gives {accent}");
            assert_ne!(accent, second);
        }
    }

    #[test]
    fn a_legible_colour_is_kept() {
        assert_eq!("#1F4E79".parse::<Colour>().unwrap().palette().accent.to_string(), "#1f4e79");
    }
}
