//! The names of groups, as registrars and students write them.

/// What may come before a group's name, in lower case.
pub const WORDS_FOR_GROUP: [&str; 10] =
    ["grupo", "group", "sección", "seccion", "section", "paralelo", "comisión", "comision", "gr.", "gpo."];

/// What tells a group from the others of its course: `2` for `Grupo 2` and for `(2) Grupo 2`.
pub fn short_group_name(name: &str) -> &str {
    let numbered = name.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let name = numbered.map(|(number, _)| number.trim()).filter(|number| !number.is_empty()).unwrap_or(name);
    let after = |word: &&str| {
        let (first, rest) = name.split_at_checked(word.len())?;
        let is_word = first.to_lowercase() == *word && !rest.starts_with(char::is_alphabetic);
        Some(rest.trim_start_matches([' ', '#', ':', '-'])).filter(|rest| is_word && !rest.is_empty())
    };
    WORDS_FOR_GROUP.iter().find_map(after).unwrap_or(name)
}

/// Whether two names are one group's, as `1`, `01` and `Grupo 1` are.
pub fn is_same_group(one: &str, other: &str) -> bool {
    let bare = |name| short_group_name(name).trim_start_matches('0').to_lowercase();
    one.is_empty() == other.is_empty() && bare(one) == bare(other)
}

/// The index of the one of `names` that `wanted` means: spelt the same, or else the only one spelt alike.
pub fn find_group<'a>(names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Option<usize> {
    names.clone().position(|name| name == wanted).or_else(|| {
        let mut alike = names.enumerate().filter(|(_, name)| is_same_group(name, wanted));
        alike.next().filter(|_| alike.next().is_none()).map(|(index, _)| index)
    })
}
