//! What makes the pages an institution's own, and what each person's home shows.

use serde_json::json;
use ventanilla_app::model::{Desk, Role};

use crate::app::App;

#[test]
fn the_logo_the_colour_and_the_contact_reach_pages_slips_and_letters() {
    let app = App::with_mail();
    let admin = app.admin();
    admin.open_branch();
    let look =
        [("colour", "#ffe000"), ("address", "Calle <1>"), ("telephone", "601 555 0100"), ("email", "Hola@example.org")];
    admin.upload("/admin/look", &look, &[("logo", "logo.svg", b"<svg/>")]).expect(422).says("PNG or JPEG");
    admin.upload("/admin/look", &[("colour", "red; x")], &[]).expect(422);
    admin.upload("/admin/look", &look, &[("logo", "logo.png", b"\x89PNG")]).expect(303);

    let home = app
        .stranger()
        .get("/")
        .says("src=\"/logo?")
        .says("href=\"tel:6015550100\"")
        .says("hola@example.org")
        .hides("<1>");
    let colours = app.stranger().get(&format!("/assets/colours/{}", home.between("/assets/colours/", "\"")));
    colours.says("--brand: #ffe000").says("--accent: #334155");
    assert_eq!(app.stranger().get("/logo").header("content-type"), "image/png");

    let manager = app.staff(Role::Manager, "branch");
    let contact = manager.get("/line/branch/contact").form_with("address");
    contact.set("address", "Plaza Norte, local 4").send(&manager).expect(303);
    let ticket = manager.form("/line/branch/tickets", &[("class", "ordinary")]).location();
    for page in [ticket.as_str(), "/line/branch/kiosk/test"] {
        manager
            .get(page)
            .expect(200)
            .says("src=\"/logo?")
            .says("Plaza Norte, local 4")
            .says("601 555 0100")
            .hides("Calle");
    }
    manager.form("/line/branch/team", &[("name", "Eva"), ("email", "eva@example.org"), ("role", "clerk")]).expect(200);
    assert!(
        app.outbox()[0].2.ends_with("Plaza Norte, local 4\n601 555 0100\nhola@example.org\n"),
        "{:?}",
        app.outbox()
    );

    admin.upload("/admin/look", &[("remove_logo", "true")], &[]).expect(303);
    app.stranger().get("/").says("Calle").hides("/logo?");
}

#[test]
fn a_place_gets_a_short_name_made_from_its_name_and_the_institutions_time_zone() {
    let app = App::start();
    let admin = app.admin();
    admin.get("/admin").form_with("country").set("name", "U").set("time_zone", "America/Lima").send(&admin).expect(303);
    let create = |name| admin.form("/new/seats", &[("name", name)]).location();

    let made = ["Ingeniería, 2027-1", "ingenieria 2027/1", "¿?"].map(create);

    assert_eq!(
        made,
        ["ingenieria-2027-1", "ingenieria-2027-1-2", "seats"]
            .map(|it| format!("/seats/{it}/office?done=seats-created"))
    );
    assert_eq!(admin.get("/api/v1/rounds/seats/settings").json()["time_zone"], "America/Lima");
}

#[test]
fn a_home_has_ones_own_places_even_once_they_are_archived() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    admin.post("/api/v1/rounds", json!({"name": "Medicine"})).expect(201);
    let roster = [("file", "roster.csv", &b"document,name,pappi\n123,Ana Ruiz,4.0\n"[..])];
    admin.upload("/api/v1/rounds/round/files/roster", &[], &roster).expect(200);
    let (student, officer) = (app.student(Desk::Seats, "round", "123"), app.staff(Role::Officer, "round"));

    admin.json("PUT", "/api/v1/rounds/round/archived", json!({"archived": true})).expect(204);

    student.get("/").says("Hello, Ana Ruiz").says("A round").says("Archived").hides("Medicine");
    officer.get("/").says("/seats/round/office").hides("Medicine");
    app.stranger().get("/").says("Medicine").hides("A round");
    app.stranger().get("/places").says("A round");
}
