//! The institution's logo, which the kiosk, the ticket and the display show.

use askama::Template;
use axum::http::header;
use axum::response::IntoResponse;
use ventanilla_app::model::Desk;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/logo", Access::Public, image).get("/branches/logo", Access::Admin, show).post(
        "/branches/logo",
        Access::Admin,
        submit,
    )
}

async fn image(ctx: RequestContext) -> HandlerResult {
    let (media_type, bytes) = ventanilla_app::office::logo::logo(&ctx).await?;
    Ok(([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, "max-age=86400")], bytes).into_response())
}

#[derive(Template)]
#[template(path = "line/logo_form.html")]
struct LogoPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

async fn show(ctx: RequestContext) -> HandlerResult {
    ctx.page(&LogoPage { ctx: &ctx, form: &Form::blank(&ctx) })
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let saved = async {
        ventanilla_app::office::logo::set_logo(
            &ctx,
            form.value("remove").is_empty().then(|| form.upload("logo")).transpose()?,
        )
        .await
    };
    match saved.await {
        Ok(()) => ctx.done("/branches/logo", "saved"),
        Err(error) => {
            let form = form.refused(error)?;
            ctx.form_page(&LogoPage { ctx: &ctx, form: &form }, &form)
        }
    }
}
