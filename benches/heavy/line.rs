//! A crowd of phones at the kiosk's own branch.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;
use tokio::runtime::Builder;

use crate::connection::Connection;
use crate::support::Client;
use crate::support::desks::{CALL, ISSUE};
use crate::{Office, Work};

const CALLS: usize = 100;
const CALL_GAP: Duration = Duration::from_millis(100);
const LEAVING_GAP: Duration = Duration::from_micros(200);

/// Each phone follows a ticket of its own, and every call changes what all of them show.
pub(crate) fn phones(office: &Office<'_>, phones: usize) -> Work {
    let ticket = |_| office.admin.post(ISSUE, json!({"class": "ordinary"})).expect(201).json();
    let path = |ticket: serde_json::Value| ticket["link"].as_str().unwrap().replace(&office.server.url, "");
    let paths: Vec<_> = (0..phones).map(ticket).map(path).collect();
    Box::new(move |office| {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let follow = |path: String| {
            let mut phone = runtime.block_on(Connection::follow(&office.server, &path));
            runtime.spawn(async move {
                loop {
                    phone.next_update().await;
                }
            })
        };
        let phones: Vec<_> = paths.into_iter().map(follow).collect();
        let times = time_calls(&office.admin);
        for phone in phones {
            phone.abort();
            thread::sleep(LEAVING_GAP);
        }
        Some(times[CALLS * 99 / 100 - 1])
    })
}

/// From sending "next" until the display has that call, shortest first. The screens open after the phones.
fn time_calls(staff: &Client) -> Vec<Duration> {
    let _others = ["kiosk", "counters/1", "office"].map(|page| staff.live(&format!("/line/branch/{page}/live")));
    let mut display = staff.live("/line/branch/display/live");
    let time_call = |_| {
        thread::sleep(CALL_GAP);
        let sent = Instant::now();
        display.until(&format!("data-call=\"{}-", staff.post(CALL, json!({})).expect(200).json()["id"]));
        sent.elapsed()
    };
    let mut times: Vec<_> = (0..CALLS).map(time_call).collect();
    times.sort();
    times
}
