//! What every route is made with.
//!
//! A request passes the `middleware` (headers, metrics, error pages), then the `guard` of its route, which builds the
//! [`RequestContext`] and turns away whoever the route's [`Access`] does not name, before any of the body is read.

mod access;
pub(crate) mod assets;
mod config;
mod context;
mod cookies;
mod credentials;
mod download;
mod error;
mod forms;
mod frame;
mod guard;
mod limits;
pub(crate) mod live;
mod middleware;
mod openapi;
mod paths;
mod presence;
mod qr;
mod routes;
mod secret_link;
mod state;
mod table;

pub(crate) use access::Access;
use axum::response::Response;
pub use config::{Config, PublicUrl};
pub(crate) use context::{RequestContext, encode};
pub(crate) use cookies::Cookie;
pub(crate) use download::download;
pub(crate) use error::HttpError;
pub(crate) use forms::body::ReceivedBody;
pub(crate) use forms::editing::IfMatch;
pub(crate) use forms::field::Field;
pub(crate) use forms::form::Form;
pub(crate) use forms::json::{EmptyBody, JsonBody, Query};
pub(crate) use forms::settings::SettingsPatch;
pub(crate) use forms::uploads;
pub(crate) use live::Pace;
pub use paths::path_to;
pub(crate) use paths::place_path;
pub(crate) use qr::qr_code;
pub(crate) use routes::Routes;
pub(crate) use secret_link::SecretLink;
pub(crate) use state::ServerState;
pub(crate) use table::{BulkButton, BulkForm, DataTable, Heading, TableCell, TableRow, cell};

/// What a handler returns.
pub(crate) type HandlerResult<T = Response> = Result<T, HttpError>;
