//! The administrator's page of each channel, with its test.

use askama::Template;
use ventanilla_app::AppError;
use ventanilla_app::line::messages::{self, ChannelState};
use ventanilla_app::model::Channel;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

const PATH: &str = "/admin/messages";

pub(super) fn routes() -> Routes {
    Routes::shared().get(PATH, Access::Admin, show).post(PATH, Access::Admin, test)
}

#[derive(Template)]
#[template(path = "admin/messages.html")]
struct MessagesPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    channels: Vec<ChannelState>,
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let mut channels = Vec::new();
    for channel in ctx.app.config.channels.iter().filter(|channel| **channel != Channel::Email) {
        channels.push(ChannelState::read(ctx, *channel).await?);
    }
    if channels.is_empty() {
        Err(AppError::not_found().into())
    } else {
        ctx.form_page(&MessagesPage { ctx, form, channels }, form)
    }
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx)).await
}

async fn test(ctx: RequestContext, form: Form) -> HandlerResult {
    let tried = async {
        let outcome = match (Channel::named(form.value("channel")), &ctx.server.config.sms, &ctx.server.config.whatsapp)
        {
            (Some(Channel::Sms), Some(sms), _) => {
                let (number, text) = messages::test_text(&ctx, form.value("phone"))?;
                sms.send(&number, &text).await
            }
            (Some(Channel::WhatsApp), _, Some(whatsapp)) => whatsapp.test().await,
            _ => return Err(AppError::not_found()),
        };
        outcome.map_err(|failure| AppError::conflict(failure.describe()))
    };
    match tried.await {
        Ok(()) => ctx.done(PATH, "messages-tested"),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}
