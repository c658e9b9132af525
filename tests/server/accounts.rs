//! Staff: setting up, signing in, invitations, passwords and tokens.

use crate::app::App;
use crate::support::{Client, Database, Process, Reply};

pub(crate) const PASSWORD: &str = "correct horse battery";

fn secret(reply: Reply) -> String {
    reply.expect(200).between("<code id=\"secret\">", "</code>")
}

/// Invites an administrator, who accepts and is then signed in.
pub(crate) fn colleague(app: &App, email: &str) -> Client {
    let link = secret(app.admin().form("/admin/staff", &[("name", "Ana Solís"), ("email", email)]));
    let colleague = app.stranger();
    colleague.form(&link, &[("password", PASSWORD)]).expect(303);
    colleague
}

pub(crate) fn sign_in(client: &Client, email: &str, password: &str) -> Reply {
    client.form("/sign-in", &[("email", email), ("password", password)])
}

#[test]
fn a_new_server_prints_a_link_that_creates_the_first_administrator_once() {
    let database = Database::new();
    let mut server = Process::serve(&database, &[]);
    let (link, browser) = (server.next_link(), server.client());
    let form = |password| {
        [
            ("institution", "Banco"),
            ("country", "pe"),
            ("line", "true"),
            ("name", "Ana"),
            ("email", "Ana@Example.org"),
            ("password", password),
        ]
    };

    browser.form(&link, &form("short")).expect(422).says("Use from 10 to").says("value=\"Banco\"");
    browser.form(&link, &form(PASSWORD)).expect(303);

    let settings = browser.get("/admin").expect(200).says("Banco").form_with("country");
    assert_eq!(
        ["time_zone", "phone_prefix", "seats", "line"].map(|it| settings.value(it)),
        ["America/Lima", "+51", "", "true"]
    );
    browser.get("/").says("/new/line").hides("/new/seats").hides("/new/grades");
    server.client().form(&link, &form(PASSWORD)).expect(410);
    assert_eq!(server.client().get(&link).location(), "/");
    server.client().get("/").says(">Sign in</a>");

    let reset = database.run(&["password", "reset", "ana@example.org", "--public-url", &server.url]);
    server.client().form(&reset, &[("password", "a different password")]).expect(303);
    browser.get("/admin").expect(303);
    sign_in(&browser, "ana@example.org", "a different password").expect(303);
}

#[test]
fn a_session_has_a_safe_cookie_and_ends_on_signing_out_or_with_time() {
    let app = App::with(|config| config.public_url = "https://ventanilla.example.org".parse().unwrap());
    let link = secret(app.admin().form("/admin/staff", &[("name", "Ana"), ("email", "ana@example.org")]));
    let path = link.strip_prefix("https://ventanilla.example.org").unwrap();
    app.stranger().form(path, &[("password", PASSWORD)]).expect(303);

    let (first, second) = (app.stranger(), app.stranger());
    let reply = sign_in(&first, " ANA@example.org", PASSWORD).expect(303);
    let cookie = reply.header("set-cookie");
    assert!(["HttpOnly", "SameSite=Lax", "Secure"].iter().all(|flag| cookie.contains(flag)), "{cookie}");
    let stolen = app.stranger().header("cookie", cookie.split(';').next().unwrap());
    stolen.get("/admin").expect(200);
    first.form("/sign-out", &[]).expect(303);
    stolen.get("/admin").expect(303);

    sign_in(&second, "ana@example.org", PASSWORD).expect(303);
    app.advance(13 * 3600);
    assert_eq!(second.get("/admin/staff").location(), "/sign-in?next=%2Fadmin%2Fstaff");
}

#[test]
fn signing_in_goes_on_only_to_a_page_of_this_site() {
    let app = App::start();
    colleague(&app, "ana@example.org");
    for (next, expected) in
        [("/admin?a=1", "/admin?a=1"), ("//example.org", "/"), ("/\\example.org", "/"), ("https://example.org", "/")]
    {
        let reply =
            app.stranger().form("/sign-in", &[("email", "ana@example.org"), ("password", PASSWORD), ("next", next)]);
        assert_eq!(reply.location(), expected);
    }
}

#[test]
fn changing_a_password_needs_the_old_one_and_ends_other_sessions() {
    let app = App::start();
    let (here, elsewhere) = (colleague(&app, "ana@example.org"), app.stranger());
    sign_in(&elsewhere, "ana@example.org", PASSWORD).expect(303);

    here.form("/account", &[("current", "a wrong guess"), ("password", "something brand new")]).expect(422);
    here.form("/account", &[("current", PASSWORD), ("password", "something brand new")]).expect(303);

    here.get("/admin").expect(200);
    elsewhere.get("/admin").expect(303);
    sign_in(&elsewhere, "ana@example.org", PASSWORD).expect(422);
}

#[test]
fn inviting_someone_who_has_an_account_gives_no_link_to_it() {
    let app = App::start();
    colleague(&app, "ana@example.org");
    app.admin().open_round();
    let officer = app.staff(ventanilla_store::people::accounts::Role::Officer, "round");
    let invite =
        |email, role| officer.form("/seats/round/team", &[("name", "Someone"), ("email", email), ("role", role)]);

    assert!(invite("ana@example.org", "officer").location().contains("done=role-added"));
    invite("luis@example.org", "admin").expect(422);

    let luis = app.stranger();
    luis.form(&secret(invite("luis@example.org", "officer")), &[("password", PASSWORD)]).expect(303);
    luis.get("/seats/round/team").expect(200).says("ana@example.org");
    luis.get("/admin").expect(403);
}

#[test]
fn a_disabled_account_is_out_at_once() {
    let app = App::start();
    let (ana, admin) = (colleague(&app, "ana@example.org"), app.admin());
    let id = admin.get("/admin/staff?q=ana%40").between("href=\"/admin/staff/", "\"");

    ana.get(&format!("/admin/staff/{id}")).expect(200).hides(&format!("{id}/disable"));
    ana.form(&format!("/admin/staff/{id}/disable"), &[]).expect(409);
    admin.form(&format!("/admin/staff/{id}/disable"), &[]).expect(303);

    ana.get("/admin").expect(303);
    sign_in(&ana, "ana@example.org", PASSWORD).expect(422);
}

#[test]
fn a_token_holds_one_role_is_stored_hashed_and_can_be_revoked() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    let form = [("once", "1"), ("name", "Registro"), ("role", "officer/round")];
    let token = secret(admin.form("/admin/tokens", &form));
    assert!(admin.form("/admin/tokens", &form).location().contains("token-exists"));
    assert!(
        admin.get("/admin/tokens").between("<option", "</option>").contains("value=\"\""),
        "no role is the default"
    );
    let serve = |token| app.stranger().token(token).post(crate::support::desks::SERVE, serde_json::json!({}));

    assert_eq!(app.database.run(&["token", "list"]).lines().count(), 1, "a form sent twice makes one token");

    serve(&token).expect(204);
    app.stranger().token(&token).get("/metrics").expect(403);
    assert!(!app.database.run(&["backup", "-"]).contains(&token));

    let id = admin.get("/admin/tokens").between("name=\"token\" value=\"", "\"");
    admin.form("/admin/tokens/revoke", &[("token", &id)]).expect(303);
    serve(&token).expect(401);
}

#[test]
fn a_screen_is_paired_once_and_stays_paired_until_revoked() {
    let app = App::start();
    let manager = app.admin();
    manager.open_branch();
    let link = secret(manager.form("/line/branch/screens", &[("name", "Entrada"), ("role", "kiosk")]));
    let kiosk = app.stranger();
    manager.get("/line/branch/screens").says("Not paired yet");

    assert_eq!(kiosk.form(&link, &[]).location(), "/line/branch/kiosk");
    manager.get("/line/branch/screens").says("Entrada").hides("Not paired yet");
    app.stranger().form(&link, &[]).expect(410);
    app.stranger().get(&link).expect(410);
    assert_eq!(kiosk.get(&link).location(), "/");
    app.advance(90 * 86_400);
    kiosk.form("/sign-out", &[]);
    kiosk.get("/line/branch/kiosk").expect(200);

    let manager = app.admin();
    let id = manager.get("/line/branch/screens").between("name=\"screen\" value=\"", "\"");
    manager.form("/line/branch/screens/revoke", &[("screen", &id)]).expect(303);
    kiosk.get("/line/branch/kiosk").expect(403).says("not paired");
}
