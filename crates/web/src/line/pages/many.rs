//! Setting branches up together: copying one, applying its settings to others, and giving a role at several.

use askama::Template;
use ventanilla_app::line::copying;
use ventanilla_app::line::head_office::branches_of;
use ventanilla_app::model::{Desk, Role};
use ventanilla_app::people::invitations;
use ventanilla_app::{AppError, AppResult, Context};
use ventanilla_sheets::words::Message;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes, SecretLink};
use crate::people::invitation_link;

const ROLES: &[Role] = &[Role::Regional];

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/branches/copy", Access::Roles(ROLES), show_copy)
        .post("/branches/copy", Access::Roles(ROLES), copy)
        .get("/branches/apply", Access::Roles(ROLES), show_apply)
        .post("/branches/apply", Access::Roles(ROLES), apply)
        .get("/branches/team", Access::Admin, show_team)
        .post("/branches/team", Access::Admin, invite)
}

/// The caller's branches, and a form that chooses among them.
struct BranchChoice {
    branches: Vec<Context>,
    form: Form,
}

impl BranchChoice {
    async fn new(ctx: &RequestContext, form: Form) -> AppResult<Self> {
        Ok(Self { branches: branches_of(ctx, ROLES).await?, form })
    }

    fn options(&self) -> Vec<(&str, &str)> {
        self.branches.iter().map(|branch| (branch.place().slug.as_str(), branch.place().name.as_str())).collect()
    }

    fn model(&self) -> AppResult<&Context> {
        let model = self.branches.iter().find(|branch| branch.place().slug == self.form.value("model"));
        model.ok_or_else(|| AppError::field("model", Message::new("field-required")))
    }

    fn is_ticked(&self, slug: &str) -> bool {
        self.form.values("branch").any(|ticked| ticked == slug || ticked == "*")
    }

    fn ticked(&self) -> AppResult<Vec<&Context>> {
        let ticked: Vec<_> = self.branches.iter().filter(|branch| self.is_ticked(&branch.place().slug)).collect();
        if ticked.is_empty() { Err(AppError::invalid(Message::new("line-tick-a-branch"))) } else { Ok(ticked) }
    }

    fn refused(self, error: AppError) -> HandlerResult<Self> {
        Ok(Self { form: self.form.refused(error)?, ..self })
    }
}

#[derive(Template)]
#[template(path = "line/head_office/copy.html")]
struct CopyPage<'a> {
    ctx: &'a RequestContext,
    choice: &'a BranchChoice,
}

async fn show_copy(ctx: RequestContext) -> HandlerResult {
    ctx.page(&CopyPage { ctx: &ctx, choice: &BranchChoice::new(&ctx, Form::blank(&ctx)).await? })
}

async fn copy(ctx: RequestContext, form: Form) -> HandlerResult {
    let choice = BranchChoice::new(&ctx, form).await?;
    let form = &choice.form;
    match async { copying::copy(choice.model()?, form.write_ctx, form.values("slug").next(), form.value("name")).await }
        .await
    {
        Ok(place) => ctx.done(&ctx.at(place).await?.path("/settings"), "line-copied"),
        Err(error) => {
            let choice = choice.refused(error)?;
            ctx.form_page(&CopyPage { ctx: &ctx, choice: &choice }, &choice.form)
        }
    }
}

#[derive(Template)]
#[template(path = "line/head_office/apply.html")]
struct ApplyPage<'a> {
    ctx: &'a RequestContext,
    choice: &'a BranchChoice,
    /// Each branch's name, with what would change there or with how that went.
    effects: Vec<(String, Vec<String>)>,
    is_done: bool,
}

async fn show_apply(ctx: RequestContext) -> HandlerResult {
    let choice = BranchChoice::new(&ctx, Form::blank(&ctx)).await?;
    ctx.page(&ApplyPage { ctx: &ctx, choice: &choice, effects: Vec::new(), is_done: false })
}

async fn effects(choice: &BranchChoice, is_confirmed: bool) -> AppResult<Vec<(String, Vec<String>)>> {
    let model = choice.model()?;
    let effects = copying::apply_to(model, &choice.ticked()?, choice.form.parse()?, is_confirmed).await?;
    Ok(effects
        .into_iter()
        .map(|(branch, lines)| (branch, lines.iter().map(|line| model.say(line)).collect()))
        .collect())
}

async fn apply(ctx: RequestContext, form: Form) -> HandlerResult {
    let (is_done, choice) = (form.value("confirm") == "true", BranchChoice::new(&ctx, form).await?);
    let (choice, effects) = match effects(&choice, is_done).await {
        Ok(effects) => (choice, effects),
        Err(error) => (choice.refused(error)?, Vec::new()),
    };
    ctx.form_page(&ApplyPage { ctx: &ctx, choice: &choice, effects, is_done }, &choice.form)
}

#[derive(Template)]
#[template(path = "line/head_office/branches_team.html")]
struct TeamPage<'a> {
    ctx: &'a RequestContext,
    choice: &'a BranchChoice,
    invitation: Option<SecretLink>,
}

impl TeamPage<'_> {
    fn roles(&self) -> [(&'static str, String); 3] {
        [Role::Observer, Role::Manager, Role::Regional]
            .map(|role| (role.name(), self.ctx.t_of("role", role.name()).to_string()))
    }
}

async fn show_team(ctx: RequestContext) -> HandlerResult {
    ctx.page(&TeamPage { ctx: &ctx, choice: &BranchChoice::new(&ctx, Form::blank(&ctx)).await?, invitation: None })
}

async fn invite(ctx: RequestContext, form: Form) -> HandlerResult {
    let choice = BranchChoice::new(&ctx, form).await?;
    let invited = async {
        let places: Vec<_> = choice.ticked()?.iter().map(|branch| branch.place().id).collect();
        invitations::invite_to_branches(&ctx, choice.form.write_ctx, choice.form.parse()?, &places).await
    };
    let (choice, invitation) = match invited.await {
        Ok(None) => return ctx.done("/branches/team", "role-added"),
        Ok(invitation) => (BranchChoice { form: Form::blank(&ctx), ..choice }, invitation),
        Err(error) => (choice.refused(error)?, None),
    };
    let invitation = invitation.map(|it| invitation_link(&ctx, it));
    ctx.form_page(&TeamPage { ctx: &ctx, choice: &choice, invitation }, &choice.form)
}
