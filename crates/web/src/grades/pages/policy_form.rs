//! Every setting of a policy as a form, beside an example that follows it.

use askama::Template;
use axum::response::{Html, IntoResponse};
use ventanilla_app::check::Check;
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::gradebook::Transcript;
use ventanilla_files::grades::policy::Fields;
use ventanilla_files::grades::policy::schema::{BLOCKS, Block, Kind, Setting};
use ventanilla_sheets::words::Message;

use super::policy_example::Example;
use crate::http::{Field, Form, HandlerResult, RequestContext};

/// This many blocks are always shown. The others are shown once something is in them.
const ALWAYS_SHOWN: usize = 2;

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
    shown: Vec<Vec<Field<'a>>>,
    folded: Vec<Vec<Field<'a>>>,
    has_error: bool,
}

impl<'a> PolicyForm<'a> {
    /// `row` is one student's marks, for the example.
    pub(super) fn new(
        ctx: &'a RequestContext,
        fields: Fields,
        row: Option<Transcript>,
        example_path: String,
    ) -> HandlerResult<Self> {
        let mut form = fields.iter().fold(Form::blank(ctx), |form, (name, value)| form.with(name, value));
        if let Err(error) = read(&fields) {
            form = form.refused(error)?;
        }
        Ok(Self { ctx, example: Example::new(ctx, &fields, row), fields, form, example_path })
    }

    /// Marks the fields that somebody else changed while `sent` was open.
    pub(super) fn with_changes_of(self, sent: &Form) -> Self {
        Self { form: self.form.with_changes_of(sent), ..self }
    }

    fn blocks(&self, are_used: bool) -> Vec<BlockView<'_>> {
        let is_used = |at: usize, block| at < ALWAYS_SHOWN || self.fields.repeats(block) > 0;
        let wanted = BLOCKS.iter().enumerate().filter(|(at, block)| is_used(*at, block) == are_used);
        wanted.map(|(_, block)| self.block(block)).collect()
    }

    fn block(&self, block: &Block) -> BlockView<'_> {
        let say = |id: &str| self.ctx.t(id).to_string();
        let filled = if block.add.is_some() { self.fields.repeats(block) } else { 1 };
        let parts = (0..filled).map(|at| (None, self.part(block, at)));
        let empty = block.add.map(|add| ((filled > 0).then(|| say(add)), self.part(block, filled)));
        BlockView { title: say(block.title), hint: block.hint.map(say), parts: parts.chain(empty).collect() }
    }

    fn part(&self, block: &Block, at: usize) -> Part<'_> {
        let row =
            |row: &&[Setting]| row.iter().filter_map(|setting| self.field(setting, block.field(setting, at))).collect();
        let mut shown: Vec<_> = block.rows.iter().map(row).collect();
        let folded = shown.split_off(block.shown.min(shown.len()));
        Part { shown, folded, has_error: block.settings().any(|it| self.form.error(&block.field(it, at)).is_some()) }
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
