//! A server inside the test's process, with a clock that the test can move, and visitors of every role.

use std::future;

use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use ventanilla_rules::ledger::Moment;
use ventanilla_store::people::accounts::{self, AccountKind, Grant, Role, Scope};
use ventanilla_store::people::passes::{self, Holder};
use ventanilla_store::places::{self, Desk};
use ventanilla_store::{PlaceId, Store, jobs, random};
use ventanilla_web::{Config, PublicUrl, Server, Smtp};

use crate::support::{Client, Database};

pub(crate) struct App {
    runtime: Runtime,
    pub(crate) operations: ventanilla_app::App,
    pub(crate) store: Store,
    pub(crate) database: Database,
    pub(crate) url: String,
}

impl App {
    pub(crate) fn start() -> Self {
        Self::with(|_| {})
    }

    pub(crate) fn demo() -> Self {
        Self::with(|config| config.demo = true)
    }

    /// With a mail server that never answers, so that letters stay in the [`outbox`](Self::outbox).
    pub(crate) fn with_mail() -> Self {
        let silent = Box::leak(Box::new(std::net::TcpListener::bind("127.0.0.1:0").unwrap()));
        let url = format!("smtp://{}", silent.local_addr().unwrap());
        Self::with(|config| config.smtp = Some(Smtp::new(&url, "office@example.org").unwrap()))
    }

    pub(crate) fn with(configure: impl FnOnce(&mut Config)) -> Self {
        let database = Database::new();
        let runtime = Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap();
        let store = runtime.block_on(Store::open(&database.url)).unwrap();
        let (url, operations) = runtime.block_on(serve(store.clone(), configure));
        Self { runtime, operations, store, database, url }
    }

    /// A second server on the same database and the same clock. Returns its URL.
    pub(crate) fn twin(&self) -> String {
        let store = self.block_on(Store::open(&self.database.url)).unwrap();
        self.block_on(serve(store.with_clock(self.store.clock().clone()), |_| {})).0
    }

    pub(crate) fn block_on<T>(&self, work: impl Future<Output = T>) -> T {
        self.runtime.block_on(work)
    }

    pub(crate) fn stranger(&self) -> Client {
        Client::new(&self.url)
    }

    /// A person, with a session cookie, which the API accepts too.
    pub(crate) fn admin(&self) -> Client {
        self.holding(&Grant::ADMIN)
    }

    /// A new member of staff or a new screen, at the place with this slug.
    pub(crate) fn staff(&self, role: Role, slug: &str) -> Client {
        self.holding(&Grant::at(self.place(role.desk().unwrap(), slug), role))
    }

    pub(crate) fn professor(&self, course: &str, group: &str) -> Client {
        self.holding(&Grant {
            scope: Scope::Group(group.to_owned()),
            ..Grant::at(self.place(Desk::Grades, course), Role::Professor)
        })
    }

    pub(crate) fn student(&self, desk: Desk, slug: &str, document: &str) -> Client {
        let holder = Holder::Student { place: self.place(desk, slug), document: document.into() };
        self.signed_in("ventanilla_student", passes::PassKind::Student, &holder)
    }

    pub(crate) fn place(&self, desk: Desk, slug: &str) -> PlaceId {
        self.block_on(places::find(&self.store, desk, slug)).unwrap().expect("no such place").id
    }

    /// The clock keeps running from there. What falls due happens within a moment: wait with `eventually`.
    pub(crate) fn set_clock(&self, now: Moment) {
        self.store.clock().set(now);
    }

    /// Sessions last twelve hours, so after a long jump ask for new visitors.
    pub(crate) fn advance(&self, seconds: i64) {
        self.set_clock(self.store.now().plus_seconds(seconds));
    }

    /// The recipient, subject and body of each letter that is waiting, as it would be sent now.
    pub(crate) fn outbox(&self) -> Vec<(String, String, String)> {
        let mut letters = Vec::new();
        for job in self.block_on(jobs::due(&self.store, jobs::Channel::Email, Moment(i64::MAX), i64::MAX)).unwrap() {
            letters.extend(self.block_on(ventanilla_app::mail::compose(&self.operations, &job)).unwrap());
        }
        letters.sort();
        letters.into_iter().map(|letter| (letter.recipient, letter.subject, letter.body)).collect()
    }

    #[track_caller]
    pub(crate) fn assert_sound(&self) {
        assert!(self.block_on(ventanilla_app::records::verify(&self.store)).unwrap().faults.is_empty());
        for audit in self.block_on(ventanilla_app::storage::verify(&self.store)).unwrap() {
            assert_eq!(audit.fault, None, "in {}", audit.place.slug);
        }
    }

    pub(crate) fn holding(&self, grant: &Grant) -> Client {
        let (cookie, kind, pass) = match grant.role {
            Role::Kiosk => ("ventanilla_kiosk", AccountKind::Screen, passes::PassKind::Screen),
            Role::Display => ("ventanilla_display", AccountKind::Screen, passes::PassKind::Screen),
            _ => ("ventanilla_staff", AccountKind::Staff, passes::PassKind::Session),
        };
        let email = (kind == AccountKind::Staff).then(|| format!("{}@example.org", random::id()));
        let account = self.block_on(async {
            let mut tx = self.store.begin().await.unwrap();
            let name = format!("Test {}", grant.role.name());
            let account = accounts::create(&mut tx, kind, &name, email.as_deref(), grant).await.unwrap();
            tx.commit().await.unwrap();
            account
        });
        self.signed_in(cookie, pass, &Holder::Account(account))
    }

    fn signed_in(&self, cookie: &str, kind: passes::PassKind, holder: &Holder) -> Client {
        let secret = self.block_on(async {
            let mut tx = self.store.begin().await.unwrap();
            let secret = passes::issue(&mut tx, kind, holder).await.unwrap();
            tx.commit().await.unwrap();
            secret
        });
        self.stranger().cookie(cookie, &secret)
    }
}

async fn serve(store: Store, configure: impl FnOnce(&mut Config)) -> (String, ventanilla_app::App) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let public_url = PublicUrl::of(listener.local_addr().unwrap(), false);
    let url = public_url.join("");
    let anonymous_writes_per_minute = 100_000.try_into().unwrap();
    let mut config = Config {
        public_url,
        trusted_proxies: Vec::new(),
        smtp: None,
        sms: None,
        whatsapp: None,
        oidc: None,
        tls: None,
        passwords_off: false,
        anonymous_writes_per_minute,
        demo: false,
    };
    configure(&mut config);
    let server =
        Server::prepare(ventanilla_app::storage::open(store, config.for_app()).await.unwrap(), config).await.unwrap();
    let operations = server.app().clone();
    tokio::spawn(server.run(listener, Box::pin(future::pending())));
    (url, operations)
}
