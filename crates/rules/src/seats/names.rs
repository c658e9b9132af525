//! The names of groups, as registrars and students write them.

use super::allocation::Seat;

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

/// What tells a group from those of its course's other activities: `2 (Laboratorio)`.
pub fn with_activity(name: &str, activity: &str) -> String {
    if activity.is_empty() { name.to_owned() } else { format!("{} ({activity})", short_group_name(name)) }
}

/// A seat by the names of its groups: `1M + 2`.
pub fn seat_name<'a>(names: impl Iterator<Item = &'a str>) -> String {
    match Vec::from_iter(names)[..] {
        [only] => only.to_owned(),
        ref names => Vec::from_iter(names.iter().map(|name| short_group_name(name))).join(" + "),
    }
}

/// The groups that `wanted` means, in a course with these `activities`. `named` gives a group's name and its activity's.
/// `1` is the group so called in every activity that has one, and `1 + 2` has a group of each activity in order.
pub fn find_groups<'a>(activities: &[Vec<usize>], named: impl Fn(usize) -> [&'a str; 2], wanted: &str) -> Vec<usize> {
    let find = |groups: &Vec<usize>, wanted: &str| {
        let by_name = find_group(groups.iter().map(|group| named(*group)[0]), wanted.trim()).map(|at| groups[at]);
        let has_label =
            |[name, activity]: [&str; 2]| with_activity(name, activity).to_lowercase() == wanted.trim().to_lowercase();
        by_name.or_else(|| groups.iter().copied().find(|group| has_label(named(*group))))
    };
    let everywhere =
        |wanted| Some(Vec::from_iter(activities.iter().filter_map(|it| find(it, wanted)))).filter(|it| !it.is_empty());
    let parts = || wanted.split('+');
    let in_order = || {
        (parts().count() == activities.len())
            .then(|| activities.iter().zip(parts()).map(|(it, part)| find(it, part)).collect())?
    };
    everywhere(wanted)
        .or_else(in_order)
        .or_else(|| Some(parts().map(everywhere).collect::<Option<Vec<_>>>()?.concat()))
        .unwrap_or_default()
}

/// The groups that would do for a request, by activity and best first. In an activity of which it `names` none, any will.
///
/// A student who is in some of the groups, `own`, stays in those whose activities have no other group or are not named.
/// There are none if they would stay in them all.
pub fn choices(
    activities: &[Vec<usize>],
    names: &[usize],
    activity_of: impl Fn(usize) -> usize,
    own: Seat,
) -> Vec<usize> {
    if activities.len() == 1 && !names.is_empty() && own.is_empty() {
        return names.to_vec();
    }
    let mut choices = Vec::new();
    for (activity, all) in activities.iter().enumerate() {
        let (before, mut named) = (choices.len(), names.iter().filter(|it| activity_of(**it) == activity).peekable());
        let stay = all.iter().find(|group| own.contains(**group));
        if named.peek().is_some() {
            choices.extend(named.filter(|group| !own.contains(**group)));
        } else if names.is_empty() || stay.is_none() {
            choices.extend(all.iter().filter(|group| !own.contains(**group)));
        }
        choices.extend(stay.filter(|_| choices.len() == before));
    }
    if choices.iter().all(|group| own.contains(*group)) { Vec::new() } else { choices }
}
