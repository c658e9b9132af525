//! Every setting of a policy as a form, beside an example that follows it.

use askama::Template;
use axum::response::{Html, IntoResponse};
use ventanilla_app::check::Check;
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::gradebook::Transcript;
use ventanilla_files::grades::policy::Fields;
use ventanilla_files::grades::policy::schema::{BLOCKS, Block, Kind, Setting};
use ventanilla_files::grades::report::wording;
use ventanilla_sheets::words::Message;

use super::policy_example::Example;
use crate::http::{Field, Form, HandlerResult, RequestContext};

/// The settings that are in plain sight. All others are behind one link.
const IN_SIGHT: [&str; 5] = ["name", "weight", "drop", "pass", "out_of"];
/// The blocks that every policy has: its scale, its final grade and its categories.
const USUAL_BLOCKS: usize = 3;
/// Rows of the table of weights, with the blank ones.
const LEAST_CATEGORIES: usize = 3;

/// `before` with what the form says.
pub(super) fn amended(before: &PolicyFile, form: &Form) -> Fields {
    Fields::of(before).amended(|name| form.values(name).next())
}

pub(super) fn read(fields: &Fields) -> AppResult<PolicyFile> {
    let faults = match fields.to_policy() {
        Ok(policy) => return Ok(policy),
        Err(faults) => faults,
    };
    let mut check = Check::default();
    for (field, fault) in faults {
        let Some(field) = field else {
            return Err(AppError::invalid(Message::new("grades-policy-refused").with("objection", fault)));
        };
        check.field(&field, Err::<(), _>(fault));
    }
    check.finish(None)
}

/// What a page's script asks for as the form is typed in.
pub(super) fn example_alone(ctx: &RequestContext, before: &PolicyFile, form: &Form) -> HandlerResult {
    let example = Example::new(ctx, &amended(before, form), Transcript::from_json(form.value("example")));
    Ok(Html(example.to_string()).into_response())
}

#[derive(Template)]
#[template(path = "grades/policy_fields.html")]
pub(super) struct PolicyForm<'a> {
    ctx: &'a RequestContext,
    fields: Fields,
    form: Form,
    /// Each rule with its label, if they are a formula and so no table of weights says them.
    in_words: Vec<(String, String)>,
    example: Example<'a>,
    /// Where the example is asked for.
    example_path: String,
}

struct BlockView<'a> {
    title: String,
    hint: Option<String>,
    /// Each with the label of the control that unfolds it, if it is still empty.
    parts: Vec<(Option<String>, Part<'a>)>,
}

/// One repeat of a block.
struct Part<'a> {
    /// That of a category.
    name: &'a str,
    rows: Vec<Vec<Field<'a>>>,
    has_error: bool,
}

impl BlockView<'_> {
    fn has_error(&self) -> bool {
        self.parts.iter().any(|(_, part)| part.has_error)
    }
}

impl<'a> PolicyForm<'a> {
    /// `row` is one student's marks, for the example.
    pub(super) fn new(
        ctx: &'a RequestContext,
        fields: Fields,
        row: Option<Transcript>,
        example_path: String,
    ) -> HandlerResult<Self> {
        let mut form = fields.shown(ctx.words).fold(Form::blank(ctx), |form, (name, value)| form.with(name, value));
        let mut in_words = Vec::new();
        match read(&fields) {
            Ok(policy) if policy.has_formula() => in_words = wording::policy(&policy, ctx.words),
            Ok(_) => {}
            Err(error) => form = form.refused(error)?,
        }
        Ok(Self { ctx, in_words, example: Example::new(ctx, &fields, row), fields, form, example_path })
    }

    /// Marks the fields that somebody else changed while `sent` was open.
    pub(super) fn with_changes_of(self, sent: &Form) -> Self {
        Self { form: self.form.with_changes_of(sent), ..self }
    }

    /// The rows of the table of weights, and a blank one for another category.
    fn categories(&self) -> Vec<Vec<Field<'_>>> {
        let block = &BLOCKS[USUAL_BLOCKS - 1];
        let row = |at: usize| {
            let labelled = |setting: &Setting| {
                let field = self.field(setting, block.field(setting, at))?;
                Some(field.labelled(&format!("{} {}", self.ctx.t(setting.label), at + 1)))
            };
            block.rows[0].iter().filter_map(labelled).collect()
        };
        (0..LEAST_CATEGORIES.max(self.fields.repeats(block) + 1)).map(row).collect()
    }

    /// What decides the outcomes, if it is no plain pass mark.
    fn other_scale(&self) -> Option<String> {
        match (self.fields.get("scale"), self.fields.get("outcomes")) {
            ("own", "") | ("none", _) => None,
            ("own", outcomes) => Some(outcomes.to_owned()),
            (preset, _) => self.ctx.words.try_say(&Message::new(format!("grades-choice-scale-{preset}"))),
        }
    }

    /// The titles of the rare rules that this policy has.
    fn other_rules(&self) -> Vec<String> {
        let used = BLOCKS[USUAL_BLOCKS..]
            .iter()
            .filter(|block| block.hint.is_some() && self.fields.repeats(block) > 0 && !self.is_in_sight(block));
        used.map(|block| self.ctx.t(block.title).to_string()).collect()
    }

    fn has_folded_error(&self, blocks: &[BlockView<'_>]) -> bool {
        blocks.iter().any(BlockView::has_error)
    }

    fn blocks(&self) -> Vec<BlockView<'_>> {
        BLOCKS.iter().filter(|block| !self.is_in_sight(block)).map(|block| self.block(block)).collect()
    }

    /// What a word such as `NP` counts as may be a guess from the sheet, so it is not folded away.
    fn is_in_sight(&self, block: &Block) -> bool {
        block.rows[0][0].field == "word" && self.fields.repeats(block) > 0
    }

    fn words(&self) -> Option<BlockView<'_>> {
        BLOCKS.iter().find(|block| self.is_in_sight(block)).map(|block| self.block(block))
    }

    fn block(&self, block: &Block) -> BlockView<'_> {
        let say = |id: &str| self.ctx.t(id).to_string();
        let filled = if block.add.is_some() { self.fields.repeats(block) } else { 1 };
        let parts = (0..filled).map(|at| (None, self.part(block, at)));
        let empty = block.add.map(|add| ((filled > 0).then(|| say(add)), self.part(block, filled)));
        BlockView { title: say(block.title), hint: block.hint.map(say), parts: parts.chain(empty).collect() }
    }

    fn part(&self, block: &Block, at: usize) -> Part<'_> {
        let is_folded = |setting: &&Setting| !IN_SIGHT.contains(&setting.field);
        let row = |row: &&[Setting]| {
            row.iter().filter(is_folded).filter_map(|it| self.field(it, block.field(it, at))).collect()
        };
        let name = block.settings().find(|setting| setting.field == "name");
        Part {
            name: name.map_or("", |name| self.fields.get(&block.field(name, at))),
            rows: block.rows.iter().map(row).collect(),
            has_error: block.settings().filter(is_folded).any(|it| self.form.error(&block.field(it, at)).is_some()),
        }
    }

    fn field(&self, setting: &Setting, name: String) -> Option<Field<'_>> {
        let field = || {
            let field = self.form.field(&name, setting.label).conditional();
            setting.hint.into_iter().fold(field, Field::hint)
        };
        Some(match setting.kind {
            Kind::Hidden => return None,
            Kind::Text | Kind::List | Kind::Pairs => field(),
            Kind::Formula => field().kind("textarea").attr("spellcheck", false),
            Kind::Number => field().attr("inputmode", "decimal"),
            Kind::Flag => field().kind("checkbox"),
            Kind::Choice(values, label) => field().options(Vec::from_iter(
                values().into_iter().map(|value| (value, self.ctx.t(label(value)).to_string())),
            )),
        })
    }
}
