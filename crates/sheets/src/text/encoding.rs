//! Turning bytes into text: a BOM names the encoding, or else chardetng does.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector reads this much, from the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 16 * 1024;

/// The text of a whole file without its BOM, and whether any of it was malformed and so became U+FFFD.
pub fn to_text(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, is_malformed) = encoding_of(bytes).decode(bytes);
    (text, is_malformed)
}

pub(super) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)], false);
    detector.guess(Some(b"es"), Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_saving_a_text_reads_the_same() {
        for text in ["Peña\nNúñez", "Carné,Nota", "Nº;Año", "Mié 7-9", "São João", "Í"] {
            let marked = format!("\u{FEFF}{text}");
            let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<u8>>();
            let legacy = encoding_rs::WINDOWS_1252.encode(&format!("{text}\n")).0.into_owned();
            for bytes in [text.into(), marked.clone().into(), legacy, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
            {
                assert_eq!(to_text(&bytes).0.trim_end(), text);
            }
        }
    }
}
