//! Fitting a text into one SMS segment: 160 characters of the GSM alphabet, or 70 of any other.

const GSM: &str = "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./:;<=>?¡ÄÖÑÜ§¿äöñüà";
/// These take the room of two.
const GSM_EXTENDED: &str = "^{}\\[~]|€";
const GSM_ROOM: usize = 160;
const UCS2_ROOM: usize = 70;

fn gsm_length(text: &str) -> Option<usize> {
    let room =
        |c: char| (c.is_ascii_alphanumeric() || GSM.contains(c)).then_some(1).or(GSM_EXTENDED.contains(c).then_some(2));
    text.chars().map(room).sum()
}

pub fn is_gsm(text: &str) -> bool {
    gsm_length(text).is_some()
}

fn fits(text: &str) -> bool {
    gsm_length(text).map_or(text.encode_utf16().count() <= UCS2_ROOM, |length| length <= GSM_ROOM)
}

fn plain(text: &str) -> String {
    let like =
        |c| "áíóúÁÍÓÚ“”«»‘’–—·ºª\u{A0}".chars().zip("aiouAIOU\"\"\"\"''---oa ".chars()).find(|(rare, _)| *rare == c);
    text.chars().map(|c| like(c).map_or(c, |(_, plain)| plain)).collect()
}

/// The first of these wordings that fits, with its accents if it can. If none does, the last.
pub(super) fn fit(wordings: &[String]) -> String {
    let spellings = Vec::from_iter(
        wordings
            .iter()
            .flat_map(|text| [text.clone(), Some(plain(text)).filter(|it| is_gsm(it)).unwrap_or(text.clone())]),
    );
    spellings.iter().find(|text| fits(text)).or(spellings.last()).cloned().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::fit;

    #[test]
    fn accents_go_only_to_save_a_segment() {
        let long = |word: &str| format!("{word} {}", "x".repeat(100));
        assert_eq!(fit(&["Vuelva a Bogotá".to_owned()]), "Vuelva a Bogotá");
        assert_eq!(fit(&[long("Peñalolén, Bogotá")]), long("Peñalolén, Bogota"));
        assert_eq!(fit(&[long("Bogotá 北京")]), long("Bogotá 北京"));
        assert_eq!(fit(&[long(&"[".repeat(30)), long("a")]), long("a"));
    }
}
