//! What every route is made with.
//!
//! A request passes the `middleware` (headers, metrics, error pages), then the `guard` of its route, which builds the
//! [`RequestContext`] and turns away whoever the route's [`Access`] does not name, before any of the body is read.

pub(crate) mod assets;
mod body;
mod config;
mod context;
mod contract;
mod cookies;
mod credentials;
mod download;
mod editing;
mod error;
mod field;
mod form;
mod guard;
mod json;
mod limits;
mod live;
mod middleware;
mod openapi;
mod presence;
mod routes;
mod secret_link;
mod state;
mod unsent;

use axum::response::Response;

pub use config::{Config, PublicUrl};
pub(crate) use context::{RequestContext, encode};
pub(crate) use cookies::Cookie;
pub(crate) use download::Download;
pub(crate) use editing::IfMatch;
pub(crate) use error::HttpError;
pub(crate) use field::Field;
pub(crate) use form::Form;
pub(crate) use json::{EmptyBody, JsonBody, Query};
pub(crate) use live::Pace;
pub(crate) use routes::{Access, Routes};
pub(crate) use secret_link::SecretLink;
pub(crate) use state::{DemoLogin, ServerState};

/// What a handler returns.
pub(crate) type HandlerResult<T = Response> = Result<T, HttpError>;
