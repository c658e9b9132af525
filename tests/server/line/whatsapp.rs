//! Chats on WhatsApp, against a stand-in that keeps the Cloud API's documented limits.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use ventanilla_app::model::{Channel, Role};
use ventanilla_web::WhatsApp;

use super::Branch;
use super::sms::variables;
use crate::app::App;
use crate::support::Reply;
use crate::support::gateway::{self, Asked};

const ANA: &str = "573001234567";

#[derive(Default)]
struct Meta {
    /// In seconds, by the test's clock.
    now: i64,
    last_heard: HashMap<String, i64>,
    last_sent: HashMap<String, i64>,
    /// The code with which every request is refused.
    fault: Option<u32>,
    taken: Vec<Value>,
    refused: Vec<u32>,
}

impl Meta {
    fn check(&mut self, asked: &Asked) -> Result<(), u32> {
        let require = |is_so: bool, code: u32| is_so.then_some(()).ok_or(code);
        require(asked.headers["authorization"] == "Bearer token", 190)?;
        self.fault.map_or(Ok(()), Err)?;
        if (asked.method.as_str(), asked.path.as_str()) == ("GET", "/v99.0/555") {
            return Ok(());
        }
        let message: Value = serde_json::from_str(&asked.body).or(Err(100_u32))?;
        require(asked.path == "/v99.0/555/messages" && message["messaging_product"] == "whatsapp", 100)?;
        if let Some(buttons) = message["interactive"]["action"]["buttons"].as_array() {
            let length = |text: &Value| text.as_str().unwrap().chars().count();
            require(
                (1..=3).contains(&buttons.len()) && length(&message["interactive"]["body"]["text"]) <= 1024,
                131_009,
            )?;
            require(
                buttons.iter().all(|it| length(&it["reply"]["title"]) <= 20 && length(&it["reply"]["id"]) <= 256),
                131_009,
            )?;
        }
        let to = match (message["to"].as_str(), message["recipient"].as_str()) {
            (Some(user), _) if user.contains('.') => return Ok(()),
            (to, user) => to.or(user).ok_or(100_u32)?.trim_start_matches('+').to_owned(),
        };
        require(self.last_heard.get(&to).is_some_and(|at| self.now - at < 24 * 3600), 131_047)?;
        require(self.last_sent.get(&to).is_none_or(|at| self.now - at >= 6), 131_056)?;
        self.last_sent.insert(to, self.now);
        self.taken.push(message);
        Ok(())
    }
}

struct Chat {
    branch: Branch,
    meta: Arc<Mutex<Meta>>,
}

impl Chat {
    fn open() -> Self {
        let meta = Arc::<Mutex<Meta>>::default();
        let shared = meta.clone();
        let url = gateway::serve(move |asked| {
            let mut meta = shared.lock().unwrap();
            let Err(code) = meta.check(&asked) else { return Some((200, "{}".into())) };
            meta.refused.push(code);
            Some((400, json!({"error": {"code": code, "message": format!("about {ANA}")}}).to_string()))
        });
        let values = [
            ("NUMBER", "+57 601 555 0100"),
            ("PHONE_ID", "555"),
            ("P_TOKEN", "token"),
            ("SECRET", "secret"),
            ("VERIFY_TOKEN", "word"),
            ("VERSION", "v99.0"),
            ("API_URL", &url),
        ];
        let variables = variables(values.map(|(name, value)| (name, value.to_owned())).into());
        let chat = Self {
            branch: Branch::with_messages(App::with(|config| config.whatsapp = WhatsApp::new(&variables).unwrap())),
            meta,
        };
        (0..6).for_each(|_| drop(chat.branch.ticket("ordinary")));
        chat.branch.next(1);
        chat.wait(0);
        chat
    }

    /// Lets seconds pass, and gives the time.
    fn wait(&self, seconds: i64) -> i64 {
        let now = self.branch.app.store.now().plus_seconds(seconds);
        self.meta.lock().unwrap().now = now.0 / 1000;
        self.branch.app.set_clock(now);
        now.0 / 1000
    }

    /// What the link on a new ticket's page fills in.
    fn greeting(&self) -> String {
        let page = self.branch.app.stranger().get(self.branch.ticket("ordinary")["link"].as_str().unwrap());
        percent_encoding::percent_decode_str(&page.between("href=\"https://wa.me/576015550100?text=", "\""))
            .decode_utf8()
            .unwrap()
            .into_owned()
    }

    fn post(&self, value: &Value, secret: &str) -> Reply {
        let body = json!({"object": "whatsapp_business_account", "entry": [{"changes": [{"field": "messages", "value": value}]}]}).to_string();
        let mac = Hmac::<sha2::Sha256>::new_from_slice(secret.as_bytes()).unwrap().chain_update(&body).finalize();
        let client = self
            .branch
            .app
            .stranger()
            .header("x-hub-signature-256", &format!("sha256={}", hex::encode(mac.into_bytes())));
        client.send("POST", "/webhooks/whatsapp", "application/json", body.into_bytes()).unwrap()
    }

    fn deliver(&self, messages: &[&Value]) {
        self.post(&json!({"metadata": {"phone_number_id": "555"}, "messages": messages}), "secret").expect(200);
    }

    /// A message that someone writes a few seconds from now. A sender with a dot is a user id.
    fn written(&self, from: &str, mut message: Value) -> Value {
        let now = self.wait(10);
        self.meta.lock().unwrap().last_heard.insert(from.to_owned(), now);
        message[if from.contains('.') { "from_user_id" } else { "from" }] = from.into();
        (message["id"], message["timestamp"]) = (format!("wamid.{now}").into(), now.to_string().into());
        message
    }

    fn say(&self, from: &str, text: &str) -> Value {
        let message = self.written(from, json!({"type": "text", "text": {"body": text}}));
        self.deliver(&[&message]);
        message
    }

    fn press(&self, from: &str, answer: &Value, title: &str) -> Value {
        let button = answer["interactive"]["action"]["buttons"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["reply"]["title"] == title)
            .unwrap();
        self.written(
            from,
            json!({"type": "interactive", "interactive": {"type": "button_reply", "button_reply": button["reply"]}}),
        )
    }

    fn taken(&self) -> Vec<Value> {
        self.branch.settle(Channel::WhatsApp);
        std::mem::take(&mut self.meta.lock().unwrap().taken)
    }

    #[track_caller]
    fn answer(&self, part: &str) -> Value {
        let mut taken = self.taken();
        assert!(
            taken.len() == 1 && taken[0].to_string().contains(part),
            "{taken:?} {:?}",
            self.meta.lock().unwrap().refused
        );
        taken.remove(0)
    }
}

#[test]
fn a_holder_writes_first_steps_out_comes_back_and_gives_up() {
    let chat = Chat::open();
    for from in [ANA, "CO.13491208655302741918"] {
        chat.say(from, &format!("Hola! {}, gracias", chat.greeting().to_uppercase()));
        let first = chat.answer("Vuelva a las");
        chat.deliver(&[&chat.press(from, &first, "Voy a salir")]);
        let away = chat.answer("Ya volví");
        chat.deliver(&[&chat.press("573119999999", &away, "Cancelar mi turno")]);
        chat.answer("No encontramos");
        chat.deliver(&[&chat.press(from, &away, "Ya volví")]);
        chat.answer("Voy a salir");
        chat.deliver(&[&chat.written(from, json!({"type": "audio"}))]);
        chat.answer("personas antes que usted");
        chat.deliver(&[&chat.press(from, &first, "Cancelar mi turno")]);
        chat.answer("lo reactiven");
        assert_eq!(chat.branch.numbers_kept(), 0);
    }
    assert_eq!(chat.meta.lock().unwrap().refused, [0; 0]);
    chat.branch.visitor(Role::Kiosk).get("/line/centro/tickets/1").says("News on WhatsApp");
    chat.branch.app.assert_sound();
}

#[test]
fn only_a_signed_delivery_with_the_right_code_is_heard() {
    let chat = Chat::open();
    let (greeting, stranger) = (chat.greeting(), chat.branch.app.stranger());
    let hook = |token| {
        stranger.get(&format!("/webhooks/whatsapp?hub.mode=subscribe&hub.verify_token={token}&hub.challenge=4711"))
    };
    assert_eq!((hook("word").text(), hook("other").status), ("4711".into(), 403));

    let message = chat.written(ANA, json!({"type": "text", "text": {"body": greeting}}));
    chat.post(&json!({"metadata": {"phone_number_id": "555"}, "messages": [message]}), "guess").expect(403);
    chat.post(&json!({"metadata": {"phone_number_id": "556"}, "messages": [message]}), "secret").expect(200);
    chat.post(
        &json!({"metadata": {"phone_number_id": "555"}, "messages": [1, {"from": ANA}, {"timestamp": "9".repeat(18)}]}),
        "secret",
    )
    .expect(200);
    assert!(chat.taken().is_empty());
    for guess in [greeting.replace("-7-", "-6-"), "7".into(), "#centro-7-".into()] {
        chat.say(ANA, &guess);
        chat.answer("No encontramos");
    }
    chat.say(ANA, "hola");
    assert!(chat.taken().is_empty() && chat.branch.numbers_kept() == 0);
}

#[test]
fn repeated_late_and_disordered_deliveries_do_nothing_by_surprise() {
    let chat = Chat::open();
    let hello = chat.say(ANA, &chat.greeting());
    let first = chat.answer("Turno 7");
    chat.wait(60);
    chat.deliver(&[&hello, &hello]);
    assert!(chat.taken().is_empty());

    chat.deliver(&[&chat.press(ANA, &first, "Voy a salir")]);
    let away = chat.answer("Ya volví");
    let [out, back] = [chat.press(ANA, &first, "Voy a salir"), chat.press(ANA, &away, "Ya volví")];
    chat.deliver(&[&back]);
    chat.answer("Voy a salir");
    chat.wait(10);
    chat.deliver(&[&out, &back]);
    assert!(chat.answer("No hicimos ese cambio").to_string().contains("Voy a salir"));

    let give_up = chat.press(ANA, &first, "Cancelar mi turno");
    chat.wait(11 * 60);
    chat.deliver(&[&give_up]);
    assert!(chat.answer("No hicimos ese cambio").to_string().contains("Cancelar mi turno"));

    let earlier = chat.written(ANA, json!({"type": "text", "text": {"body": chat.greeting()}}));
    chat.say(ANA, "Baja.");
    chat.answer("No le escribiremos");
    chat.deliver(&[&hello, &earlier]);
    assert!(chat.taken().is_empty() && chat.branch.numbers_kept() == 0);
    chat.say(ANA, &chat.greeting());
    chat.answer("Turno 9");
}

#[test]
fn nobody_is_sent_home_while_the_counters_may_be_calling_aloud() {
    let chat = Chat::open();
    chat.say(ANA, &chat.greeting());
    chat.answer("Turno 7");
    for hours in [9, 8] {
        chat.wait(hours * 3600);
        assert!(chat.taken().is_empty());
    }
    chat.branch.configure(json!({"calls": 3}));
    assert!(chat.taken().is_empty());
    chat.wait(6 * 3600);
    chat.answer("sábado 30");
}

#[test]
fn a_number_is_erased_as_its_owner_writes_it() {
    let chat = Chat::open();
    for (sender, typed) in [("5215512345678", "+52 55 1234 5678"), ("5491123456789", "+54 11 2345-6789")] {
        chat.say(sender, &chat.greeting());
        chat.answer("Vuelva a las");
        let erase = [("document", typed), ("action", "erase"), ("sure", "true")];
        chat.branch.app.admin().form("/admin/privacy", &erase).expect(303);
        assert_eq!(chat.branch.numbers_kept(), 0);
    }
}

#[test]
fn nothing_is_said_outside_the_window_and_each_error_has_its_fate() {
    let chat = Chat::open();
    let (greeting, admin) = (chat.greeting(), || chat.branch.app.admin());
    admin().form("/admin/messages", &[("channel", "whatsapp")]).expect(303);
    for (code, said) in [
        (190, "did not accept the credentials"),
        (131_042, "payment problem"),
        (131_026, "could not be delivered"),
        (130_429, "will be tried again"),
    ] {
        chat.meta.lock().unwrap().fault = Some(code);
        chat.say(ANA, &greeting);
        assert!(chat.taken().is_empty());
        admin().get("/admin/messages").says(said).hides(ANA);
    }
    admin().form("/admin/messages", &[("channel", "whatsapp")]).expect(409).says("130429");
    chat.meta.lock().unwrap().fault = None;
    chat.wait(15);
    chat.answer("Turno 7");

    // It is not reached on Friday, and then the weekend is closed.
    chat.wait(7 * 3600);
    chat.branch.visitor(Role::Manager).form("/line/centro/office", &[("change", "close-now")]).expect(303);
    chat.answer("sábado 30");
    chat.wait(2 * 3600);
    chat.wait(7 * 3600 + 60);
    chat.branch.configure(json!({"holidays": ["2024-03-30"]}));
    chat.answer("domingo 31");
    chat.wait(10 * 3600);
    chat.branch.configure(json!({"holidays": ["2024-03-30", "2024-03-31"]}));
    assert!(chat.taken().is_empty() && !chat.meta.lock().unwrap().refused.contains(&131_047));
    admin().get("/admin/messages").says("<strong>1:</strong> More than 24 hours");

    let status = json!({"id": "wamid.ours", "status": "failed", "timestamp": chat.wait(1).to_string(), "recipient_id": ANA, "errors": [{"code": 131_047}]});
    chat.post(&json!({"metadata": {"phone_number_id": "555"}, "statuses": [status, status]}), "secret").expect(200);
    assert_eq!(admin().get("/admin/messages").text().matches("<strong>1:</strong> More than 24 hours").count(), 2);
}

#[test]
fn a_chat_is_told_when_another_takes_its_ticket() {
    let chat = Chat::open();
    let greeting = chat.greeting();
    chat.say(ANA, &greeting);
    chat.answer("Turno 7");
    chat.say("573119999999", &greeting);
    let taken = chat.taken();
    assert!(
        taken.len() == 2
            && taken.iter().any(|it| it["to"].to_string().contains(ANA) && it.to_string().contains("otro chat")),
        "{taken:?}"
    );
    assert_eq!(chat.branch.numbers_kept(), 1);
}
