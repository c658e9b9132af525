//! A column that a reader looks for, and the names that it goes by.

use std::borrow::Cow;

use super::header::{Title, key};
use crate::words::Message;
use crate::written::fold;
use crate::written::titles::VAGUE_IDS;

/// A column that a reader looks for.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    names: &'static [&'static str],
    preferred: &'static [&'static str],
    fallbacks: &'static [&'static str],
    /// Lists of [titles](crate::written::titles) that come after its own names, the surest first.
    kinds: &'static [&'static [&'static str]],
    is_id: bool,
    pub(super) required: bool,
    /// Whether a second column with its name is left aside, instead of being a problem.
    pub(super) lenient: bool,
}

impl Column {
    /// `names` are the English name, the Spanish name, then any others. If a table has several, one of the first two
    /// wins over the others. Case, accents, spaces, punctuation and a remark in brackets make no difference.
    pub const fn required(names: &'static [&'static str]) -> Self {
        assert!(names.len() >= 2, "a column has an English and a Spanish name");
        Self { names, preferred: &[], fallbacks: &[], kinds: &[], is_id: false, required: true, lenient: false }
    }

    /// A column whose cells all read as empty if the table lacks it.
    pub const fn optional(names: &'static [&'static str]) -> Self {
        Self::required(names).or_absent()
    }

    /// An optional column that a table may have several of. The first counts.
    pub const fn extra(names: &'static [&'static str]) -> Self {
        Self { lenient: true, ..Self::optional(names) }
    }

    /// The same column, made required.
    pub const fn needed(self) -> Self {
        Self { required: true, ..self }
    }

    /// The same column, made optional.
    pub const fn or_absent(self) -> Self {
        Self { required: false, ..self }
    }

    /// Names that win even over the first two, the surest first.
    pub const fn preferring(self, preferred: &'static [&'static str]) -> Self {
        Self { preferred, ..self }
    }

    /// Names to try, in order, among the titles that no column has by its own names. One that starts with `*` is
    /// folded words, which may stand anywhere in a longer title such as a form's question.
    pub const fn or_else(self, fallbacks: &'static [&'static str]) -> Self {
        Self { fallbacks, ..self }
    }

    /// A student's id, by any title that a gradebook may give it too, or within a form's question.
    pub const fn id(names: &'static [&'static str], kinds: &'static [&'static [&'static str]]) -> Self {
        Self { is_id: true, ..Self::required(names).or_among(kinds) }
    }

    pub const fn or_among(self, kinds: &'static [&'static [&'static str]]) -> Self {
        Self { kinds, ..self }
    }

    /// Its English name, by which [`Adjustments`](super::Adjustments) refer to it.
    pub fn field(&self) -> &'static str {
        self.names[0]
    }

    /// Whether a title is any of its names, whatever other columns there are.
    pub fn is_called(&self, title: &str) -> bool {
        let words = format!(" {} ", fold(title));
        let own = [self.names, self.preferred].concat().into_iter().map(Cow::from);
        own.chain(self.later_names()).any(|name| match name.strip_prefix('*') {
            Some(name) => words.contains(&format!(" {name} ")),
            None => key(&name) == key(title),
        })
    }

    pub fn missing(&self) -> Message {
        Message::new("table-missing-column").with("english", self.names[0]).with("spanish", self.names[1])
    }

    pub(super) fn by_name(&self, titles: &[Title<'_>]) -> Vec<usize> {
        let (main, others) = self.names.split_at(2);
        first_match(self.preferred.chunks(1).chain([main, others]), titles)
    }

    pub(super) fn by_fallback(&self, titles: &[Title<'_>]) -> Vec<usize> {
        let bearing = |name: Cow<'_, str>| first_match([&[&*name][..]].into_iter(), titles);
        self.later_names().map(bearing).find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn later_names(&self) -> impl Iterator<Item = Cow<'static, str>> {
        let (shared, is_id) = (self.kinds.iter().copied().flatten().copied(), self.is_id);
        let within = shared.clone().filter(move |_| is_id).map(|name| format!("*{name}").into());
        let vague = VAGUE_IDS.iter().copied().flatten().copied().filter(move |_| is_id).map(Cow::from);
        shared.chain(self.fallbacks.iter().copied()).map(Cow::from).chain(within).chain(vague)
    }
}

/// The titles, among those not yet settled, that bear a name of the first of `tiers` to match any.
fn first_match<'n>(tiers: impl Iterator<Item = &'n [&'n str]>, titles: &[Title<'_>]) -> Vec<usize> {
    let bearing = |names: &[&str]| -> Vec<usize> {
        let patterns: Vec<_> = names.iter().map(|name| name.strip_prefix('*').ok_or_else(|| key(name))).collect();
        let matches = |title: &Title<'_>| {
            patterns.iter().any(|pattern| match pattern {
                Ok(words) => title.words.contains(&format!(" {words} ")),
                Err(key) => *key == title.key,
            })
        };
        (0..titles.len()).filter(|at| !titles[*at].settled && matches(&titles[*at])).collect()
    };
    tiers.map(bearing).find(|found| !found.is_empty()).unwrap_or_default()
}
