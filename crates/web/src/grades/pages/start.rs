//! What the quick check and a new course share: going from the files to their methods, and from one of those to rules.

use ventanilla_app::AppResult;
use ventanilla_app::grades::uploads::check::{self, Checked};
use ventanilla_app::grades::uploads::reading::{Batch, BatchReading};
use ventanilla_app::grades::uploads::start::Offers;
use ventanilla_files::grades::gradebook::Transcript;
use ventanilla_files::grades::policy::{Fields, PolicyFile};

use super::policy_form::{self, PolicyForm};
use crate::grades::forms;
use crate::http::{Form, HandlerResult, RequestContext};

pub(super) const EXAMPLE_PATH: &str = "/check/example";

/// The rules that a form has chosen.
pub(super) struct Rules {
    /// The last that could be read.
    pub(super) before: PolicyFile,
    fields: Fields,
}

impl Rules {
    fn of(policy: PolicyFile) -> Self {
        Self { fields: Fields::of(&policy), before: policy }
    }

    /// With the institution's pass mark, if they have none.
    pub(super) fn adopted(ctx: &RequestContext, policy: PolicyFile) -> Self {
        let mut fields = Fields::of(&policy);
        ctx.institution.grading.into_iter().for_each(|(top, pass)| fields.propose_pass_mark(top, pass));
        Self::of(fields.to_policy().unwrap_or(policy))
    }

    /// The default course, on the institution's scale.
    pub(super) fn example(ctx: &RequestContext) -> Self {
        let usual = PolicyFile::usual(ctx.words.lang());
        let mut fields = Fields::of(&usual);
        ctx.institution.grading.into_iter().for_each(|(top, pass)| fields.set_scale(top, pass));
        Self::of(fields.to_policy().unwrap_or(usual))
    }

    /// Nothing while each group is checked against its own method.
    pub(super) fn chosen(ctx: &RequestContext, form: &Form) -> AppResult<Option<Self>> {
        if form.value("action") == "own" {
            return Ok(None);
        }
        if let Some(adopted) = policy_in(form, "adopt")? {
            return Ok(Some(Self::adopted(ctx, adopted)));
        }
        let usual = || (!form.value("weight-0").is_empty()).then(|| PolicyFile::usual(ctx.words.lang()));
        Ok(policy_in(form, "before")?.or_else(usual).map(|before| {
            let fields = policy_form::amended(&before, form);
            fields.to_policy().map_or(Self { before, fields }, Self::of)
        }))
    }

    fn policy(&self) -> AppResult<PolicyFile> {
        policy_form::read(&self.fields).map(|_| self.before.clone())
    }
}

pub(super) fn policy_in(form: &Form, field: &str) -> AppResult<Option<PolicyFile>> {
    let toml = Some(form.value(field)).filter(|toml| !toml.is_empty());
    Ok(toml.map(|toml| PolicyFile::from_toml(field, toml.as_bytes())).transpose()?)
}

/// How far a form got.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) batch: Option<Batch>,
    pub(super) rules: Option<Rules>,
    pub(super) checked: Option<Checked>,
    pub(super) kept: Vec<(String, String)>,
    unread: BatchReading,
}

impl Progress {
    /// Takes the form's files and rules. The files are kept even if the rules are refused.
    pub(super) fn read(&mut self, ctx: &RequestContext, form: &Form, batch: Option<Batch>) -> AppResult<()> {
        self.batch = batch.map(|batch| Batch { shortens_names: true, ..batch });
        self.rules = Rules::chosen(ctx, form)?;
        if let Some(policy) = forms::uploaded_policy(form)? {
            self.rules = Some(Rules::of(policy));
        }
        self.rules.as_ref().map(Rules::policy).transpose().map(drop)
    }

    /// Audits the files, if there are any.
    pub(super) async fn check(&mut self, ctx: &RequestContext) -> AppResult<()> {
        if let Some(batch) = &self.batch {
            self.checked = Some(check::run(ctx, batch, self.rules.as_ref().map(|rules| rules.before.clone())).await?);
        }
        Ok(())
    }

    pub(super) async fn keep_files(&mut self, ctx: &RequestContext) -> AppResult<()> {
        if let Some(batch) = &self.batch {
            self.kept = forms::kept_fields(ctx, batch, self.reading()).await?;
        }
        Ok(())
    }

    pub(super) fn reading(&self) -> &BatchReading {
        self.checked.as_ref().map_or(&self.unread, |checked| &checked.reading)
    }

    /// The files' own methods, while no rules are chosen. It blocks.
    pub(super) fn offers(&self, ctx: &RequestContext) -> Offers {
        let unprepared = self.batch.as_ref().zip(self.checked.as_ref()).filter(|_| self.rules.is_none());
        unprepared.map(|(batch, checked)| Offers::of(batch, checked, ctx.words)).unwrap_or_default()
    }

    /// The form of the rules, and the policy that it amends in TOML.
    pub(super) fn rules_form<'a>(
        &self,
        ctx: &'a RequestContext,
        form: &Form,
    ) -> HandlerResult<Option<(PolicyForm<'a>, String)>> {
        let Some(Rules { before, fields }) = &self.rules else { return Ok(None) };
        let row = self
            .checked
            .as_ref()
            .and_then(|it| it.example.clone())
            .or_else(|| Transcript::from_json(form.value("example")));
        Ok(Some((PolicyForm::new(ctx, fields.clone(), row, EXAMPLE_PATH.to_owned())?, before.to_toml(ctx.words))))
    }
}
