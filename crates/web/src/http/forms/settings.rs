//! The one way to edit settings. A form and a `PUT` both lay what they send over the present values.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ventanilla_app::edits::Edit;
use ventanilla_app::{AppError, AppResult};

use super::form::Form;
use super::input::{self, Origin};

/// A JSON body that has any of some settings' fields.
#[derive(Deserialize)]
pub(crate) struct SettingsPatch(Value);

impl SettingsPatch {
    pub(crate) fn edit<T: Serialize + DeserializeOwned>(self) -> impl Edit<T> {
        |current: T| overlaid(&current, Origin::Json, |value| merge(value, self.0))
    }
}

fn overlaid<T: Serialize + DeserializeOwned>(
    current: &T,
    origin: Origin,
    change: impl FnOnce(&mut Value),
) -> AppResult<T> {
    let mut value = serde_json::to_value(current).map_err(AppError::internal)?;
    change(&mut value);
    input::read(value, origin)
}

/// A browser sends nothing for a box that is not ticked.
fn untick(value: &mut Value) {
    match value {
        Value::Bool(ticked) => *ticked = false,
        Value::Object(fields) => fields.values_mut().for_each(untick),
        _ => {}
    }
}

fn merge(value: &mut Value, patch: Value) {
    match (value, patch) {
        (Value::Object(fields), Value::Object(changes)) => {
            changes.into_iter().for_each(|(name, change)| merge(fields.entry(name).or_insert(Value::Null), change));
        }
        (Value::Object(fields), Value::Null) => fields.clear(),
        (Value::Array(items), Value::Null) => items.clear(),
        (Value::String(text), Value::Null) => text.clear(),
        (value, patch) => *value = patch,
    }
}

impl Form {
    /// Fills in each field that has no value yet. One inside another is named like `week.1.opens`.
    #[must_use]
    pub(crate) fn showing(self, settings: &impl Serialize) -> Self {
        self.with_value("", serde_json::to_value(settings).unwrap_or_default())
    }

    fn with_value(self, name: &str, value: Value) -> Self {
        match value {
            Value::Object(fields) => fields.into_iter().fold(self, |form, (key, value)| {
                form.with_value(format!("{name}.{key}").trim_start_matches('.'), value)
            }),
            _ if self.values(name).next().is_some() => self,
            Value::Array(lines) => self.with(name, Vec::from_iter(lines.iter().filter_map(Value::as_str)).join("\n")),
            Value::String(text) => self.with(name, text),
            Value::Null => self,
            other => self.with(name, other),
        }
    }

    pub(crate) fn edit<T: Serialize + DeserializeOwned>(&self) -> impl Edit<T> + use<T> {
        let fields = self.fields.clone();
        move |current: T| {
            overlaid(&current, Origin::Typed, |value| {
                untick(value);
                for (name, text) in fields.into_iter().rev() {
                    let keys = Vec::from_iter(name.splitn(4, '.'));
                    merge(value, keys.into_iter().rfold(text.into(), |inner, key| Value::from_iter([(key, inner)])));
                }
            })
        }
    }
}
