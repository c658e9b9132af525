//! A group within the name of a file, a sheet or a row.

use ventanilla_rules::seats::names::WORDS_FOR_GROUP;

use super::fold;

/// `2` for `Grupo 2`, `grupo_2` or `notas-group2`. Any other name stays as it is.
pub fn bare_group(name: &str) -> &str {
    if name.len() <= "grupo".len() {
        return name;
    }
    let lower = name.to_ascii_lowercase();
    let after = |word: &str| {
        let start = lower.find(word).filter(|&at| !lower[..at].ends_with(char::is_alphabetic))?;
        let rest = &name[start + word.len()..];
        let bare = rest.trim_start_matches([' ', '_', '-', '#', ':', '.']);
        let is_short = !bare.is_empty() && bare.chars().all(char::is_alphanumeric);
        (is_short && (bare.len() < rest.len() || bare.starts_with(|c: char| c.is_ascii_digit()))).then_some(bare)
    };
    WORDS_FOR_GROUP.into_iter().find_map(after).unwrap_or(name)
}

/// Some sheets stack their groups, each under a row such as `Grupo 2` or `Grupo 2 - Prof. Mora`.
pub fn group_title(text: &str) -> Option<&str> {
    fn named(title: &str) -> Option<&str> {
        Some(bare_group(title)).filter(|name| *name != title)
    }
    // Within a longer text, only a part that starts with the word is a title: "nota: el grupo 2 no vino" is not.
    fn opening(part: &str) -> Option<&str> {
        let end = part.match_indices(' ').nth(1).map_or(part.len(), |(at, _)| at);
        let is_code = |name: &&str| name.len() == 1 || name.contains(|c: char| c.is_ascii_digit());
        let name = named(part[..end].trim_end_matches([':', '.']))?;
        Some(name).filter(|name| {
            (end == part.len() || is_code(name))
                && WORDS_FOR_GROUP.iter().any(|word| fold(part).starts_with(&fold(word)))
        })
    }
    let mut parts = text.split(" - ").flat_map(|part| part.split(['–', '—', ',', ';', '(', ')', '|', '/']));
    parts.find_map(|part| opening(part.trim())).or_else(|| named(text))
}

/// `2` for `notas finales grupo 2 (1)` and for `AL_2026_G2_Mora`, whose names say more than the group.
pub fn group_within(name: &str) -> Option<String> {
    let name = fold(name);
    let words: Vec<_> = name.split(' ').collect();
    let number = |text: &&str| (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit());
    let after = |at: usize| {
        let rest = WORDS_FOR_GROUP.iter().chain(&["gr", "g"]).find_map(|word| words[at].strip_prefix(word))?;
        if rest.is_empty() { words.get(at + 1).copied().filter(number) } else { Some(rest).filter(number) }
    };
    (0..words.len()).find_map(after).map(str::to_owned)
}
