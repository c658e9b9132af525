//! The API takes nothing that it does not understand, and has the guards that the pages have.

use serde_json::{Value, json};

use crate::app::App;
use crate::support::Client;
use crate::support::desks::{FILE, request};

const ROUND: &str = "/api/v1/rounds/round";
const COURSE: &str = "/api/v1/courses/course";

fn with_places() -> (App, Client) {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    admin.open_branch();
    admin.post("/api/v1/courses", json!({"slug": "course", "name": "A course", "term": "2027-1"})).expect(201);
    (app, admin)
}

#[test]
fn every_route_refuses_an_unknown_parameter_and_an_unknown_field() {
    let (_app, admin) = with_places();
    let description = admin.get("/api/openapi.json").json();
    let mut routes = 0;

    for (pattern, operations) in description["paths"].as_object().unwrap() {
        let slug = [("rounds", "round"), ("courses", "course"), ("branches", "branch")];
        let slug = slug.iter().find(|(places, _)| pattern.contains(places)).map_or("", |(_, slug)| slug);
        let path = pattern.replace("{slug}", slug).replace("{topic}", "roster");
        let path = ["{id}", "{n}", "{form}", "{group}", "{file}", "{code}"]
            .iter()
            .fold(path, |path, name| path.replace(name, "1"));

        for (method, operation) in operations.as_object().unwrap() {
            let method = method.to_uppercase();
            let mut replies = vec![admin.send(&method, &format!("{path}?stray=1"), "", Vec::new()).unwrap()];
            if operation["requestBody"]["content"]["multipart/form-data"].is_object() {
                replies.push(admin.upload(&path, &[("stray", "1")], &[]));
            } else if method != "GET" {
                replies.push(admin.json(&method, &path, json!({"stray": 1})));
            }
            for reply in replies {
                assert_eq!(
                    (reply.status, &reply.json()["errors"][0]["place"]),
                    (422, &json!("stray")),
                    "{method} {path}"
                );
            }
            routes += 1;
        }
    }
    assert!(routes > 80, "{routes}");

    let services =
        json!({"services": [{"code": "C", "name": "Caja", "service_minutes": 3, "counters": [1], "mian": [1]}]});
    admin.json("PUT", "/api/v1/branches/branch/services", services).expect(422).says("services[0].mian");
    admin.get(&format!("{FILE}?status=pendng")).expect(422);
    admin.get("/seats/round/office?utm_source=mail").expect(200);
}

#[test]
fn a_flag_that_cannot_be_read_changes_nothing() {
    let (app, admin) = with_places();
    let (path, roster) = (format!("{ROUND}/files/roster"), "document,credits,weighted sum\n1,10,40\n".as_bytes());
    let file = ("file", "roster.csv", roster);

    for unreadable in ["True", "1", "yes", ""] {
        admin.upload(&path, &[("preview", unreadable)], &[file]).expect(422).says("true or false");
    }
    admin.upload(&path, &[("preview", "false"), ("preview", "true")], &[file]).expect(422);
    admin.upload(&path, &[], &[file, file]).expect(422);
    admin.upload(&format!("{path}?preview=true"), &[], &[file]).expect(422);
    admin.upload(&path, &[("preview", "true")], &[file]).expect(200);
    assert_eq!(app.database.count("members"), 0);
}

#[test]
fn what_an_edit_leaves_out_stays_and_null_clears_it() {
    let (_app, admin) = with_places();
    let settings = format!("{ROUND}/settings");
    let put = |body: Value| admin.json("PUT", &settings, body);

    put(json!({"cap": 2, "last_day": "2100-03-26", "filing_opens": "2100-03-01T08:00:00Z"})).expect(204);
    put(json!({"time_zone": "America/Lima", "offer_hours": 6})).expect(204);
    let read = admin.get(&settings).json();
    assert_eq!([&read["name"], &read["cap"], &read["last_day"]], [&json!("A round"), &json!(2), &json!("2100-03-26")]);
    put(read.clone()).expect(204);
    assert_eq!(admin.get(&settings).json(), read);
    put(json!({"cap": null})).expect(204);
    put(json!({"name": null})).expect(422);
    let read = admin.get(&settings).json();
    assert_eq!([&read["cap"], &read["offer_hours"]], [&Value::Null, &json!(6)]);

    let professor = |body| admin.post(&format!("{COURSE}/groups"), body).json()["groups"][0]["professor"].clone();
    assert_eq!(professor(json!({"group": "1", "professor": "Ruiz"})), "Ruiz");
    assert_eq!(professor(json!({"group": "1"})), "Ruiz");
    assert_eq!(professor(json!({"group": "1", "professor": null})), "");

    let offers_slots = |appointments: Option<Value>| {
        let mut service = json!({"code": "C", "name": "Caja", "service_minutes": 3, "counters": [1]});
        service.as_object_mut().unwrap().extend(appointments.map(|it| ("appointments".to_owned(), it)));
        admin.json("PUT", "/api/v1/branches/branch/services", json!({"services": [service]})).expect(204);
        admin.get("/api/v1/branches/branch/slots").json()["slots"] != json!([])
    };
    let sent = [Some(json!({"slot_minutes": 30, "per_slot": 1})), None, Some(Value::Null)];
    assert_eq!(sent.map(offers_slots), [true, true, false]);

    admin.post(&format!("{ROUND}/requirements"), json!({"column": "Aval"})).expect(422);
    admin.json("PUT", &format!("{COURSE}/columns"), json!({"column": "Tarea 1"})).expect(422);
}

#[test]
fn a_slip_that_a_page_catches_is_caught_by_its_route() {
    let (_app, admin) = with_places();
    admin.post(FILE, request("1.020.304.050", 400)).expect(201);
    let figures = |more: Value| {
        let mut body = json!({"document": "2", "course": "A", "credits": 16});
        body.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        body
    };
    let (actions, appeal) = (format!("{FILE}/1/actions"), json!({"document": "9", "text": "No drop"}));

    for (path, body, status, says) in [
        (FILE.to_owned(), figures(json!({"weighted_sum": "4.2"})), 422, "looks like the average"),
        (FILE.to_owned(), figures(json!({"weighted_sum": "48", "pappi": "4.2"})), 422, "3.000"),
        (actions.clone(), json!({"action": "confirm", "credits": 16, "weighted_sum": "4.2"}), 422, "the average"),
        (actions, json!({"action": "hold"}), 422, "reason"),
        (format!("{ROUND}/marks"), json!({}), 422, "Tick"),
        (format!("{ROUND}/teachers/mail"), json!({}), 409, "no mail"),
        (format!("{ROUND}/codes"), json!({"document": "9"}), 422, "Nobody on the list"),
        (format!("{COURSE}/appeals"), appeal, 422, "name"),
    ] {
        admin.post(&path, body).expect(status).says(says);
    }
    admin.json("PUT", &format!("{COURSE}/publication"), json!({"appeals_until": "2100-01-01T00:00"})).expect(409);
    admin.get(&format!("{FILE}/1")).says("\"1020304050\"");
}
