//! The conversions of format 3 that need code.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;
use ventanilla_rules::PersonId;

use crate::sql::{insert, script, sql};
use crate::{PlaceId, Result, Tx, row};

const PERSONAL_TABLES: [&str; 8] =
    ["members", "details", "passes", "gradebook_rows", "appeals", "appeal_steps", "corrections", "justifications"];

/// Takes the label out of keys such as `CC123`. Where a place also knows that id in another spelling, each labelled
/// one is kept apart, since they were two people until now.
pub(super) async fn drop_labels_from_keys(tx: &mut Tx) -> Result<()> {
    // By place and new key, each old key with its first spelling, which is the roster's if it has one.
    let mut people = HashMap::<(PlaceId, String), BTreeMap<String, String>>::new();
    for table in PERSONAL_TABLES {
        let select = sql(format!("SELECT DISTINCT place, person, document FROM {table} WHERE person NOT LIKE '% %'"));
        for (place, key, typed) in select.all::<(PlaceId, String, String)>(&mut *tx).await? {
            people.entry((place, PersonId::key_of(&key).into_owned())).or_default().entry(key).or_insert(typed);
        }
    }

    let mut changes = Vec::new();
    for ((place, new), keys) in &people {
        for (former, typed) in keys.iter().filter(|(former, _)| *former != new) {
            let person = if keys.len() > 1 { PersonId::kept_apart(typed) } else { PersonId::new(new) };
            changes.push(row![*place, &person, former.as_str()]);
        }
    }
    insert(tx, "former_keys (place, person, former)", "", changes).await?;

    script(tx, "CREATE INDEX former_keys_by_former ON former_keys (place, former)".into()).await?;
    for table in PERSONAL_TABLES.into_iter().chain(["jobs"]) {
        let new = format!("SELECT person FROM former_keys WHERE place = {table}.place AND former = {table}.person");
        sql(format!("UPDATE {table} SET person = ({new}) WHERE EXISTS ({new})")).run(tx).await?;
    }
    script(tx, "DROP INDEX former_keys_by_former".into()).await
}

/// A branch's busy days become a kind of day. Days stored until now carry no limit, so a copy keeps judging them.
pub(super) async fn move_limits_to_calendars(tx: &mut Tx) -> Result<()> {
    let branches =
        sql("SELECT id, settings FROM places WHERE desk = 'line'").all::<(PlaceId, String)>(&mut *tx).await?;
    for (place, settings) in branches {
        let mut profile: serde_json::Map<String, Value> = serde_json::from_str(&settings)?;
        let (limit, busy) = (profile.remove("wait_limit_minutes"), profile.remove("busy_days"));
        let Some(Value::Object(calendar)) = profile.get_mut("calendar") else { continue };
        let has_days = |busy: &Value| busy["around_holidays"] == true || busy["days_of_month"].get(0).is_some();
        calendar.insert("wait_limit_minutes".into(), limit.unwrap_or(30.into()));
        calendar.insert("kinds".into(), busy.filter(has_days).into_iter().collect());
        let copy = calendar.clone().into();
        profile.insert("calendar_at_upgrade".into(), copy);
        let update = sql("UPDATE places SET settings = $2 WHERE id = $1").bind(place);
        update.bind(Value::from(profile).to_string()).run(tx).await?;
    }
    Ok(())
}
