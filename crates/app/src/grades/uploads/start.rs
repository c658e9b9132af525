//! Starting from the professors' files: the methods that they offer as a course's rules, and a course made of them.

use std::sync::Arc;

use ventanilla_files::grades::report::{Methods, OwnMethod, SideBySide};
use ventanilla_files::grades::{Audited, PolicyFile};
use ventanilla_sheets::ProblemKind;
use ventanilla_sheets::words::Words;
use ventanilla_store::{PlaceId, WriteContext};

use super::check::{self, Checked};
use super::hand_in::{self, HandInChoices};
use super::reading::{Batch, Proposal};
use crate::grades::course::{self, NewCourse};
use crate::{AppResult, Context};

/// This many methods are tried on the other groups' sheets.
const MAX_TRIED: usize = 8;

/// A method that may be adopted.
pub struct Offer {
    pub title: String,
    pub origin: String,
    /// Each with its label.
    pub rules: Vec<(String, String)>,
    /// Whether most groups have another.
    pub is_unusual: bool,
    /// The groups whose sheets it cannot read.
    pub left_out: Vec<String>,
    /// Whether it is the usual one, and is known to read every sheet.
    pub is_recommended: bool,
    /// How many grades suggest a rule that it lacks.
    pub unjudged: usize,
    /// The method as a policy.
    pub toml: String,
}

#[derive(Default)]
pub struct Offers {
    pub compared: Option<SideBySide>,
    pub all: Vec<Offer>,
}

impl Offers {
    /// From a check of each group against its own method. Those that read every sheet come first. It blocks.
    pub fn of(batch: &Batch, Checked { groups, reading, .. }: &Checked, words: Words) -> Self {
        let methods = Methods::of(groups.iter().map(|Audited { group, .. }| group));
        let compared = methods.side_by_side(words);
        let told = |(at, method): (usize, &OwnMethod)| {
            let is_its_own = |it: &&Proposal| it.own.as_ref().is_some_and(|own| Arc::ptr_eq(own, &method.policy));
            let proposal = reading.proposals.iter().find(is_its_own);
            let policy: &PolicyFile = proposal.map_or(&method.policy, |it| &it.policy);
            let is_unusual = compared.as_ref().is_some_and(|compared| compared.differ.get(at) == Some(&true));
            let toml = policy.to_toml(words);
            // As written, since that is what is adopted.
            let left_out = match PolicyFile::from_toml("", toml.as_bytes()) {
                Ok(written) if at < MAX_TRIED && method.groups.len() < groups.len() => {
                    batch.left_out_by(&written, groups, words)
                }
                _ => Vec::new(),
            };
            Offer {
                title: method.title(words),
                origin: method.origin(words),
                rules: method.rules(words),
                unjudged: proposal.map_or(0, |it| it.unjudged),
                is_unusual,
                is_recommended: at < MAX_TRIED && !is_unusual && left_out.is_empty(),
                left_out,
                toml,
            }
        };
        let mut all: Vec<Offer> = methods.all.iter().enumerate().map(told).collect();
        all.sort_by_key(|offer| !offer.left_out.is_empty());
        // No method would help a sheet that has no final grade to check.
        let lacks_grades = reading.problems.iter().any(|problem| problem.is(ProblemKind::MissingResult));
        let guess = reading.proposals.iter().find(|it| it.own.is_none()).filter(|_| all.is_empty() && !lacks_grades);
        all.extend(guess.map(|Proposal { file, policy, .. }| Offer {
            title: file.clone(),
            origin: words.t("grades-start-guess").to_string(),
            rules: Vec::new(),
            is_unusual: false,
            left_out: Vec::new(),
            is_recommended: true,
            unjudged: 0,
            toml: policy.to_toml(words),
        }));
        Self { compared, all }
    }
}

/// The methods that a batch offers to a course that already exists. A guess is not among them.
pub async fn offers(ctx: &Context, batch: &Batch) -> AppResult<Offers> {
    let (batch, words) = (Batch { shortens_names: true, ..batch.clone() }, ctx.words);
    let checked = check::run(ctx, &batch, None).await?;
    let mut offers = super::reading::bounded_work(&ctx.app, move || Offers::of(&batch, &checked, words)).await?;
    offers.all.retain(|offer| !offer.rules.is_empty());
    Ok(offers)
}

/// Creates a course and hands the batch in to it. Gives the course's place, and whether the batch was taken.
pub async fn create(
    ctx: &Context,
    write_ctx: WriteContext,
    new: NewCourse,
    batch: &Batch,
) -> AppResult<(PlaceId, bool)> {
    let place = course::create(ctx, write_ctx, new).await?;
    // The key belongs to the creation. A hand-in that is repeated adds no version.
    let write_ctx = WriteContext { key: None, ..write_ctx };
    let ctx = &ctx.at(place).await?;
    let kept = async { hand_in::read(ctx, batch, &HandInChoices::default()).await?.keep(ctx, write_ctx).await };
    Ok((place, kept.await.is_ok()))
}
