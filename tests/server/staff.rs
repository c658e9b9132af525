//! Putting a member of staff right.

use crate::app::App;
use crate::support::Client;

const PASSWORD: &str = "a long enough password";

/// An administrator who is also a manager, signed in, and the path of her page.
fn ana(app: &App, admin: &Client) -> (Client, String) {
    admin.open_branch();
    let (ana, invitee) = (app.stranger(), [("name", "Ana"), ("email", "ana@exmaple.org"), ("role", "manager")]);
    let link = admin.form("/admin/staff", &invitee).between("/invitation/", "<");
    ana.form(&format!("/invitation/{link}"), &[("password", PASSWORD)]).expect(303);
    admin.form("/line/branch/team", &invitee).expect(303);
    (ana, format!("/admin/staff/{}", admin.get("/admin/staff?q=ana%40").between("href=\"/admin/staff/", "\"")))
}

#[test]
fn a_corrected_address_shuts_out_whoever_had_the_wrong_one_and_keeps_the_roles() {
    let app = App::start();
    let admin = app.admin();
    let (stranger, page) = ana(&app, &admin);
    let form = || admin.get(&page).form_with("email");

    form().set("name", "Ana Ruiz").send(&admin).expect(303);
    stranger.get("/").says("Ana Ruiz");
    let own = admin.get("/account").between(" · ", "@example.org").rsplit(' ').next().unwrap().to_owned();
    form().set("email", &format!("{own}@example.org")).send(&admin).expect(422).says("Another account");
    let link = form().set("email", "Ana@example.org").send(&admin).expect(200).between("/invitation/", "<");

    stranger.get("/admin").expect(303);
    stranger.form("/sign-in", &[("email", "ana@example.org"), ("password", PASSWORD)]).expect(422);
    let ana = app.stranger();
    ana.form(&format!("/invitation/{link}"), &[("password", "another long password")]).expect(303);
    ana.get(&page).expect(200).says("ana@example.org").says("A branch");
}

#[test]
fn the_administrators_role_is_removed_by_itself_and_never_from_oneself() {
    let app = App::start();
    let admin = app.admin();
    let (ana, page) = ana(&app, &admin);

    ana.form(&format!("{page}/demote"), &[]).expect(409);
    admin.form(&format!("{page}/demote"), &[]).expect(303);

    ana.get("/admin").expect(403);
    ana.get("/line/branch/settings").expect(200);
}

#[test]
fn with_passwords_off_no_page_speaks_of_one() {
    let app = App::with(|config| config.passwords_off = true);
    let setup = app.block_on(ventanilla_app::people::setup::link(&app.operations)).unwrap().unwrap();
    let admin = app.stranger();
    let mut pages = vec![admin.get(&setup)];
    let first =
        [("institution", "U"), ("country", "cl"), ("seats", "true"), ("name", "Ana"), ("email", "ana@example.org")];
    admin.form(&setup, &first).expect(303);

    let invited = admin.form("/admin/staff", &[("name", "Eva"), ("email", "eva@example.org")]);
    let person = format!("/admin/staff/{}", invited.between("href=\"/admin/staff/", "\""));
    let link = format!("/invitation/{}", invited.between("/invitation/", "<"));
    pages.extend(["/account", "/admin/staff", &person].map(|path| admin.get(path).expect(200)));
    pages
        .extend(["/", "/sign-in", "/forgot-password", &link, "/invitation/spent"].map(|path| app.stranger().get(path)));

    for page in pages.into_iter().chain([invited]) {
        page.hides("assword");
    }
}
