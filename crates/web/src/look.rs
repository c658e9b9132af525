//! The institution's logo, colour and contact details, and a place's own address and telephone.

use askama::Template;
use axum::http::header;
use axum::response::IntoResponse;
use ventanilla_app::AppResult;
use ventanilla_app::edits::Version;
use ventanilla_app::model::{Desk, Role};
use ventanilla_app::office::look::{self, LogoChange, Look, PlaceContact};

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

pub(crate) fn routes() -> Routes {
    let of_desk = |desk: &Desk| {
        let (path, in_charge) =
            (format!("/{}/{{slug}}/contact", desk.name()), Access::Roles(Role::in_charge_of(*desk)));
        Routes::of(*desk).get(&path, in_charge, show_contact).post(&path, in_charge, save_contact)
    };
    let shared = Routes::shared().get("/logo", Access::Public, logo).get("/admin/look", Access::Admin, show).post(
        "/admin/look",
        Access::Admin,
        save,
    );
    Desk::ALL.iter().map(of_desk).fold(shared, Routes::merge)
}

async fn logo(ctx: RequestContext) -> HandlerResult {
    let (media_type, bytes) = look::logo(&ctx).await?;
    Ok(([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, "max-age=86400")], bytes).into_response())
}

#[derive(Template)]
#[template(path = "admin/look.html")]
struct LookPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

async fn filled(ctx: &RequestContext) -> AppResult<Form> {
    let look = Look::read(ctx).await?;
    Ok(Form::blank(ctx).showing(&look).editing(Version::of(&look)))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    ctx.page(&LookPage { ctx: &ctx, form: &filled(&ctx).await? })
}

async fn save(ctx: RequestContext, form: Form) -> HandlerResult {
    let logo = match form.uploads("logo").pop() {
        Some(file) => LogoChange::Set(file),
        None if form.flag("remove_logo") => LogoChange::Remove,
        None => LogoChange::Keep,
    };
    let Err(error) = look::configure(&ctx, form.seen(), form.edit(), logo).await else {
        return ctx.done("/admin/look", "saved");
    };
    let form = &form.refused_edit(error, filled(&ctx).await?)?;
    ctx.form_page(&LookPage { ctx: &ctx, form }, form)
}

#[derive(Template)]
#[template(path = "contact_form.html")]
struct ContactPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

async fn filled_contact(ctx: &RequestContext) -> AppResult<Form> {
    let contact = PlaceContact::of(ctx.at(ctx.place().id).await?.place());
    Ok(Form::blank(ctx).showing(&contact).editing(Version::of(&contact)))
}

async fn show_contact(ctx: RequestContext) -> HandlerResult {
    ctx.page(&ContactPage { ctx: &ctx, form: &filled_contact(&ctx).await? })
}

async fn save_contact(ctx: RequestContext, form: Form) -> HandlerResult {
    let Err(error) = look::set_contact(&ctx, form.seen(), form.edit()).await else {
        return ctx.done(&ctx.path("/contact"), "saved");
    };
    let form = &form.refused_edit(error, filled_contact(&ctx).await?)?;
    ctx.form_page(&ContactPage { ctx: &ctx, form }, form)
}
