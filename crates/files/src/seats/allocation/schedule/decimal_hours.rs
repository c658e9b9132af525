//! Hours with decimals, as in `18.5 a 20`.

/// Whether the text has hours that no clock shows, such as `8.5` or `8.75`. Its table's `8.25` is then a quarter past.
pub(super) fn are_in(text: &str) -> bool {
    fractions(text).any(|(_, digits)| digits == "5" || digits == "75")
}

/// The text with its decimal hours in minutes. `None` if a table of decimal hours has a fraction that is no quarter.
pub(super) fn on_the_clock(text: &str, is_decimal: bool) -> Option<String> {
    let (mut written, mut from) = (String::new(), 0);
    for (mark, digits) in fractions(text).filter(|_| is_decimal) {
        let minutes = match digits {
            "0" | "00" => ":00",
            "25" => ":15",
            "5" | "50" => ":30",
            "75" => ":45",
            // As in `7-9,14-16`.
            _ if text[mark..].starts_with(',') => continue,
            _ => return None,
        };
        written.extend([&text[from..mark], minutes]);
        from = mark + 1 + digits.len();
    }
    Some(written + &text[from..])
}

/// Where each decimal mark is, and the digits after it, for the numbers that could be hours.
fn fractions(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices(['.', ',']).filter_map(|(mark, _)| {
        let (before, after) = (&text[..mark], &text[mark + 1..]);
        let lead = before.trim_end_matches(|c: char| c.is_ascii_digit());
        let (digits, rest) = after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
        let is_short = |length: usize| (1..=2).contains(&length);
        let stands_alone = !lead.ends_with([':', '.']) && !rest.starts_with(':');
        (is_short(before.len() - lead.len()) && is_short(digits.len()) && stands_alone).then_some((mark, digits))
    })
}
