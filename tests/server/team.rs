//! Invitations, forgotten passwords, and the API of a place's people.

use serde_json::json;
use ventanilla_store::people::accounts::Role;

use crate::accounts::{PASSWORD, colleague, sign_in};
use crate::app::App;
use crate::support::Client;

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
    app.stranger().get(&fresh).expect(410).says("sign in from the home page");
    sign_in(&app.stranger(), "ana@example.org", "something brand new").expect(303);
}

#[test]
fn an_invitation_is_issued_again_until_it_is_accepted() {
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
}

fn invite(inviter: &Client, name: &str) -> String {
    let invited = inviter.post(TEAM, json!({"name": name, "email": format!("{name}@example.org"), "role": "officer"}));
    invited.json()["link"].as_str().unwrap().to_owned()
}

fn make_admin(app: &App, name: &str) -> String {
    let page = app.admin().form("/admin/staff", &[("name", name), ("email", &format!("{name}@example.org"))]);
    format!("/invitation/{}", page.expect(200).between("/invitation/", "<"))
}

#[test]
fn a_link_that_an_officer_saw_never_makes_him_administrator() {
    let app = App::start();
    app.admin().open_round();
    let officer = app.staff(Role::Officer, "round");

    for accepts_first in [true, false] {
        let name = format!("rector{accepts_first}");
        let (kept, intruder, rector) = (invite(&officer, &name), app.stranger(), app.stranger());
        let use_kept = || drop(intruder.form(&kept, &[("password", PASSWORD)]).expect(303));
        accepts_first.then(use_kept);
        let own = make_admin(&app, &name);
        (!accepts_first).then(use_kept);
        intruder.get("/admin").expect(403);

        rector.form(&own, &[("password", "only the rector knows")]).expect(303);
        rector.get("/admin").expect(200);
        intruder.get("/admin").expect(303);
        assert_ne!(sign_in(&intruder, &format!("{name}@example.org"), PASSWORD).status, 303);
    }
}

#[test]
fn an_invitation_dies_with_its_role_and_with_whoever_saw_it() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    let officer = app.staff(Role::Officer, "round");
    let id_of = |name: &str| {
        let team = admin.get(TEAM).json();
        team["team"].as_array().unwrap().iter().find(|member| member["name"] == name).unwrap()["id"].to_string()
    };

    let removed = invite(&officer, "luis");
    admin.post(&format!("{TEAM}/{}/removal", id_of("luis")), json!({"role": "officer"})).expect(204);
    app.stranger().get(&removed).expect(410);

    let (disabled, seen) = (invite(&admin, "eva"), invite(&officer, "olga"));
    for name in ["eva", "Test officer"] {
        admin.form(&format!("/admin/staff/{}/disable", id_of(name)), &[]).expect(303);
    }
    invite(&admin, "eva");
    app.stranger().get(&disabled).expect(410);
    app.stranger().form(&seen, &[("password", PASSWORD)]).expect(410);
}

#[test]
fn a_table_invites_everybody_or_names_its_wrong_cells() {
    let app = App::start();
    let admin = app.admin();
    admin.open_branch();
    let upload = |rows: &str| {
        let table = format!("Nombre;Correo;Rol\nAna;ana@example.org;\n{rows}");
        admin.upload_and_confirm("/line/branch/team/table", &[], &[("file", "equipo.csv", table.as_bytes())])
    };
    upload("Luis;luis;jefe\n").expect(422).says("cell B3").says("cell C3");
    admin.get("/line/branch/team").hides("ana@example.org");
    upload("Luis;luis@example.org;jefe\n").says("Use one of these roles: ").says("\"card\" open>");
    upload("Luis;ANA@example.org;\n").expect(422).says("cell B3");
    let links = upload("Luis;luis@example.org;MANAGER\n").expect(200).form_with("links");
    assert_eq!(links.value("links").matches("/invitation/").count(), 2);
    assert!(links.send(&admin).expect(200).header("content-disposition").contains("invitations-branch.xlsx"));
    let no_addresses = [("file", "team.csv", &b"nombre;rol\nAna;clerk\n"[..])];
    admin.upload("/line/branch/team/table", &[], &no_addresses).expect(422).says("“email”");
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
