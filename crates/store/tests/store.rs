//! The store by itself: on SQLite, or on PostgreSQL if `VENTANILLA_TEST_POSTGRES` names one.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::{Moment, Sequence, Violation};
use ventanilla_store::jobs::{self, Channel, NewJob, Priority};
use ventanilla_store::ledger::{self, Ledger};
use ventanilla_store::people::members::{self, Member};
use ventanilla_store::places::{self, Desk};
use ventanilla_store::sql::{script, sql};
use ventanilla_store::{Actor, Error, IdempotencyKey, PlaceId, Store, Tx, WriteContext, backup, privacy, random};

/// The URL of an empty database, which lasts as long as the folder.
async fn empty() -> (String, TempDir) {
    let folder = TempDir::new().unwrap();
    let Ok(server) = std::env::var("VENTANILLA_TEST_POSTGRES") else {
        return (format!("sqlite://{}", folder.path().join("test.db").display()), folder);
    };
    let (store, schema) = (Store::open(&server).await.unwrap(), format!("test_{}", random::id()));
    write(&store, async |tx| script(tx, format!("CREATE SCHEMA {schema}")).await).await;
    (format!("{server}?options[search_path]={schema}"), folder)
}

async fn open() -> (Store, TempDir) {
    let (url, folder) = empty().await;
    (Store::open(&url).await.unwrap(), folder)
}

async fn write<T>(store: &Store, work: impl AsyncFnOnce(&mut Tx) -> Result<T, Error>) -> T {
    let mut tx = store.begin().await.unwrap();
    let answer = work(&mut tx).await.unwrap();
    tx.commit().await.unwrap();
    answer
}

async fn roster(store: &Store, ids: &[&str]) -> PlaceId {
    let members = ids.iter().map(|id| Member::new(PersonId::new(id), String::new(), None, &()).unwrap()).collect();
    write(store, async |tx| {
        let place = match places::find(&mut *tx, Desk::Grades, "course").await? {
            Some(place) => place,
            None => places::create(tx, Desk::Grades, "course", "A course", &()).await?,
        };
        members::put(tx, place.id, members).await.map(|()| place.id)
    })
    .await
}

#[tokio::test]
async fn a_person_is_one_member_and_is_erased_under_any_spelling() {
    let (store, _folder) = open().await;
    roster(&store, &["José Peña", "2.002.002", "0079", "79"]).await;
    let place = roster(&store, &["2002002"]).await;
    assert_eq!(members::count(&store, place).await.unwrap(), 4);
    assert_eq!(members::find_typed(&store, place, "2 002 002").await.unwrap().unwrap().document.as_str(), "2.002.002");

    for typed in ["JOSE\u{301} PEN\u{303}A", "2002002", "79"] {
        assert_eq!(privacy::export(&store, &[typed.into()]).await.unwrap()["members"].as_array().unwrap().len(), 1);
        assert_eq!(write(&store, async |tx| privacy::erase(tx, &[typed.into()]).await).await, 1, "{typed}");
    }
    assert_eq!(members::all(&store, place).await.unwrap()[0].document.as_str(), "0079");
}

#[tokio::test]
async fn format_1_keeps_two_spellings_of_one_id_apart_and_its_mail_waiting() {
    let lines = [
        json!({"ventanilla_backup": 1}),
        json!({"table": "places", "columns": ["id", "desk", "slug", "name", "settings", "created_at"]}),
        json!([7, "grades", "course", "A course", "{}", 0]),
        json!({"table": "members", "columns": ["place", "document", "name", "facts"]}),
        json!([7, "2002002", "Ana", "null"]),
        json!([7, "2.002.002", "Other", "null"]),
        json!([7, "3.003.003", "Luis", "null"]),
        json!({"table": "details", "columns": ["place", "kind", "item", "document", "body"]}),
        json!([7, "note", 1, "2.002.002", "1"]),
        json!([7, "note", 2, null, "2"]),
        json!({"table": "outbox", "columns": ["id", "document", "recipient", "subject", "body", "due_at"]}),
        json!([1, "3.003.003", "luis@example.org", "Hola", "Texto", 0]),
    ];
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    let text = format!("{text}{}\n", json!({"sha256": hex::encode(Sha256::digest(&text))}));
    let (url, _folder) = empty().await;
    backup::restore(&url, text.as_bytes()).await.unwrap();
    let store = Store::open(&url).await.unwrap();

    let name = async |typed| members::find_typed(&store, PlaceId(7), typed).await.unwrap().map(|member| member.name);
    assert_eq!(
        [name("2002002").await, name("2.002.002").await, name("3003003").await].map(Option::unwrap),
        ["Ana", "Other", "Luis"]
    );
    let [letter] = &jobs::due(&store, Channel::Email, store.now(), 9).await.unwrap()[..] else {
        panic!("one letter waits")
    };
    assert_eq!(
        (letter.payload::<Value>().unwrap()["subject"].as_str(), letter.person()),
        (Some("Hola"), Some("3003003".into()))
    );

    assert_eq!(write(&store, async |tx| privacy::erase(tx, &[PersonId::kept_apart("2.002.002")]).await).await, 2);
    assert_eq!((name("2002002").await.as_deref(), name("2.002.002").await), (Some("Ana"), None));
}

#[tokio::test]
async fn a_backup_restores_every_table_or_nothing() {
    let (store, _folder) = open().await;
    let place = roster(&store, &["1", "2"]).await;
    write(&store, async |tx| jobs::queue(tx, [NewJob::new("test", Channel::Email, &1)]).await).await;
    let mut file = Vec::new();
    let rows = backup::write(&store, &mut file).await.unwrap();

    let (url, _other) = empty().await;
    assert!(matches!(backup::restore(&url, &file[..file.len() - 20]).await, Err(Error::BadBackup { .. })));
    assert_eq!(backup::restore(&url, &file[..]).await.unwrap(), rows);
    let copy = Store::open(&url).await.unwrap();
    assert_eq!(
        (members::count(&copy, place).await.unwrap(), jobs::waiting(&copy, jobs::Channel::Email).await.unwrap()),
        (2, 1)
    );
}

#[tokio::test]
async fn jobs_go_by_priority_are_claimed_once_and_come_back_after_a_failure() {
    let (store, _folder) = open().await;
    let (mut urgent, mut later) =
        (NewJob::new("urgent", Channel::Email, &()), NewJob::new("later", Channel::Email, &()));
    (urgent.priority, later.due_at) = (Priority::Urgent, Some(store.now().plus_seconds(3600)));
    write(&store, async |tx| jobs::queue(tx, [NewJob::new("bulk", Channel::Email, &()), later]).await).await;
    write(&store, async |tx| jobs::queue(tx, [urgent]).await).await;
    let due = async || jobs::due(&store, Channel::Email, store.now(), 9).await.unwrap();

    let first = due().await;
    assert_eq!(Vec::from_iter(first.iter().map(|job| job.kind.as_str())), ["urgent", "bulk"]);
    assert!(first[0].claim(&store).await.unwrap() && !first[0].claim(&store).await.unwrap());
    first[0].postpone(&store, "sender 553").await.unwrap();
    jobs::finish(&store, vec![first[1].id]).await.unwrap();
    assert!(due().await.is_empty());
    assert_eq!(jobs::failures(&store, jobs::Channel::Email).await.unwrap()[0].0, "sender 553");
    assert_eq!(jobs::retry_failed(&store).await.unwrap(), 1);
    assert_eq!(due().await[0].kind, "urgent");
}

#[tokio::test]
async fn thousands_of_jobs_take_a_few_rows_and_each_comes_out_once() {
    let (store, _folder) = open().await;
    let personal = |number| {
        let mut job = NewJob::new("test", Channel::Email, &("a\nb", number));
        job.person = (number >= 2_100).then(|| "7".into());
        job
    };
    write(&store, async |tx| jobs::queue(tx, (0..3_200).map(personal)).await).await;
    assert_eq!(sql("SELECT count(*) FROM jobs").one::<(i64,)>(&store).await.unwrap(), (2 + 100 + 1_100,));
    assert_eq!(write(&store, async |tx| privacy::erase(tx, &["7".into()]).await).await, 1_100);
    assert_eq!(jobs::waiting(&store, jobs::Channel::Email).await.unwrap(), 2_100);

    let mut numbers = Vec::new();
    while let due @ [_, ..] = &jobs::due(&store, Channel::Email, store.now(), 500).await.unwrap()[..] {
        numbers.extend(due.iter().map(|job| job.payload::<(String, i32)>().unwrap().1));
        jobs::finish(&store, due.iter().map(|job| job.id).collect()).await.unwrap();
    }
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(0..2_100));
}

#[tokio::test]
async fn a_write_under_one_key_happens_once() {
    let (store, _folder) = open().await;
    let send = async |body: &[u8]| {
        let write_ctx = WriteContext { actor: Actor::Public, key: Some(IdempotencyKey::new(b"key", body)) };
        store.idempotent(write_ctx, async |_| Ok::<_, Error>(random::id())).await
    };
    assert_eq!(send(b"one").await.unwrap(), send(b"one").await.unwrap());
    assert!(matches!(send(b"another").await, Err(Error::KeyReused)));
}

#[tokio::test]
async fn a_mistake_in_sql_is_not_worth_retrying() {
    let (store, _folder) = open().await;
    for mistake in ["SELECT nothing FROM places", "SELECT FROM WHERE", "INSERT INTO settings VALUES (NULL, NULL)"] {
        let outcome = sql(mistake).run(&mut store.begin().await.unwrap()).await;
        assert!(matches!(outcome, Err(Error::BadStatement(_))), "{mistake}: {outcome:?}");
    }
}

/// A sequence whose state is the sum of its events.
#[derive(Clone, Default)]
struct Total(i64);

impl Sequence for Total {
    const RULE_VERSION: u16 = 1;
    type Command = i64;
    type Event = i64;
    type Refusal = Error;

    fn decide(&self, amount: i64, _: Moment) -> Result<Vec<i64>, Error> {
        Ok(vec![amount])
    }

    fn apply(&mut self, amount: &i64, _: Moment) {
        self.0 += amount;
    }

    fn check(&self, _: &i64, _: Moment) -> Result<(), Violation> {
        Ok(())
    }

    fn due_at(&self) -> Option<Moment> {
        None
    }
}

#[tokio::test]
async fn two_servers_lose_neither_events_nor_changes_of_settings() {
    let (url, _folder) = empty().await;
    let stores = [Store::open(&url).await.unwrap(), Store::open(&url).await.unwrap()];
    let ledgers = stores.each_ref().map(|store| Ledger::<Total, Error>::new(store, Desk::Line));
    let place = ledgers[0].create(WriteContext::SYSTEM, "sum", "Sum", json!(0), |_| Ok(())).await.unwrap();
    let add_one = |turn: usize| {
        ledgers[turn % 2].write(place, WriteContext::SYSTEM, |tx| {
            tx.decide(1)?;
            tx.set_settings(&(tx.settings::<i64>()? + 1))
        })
    };
    futures_util::future::try_join_all((0..40).map(add_one)).await.unwrap();

    assert_eq!(ledgers[1].read(place, |total, _| total.0).await.unwrap(), 40);
    assert_eq!(places::get(&stores[0], place).await.unwrap().settings::<i64>().unwrap(), 40);
    assert_eq!(ledger::verify::<Total>(&stores[0], Desk::Line).await.unwrap()[0].fault, None);
}

#[tokio::test]
async fn a_snapshot_stays_as_it_was_and_a_fork_is_merged_only_if_nothing_came_between() {
    let (store, _folder) = open().await;
    let ledger = Ledger::<Total, Error>::new(&store, Desk::Line);
    let place = ledger.create(WriteContext::SYSTEM, "sum", "Sum", json!(0), |_| Ok(())).await.unwrap();
    let fork_adding = async |amount| {
        let mut fork = ledger.fork(place).await.unwrap();
        fork.transaction(Actor::System).decide(amount).unwrap();
        fork.transaction(Actor::System).queue([NewJob::new("test", Channel::Email, &amount)]);
        fork
    };
    let merge = async |fork| ledger.write(place, WriteContext::SYSTEM, |tx| Ok(tx.merge(fork))).await.unwrap();

    let (snapshot, first, second) =
        (ledger.snapshot(place).await.unwrap(), fork_adding(1).await, fork_adding(20).await);
    assert_eq!((merge(first).await, merge(second).await), (true, false));
    let third = fork_adding(300).await;
    ledger.write(place, WriteContext::SYSTEM, |tx| tx.set_settings(&1)).await.unwrap();
    assert!(!merge(third).await);

    assert_eq!(
        (
            snapshot.0,
            ledger.snapshot(place).await.unwrap().0,
            jobs::waiting(&store, jobs::Channel::Email).await.unwrap()
        ),
        (0, 1, 1)
    );
    assert_eq!(ledger::verify::<Total>(&store, Desk::Line).await.unwrap()[0].fault, None);
}
