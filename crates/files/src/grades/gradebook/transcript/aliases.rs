//! Letting a policy that was written for one sheet name the columns of another.

use ventanilla_sheets::written::IDS;

use crate::grades::PolicyFile;
use crate::grades::correspond::{Offered, correspond};
use crate::grades::gradebook::stored::{Held, Title};
use crate::grades::gradebook::titles::heading::Heading;
use crate::grades::gradebook::titles::vocabulary::{finality, is_name, rank};
use crate::grades::pattern::{Pattern, key, letter_key};
use crate::grades::policy::Source;

/// `Tarea #` is looked for up to this number.
const MAX_NUMBER: u32 = 40;

/// Adds to each column's `keys` those of the policy's titles that it plainly means, and says which those were.
pub(super) fn add(keys: &mut [Vec<String>], titles: &[Title], policy: &PolicyFile) -> Vec<(String, usize)> {
    let is_absent = |pattern: &Pattern| keys.iter().zip(titles).all(|(keys, title)| !title.is_named(keys, pattern));
    let letters: Vec<_> = policy.ignore.iter().filter(|it| it.is_lone_letter() && is_absent(it)).collect();
    let in_provisions = policy.provision_columns();
    let categories = policy.sources.iter().filter(|_| !policy.has_usual_columns());
    let is_exact = |source: &&Source| source.columns.iter().all(|pattern| !pattern.is_open());
    let in_categories =
        categories.filter(|it| is_exact(it) || it.columns.iter().all(is_absent)).flat_map(|source| &source.columns);
    let mut wanted = Vec::new();
    for pattern in in_provisions.iter().copied().chain(in_categories).filter(|it| !it.is_loose() && is_absent(it)) {
        let numbered = (1..=MAX_NUMBER).map(|number| pattern.text().replace('#', &number.to_string()));
        wanted.extend(numbered.take(if pattern.is_open() { usize::MAX } else { 1 }));
    }
    wanted.sort_unstable();
    wanted.dedup();

    let claims = || {
        in_provisions
            .iter()
            .copied()
            .chain(policy.sources.iter().flat_map(|it| &it.columns))
            .chain(&policy.ignore)
            .chain(&policy.reported)
    };
    let is_free = |(at, it): &(usize, Heading)| {
        !claims().any(|pattern| pattern.fits(&keys[*at]))
            && keys[*at].first().is_some_and(|title| !title.is_empty())
            && rank(IDS, &it.name).is_none()
            && !is_name(&it.name)
            && finality(it) < 2
    };
    let headings = titles.iter().filter(|_| !wanted.is_empty()).map(Title::heading);
    let free: Vec<_> = headings.enumerate().filter(is_free).collect();
    let has_formulas = titles.iter().any(Title::is_step);
    let offer = |&(at, ref heading): &(usize, Heading)| Offered {
        titles: vec![heading.title.clone(), heading.full_title()],
        // Where there are formulas, what they never reach gives way too.
        is_computed: titles[at].held == Held::Other || (has_formulas && titles[at].input().is_none()),
    };
    let offered: Vec<_> = free.iter().map(offer).collect();
    let found = correspond(
        &wanted.iter().map(String::as_str).collect::<Vec<_>>(),
        &offered,
        policy.has_formula() || has_formulas,
    );

    for pattern in letters {
        let lettered = keys.iter_mut().find(|keys| keys.contains(&letter_key("", pattern.text())));
        lettered.into_iter().for_each(|keys| keys.push(key(pattern.text())));
    }
    let pairs: Vec<_> =
        wanted.into_iter().zip(found).filter_map(|(title, found)| Some((title, free[found?].0))).collect();
    pairs.iter().for_each(|(title, at)| keys[*at].insert(0, key(title)));
    pairs
}
