//! The short name that a new place has in its links.

use std::collections::HashSet;

use ventanilla_sheets::written::fold;
use ventanilla_store::places::Desk;

use crate::check::{self, Check};
use crate::{AppResult, Context};

/// It leaves room for a number.
const MAX_MADE_CHARS: usize = 48;

/// The one that was asked for, or else a free one made from `name`, such as `sede-norte` or `sede-norte-2`.
pub(crate) async fn choose(
    ctx: &Context,
    check: &mut Check,
    desk: Desk,
    asked: Option<&str>,
    name: &str,
) -> AppResult<Option<String>> {
    if let Some(asked) = asked {
        return Ok(check.field("slug", check::slug(asked)));
    }
    let words: String =
        fold(name).chars().filter(|c| c.is_ascii_alphanumeric() || *c == ' ').take(MAX_MADE_CHARS).collect();
    let stem = Some(words.split_whitespace().collect::<Vec<_>>().join("-")).filter(|stem| !stem.is_empty());
    let stem = stem.unwrap_or(desk.name().to_owned());
    let taken: HashSet<_> =
        ctx.app.places().await?.into_iter().filter(|it| it.desk == desk).map(|it| it.slug).collect();
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    Ok(std::iter::once(stem.clone()).chain(numbered).find(|slug| !taken.contains(slug)))
}
