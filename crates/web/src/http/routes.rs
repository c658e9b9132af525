//! The only way to add a route, and it asks who may use it.

use axum::extract::Request;
use axum::response::Response;
use futures_util::future::BoxFuture;
use std::sync::Arc;

use axum::Router;
use axum::handler::Handler;
use axum::http::{Method, StatusCode, header};
use axum::middleware::from_fn_with_state;
use axum::routing::{self, MethodFilter, MethodRouter};
use tower_http::csrf::CsrfLayer;
use utoipa_axum::router::UtoipaMethodRouter;
use ventanilla_app::model::Desk;
use ventanilla_app::{AppError, AppResult};
use ventanilla_sheets::words::Message;

use super::access::Allowances;
use super::forms::contract::Contract;
use super::guard::{self, Guard};
use super::openapi::ApiDescription;
use super::{Access, ServerState, middleware};

pub(crate) struct Routes {
    desk: Option<Desk>,
    routes: Vec<Route>,
    description: ApiDescription,
}

struct Route {
    method: Method,
    path: String,
    handler: MethodRouter<ServerState>,
    desk: Option<Desk>,
    /// `None` for a route with no guard.
    access: Option<Access>,
    allowances: Allowances,
    /// Only a route of the API has one. Pages and callbacks ignore what they do not know.
    contract: Option<Arc<Contract>>,
}

/// Every page's handler as one type, so that axum's layers are compiled once and not for each route.
#[derive(Clone)]
struct AnyHandler(Arc<dyn Fn(Request, ServerState) -> BoxFuture<'static, Response> + Send + Sync>);

impl AnyHandler {
    fn new<H: Handler<T, ServerState>, T: 'static>(handler: H) -> Self {
        Self(Arc::new(move |request, state| Box::pin(handler.clone().call(request, state))))
    }
}

impl Handler<Self, ServerState> for AnyHandler {
    type Future = BoxFuture<'static, Response>;

    fn call(self, request: Request, state: ServerState) -> Self::Future {
        self.0(request, state)
    }
}

impl Routes {
    /// Routes that belong to no desk.
    pub(crate) fn shared() -> Self {
        Self { desk: None, routes: Vec::new(), description: ApiDescription::new() }
    }

    /// Routes of a desk. They are gone while it is turned off, and `{slug}` in them names one of its places.
    pub(crate) fn of(desk: Desk) -> Self {
        Self { desk: Some(desk), ..Self::shared() }
    }

    pub(crate) fn get<H: Handler<T, ServerState>, T: 'static>(self, path: &str, access: Access, handler: H) -> Self {
        self.on(Method::GET, path, access, AnyHandler::new(handler))
    }

    pub(crate) fn post<H: Handler<T, ServerState>, T: 'static>(self, path: &str, access: Access, handler: H) -> Self {
        self.on(Method::POST, path, access, AnyHandler::new(handler))
    }

    /// A route of the JSON API: `.api(access, routes!(handler))`, for one handler with `#[utoipa::path]`.
    pub(crate) fn api(mut self, access: Access, (schemas, paths, handler): UtoipaMethodRouter<ServerState>) -> Self {
        let (method, path, contract) = self.description.add(schemas, paths, self.desk, access);
        let contract = Some(Arc::new(contract));
        self.routes.push(Route {
            method,
            path,
            handler,
            desk: self.desk,
            access: Some(access),
            allowances: Allowances::default(),
            contract,
        });
        self
    }

    /// The same, for a handler that serves several desks. Its path follows that of this desk's place.
    pub(crate) fn api_at_place(
        self,
        access: Access,
        (schemas, mut paths, handler): UtoipaMethodRouter<ServerState>,
    ) -> Self {
        let places = match self.desk {
            Some(Desk::Seats) => "rounds",
            Some(Desk::Grades) => "courses",
            _ => "branches",
        };
        paths.paths =
            paths.paths.into_iter().map(|(path, item)| (format!("/api/v1/{places}/{{slug}}{path}"), item)).collect();
        self.api(access, (schemas, paths, handler))
    }

    /// For what must answer while the database is down, and is the same for everyone.
    pub(crate) fn unguarded<H: Handler<T, ServerState>, T: 'static>(mut self, path: &str, handler: H) -> Self {
        self.routes.push(Route {
            method: Method::GET,
            path: path.to_owned(),
            handler: routing::get(handler),
            desk: None,
            access: None,
            allowances: Allowances::default(),
            contract: None,
        });
        self
    }

    /// The route that was just added takes attachments.
    pub(crate) fn attaching(mut self) -> Self {
        self.routes.last_mut().into_iter().for_each(|route| route.allowances.attachments = true);
        self
    }

    /// The route that was just added takes a webhook's batches.
    pub(crate) fn batched(mut self) -> Self {
        self.routes.last_mut().into_iter().for_each(|route| route.allowances.batch = true);
        self
    }

    /// The route that was just added writes at an archived place too.
    pub(crate) fn even_if_archived(mut self) -> Self {
        self.routes.last_mut().into_iter().for_each(|route| route.allowances.archived_place = true);
        self
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        self.routes.extend(other.routes);
        self.description.merge(other.description);
        self
    }

    pub(crate) fn list(self) -> Vec<(String, String)> {
        self.with_openapi_route().routes.into_iter().map(|route| (route.method.to_string(), route.path)).collect()
    }

    pub(crate) fn into_router(self, server: &ServerState) -> AppResult<Router> {
        let guarded = |handler: MethodRouter<ServerState>, desk, (access, allowances), contract| {
            handler.route_layer(from_fn_with_state(
                Guard { server: server.clone(), desk, access, allowances, contract },
                guard::admit,
            ))
        };
        let mut router = Router::new();
        for route in self.with_openapi_route().routes {
            let handler = match route.access {
                Some(access) => guarded(route.handler, route.desk, (access, route.allowances), route.contract),
                None => route.handler,
            };
            router = router.route(&route.path, handler);
        }

        let same_origin = CsrfLayer::new()
            .add_trusted_origin(server.config.public_url.join(""))
            .map_err(|_| AppError::invalid(Message::new("serve-bad-public-url")))?;
        // A GET passes the guard, so that the page that says "not found" knows who is looking.
        let not_found = async || StatusCode::NOT_FOUND;
        let fallback =
            guarded(routing::get(not_found), None, (Access::Public, Allowances::default()), None).fallback(not_found);
        Ok(router
            .fallback(fallback)
            .layer(same_origin)
            .layer(from_fn_with_state(server.clone(), middleware::wrap))
            .with_state(server.clone()))
    }

    fn on(mut self, method: Method, path: &str, access: Access, handler: AnyHandler) -> Self {
        let filter = if method == Method::GET { MethodFilter::GET } else { MethodFilter::POST };

        self.routes.push(Route {
            method,
            path: path.to_owned(),
            handler: routing::on(filter, handler),
            desk: self.desk,
            access: Some(access),
            allowances: Allowances::default(),
            contract: None,
        });
        self
    }

    fn with_openapi_route(self) -> Self {
        let json = axum::body::Bytes::from(self.description.to_json());
        self.unguarded("/api/openapi.json", async move || ([(header::CONTENT_TYPE, "application/json")], json))
    }
}
