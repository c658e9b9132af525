//! Several branches at once, and the logo.

use serde_json::json;
use ventanilla_store::people::accounts::Role;

use super::days::save_settings;
use super::{Branch, description};

fn branches() -> Branch {
    let branch = Branch::open(json!({"closes": "16:00"}));
    branch.app.admin().post("/api/v1/branches", description(json!({"slug": "alto", "name": "Alto"}))).expect(201);
    branch
}

#[test]
fn the_worst_branch_comes_first_and_each_person_sees_only_their_own() {
    let branch = branches();
    (0..6).for_each(|_| drop(branch.ticket("ordinary")));

    let page = branch.app.admin().get("/branches").says("The wait is already over 30 minutes");

    assert!(page.between("<tbody>", "</tr>").contains("Centro"));
    branch.visitor(Role::Observer).get("/branches").says("Centro").hides("Alto");
    branch.visitor(Role::Observer).get("/branches/report").says("Centro").hides("Alto");
    branch.visitor(Role::Observer).get("/line/centro/office").expect(200).hides("<button id=");
}

#[test]
fn a_regional_manager_copies_a_branch_and_changes_it_from_another_after_a_preview() {
    let branch = branches();
    branch.offer(json!([{"code": "C", "name": "Caja", "service_minutes": 5, "counters": [1]}])).expect(204);
    let regional = branch.visitor(Role::Regional);
    regional.form("/branches/copy", &[("model", "alto"), ("name", "Sur"), ("slug", "sur")]).expect(422);
    regional.form("/branches/copy", &[("model", "centro"), ("name", "Sur"), ("slug", "sur")]).expect(303);
    regional.get("/line/sur/services").says("Caja");
    save_settings(&branch, &[("holidays", "2024-05-01")]).expect(303);

    let fields = [("model", "centro"), ("holidays", "true"), ("branch", "*"), ("confirm", "true")];
    regional.form("/branches/apply", &fields[..3]).says("New holidays: 2024-05-01").hides("Alto");
    regional.get("/line/sur/settings").hides("2024-05-01");
    regional.form("/branches/apply", &fields).expect(200);

    regional.get("/line/sur/settings").says("2024-05-01");
    branch.app.admin().get("/line/alto/settings").hides("2024-05-01");
}

#[test]
fn an_administrator_gives_a_role_at_several_branches() {
    let branch = branches();
    let admin = branch.app.admin();
    let fields = [("name", "Eva Rojas"), ("email", "eva@example.org"), ("role", "regional"), ("branch", "*")];
    admin.form("/branches/team", &fields).says("Give this link to Eva Rojas");
    admin.get("/line/alto/team").says("Eva Rojas");
}

#[test]
fn changing_several_branches_says_what_is_left_to_tick() {
    let branch = branches();
    let apply = |part, ticked| {
        branch.app.admin().form("/branches/apply", &[("model", "centro"), ("holidays", part), ("branch", ticked)])
    };
    apply("false", "alto").expect(422).says("Tick what to take over");
    apply("true", "centro").expect(422).says("other than the model");
}
