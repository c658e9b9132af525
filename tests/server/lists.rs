//! The table that every list is shown in.

use serde_json::json;
use ventanilla_app::model::Desk;

use crate::app::App;
use crate::support::{Client, Reply};

/// A round of 45 students, `Ñandú 1` to `Ñandú 45`, each with a request. The later have the better averages.
fn round(app: &App) -> Client {
    let admin = app.admin();
    admin.open_round();
    let rows = |row: fn(u32) -> String| (1..=45).map(row).collect::<String>();
    let roster = format!("document,name,pappi\n{}", rows(|it| format!("{},Ñandú {it},4.{it:02}\n", 1000 + it)));
    let requests = format!("document,course\n{}", rows(|it| format!("{},C{}\n", 1000 + it, it % 2)));
    for (topic, file) in [("roster", roster), ("requests", requests)] {
        admin
            .upload(&format!("/api/v1/rounds/round/files/{topic}"), &[], &[("file", "a.csv", file.as_bytes())])
            .expect(200);
    }
    admin
}

/// The numbers of the students on a page, in order.
fn students(page: &Reply) -> Vec<u32> {
    let (body, number) = (page.between("<tbody>", "</tbody>"), |rest: &str| rest.split('<').next()?.parse().ok());
    body.split("Ñandú ").skip(1).filter_map(number).collect()
}

#[test]
fn a_list_is_sorted_searched_and_paged_by_its_links_alone() {
    let app = App::start();
    let admin = round(&app);
    let follow = |page: &Reply, before: &str| admin.get(&page.between(before, "#list\"").replace("&#38;", "&"));

    // One is put into words whole, and the others a page at a time.
    for (path, by_name) in [("codes", 2), ("requests", 1), ("allocation", 1)] {
        let get = |query: &str| admin.get(&format!("/seats/round/{path}?{query}")).expect(200);
        let first = get(&format!("sort={by_name}")).says("1 to 15 of 45").says("aria-sort=\"ascending\"");
        assert_eq!(students(&first), Vec::from_iter(1..=15), "{path}");
        assert_eq!(students(&follow(&first, "rel=\"next\" href=\"")), Vec::from_iter(16..=30), "{path}");
        assert_eq!(students(&get(&format!("sort=-{by_name}&page=99"))), Vec::from_iter((1..=15).rev()), "{path}");
        assert_eq!(students(&get("q=1.037")), [37], "{path}");
        get("q=%3Cnobody%3E").says("Nothing matches").hides("<nobody>");
        assert_eq!(students(&get("sort=-99&page=x")).len(), 15, "{path}");
    }
    assert_eq!(students(&admin.get("/seats/round/requests"))[0], 45);
    assert_eq!(students(&admin.get("/seats/round/requests?sort=3&course=C0"))[..2], [2, 4]);
    assert!(admin.get("/seats/round/courses").between("<tfoot>", "</tfoot>").contains(">45<"));
}

#[test]
fn one_action_takes_the_ticked_rows_or_those_of_every_page() {
    let app = App::start();
    let admin = round(&app);
    let version = admin.get("/api/v1/rounds/round/allocation").json()["version"].clone();
    admin.post("/api/v1/rounds/round/allocation", json!({"version": version})).expect(204);
    let left = || admin.get("/api/v1/rounds/round/requests?status=awaiting").json()["total"].clone();
    let form = |query: &str| admin.get(&format!("/seats/round/registrar?{query}")).form_with("other_rows");

    form("").set("entered", "2").send(&admin).expect(303);
    assert_eq!(left(), 44);
    form("course=C1").set("with_other_rows", "true").set("entered", "1").send(&admin).expect(303);
    assert_eq!(left(), 21);

    let (ana, eva) = (app.student(Desk::Seats, "round", "1001"), app.student(Desk::Seats, "round", "1002"));
    admin.form("/seats/round/codes", &[("action", "replace")]).expect(422).says("Tick at least one row");
    admin.form("/seats/round/codes", &[("action", "print"), ("document", "1002")]).says("Ñandú 2<").hides("Ñandú 1<");
    admin.form("/seats/round/codes", &[("action", "replace"), ("document", "1001"), ("document", "1045")]).expect(303);
    ana.get("/seats/round").expect(303);
    eva.get("/seats/round").expect(200);
}
