//! What an upload says of its groups and its students.

use ventanilla_app::grades::hand_in::Choices;
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::words::Message;

use crate::http::Form;

/// `by_default` is what an absent `ask_group` or `leave_out_erased` means: the page does both, and the API neither.
pub(super) fn read(form: &Form, by_default: bool) -> AppResult<Choices> {
    let invalid = |name: &str| AppError::field(name, Message::new("field-invalid"));
    let flag = |name: &str| match form.value(name) {
        "" => Ok(by_default),
        typed => typed.parse().map_err(|_| invalid(name)),
    };
    let groups = form.values("group_of").filter(|value| !value.is_empty()).map(serde_json::from_str);
    Ok(Choices {
        group: form.value("group").to_owned(),
        groups: groups.collect::<Result<_, _>>().map_err(|_| invalid("group_of"))?,
        asks: flag("ask_group")?,
        leaves_out_erased: flag("leave_out_erased")?,
    })
}
