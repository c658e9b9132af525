//! What WhatsApp delivers: people's messages, and what became of ours.

use std::collections::HashMap;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;
use sha2::{Digest, Sha256};
use ventanilla_app::line::messages::chat::{self, Content, Heard};
use ventanilla_app::model::Desk;
use ventanilla_app::{AppError, AppResult};
use ventanilla_rules::ledger::Moment;

use super::whatsapp::{self, WhatsApp};
use crate::http::{Access, HandlerResult, ReceivedBody, RequestContext, Routes, ServerState};

const PATH: &str = "/webhooks/whatsapp";

pub(super) fn routes() -> Routes {
    // Every delivery comes from a few addresses, so it has the rate of a campus.
    Routes::of(Desk::Line).get(PATH, Access::Public, confirm).post(PATH, Access::SignIn, receive).batched()
}

fn account(ctx: &RequestContext) -> AppResult<&WhatsApp> {
    ctx.server.config.whatsapp.as_ref().ok_or_else(AppError::not_found)
}

/// Meta asks this once, when the webhook is set.
async fn confirm(
    ctx: RequestContext,
    axum::extract::Query(asked): axum::extract::Query<HashMap<String, String>>,
) -> HandlerResult {
    let value = |name| asked.get(name).cloned().unwrap_or_default();
    let is_ours = Sha256::digest(value("hub.verify_token")) == Sha256::digest(&account(&ctx)?.verify_token);
    if is_ours && value("hub.mode") == "subscribe" {
        Ok(value("hub.challenge").into_response())
    } else {
        Err(AppError::forbidden().into())
    }
}

async fn receive(ctx: RequestContext, State(server): State<ServerState>, request: Request) -> HandlerResult {
    let account = account(&ctx)?;
    let body = ReceivedBody::read(request, &server).await?;
    let signature = body.header("x-hub-signature-256").and_then(|it| hex::decode(it.strip_prefix("sha256=")?).ok());
    let mac = Hmac::<Sha256>::new_from_slice(account.app_secret.as_bytes()).map_err(AppError::internal)?;
    mac.chain_update(&body.bytes).verify_slice(&signature.unwrap_or_default()).or(Err(AppError::forbidden()))?;

    // What cannot be read is accepted too, or it would be delivered again for days.
    let delivery: Value = serde_json::from_slice(&body.bytes).unwrap_or_default();
    let changes = list(&delivery["entry"]).flat_map(|entry| list(&entry["changes"])).map(|change| &change["value"]);
    let ours = changes.filter(|value| value["metadata"]["phone_number_id"] == account.phone_id.as_str());
    let mut all = Vec::from_iter(ours.flat_map(|value| {
        list(&value["messages"]).filter_map(message).chain(list(&value["statuses"]).filter_map(failure))
    }));
    all.sort_by_key(|heard| heard.at);
    for heard in all {
        chat::hear(&ctx.app, heard).await?;
    }
    Ok(StatusCode::OK.into_response())
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}

/// `fields` name the person's number and their user id. Either may be missing.
fn heard(value: &Value, fields: [&str; 2], content: Content) -> Option<Heard> {
    let seconds: i64 = value["timestamp"].as_i64().or_else(|| value["timestamp"].as_str()?.parse().ok())?;
    let digits = text(&value[fields[0]])
        .map(|it| it.trim_start_matches('+').to_owned())
        .filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
    let (number, user_id) = (digits.map(|digits| format!("+{digits}")), text(&value[fields[1]]));
    number.as_ref().or(user_id.as_ref())?;
    Some(Heard { id: text(&value["id"])?, number, user_id, at: Moment(seconds.checked_mul(1000)?.max(0)), content })
}

fn message(message: &Value) -> Option<Heard> {
    let content = match text(&message["interactive"]["button_reply"]["id"]) {
        Some(button) => Content::Press(button),
        None if message["type"] == "reaction" || message["type"] == "system" => return None,
        None => Content::Text(text(&message["text"]["body"]).unwrap_or_default()),
    };
    heard(message, ["from", "from_user_id"], content)
}

fn failure(status: &Value) -> Option<Heard> {
    let code = status["errors"][0]["code"].as_u64().filter(|_| status["status"] == "failed")?;
    heard(status, ["recipient_id", "recipient_user_id"], Content::Failed(whatsapp::failure(code.try_into().ok()?)))
}
