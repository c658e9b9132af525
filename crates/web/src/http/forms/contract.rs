//! What a route of the API takes in its query and in a multipart body. Both are read from the route's description, so a
//! misspelt name is refused and never taken for one that was left out.

use std::collections::BTreeMap;

use serde_json::Value;
use utoipa::openapi::path::{Operation, ParameterIn};
use utoipa::openapi::{RefOr, Schema};
use ventanilla_app::AppResult;
use ventanilla_app::check::Check;
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;

pub(crate) struct Contract {
    parameters: Vec<String>,
    /// The JSON schema of each part of a multipart body.
    parts: BTreeMap<String, Value>,
}

impl Contract {
    pub(crate) fn of(operation: &Operation, schemas: &[(String, RefOr<Schema>)]) -> Self {
        let in_query = |parameter: &RefOr<_>| match parameter {
            RefOr::T(utoipa::openapi::path::Parameter { name, parameter_in: ParameterIn::Query, .. }) => {
                Some(name.clone())
            }
            _ => None,
        };
        let body = serde_json::to_value(&operation.request_body).unwrap_or_default();
        let name =
            body["content"]["multipart/form-data"]["schema"]["$ref"].as_str().and_then(|it| it.rsplit('/').next());
        let schema = schemas.iter().find(|(known, _)| Some(known.as_str()) == name).map(|(_, schema)| schema);
        let properties = serde_json::to_value(schema).unwrap_or_default()["properties"].clone();
        Self {
            parameters: operation.parameters.iter().flatten().filter_map(in_query).collect(),
            parts: serde_json::from_value(properties).unwrap_or_default(),
        }
    }

    pub(crate) fn check_query(&self, query: &str) -> AppResult<()> {
        let mut check = Check::default();
        for (name, _) in url::form_urlencoded::parse(query.as_bytes()) {
            if name != "lang" && !self.parameters.iter().any(|known| *known == name) {
                check.fault(Problem::quote(&name), Message::new("field-unknown-parameter"));
            }
        }
        check.finish(Some(()))
    }

    pub(crate) fn check_parts(
        &self,
        fields: &[(String, String)],
        files: &[(String, ventanilla_app::Upload)],
    ) -> AppResult<()> {
        let texts = fields.iter().map(|(name, value)| (name, Some(value.as_str())));
        let sent: Vec<_> = texts.chain(files.iter().map(|(name, _)| (name, None))).collect();
        let mut check = Check::default();
        for (position, (name, text)) in sent.iter().enumerate() {
            let is_repeat = sent[..position].iter().any(|(earlier, _)| earlier == name);
            if let Some(fault) = self.fault_in_part(name, *text, is_repeat) {
                check.fault(Problem::quote(name), fault);
            }
        }
        check.finish(Some(()))
    }

    /// A part with no `text` is a file.
    fn fault_in_part(&self, name: &str, text: Option<&str>, is_repeat: bool) -> Option<Message> {
        let Some(schema) = self.parts.get(name) else { return Some(Message::new("field-unknown")) };
        let is = |kind: &str| schema["type"] == kind || schema["type"][0] == kind;
        let is_file = schema["format"] == "binary" || schema["items"]["format"] == "binary";
        match text {
            _ if is_repeat && !is("array") => Some(Message::new("field-repeated")),
            _ if is("boolean") && !matches!(text, Some("true" | "false")) => Some(Message::new("field-not-boolean")),
            Some(_) if is_file => Some(Message::new("field-not-file")),
            None if !is_file => Some(Message::new("field-invalid")),
            _ => None,
        }
    }
}
