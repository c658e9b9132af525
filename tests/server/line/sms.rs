//! Messages by SMS.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use ventanilla_app::Institution;
use ventanilla_app::model::{Channel, Role};
use ventanilla_store::{jobs, phones};
use ventanilla_web::SmsGateway;

use super::Branch;
use crate::app::App;
use crate::support::gateway::{self, Asked};
use crate::support::{Reply, eventually};

pub(super) fn variables(pairs: Vec<(&'static str, String)>) -> impl Fn(&str) -> Option<String> {
    move |name| pairs.iter().find(|(end, _)| name.ends_with(end)).map(|(_, value)| value.clone())
}

impl Branch {
    /// In Colombia, with one counter and appointments, from 08:00 to 16:00.
    pub(super) fn with_messages(app: App) -> Self {
        app.block_on(async {
            let mut tx = app.store.begin().await.unwrap();
            let institution =
                Institution { name: "Banco Ñandú".into(), phone_prefix: "+57".into(), ..Default::default() };
            institution.save(&mut tx).await.unwrap();
            tx.commit().await.unwrap();
        });
        let branch = Self::open_on(app, json!({"closes": "16:00", "name": "Bogotá & \"Sur\" {to}"}));
        let slots = json!({"slot_minutes": 30, "per_slot": 2});
        branch
            .offer(
                json!([{"code": "C", "name": "Caja", "service_minutes": 10, "counters": [1], "appointments": slots}]),
            )
            .expect(204);
        branch
    }

    pub(super) fn configure(&self, changes: Value) {
        self.visitor(Role::Manager).json("PUT", "/api/v1/branches/centro/settings", changes).expect(200);
    }

    /// Waits until all that is news has been tried once.
    pub(super) fn settle(&self, channel: Channel) {
        let store = &self.app.store;
        for _ in 0..3 {
            self.app.block_on(ventanilla_app::line::messages::watch(&self.app.operations)).unwrap();
            eventually("the messages", || {
                let waiting = self.app.block_on(jobs::waiting(store, channel)).unwrap();
                let failed = self.app.block_on(jobs::failures(store, channel)).unwrap();
                (failed.iter().filter(|(.., next)| *next > store.now()).map(|(_, count, _)| count).sum::<i64>()
                    == waiting)
                    .then_some(())
            });
        }
    }

    pub(super) fn numbers_kept(&self) -> usize {
        self.app.block_on(phones::all(&self.app.store)).unwrap().len()
    }
}

struct Office {
    branch: Branch,
    taken: Arc<Mutex<Vec<Asked>>>,
    /// With 0, the gateway hangs up.
    status: Arc<Mutex<u16>>,
}

impl Office {
    fn open() -> Self {
        Self::with("/send?password=secreto&to={to}&text={text}&coding={coding}", Vec::new())
    }

    fn with(path: &str, mut more: Vec<(&'static str, String)>) -> Self {
        let (taken, status) = (Arc::<Mutex<Vec<_>>>::default(), Arc::new(Mutex::new(202)));
        let (kept, answer) = (taken.clone(), status.clone());
        let url = gateway::serve(move |asked| {
            let status = *answer.lock().unwrap();
            kept.lock().unwrap().extend((status < 300).then_some(asked));
            (status > 0).then(|| (status, String::new()))
        });
        more.push(("SMS_URL", url + path));
        let app = App::with(|config| config.sms = SmsGateway::new(&variables(more)).unwrap());
        Self { branch: Branch::with_messages(app), taken, status }
    }

    /// The texts that were sent since the last look.
    #[track_caller]
    fn hears(&self, parts: &[&str]) {
        self.branch.settle(Channel::Sms);
        let texts = Vec::from_iter(self.taken.lock().unwrap().drain(..).map(|asked| asked.parameter("text")));
        assert!(
            texts.len() == parts.len() && texts.iter().zip(parts).all(|(text, part)| text.contains(part)),
            "{texts:?}"
        );
        assert!(
            texts.iter().all(|text| text.chars().count() <= if text.contains(['á', 'í', 'ó', 'ú']) { 70 } else { 160 }),
            "{texts:?}"
        );
    }

    fn ticket(&self, phone: &str) -> Reply {
        self.branch.api("/tickets", json!({"class": "ordinary", "phone": phone}))
    }

    /// A ticket with a number, behind these many.
    fn behind(&self, ahead: usize) -> Value {
        (0..ahead).for_each(|_| drop(self.branch.ticket("ordinary")));
        self.ticket("300 123 4567").expect(201).json()
    }

    fn admin_page(&self) -> Reply {
        self.branch.app.admin().get("/admin/messages").expect(200)
    }
}

#[test]
fn a_holder_is_told_once_to_come_back_then_that_they_were_missed_and_the_number_goes() {
    let office = Office::open();
    let branch = &office.branch;
    branch.configure(json!({"calls": 2}));
    office.behind(4);
    for minute in [0, 10, 20] {
        branch.at(8 * 60 + minute).next(1);
        office.hears(&[]);
    }
    branch.at(8 * 60 + 30).next(1);
    office.hears(&["Su turno 5 se acerca. Vuelva ya a Bogotá & \"Sur\" {to}."]);
    branch.at(8 * 60 + 33);
    office.hears(&[]);

    for (minute, news) in [(50, "le llamaremos otra vez"), (70, "pidalo hoy en una ventanilla")] {
        assert_eq!(branch.at(8 * 60 + minute).next(1), Some(5));
        branch.send("/counters/1", &[("key", "not-here")]).expect(303);
        office.hears(&[news]);
    }
    assert_eq!(branch.numbers_kept(), 0);
    office.admin_page().says("<dt>Sent this month</dt><dd>3</dd>");
}

#[test]
fn a_ticket_causes_three_messages_at_most_however_often_its_day_changes_or_its_number_is_given() {
    let office = Office::open();
    let branch = &office.branch;
    let slip = branch.at(16 * 60 + 5).send("/tomorrow", &[("class", "ordinary")]).location();
    let kiosk = branch.visitor(Role::Kiosk);
    let link = kiosk.get(&slip).between("class=\"slip-code\" href=\"", "\"");
    for (round, day) in ["domingo 31", "sabado 30", "domingo 31", "", ""].into_iter().enumerate() {
        branch.app.stranger().form(&link, &[("action", "withdraw")]).expect(303);
        kiosk.form("/line/centro/tickets/1/phone?lang=es", &[("number", "3001234567")]).expect(303);
        branch.configure(json!({"holidays": if round % 2 == 0 { vec!["2024-03-30"] } else { vec![] }}));
        office.hears(&Vec::from_iter(Some(day).filter(|day| !day.is_empty())));
    }
}

#[test]
fn a_stranger_cannot_send_abroad_or_flood_a_number_and_a_branch_has_a_cap() {
    let office = Office::open();
    let (branch, stranger) = (&office.branch, office.branch.app.stranger());
    let link = office.behind(5)["link"].as_str().unwrap().to_owned();
    let give = |typed| stranger.form(&link, &[("action", "sms"), ("phone", typed)]);
    for typed in [
        "+1 212 555 0100",
        "0034612345678",
        "+5730012345",
        "601 555 0100",
        "5730012345",
        "123",
        "300123456789",
        "tres",
        "+57",
    ] {
        give(typed).expect(422);
    }
    for typed in ["(300) 765-4321", "+57 300 7654321", "573007654321", "00573007654321", "03007654321"] {
        give(typed).expect(303);
        stranger.get(&link).says("ends in 4321").hides("7654321");
    }
    branch
        .visitor(Role::Kiosk)
        .post("/api/v1/branches/centro/tickets", json!({"class": "senior", "phone": "+34612345678"}))
        .expect(422);
    office.ticket("+34 612 345 678").expect(201);

    branch.configure(json!({"is_public": true, "messages_a_day": 8}));
    let fields = [("service", "C"), ("document", "1"), ("phone", "3109999999"), ("starts_at", "2024-04-02T08:00:00Z")];
    let booked = stranger.form("/line/centro/book", &fields).location();
    office.hears(&["Code"]);
    for hour in 0..7 {
        stranger.form(&booked, &[("starts_at", &format!("2024-04-03T{:02}:00:00Z", 7 + hour))]).expect(303);
        office.hears(if hour < 5 { &["moved"] } else { &[] });
    }
    for hour in 10..14 {
        branch
            .api(
                "/appointments",
                json!({"starts_at": format!("2024-04-04T{hour}:00:00Z"), "document": "2", "phone": "3108888888"}),
            )
            .expect(201);
    }
    office.hears(&["Cita", "Cita"]);
    office
        .admin_page()
        .says("<strong>2:</strong> The branch reached")
        .says("<strong>2:</strong> The daily cap was reached for that number");
    branch.page("/office").says("cap on messages was reached");
    stranger.form(&link, &[("action", "withdraw")]).expect(303);
    give("3001112233").expect(422).says("cannot send more");
}

#[test]
fn an_appointment_gets_its_confirmation_changes_and_reminder() {
    let office = Office::open();
    let branch = &office.branch;
    let wanted = json!({"starts_at": "2024-04-02T08:00:00Z", "document": "77001", "phone": "3001234567"});
    let booked = branch.api("/appointments", wanted).expect(201).json();
    office.hears(&[&format!(
        "2/4 a las 10:00. Codigo {}. {}",
        booked["code"].as_str().unwrap(),
        booked["link"].as_str().unwrap()
    )]);
    branch.configure(json!({"holidays": ["2024-04-02"]}));
    office.hears(&["No atenderemos"]);
    branch.page("/appointments").hides("Not told");
    branch.api("/appointments/1/move", json!({"starts_at": "2024-04-03T09:00:00Z"})).expect(204);
    office.hears(&["al 3/4 a las 11:00"]);
    branch.at(4 * 24 * 60 + 10 * 60 + 1);
    office.hears(&["Recuerde"]);
    branch.api("/appointments/1/cancel", json!({})).expect(204);
    office.hears(&["fue cancelada"]);
    assert_eq!(branch.numbers_kept(), 0);
}

#[test]
fn a_dead_gateway_is_tried_again_while_the_message_is_of_use_and_a_silent_one_is_not() {
    let office = Office::open();
    let (branch, answer) = (&office.branch, |status| *office.status.lock().unwrap() = status);
    let book = |hour| {
        branch
            .api(
                "/appointments",
                json!({"starts_at": format!("2024-03-29T{hour:02}:00:00Z"), "document": "1", "phone": "3001234567"}),
            )
            .expect(201)
    };
    answer(503);
    [8, 12].into_iter().for_each(|hour| drop(book(hour)));
    office.hears(&[]);
    office.admin_page().says("busy or out of order").says("2 messages will be tried again").hides("secreto");
    branch.page("/office").hides("/mail");
    branch.at(8 * 60 + 59);
    office.hears(&[]);
    answer(202);
    branch.at(9 * 60 + 5);
    office.hears(&["13:00"]);

    answer(0);
    book(13);
    office.hears(&["14:00"]);
    branch.at(9 * 60 + 20);
    office.hears(&[]);
    office.admin_page().says("so it is not repeated");
}

#[test]
fn each_value_is_escaped_for_where_it_goes() {
    let body = r#"{"textMessage": {"text": "{text}"}, "phoneNumbers": ["{to}"]}"#;
    let more = [("BODY", body), ("CONTENT_TYPE", "application/json"), ("AUTHORIZATION", "Basic YTpi")];
    let office = Office::with("/message", more.map(|(name, value)| (name, value.to_owned())).into());
    office
        .branch
        .api("/appointments", json!({"starts_at": "2024-04-02T08:00:00Z", "document": "1", "phone": "3001234567"}))
        .expect(201);
    office.branch.settle(Channel::Sms);
    let asked = office.taken.lock().unwrap().pop().unwrap();
    let sent: Value = serde_json::from_str(&asked.body).unwrap();
    assert_eq!(
        (asked.method.as_str(), asked.headers["authorization"].as_str(), &sent["phoneNumbers"]),
        ("POST", "Basic YTpi", &json!(["+573001234567"]))
    );
    assert!(sent["textMessage"]["text"].as_str().unwrap().contains("Bogota & \"Sur\" {to}"));

    for url in ["http://localhost/?to={to}", "ftp://localhost/{to}/{text}", "localhost?{to}{text}"] {
        assert!(SmsGateway::new(&variables(vec![("SMS_URL", url.into())])).is_err(), "{url}");
    }
}

#[test]
fn a_number_is_in_one_table_and_can_be_erased_by_itself_or_with_its_document() {
    let office = Office::open();
    let (branch, admin) = (&office.branch, office.branch.app.admin());
    office.behind(3);
    branch
        .api("/appointments", json!({"starts_at": "2024-04-02T08:00:00Z", "document": "77001", "phone": "3109876543"}))
        .expect(201);
    office.hears(&["Cita"]);
    let mut backup = Vec::new();
    branch.app.block_on(ventanilla_store::backup::write(&branch.app.store, &mut backup)).unwrap();
    let backup = String::from_utf8(backup).unwrap();
    assert_eq!(["3001234567", "3109876543"].map(|number| backup.matches(number).count()), [1, 1]);

    for (typed, number, left) in [("300 123 4567", "+573001234567", 1), ("77001", "+573109876543", 0)] {
        admin.form("/admin/privacy", &[("document", typed), ("action", "export")]).says(number);
        admin.form("/admin/privacy", &[("document", typed), ("action", "erase"), ("sure", "true")]).expect(303);
        assert_eq!(branch.numbers_kept(), left);
    }
}

#[test]
fn nothing_appears_until_it_is_set_up() {
    let branch = Branch::with_messages(App::start());
    (0..4).for_each(|_| drop(branch.ticket("ordinary")));
    branch
        .app
        .stranger()
        .get(branch.ticket("ordinary")["link"].as_str().unwrap())
        .hides("SMS")
        .hides("WhatsApp")
        .hides("How was it");
    ["/tickets/5", "/book", "/settings", "/counters/1/tickets?number=5"]
        .into_iter()
        .for_each(|page| drop(branch.page(page).hides("SMS")));
    branch.app.admin().get("/admin/mail").hides("SMS");
    branch.api("/tickets", json!({"class": "senior", "phone": "3001234567"})).expect(422).says("sends no SMS");
}
