//! Files that take several writes, long exports, and large uploads that arrive together.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::thread;

use ventanilla_sheets::table::{Limits, Row, Table};

use super::{API, new_round};
use crate::app::App;
use crate::support::Client;

fn send(office: &Client, topic: &str, header: &str, rows: impl Iterator<Item = String>) {
    let file = format!("{header}\n{}\n", Vec::from_iter(rows).join("\n"));
    office.upload(&format!("{API}/files/{topic}"), &[], &[("file", "table.csv", file.as_bytes())]).expect(200);
}

#[test]
fn a_long_roster_replaces_another_and_a_long_export_has_every_row_and_column() {
    let app = App::start();
    let office = new_round(&app);
    let member = |id: usize| format!("{id:05},10,40,{}", if id == 2_099 { "Leticia" } else { "" });
    send(&office, "roster", "document,credits,weighted_sum,Sede", (0..2_100).map(member));
    send(&office, "requests", "document,course", (0..2_100).map(|id| format!("{id:05},A")));

    send(&office, "roster", "document,credits,weighted_sum,Sede", (1_050..3_100).map(member));

    assert_eq!(office.get(&format!("{API}/requests?status=ineligible")).json()["total"], 1_050);
    assert_eq!(office.get(&format!("{API}/codes")).json()["codes"].as_array().unwrap().len(), 2_050);
    for name in ["export.csv", "export.xlsx"] {
        let table =
            Table::from_bytes(name, &office.get(&format!("/seats/r/{name}?all=true")).bytes, Limits::FILE).unwrap();
        let ends = |row: Row<'_>| row.cells().last().unwrap().text().to_owned();
        let rows: Vec<_> = table.sheets()[0].rows().map(ends).collect();
        assert_eq!((rows.len(), rows[0].as_str(), rows[2_100].as_str()), (2_101, "Sede", "Leticia"), "{name}");
    }
    app.assert_sound();
}

#[test]
fn of_two_rosters_sent_at_once_one_stands_whole() {
    let app = App::start();
    let offices = [new_round(&app), app.admin().at(&app.twin())];
    let send = |office: &Client, letter: char| {
        let rows: String = (0..3_000).map(|id| format!("{letter}{id},10,40\n")).collect();
        let file = format!("document,credits,weighted_sum\n{rows}");
        office.upload(&format!("{API}/files/roster"), &[], &[("file", "roster.csv", file.as_bytes())]).status
    };

    let statuses = thread::scope(|scope| {
        [(&offices[0], 'A'), (&offices[1], 'B')]
            .map(|it| scope.spawn(move || send(it.0, it.1)))
            .map(|it| it.join().unwrap())
    });

    assert!(matches!(statuses, [200, 200 | 409] | [409, 200]), "{statuses:?}");
    let codes = offices[0].get(&format!("{API}/codes")).text();
    let counts = ["A", "B"].map(|letter| codes.matches(&format!("\"document\":\"{letter}")).count());
    assert!(matches!(counts, [3_000, 0] | [0, 3_000]), "{counts:?}");
}

#[test]
fn twenty_large_bodies_are_taken_at_once() {
    let app = App::start();
    let (token, padding) = (app.database.admin_token(), " ".repeat(200_000));
    let start = |round| {
        let (mut socket, body) = (
            TcpStream::connect(&app.url["http://".len()..]).unwrap(),
            format!(r#"{{"slug": "r{round}", "name": "R"}}"#),
        );
        let head = format!("authorization: Bearer {token}\r\ncontent-length: {}", padding.len() + body.len());
        write!(socket, "POST /api/v1/rounds HTTP/1.1\r\nhost: test\r\n{head}\r\n\r\n{padding}").unwrap();
        (socket, body)
    };
    let half_sent: Vec<_> = (0..20).map(start).collect();

    for (mut socket, body) in half_sent {
        socket.write_all(body.as_bytes()).unwrap();
        assert_eq!(BufReader::new(socket).lines().next().unwrap().unwrap(), "HTTP/1.1 201 Created");
    }
}
