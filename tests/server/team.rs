//! Invitations, forgotten passwords, and the API of a place's people.

use serde_json::json;
use ventanilla_store::accounts::Role;

use crate::accounts::{PASSWORD, colleague, sign_in};
use crate::app::App;

const TEAM: &str = "/api/v1/rounds/round/team";

#[test]
fn a_forgotten_password_is_replaced_by_a_mailed_link_that_lasts_an_hour() {
    let app = App::with_mail();
    colleague(&app, "ana@example.org");
    let ask = |email| app.stranger().form("/forgot-password", &[("email", email)]).location();
    assert_eq!(ask("ANA@example.org"), ask("nobody@example.org"));
    let link = || {
        let [(_, _, body)] = &app.outbox()[..] else { panic!("{:?}", app.outbox()) };
        body.lines().find(|line| line.starts_with("http")).unwrap().to_owned()
    };

    let expired = link();
    app.advance(3601);
    app.stranger().get(&expired).expect(410);
    sign_in(&app.stranger(), "ana@example.org", PASSWORD).expect(303);
    let fresh = link();
    app.stranger().form(&fresh, &[("password", "something brand new")]).expect(303);
    app.stranger().get(&fresh).expect(410).says("sign in with it");
    sign_in(&app.stranger(), "ana@example.org", "something brand new").expect(303);
}

#[test]
fn an_invitation_is_issued_again_until_it_is_accepted_but_not_for_a_role_elsewhere() {
    let app = App::start();
    app.admin().open_round();
    let officer = app.staff(Role::Officer, "round");
    let invite = |name: &str| {
        let link = officer.post(TEAM, json!({"name": name, "email": format!("{name}@example.org"), "role": "officer"}));
        let team = officer.get(TEAM).json();
        let id = &team["team"].as_array().unwrap().iter().find(|member| member["name"] == name).unwrap()["id"];
        (link.json()["link"].as_str().unwrap().to_owned(), format!("{TEAM}/{id}"))
    };

    let (first, luis) = invite("luis");
    let second = officer.post(&format!("{luis}/invitation"), json!({})).expect(200).json();
    app.stranger().get(&first).expect(410);
    app.stranger().form(second["link"].as_str().unwrap(), &[("password", PASSWORD)]).expect(303);
    officer.post(&format!("{luis}/invitation"), json!({})).expect(409).says("already accepted");
    officer.post(&format!("{luis}/removal"), json!({"role": "officer"})).expect(204);
    officer.get(TEAM).hides("luis");

    let (_, eva) = invite("eva");
    app.admin().form("/admin/staff", &[("name", "eva"), ("email", "eva@example.org")]).expect(303);
    officer.post(&format!("{eva}/invitation"), json!({})).expect(409).says("only an administrator");
}

#[test]
fn a_table_invites_everybody_or_names_its_wrong_cells() {
    let app = App::start();
    let admin = app.admin();
    admin.open_branch();
    let upload = |rows: &str| {
        let table = format!("Nombre;Correo;Rol\nAna;ana@example.org;\n{rows}");
        admin.upload("/line/branch/team/table", &[], &[("file", "equipo.csv", table.as_bytes())])
    };
    upload("Luis;luis;jefe\n").expect(422).says("cell B3").says("cell C3").hides("ana@example.org");
    upload("Luis;luis@example.org;jefe\n").says("Use one of these roles: ").says("\"card\" open>");
    assert_eq!(upload("Luis;luis@example.org;MANAGER\n").expect(200).text().matches("/invitation/").count(), 2);
    let team = admin.get("/api/v1/branches/branch/team").json();
    assert_eq!([0, 1].map(|at| &team["team"][at]["role"]), ["clerk", "manager"]);
}

#[test]
fn screens_and_archiving_are_in_the_api() {
    let app = App::start();
    let (admin, kiosk, screens) = (app.admin(), app.stranger(), "/api/v1/branches/branch/screens");
    admin.open_branch();
    let add = || admin.key("1").post(screens, json!({"name": "Entrada", "role": "kiosk"})).expect(201).json();
    let added = add();
    kiosk.form(added["link"].as_str().unwrap(), &[]).expect(303);
    assert!(add()["link"].is_null(), "a repeat leaves the screen paired");
    assert_eq!(admin.get(screens).json()["screens"][0]["paired"], true);

    let archive =
        |archived| admin.json("PUT", "/api/v1/branches/branch/archived", json!({"archived": archived})).expect(204);
    let revoke = || admin.json("DELETE", &format!("{screens}/{}", added["id"]), json!({}));
    archive(true);
    revoke().expect(409);
    archive(false);
    revoke().expect(204);
    kiosk.get("/line/branch/kiosk").expect(403);
}
