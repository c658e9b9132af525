//! Every route, tried as every role, against the tables in `access/`.
//!
//! A new route fails this test until its line is in a table. `UPDATE_SNAPSHOTS=1 cargo test` rewrites the tables from
//! what the server does; read the difference as you would a change to the rules.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use ventanilla_store::people::accounts::Role;
use ventanilla_store::places::{self, Desk};

use crate::app::App;
use crate::support::{Client, Reply};

/// The slug of the demo's oldest place of each desk, and of a new place beside it.
fn slugs(app: &App) -> BTreeMap<Desk, String> {
    let demo = app.block_on(async {
        let demo = places::all(&app.store).await.unwrap().into_iter().map(|place| (place.desk, place.slug)).collect();
        let mut tx = app.store.begin().await.unwrap();
        for desk in Desk::ALL.iter().filter(|desk| **desk != Desk::Line) {
            places::create(&mut tx, *desk, "elsewhere", "Elsewhere", &()).await.unwrap();
        }
        tx.commit().await.unwrap();
        demo
    });
    // The head office reads every branch, so this one has to be whole.
    let branch = serde_json::json!({
        "slug": "elsewhere", "name": "Elsewhere", "time_zone": "UTC", "opens": "08:00", "closes": "16:00",
        "counters": 1, "service_minutes": 5,
    });
    app.admin().post("/api/v1/branches", branch).expect(201);
    demo
}

/// Every role at the demo's places, and the same marked `*` at other places.
fn visitors(app: &App, demo: &BTreeMap<Desk, String>) -> Vec<(String, Client)> {
    let mut visitors = vec![("stranger".to_owned(), app.stranger()), ("admin".to_owned(), app.admin())];
    for (desk, slug) in demo {
        for (slug, mark) in [(slug.as_str(), ""), ("elsewhere", "*")] {
            for role in Role::ALL.iter().filter(|role| role.desk() == Some(*desk)) {
                let client = if *role == Role::Professor { app.professor(slug, "1") } else { app.staff(*role, slug) };
                visitors.push((format!("{}{mark}", role.name()), client));
            }
            if *desk != Desk::Line {
                visitors.push((format!("{}-student{mark}", desk.name()), app.student(*desk, slug, "1")));
            }
        }
    }
    visitors
}

fn desk_of(path: &str) -> Option<Desk> {
    match path.trim_start_matches("/api/v1").trim_start_matches("/new").split('/').nth(1)? {
        "seats" | "rounds" => Some(Desk::Seats),
        "grades" | "courses" | "check" | "audits" => Some(Desk::Grades),
        "line" | "branches" => Some(Desk::Line),
        _ => None,
    }
}

fn is_denied(reply: &Reply) -> bool {
    matches!(reply.status, 401 | 403)
        || reply.header("location").contains("/sign-in") && !reply.header("location").contains("done=")
}

/// Compares with a file beside the tests, or rewrites it.
#[track_caller]
pub(crate) fn assert_snapshot(name: &str, actual: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/server").join(name);
    if env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, actual).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap_or_default();
    let only_in = |one: &str, other: &str| -> Vec<String> {
        one.lines().filter(|line| !other.lines().any(|twin| twin == *line)).take(20).map(str::to_owned).collect()
    };
    assert!(
        expected == actual,
        "{name}: new {:#?}, gone {:#?}",
        only_in(actual, &expected),
        only_in(&expected, actual)
    );
}

#[test]
fn every_route_admits_exactly_the_roles_in_its_table() {
    let app = App::demo();
    let demo = slugs(&app);
    let visitors = visitors(&app, &demo);
    // The demo's first gradebook, audit and appeal are group 1's, and are none of student 1's.
    let other_group = ("professor-of-2".to_owned(), app.professor(&demo[&Desk::Grades], "2"));

    let mut routes = ventanilla_web::route_list();
    // Signing out goes last, for the obvious reason.
    routes.sort_by_key(|(method, path)| (path == "/sign-out", path.clone(), method.clone()));
    let mut tables = BTreeMap::<&str, String>::new();
    for (method, pattern) in routes {
        let slug = desk_of(&pattern).and_then(|desk| demo.get(&desk)).map_or("none", String::as_str);
        let fill = |segment| {
            if segment == "{slug}" {
                slug
            } else if str::starts_with(segment, '{') {
                "1"
            } else {
                segment
            }
        };
        let path = pattern.split('/').map(fill).collect::<Vec<_>>().join("/");

        let admits = |(name, client): &&(String, Client)| {
            let reply = client.send(&method, &path, "", Vec::new()).unwrap();
            assert!(reply.status < 500, "{method} {path} as {name}: {}", reply.text());
            !is_denied(&reply)
        };
        let visitors: Vec<_> =
            visitors.iter().chain((desk_of(&pattern) == Some(Desk::Grades)).then_some(&other_group)).collect();
        let admitted: Vec<_> = visitors.iter().copied().filter(admits).map(|(name, _)| name.as_str()).collect();
        let who = if admitted.len() == visitors.len() { "everyone".to_owned() } else { admitted.join(" ") };
        *tables.entry(desk_of(&pattern).map_or("shared", Desk::name)).or_default() +=
            &format!("{method:6} {pattern:60} {who}\n");
    }

    for (name, table) in tables {
        assert_snapshot(&format!("access/{name}.txt"), &table);
    }
}
