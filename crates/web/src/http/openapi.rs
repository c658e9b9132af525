//! The OpenAPI document, gathered from the routes as they are added.

use axum::http::{Method, StatusCode};
use utoipa::PartialSchema;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn, PathItem, Paths};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{
    ComponentsBuilder, Content, Info, OpenApi, OpenApiBuilder, Ref, RefOr, Required, ResponseBuilder, Schema,
};
use ventanilla_app::model::Desk;

use super::Access;
use super::error::{PROBLEM_JSON, ProblemDocument};
use super::forms::contract::Contract;

pub(super) struct ApiDescription(OpenApi);

impl ApiDescription {
    pub(super) fn new() -> Self {
        let components = ComponentsBuilder::new()
            .schema("Problem", ProblemDocument::schema())
            .security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
        Self(OpenApiBuilder::new().info(Info::new("Ventanilla", "1")).components(Some(components.build())).build())
    }

    /// Adds one operation, with what all operations have in common, and says which it was.
    pub(super) fn add(
        &mut self,
        mut schemas: Vec<(String, RefOr<Schema>)>,
        paths: Paths,
        desk: Option<Desk>,
        access: Access,
    ) -> (Method, String, Contract) {
        let (path, mut item) = paths.paths.into_iter().next().expect("a handler has a path");
        let (method, operation) = only_operation(&mut item);
        operation.tags = Some(vec![desk.map_or("administration", Desk::name).to_owned()]);
        operation.operation_id = Some(operation_id(&method, &path));
        add_parameters(operation, &method, &path);
        add_access(operation, access);
        describe_responses(operation);
        let contract = Contract::of(operation, &schemas);
        // A `PUT` of settings may leave out any field.
        for (name, schema) in &mut schemas {
            if let RefOr::T(Schema::Object(object)) = schema
                && name.ends_with("Settings")
            {
                object.required.clear();
            }
        }

        let mut added = OpenApi::default();
        added.paths.paths.insert(path.clone(), item);
        added.components = Some(ComponentsBuilder::new().schemas_from_iter(schemas).build());
        self.merge(Self(added));
        (method, path, contract)
    }

    pub(super) fn merge(&mut self, other: Self) {
        if let Some((own, others)) = self.0.components.as_ref().zip(other.0.components.as_ref()) {
            for (name, schema) in &others.schemas {
                assert!(
                    own.schemas.get(name).is_none_or(|known| known == schema),
                    "two different schemas are named {name}"
                );
            }
        }
        self.0.merge(other.0);
    }

    pub(super) fn to_json(&self) -> String {
        self.0.to_pretty_json().expect("the document has string keys and serializes")
    }
}

fn only_operation(item: &mut PathItem) -> (Method, &mut Operation) {
    let PathItem { get, post, put, patch, delete, .. } = item;
    [(Method::GET, get), (Method::POST, post), (Method::PUT, put), (Method::PATCH, patch), (Method::DELETE, delete)]
        .into_iter()
        .find_map(|(method, operation)| Some((method, operation.as_mut()?)))
        .expect("a handler has a method")
}

/// Made from the route, so that it is unique and outlives the name of any function.
fn operation_id(method: &Method, path: &str) -> String {
    let words = path.trim_start_matches("/api/v1").replace('{', "by_").replace('}', "").replace(['/', '-', '.'], "_");
    method.as_str().to_lowercase() + &words
}

fn add_parameters(operation: &mut Operation, method: &Method, path: &str) {
    let text =
        |name: &str, place| ParameterBuilder::new().name(name).parameter_in(place).schema(Some(String::schema()));
    let parameters = operation.parameters.get_or_insert_default();
    for name in path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}')) {
        if !parameters.iter().any(|parameter| matches!(parameter, RefOr::T(parameter) if parameter.name == name)) {
            parameters.push(RefOr::T(text(name, ParameterIn::Path).required(Required::True).build()));
        }
    }
    if method != Method::GET {
        let key = text("Idempotency-Key", ParameterIn::Header).required(Required::False);
        parameters.push(RefOr::T(key.description(Some("A write repeated under one key happens once.")).build()));
    }
}

fn add_access(operation: &mut Operation, access: Access) {
    let who = match access {
        Access::Public | Access::SignIn => "anyone".to_owned(),
        Access::Staff => "any staff".to_owned(),
        Access::Admin => "admin".to_owned(),
        Access::Roles(roles) => roles.iter().fold("admin".to_owned(), |who, role| format!("{who}, {}", role.name())),
    };
    let description = operation.description.take().unwrap_or_default();
    operation.description = Some(format!("{description}\n\nOpen to: {who}.").trim().to_owned());
    if !access.is_public() {
        operation.security = Some(vec![SecurityRequirement::new("token", [""; 0])]);
    }
    let problem = Content::new(Some(Ref::from_schema_name("Problem")));
    let refusal = ResponseBuilder::new().description("A refusal").content(PROBLEM_JSON, problem);
    operation.responses.responses.insert("default".to_owned(), refusal.build().into());
}

/// OpenAPI requires a description of every response. The name of its status will do.
fn describe_responses(operation: &mut Operation) {
    for (status, response) in &mut operation.responses.responses {
        if let RefOr::T(response) = response
            && response.description.is_empty()
        {
            let reason = status.parse::<StatusCode>().ok().and_then(|status| status.canonical_reason());
            reason.unwrap_or("The answer").clone_into(&mut response.description);
        }
    }
}
