//! Sending short messages through their gateways.

pub(crate) mod pages;
mod sms;
mod webhook;
mod whatsapp;

use std::time::Duration;

use axum::http::StatusCode;
use futures_util::future::join_all;
use ureq::http::Request;
use ventanilla_app::AppResult;
use ventanilla_app::line::messages::{self, Cause, Failure};
use ventanilla_app::model::Channel;
use ventanilla_sheets::words::Message;

pub use self::sms::SmsGateway;
pub use self::whatsapp::WhatsApp;
use crate::http::{Routes, ServerState};

const AT_ONCE: usize = 8;
const PATIENCE: Duration = Duration::from_secs(10);

/// Gives a variable's value, if it has one.
type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(crate) fn routes() -> Routes {
    pages::routes().merge(webhook::routes())
}

fn bad_variable(name: &str) -> Message {
    Message::new("serve-bad-variable").with("variable", name)
}

/// Sends what is due on a channel, if it is set up.
pub(crate) async fn send_due(server: &ServerState, channel: Channel) -> AppResult<()> {
    while server.app.config.channels.contains(&channel) && !server.closing.is_cancelled() {
        let due = messages::take_due(&server.app, channel, AT_ONCE).await?;
        if due.is_empty() {
            break;
        }
        let send = async |message: messages::Outgoing| {
            let outcome = match (channel, &server.config.sms, &server.config.whatsapp) {
                (Channel::Sms, Some(sms), _) => {
                    sms.send(message.number.as_deref().unwrap_or_default(), &message.text).await
                }
                (_, _, Some(whatsapp)) => whatsapp.send(&message).await,
                _ => Err(Cause::Connection.into()),
            };
            let fate = if outcome.is_ok() { "sent" } else { "failed" };
            metrics::counter!("ventanilla_messages_total", "channel" => channel.name(), "outcome" => fate).increment(1);
            messages::settle(message, outcome).await
        };
        join_all(due.into_iter().map(send)).await.into_iter().collect::<AppResult<()>>()?;
    }
    Ok(())
}

/// The status and the body of a gateway's answer. No error of the client's is kept, since it may hold the address.
async fn ask(request: Result<Request<String>, ureq::http::Error>) -> Result<(StatusCode, Vec<u8>), Failure> {
    let request = request.or(Err(Cause::Refused))?;
    let answer =
        tokio::task::spawn_blocking(|| crate::client::exchange(request, PATIENCE)).await.or(Err(Cause::Silence))?;
    answer.map_err(|error| if crate::client::never_arrived(&error) { Cause::Connection } else { Cause::Silence }.into())
}

/// What a status says by itself.
fn refusal(status: StatusCode) -> Failure {
    let cause = match status.as_u16() {
        401 | 403 => Cause::Credentials,
        402 => Cause::Payment,
        504 => Cause::Silence,
        408 | 429 | 500.. => Cause::Busy,
        _ => Cause::Refused,
    };
    Failure { cause, code: Some(status.as_u16().into()) }
}
