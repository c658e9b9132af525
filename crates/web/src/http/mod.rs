//! What every route is made with.
//!
//! A request passes the `envelope` (headers, metrics, error pages), then the `guard` of its route, which builds the
//! [`Visit`] and turns away whoever the route's [`Access`] does not name, before any of the body is read.

pub(crate) mod assets;
mod body;
pub(crate) mod check;
mod cookies;
mod download;
mod envelope;
mod field;
mod form;
mod guard;
mod json;
mod limits;
mod live;
mod openapi;
mod recent;
mod routes;
mod time;
mod trouble;
mod upload;
mod viewer;
mod visit;

use axum::response::Response;

pub(crate) use cookies::Cookie;
pub(crate) use download::Download;
pub(crate) use form::Form;
pub(crate) use json::{Nothing, Posted, Query};
pub(crate) use limits::Limits;
pub(crate) use live::Pace;
pub(crate) use recent::Recent;
pub(crate) use routes::{Access, Routes};
pub(crate) use time::{Zone, rfc3339};
pub(crate) use trouble::Trouble;
pub(crate) use upload::Upload;
pub(crate) use viewer::Viewer;
pub(crate) use visit::{Visit, encode, path_of};

/// What a handler returns.
pub(crate) type Page = Result<Response, Trouble>;
