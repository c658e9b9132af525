//! Keeping what someone wrote when their sign-in ends before they send it.

use askama::Template;
use axum::extract::{FromRequest, Request};
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::form::WRITTEN;
use crate::http::{Form, HttpError, RequestContext};

/// A form with no more fields than this is a button, whose press would be out of date, or is soon typed again.
const FEW_FIELDS: usize = 4;

#[derive(Template)]
#[template(path = "unsent.html")]
struct Unsent<'a> {
    ctx: &'a RequestContext,
    sign_in: &'a str,
    written: Vec<&'a (String, String)>,
    others: Vec<&'a (String, String)>,
    had_files: bool,
}

/// In place of a redirection to sign in, a page from which the same form can be sent again. Nothing is stored.
pub(crate) async fn keep_or_refuse(ctx: &RequestContext, mut request: Request, error: HttpError) -> Response {
    let may_keep = request.method() == Method::POST;
    let Some(sign_in) = error.location().filter(|_| may_keep) else { return error.into_response() };
    // A page cannot give files back.
    let may_have_files =
        request.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/"));
    request.extensions_mut().insert(ctx.clone());
    let Ok(form) = Form::from_request(request, &ctx.server).await else { return error.into_response() };
    let (written, others): (Vec<_>, _) =
        form.fields.iter().partition(|(name, value)| WRITTEN.contains(&name.as_str()) && !value.trim().is_empty());
    if written.is_empty() && (may_have_files || form.fields.len() <= FEW_FIELDS) {
        return error.into_response();
    }
    match ctx.page(&Unsent { ctx, sign_in, written, others, had_files: form.cut.is_some() || !form.uploads.is_empty() })
    {
        Ok(page) => (StatusCode::FORBIDDEN, page).into_response(),
        Err(error) => error.into_response(),
    }
}
