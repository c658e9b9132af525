//! Setting branches up together: copying one, applying its settings to others, and giving a role at several.

use askama::Template;
use ventanilla_app::line::head_office::{self, Change, Parts, Setup, branches_of};
use ventanilla_app::people::invitations;
use ventanilla_app::{AppError, AppResult, Context};
use ventanilla_sheets::words::Message;
use ventanilla_store::accounts::Role;
use ventanilla_store::places::Desk;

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
struct Choice {
    branches: Vec<Context>,
    form: Form,
}

impl Choice {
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
#[template(path = "line/copy.html")]
struct CopyPage<'a> {
    ctx: &'a RequestContext,
    choice: &'a Choice,
}

async fn show_copy(ctx: RequestContext) -> HandlerResult {
    ctx.page(&CopyPage { ctx: &ctx, choice: &Choice::new(&ctx, Form::blank(&ctx)).await? })
}

async fn copy(ctx: RequestContext, form: Form) -> HandlerResult {
    let choice = Choice::new(&ctx, form).await?;
    let form = &choice.form;
    match async { head_office::copy(choice.model()?, form.write_ctx, form.value("slug"), form.value("name")).await }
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
#[template(path = "line/apply.html")]
struct ApplyPage<'a> {
    ctx: &'a RequestContext,
    choice: &'a Choice,
    /// Each branch's name, with what would change there or with how that went.
    effects: Vec<(String, Vec<String>)>,
    is_done: bool,
}

async fn show_apply(ctx: RequestContext) -> HandlerResult {
    let choice = Choice::new(&ctx, Form::blank(&ctx)).await?;
    ctx.page(&ApplyPage { ctx: &ctx, choice: &choice, effects: Vec::new(), is_done: false })
}

fn describe(ctx: &Context, own: &Setup, change: &Change) -> Vec<String> {
    let mut lines = Vec::new();
    if !change.holidays.is_empty() {
        let dates: Vec<_> = change.holidays.iter().map(ToString::to_string).collect();
        lines.push(
            Message::new("line-change-holidays").with("days", dates.join(", ")).with("count", change.appointments),
        );
    }
    for service in change.services.iter().flatten() {
        let counters: Vec<_> = service.counters.iter().map(u16::to_string).collect();
        let line =
            Message::new(if counters.is_empty() { "line-change-service-unstaffed" } else { "line-change-service" });
        lines.push(line.with("service", &service.name).with("counters", counters.join(", ")));
    }
    if let Some(services) = change.services.as_ref().filter(|_| !own.profile.services.is_empty()) {
        let removed =
            own.services.iter().filter(|own| services.iter().all(|it| !it.code.eq_ignore_ascii_case(&own.code)));
        lines.extend(removed.map(|service| Message::new("line-change-removed").with("service", &service.name)));
    }
    if let Some(model) = &change.limits {
        lines.push(
            Message::new("line-change-limit")
                .with("from", own.profile.wait_limit_minutes)
                .with("to", model.wait_limit_minutes),
        );
    }
    if lines.is_empty() {
        lines.push(Message::new("line-change-nothing"));
    }
    lines.iter().map(|line| ctx.say(line)).collect()
}

/// One branch's refusal does not hold up the others.
async fn effects(choice: &Choice, is_confirmed: bool) -> AppResult<Vec<(String, Vec<String>)>> {
    let has = |part| choice.form.value(part) == "true";
    let parts = Parts { holidays: has("holidays"), services: has("services"), limits: has("limits") };
    if !(parts.holidays || parts.services || parts.limits) {
        return Err(AppError::invalid(Message::new("line-tick-a-part")));
    }
    let (from, mut effects) = (choice.model()?, Vec::new());
    let model = Setup::of(from).await?;
    for branch in choice.ticked()?.into_iter().filter(|branch| branch.place().id != from.place().id) {
        let change = Change::at(branch, &model, parts).await?;
        let mut lines = describe(branch, &Setup::of(branch).await?, &change);
        if is_confirmed && let Err(error) = change.apply(branch).await {
            lines = vec![branch.t("line-change-refused").with("reason", branch.say(error.first_fault())).to_string()];
        }
        effects.push((branch.place().name.clone(), lines));
    }
    if effects.is_empty() { Err(AppError::invalid(Message::new("line-tick-another-branch"))) } else { Ok(effects) }
}

async fn apply(ctx: RequestContext, form: Form) -> HandlerResult {
    let (is_done, choice) = (form.value("confirm") == "true", Choice::new(&ctx, form).await?);
    let (choice, effects) = match effects(&choice, is_done).await {
        Ok(effects) => (choice, effects),
        Err(error) => (choice.refused(error)?, Vec::new()),
    };
    ctx.form_page(&ApplyPage { ctx: &ctx, choice: &choice, effects, is_done }, &choice.form)
}

#[derive(Template)]
#[template(path = "line/branches_team.html")]
struct TeamPage<'a> {
    ctx: &'a RequestContext,
    choice: &'a Choice,
    invitation: Option<SecretLink>,
}

impl TeamPage<'_> {
    fn roles(&self) -> [(&'static str, String); 3] {
        [Role::Observer, Role::Manager, Role::Regional]
            .map(|role| (role.name(), self.ctx.t_of("role", role.name()).to_string()))
    }
}

async fn show_team(ctx: RequestContext) -> HandlerResult {
    ctx.page(&TeamPage { ctx: &ctx, choice: &Choice::new(&ctx, Form::blank(&ctx)).await?, invitation: None })
}

async fn invite(ctx: RequestContext, form: Form) -> HandlerResult {
    let choice = Choice::new(&ctx, form).await?;
    let invited = async {
        let places: Vec<_> = choice.ticked()?.iter().map(|branch| branch.place().id).collect();
        invitations::invite_to_branches(&ctx, choice.form.write_ctx, choice.form.parse()?, &places).await
    };
    let (choice, invitation) = match invited.await {
        Ok(None) => return ctx.done("/branches/team", "role-added"),
        Ok(invitation) => (Choice { form: Form::blank(&ctx), ..choice }, invitation),
        Err(error) => (choice.refused(error)?, None),
    };
    let invitation = invitation.map(|it| invitation_link(&ctx, it));
    ctx.form_page(&TeamPage { ctx: &ctx, choice: &choice, invitation }, &choice.form)
}
