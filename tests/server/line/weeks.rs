//! Seeded weeks at a branch. After every step, what its screens say is held against a naive calendar, against the
//! people who came, and against what then happens.

use std::collections::BTreeSet;

use fastrand::Rng;
use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde_json::{Value, json};
use ventanilla_rules::ledger::Moment;
use ventanilla_store::people::accounts::Role;

use super::Branch;
use crate::support::Reply;

const FIRST_DAY: Date = date(2024, 6, 6);
const DAYS: i64 = 7;
/// Minutes since midnight.
const ISSUES_FROM: i64 = OPENS - 30;
const OPENS: i64 = 8 * 60;
const CLOSES: i64 = 10 * 60;
const LUNCH: std::ops::Range<i64> = 9 * 60..9 * 60 + 20;
const OVERTIME: i64 = 15;
/// Counter 2 is the only one for P.
const SERVICES: [(&str, &[u16]); 2] = [("C", &[1, 2]), ("P", &[2])];

pub(super) struct Holder {
    pub(super) link: String,
    pub(super) id: i64,
    label: String,
    service: usize,
    is_senior: bool,
    /// The dates that its slip shows.
    dates: Vec<Date>,
    /// Today, it was transferred or came for an appointment, and has not been called since.
    is_owed: bool,
}

pub(super) struct Week {
    pub(super) branch: Branch,
    pub(super) random: Rng,
    today: Date,
    pub(super) minute: i64,
    holidays: BTreeSet<Date>,
    has_lunch: bool,
    closes: i64,
    pub(super) holders: Vec<Holder>,
    refused: usize,
    at_counter: [Option<i64>; 2],
    /// Today's: id and minute.
    bookings: Vec<(i64, i64)>,
    /// The labels of those who were served in an outage today.
    served_aloud: BTreeSet<String>,
    seen: BTreeSet<&'static str>,
}

fn minutes(clock: &str) -> i64 {
    let (hours, minutes) = clock.trim().split_once(':').unwrap();
    hours.parse::<i64>().unwrap() * 60 + minutes.parse::<i64>().unwrap()
}

fn is_waiting(phone: &Reply) -> bool {
    phone.text().contains("id=\"give-up\"")
}

fn large_time(phone: &Reply) -> i64 {
    minutes(&phone.between("class=\"standing-time\">", "<"))
}

impl Week {
    fn new(seed: u64) -> Self {
        let branch =
            Branch::open(json!({"time_zone": "UTC", "closes": "10:00", "counters": 2, "open_days": [1, 2, 3, 4, 5]}));
        let mut week = Self {
            branch,
            random: Rng::with_seed(seed),
            today: FIRST_DAY,
            minute: 0,
            holidays: BTreeSet::new(),
            has_lunch: false,
            closes: CLOSES,
            holders: Vec::new(),
            refused: 0,
            at_counter: [None; 2],
            bookings: Vec::new(),
            served_aloud: BTreeSet::new(),
            seen: BTreeSet::new(),
        };
        week.pass_to(0);
        week.offer_slots(30);
        week.configure(json!({"is_public": true, "firm_times": seed % 2 == 1}));
        week
    }

    pub(super) fn moment(&self, minute: i64) -> Moment {
        Moment(self.today.in_tz("UTC").unwrap().timestamp().as_millisecond()).plus_seconds(60 * minute)
    }

    pub(super) fn pass_to(&mut self, minute: i64) {
        self.minute = minute;
        self.branch.app.set_clock(self.moment(minute));
        // Any write turns the day.
        self.configure(json!({}));
    }

    fn configure(&self, changes: Value) {
        self.branch.visitor(Role::Manager).json("PUT", "/api/v1/branches/centro/settings", changes).expect(200);
    }

    fn offer_slots(&self, length: i64) {
        let slots = json!({"slot_minutes": length, "per_slot": 1});
        let service = |(code, counters)| json!({"code": code, "name": code, "service_minutes": 10, "counters": counters, "appointments": slots});
        self.branch.offer(json!(SERVICES.map(service))).expect(204);
    }

    fn opens_on(&self, day: Date) -> bool {
        day.weekday().to_monday_one_offset() <= 5 && !self.holidays.contains(&day)
    }

    fn next_open_day(&self) -> Date {
        self.today.series(1.day()).skip(1).find(|day| self.opens_on(*day)).unwrap()
    }

    fn is_issuing(&self) -> bool {
        self.opens_on(self.today) && (ISSUES_FROM..self.closes).contains(&self.minute)
    }

    /// Well before the last call.
    pub(super) fn is_calling(&self) -> bool {
        self.is_issuing()
            && (OPENS..self.closes - 10).contains(&self.minute)
            && !(self.has_lunch && (LUNCH.start - 10..LUNCH.end).contains(&self.minute))
    }

    pub(super) fn phone(&self, holder: &Holder) -> Reply {
        self.branch.app.stranger().get(&holder.link).expect(200)
    }

    pub(super) fn waiting(&self) -> Vec<(&Holder, Reply)> {
        let recent = self.holders.iter().rev().take(30).rev();
        recent.map(|holder| (holder, self.phone(holder))).filter(|(_, phone)| is_waiting(phone)).collect()
    }

    pub(super) fn keep(&mut self, slip: &str, service: usize, is_senior: bool, dates: Vec<Date>) {
        let page = self.branch.visitor(Role::Kiosk).get(slip).expect(200);
        let link = page.between("class=\"slip-code\" href=\"", "\"");
        let id = link.split('/').rev().nth(1).unwrap().parse().unwrap();
        let label = page.between("class=\"standing-number\">", "<");
        self.holders.push(Holder { link, id, label, service, is_senior, dates, is_owed: false });
    }

    fn someone_comes(&mut self) {
        let (service, is_senior) = (self.random.usize(..2), self.random.u8(..3) == 0);
        let fields = [("class", if is_senior { "senior" } else { "ordinary" }), ("service", SERVICES[service].0)];
        let press = |path| self.branch.visitor(Role::Kiosk).form(path, &fields).location();
        let answer = press("/line/centro/tickets");
        if answer.contains("/tickets/") {
            assert!(self.is_issuing(), "a ticket at a closed branch");
            return self.keep(&answer, service, is_senior, vec![self.today]);
        }
        if !self.is_issuing() {
            return;
        }
        (0..self.random.u8(..3)).for_each(|_| _ = press("/line/centro/tickets"));
        match self.random.bool().then(|| press("/line/centro/tomorrow")).filter(|slip| slip.contains("/tickets/")) {
            Some(slip) => {
                self.seen.insert("reserved");
                self.keep(&slip, service, is_senior, vec![self.today, self.next_open_day()]);
            }
            None => self.refused += 1,
        }
    }

    pub(super) fn next(&mut self, counter: u16) -> Option<i64> {
        let reply = self.branch.api(&format!("/counters/{counter}/next"), json!({}));
        let called = (reply.status != 204).then(|| reply.expect(200).json()["id"].as_i64().unwrap());
        for holder in self.holders.iter_mut().filter(|it| Some(it.id) == called) {
            assert!(!self.served_aloud.contains(&holder.label), "{} was served in the outage", holder.label);
            holder.is_owed = false;
        }
        self.at_counter[usize::from(counter) - 1] = called;
        called
    }

    fn transfer(&mut self, counter: u16) {
        let Some(id) = self.at_counter[usize::from(counter) - 1].take() else { return };
        let holder = self.holders.iter_mut().find(|it| it.id == id).unwrap();
        (holder.service, holder.is_owed) = (1 - holder.service, true);
        self.branch
            .api(&format!("/counters/{counter}/transfer"), json!({"service": SERVICES[holder.service].0}))
            .expect(200);
        self.seen.insert("transferred");
    }

    /// Whoever is told that nobody is ahead is called as soon as their counters are free.
    fn try_a_claim(&mut self) {
        let waiting = self.waiting();
        let is_first = |phone: &Reply| {
            ["nobody ahead", "standing-note"].iter().all(|it| phone.text().contains(it))
                && !phone.text().contains("come-back")
        };
        let seniors =
            waiting.iter().filter(|(it, phone)| it.is_senior && phone.text().contains("ahead of you")).count();
        for (holder, phone) in waiting.iter().filter(|(it, _)| it.service == 1 && !it.is_senior && !it.is_owed) {
            let ahead =
                phone.text().split("There are ").nth(1).and_then(|rest| rest.split(' ').next()?.parse::<usize>().ok());
            let is_firm =
                self.branch.visitor(Role::Manager).get("/api/v1/branches/centro/settings").json()["firm_times"] == true;
            assert!(
                is_firm || ahead.is_none_or(|ahead| ahead >= seniors),
                "{} is told {ahead:?} with {seniors} seniors",
                holder.label
            );
        }
        let Some((id, service)) = waiting.iter().find(|(_, phone)| is_first(phone)).map(|(it, _)| (it.id, it.service))
        else {
            return;
        };
        assert!(
            SERVICES[service].1.iter().any(|counter| self.next(*counter) == Some(id)),
            "somebody was ahead of {id}"
        );
        self.seen.insert("first");
    }

    fn toggle_lunch(&mut self) {
        let times = |week: &Self| {
            Vec::from_iter(
                week.waiting()
                    .iter()
                    .filter(|(it, phone)| !it.is_owed && !phone.text().contains("Come back on"))
                    .map(|(it, phone)| (it.id, large_time(phone))),
            )
        };
        let before = times(self);
        self.has_lunch = !self.has_lunch;
        let day = json!({"breaks": if self.has_lunch { "09:00-09:20" } else { "" }});
        self.configure(json!({"week": {"1": day, "2": day, "3": day, "4": day, "5": day}}));
        let after = times(self);
        let both = Vec::from_iter(
            before.iter().filter_map(|(id, then)| Some((*then, after.iter().find(|it| it.0 == *id)?.1))),
        );
        for (one, other) in both.iter().flat_map(|one| both.iter().map(move |other| (one, other))) {
            assert!(one.1 >= one.0 && (one.0 >= other.0 || one.1 <= other.1), "a break turned {one:?} and {other:?}");
        }
    }

    fn toggle_holiday(&mut self) {
        let day = self.today.saturating_add(self.random.i64(0..5).days());
        if !self.holidays.remove(&day) {
            self.holidays.insert(day);
        } else if day == self.today && self.minute < CLOSES {
            self.closes = CLOSES;
        }
        self.configure(json!({"holidays": Vec::from_iter(self.holidays.iter().map(Date::to_string))}));
    }

    /// No two appointments of the one service overlap, whatever the slots' length was.
    fn book(&mut self) {
        let length = [10, 15, 30][self.random.usize(..3)];
        self.offer_slots(length);
        let slots = self.branch.visitor(Role::Clerk).get("/api/v1/branches/centro/slots?service=P").json();
        let free = Vec::from_iter(slots["slots"].as_array().unwrap().iter().filter(|slot| slot["free"] != 0));
        let Some(slot) = (if self.random.bool() { free.last() } else { free.first() }) else { return };
        let at = minutes(&slot["starts_at"].as_str().unwrap()[11..16]);
        assert!(self.opens_on(self.today) && at + 10 <= self.closes, "a slot at {at}");
        assert!(self.bookings.iter().all(|(_, other)| (at - other).abs() >= 10), "a slot at {at} was taken");
        let booked =
            self.branch.api("/appointments", json!({"service": "P", "starts_at": slot["starts_at"], "document": "1"}));
        self.bookings.push((booked.expect(201).json()["id"].as_i64().unwrap(), at));
    }

    fn check_in(&mut self) {
        let Some(at) = self
            .bookings
            .iter()
            .position(|(_, at)| (self.minute..self.minute + 30).contains(at))
            .filter(|_| self.is_issuing())
        else {
            return;
        };
        let (id, minute) = self.bookings[at];
        let reply = self.branch.api(&format!("/appointments/{id}/check-in"), json!({}));
        if reply.status == 201 {
            self.keep(&format!("/line/centro/tickets/{}", reply.json()["id"]), 1, false, vec![self.today]);
            self.holders.last_mut().unwrap().is_owed = minute < self.closes;
            self.seen.insert("appointment");
        }
    }

    /// Two kiosks and both counters go on by themselves, and then each reports twice, in any order.
    fn outage(&mut self) {
        let (since, waiting) = (self.moment(self.minute), Vec::from_iter(self.waiting().iter().map(|(it, _)| it.id)));
        let at = |minute: i64| since.plus_seconds(60 * minute + 30);
        let (mut reports, mut given) = (Vec::new(), Vec::new());
        for series in [9000, 8000] {
            let (number, service, is_senior) =
                (series + self.holders.len(), self.random.usize(..2), self.random.bool());
            let class = if is_senior { "senior" } else { "ordinary" };
            let ticket = json!({"press": number.to_string(), "number": number, "service": SERVICES[service].0, "class": class, "at": at(1)});
            reports.push(("/kiosk".to_owned(), json!({"since": since, "tickets": [ticket]})));
            given.push((number, service, is_senior));
        }
        for counter in 1..=2 {
            let kept =
                self.branch.page(&format!("/counters/{counter}")).between("data-line=\"", "\" ").replace("&#34;", "\"");
            let kept: Vec<Value> = serde_json::from_str(&kept).unwrap();
            let (number, service, _) = given[self.random.usize(..2)];
            let mut called =
                Vec::from_iter(kept.iter().take(2).map(|it| (it[0].clone(), it[1].as_str().unwrap().to_owned())));
            called.extend(self.random.bool().then(|| (number.into(), format!("{}{number}", SERVICES[service].0))));
            let notes = called.iter().zip(1..).map(
                |((number, _), turn)| json!({"number": number, "called": at(2 * turn), "ended": at(2 * turn + 1)}),
            );
            reports.push((format!("/counters/{counter}"), json!({"since": since, "notes": Vec::from_iter(notes)})));
            self.served_aloud.extend(called.into_iter().map(|(_, label)| label));
        }

        self.pass_to(self.minute + 9);
        reports.extend(reports.clone());
        self.random.shuffle(&mut reports);
        for (screen, report) in reports {
            self.branch.visitor(Role::Clerk).post(&format!("/line/centro{screen}/outage"), report).expect(204);
        }
        let mut owed = waiting;
        for (number, service, is_senior) in given {
            let id = self.branch.page(&format!("/kiosk/holder?number={number}")).between("/kiosk/holder/", "\"");
            self.keep(&format!("/line/centro/tickets/{id}"), service, is_senior, vec![self.today]);
            owed.push(id.parse().unwrap());
        }
        for holder in self.holders.iter().filter(|it| owed.contains(&it.id)) {
            assert_eq!(is_waiting(&self.phone(holder)), !self.served_aloud.contains(&holder.label), "{}", holder.label);
        }
        self.at_counter = [None; 2];
        self.seen.insert("outage");
    }

    fn step(&mut self) {
        let counter = self.random.u16(1..=2);
        match self.random.u8(..40) {
            34 | 39 if self.is_calling() => self.outage(),
            0..15 => self.someone_comes(),
            15..20 => _ = self.next(counter),
            20..23 => self.transfer(counter),
            23..26 if self.is_calling() => self.try_a_claim(),
            26..28 => {
                let link = self.random.choice(self.holders.iter().rev().take(5)).map(|it| it.link.clone());
                link.into_iter().for_each(|link| _ = self.branch.app.stranger().form(&link, &[("errand", "step-out")]));
            }
            28..30 => self.book(),
            30..35 => self.check_in(),

            35 => self.toggle_lunch(),
            36..38 => self.toggle_holiday(),
            38 if self.is_calling()
                && self.minute + 20 < self.closes
                && !self.has_lunch
                && self.random.u8(..3) == 0 =>
            {
                self.closes = self.minute + 20;
                let closes = format!("{:02}:{:02}", self.closes / 60, self.closes % 60);
                self.branch.send("/office", &[("change", "close-at"), ("closes", &closes)]).expect(303);
                self.holders.iter_mut().for_each(|holder| holder.is_owed = false);
            }
            _ => {}
        }
    }

    /// Nobody is sent to a closed branch, or to a later day than they need.
    fn check_ticket(&mut self, page: &Reply) {
        let text = page.text();
        if !text.contains("standing-note") && !text.contains("standing-warning") || !text.contains("standing-time\">") {
            return;
        }
        let (time, lead) = (large_time(page), page.between("class=\"standing-lead\">", "<"));
        assert!((ISSUES_FROM..=CLOSES).contains(&time), "{lead} {time}");
        if let Some(day) = lead.strip_prefix("Come back on ") {
            assert_eq!(day, self.next_open_day().strftime("%A %-d %B at").to_string());
            assert!(!text.contains("turn is near") && !text.contains("stepping out until"), "{text}");
            let is_first = text.contains("nobody ahead") || text.contains("1 person ahead");
            assert!(!is_first || !text.contains("probably not reach"), "one of the first is at risk");
            self.seen.insert("another day");
        } else {
            let is_open = self.opens_on(self.today) && time.max(self.minute) <= self.closes + OVERTIME;
            // A holiday that is added during the day closes it then.
            assert!(
                is_open || self.holidays.contains(&self.today) && text.contains("wait in the hall"),
                "{lead} {time} at {}",
                self.minute
            );
            assert!(!text.contains("turn is near") || self.minute >= OPENS - 5);
        }
    }

    fn check_screens(&mut self) {
        for _ in 0..3 {
            let Some(at) = self.random.choice(self.holders.len().saturating_sub(12)..self.holders.len()) else { break };
            let (phone, slip) =
                (self.phone(&self.holders[at]), format!("/line/centro/tickets/{}", self.holders[at].id));
            self.check_ticket(&phone);
            if is_waiting(&phone) && self.random.u8(..4) == 0 {
                self.check_ticket(&self.branch.visitor(Role::Kiosk).get(&slip));
            }
        }
        let page = ["/kiosk", "/public", "/counters/2", "/display"][self.random.usize(..4)];
        let text = self.branch.page(page).text();
        assert!(self.is_issuing() || !text.contains("Wait: ") && !text.contains("No wait"), "{page} offers a ticket");
        if text.contains("Those who wait are away") {
            assert!(self.waiting().iter().any(|(_, phone)| phone.text().contains("come-back")), "nobody is away");
        }
        if page == "/display" && self.is_issuing() && self.holders.len() < 30 {
            let today = self.waiting().iter().filter(|(it, _)| it.dates.len() == 1 || it.dates[0] < self.today).count();
            assert!(text.contains(&format!("Waiting: {today}<")), "{today} wait");
        }
    }

    /// At closing, whoever was transferred or has an appointment is still called.
    fn close(&mut self) {
        self.pass_to(self.minute.max(self.closes));
        if self.opens_on(self.today) && self.minute <= self.closes + OVERTIME && self.closes == CLOSES {
            (1..=2).for_each(|counter| while self.next(counter).is_some() {});
            for (holder, phone) in self.waiting() {
                assert!(!holder.is_owed || phone.text().contains("come-back"), "{} was stranded", holder.label);
            }
        }
    }

    fn day(&mut self) {
        self.pass_to(ISSUES_FROM - 10);
        let pace = if self.opens_on(self.today) { 1..4 } else { 20..40 };
        while self.minute < self.closes {
            self.step();
            self.check_screens();
            let later = self.minute + self.random.i64(pace.clone());
            self.pass_to(later);
        }
        self.close();
        self.pass_to(20 * 60);
        self.check_screens();
        (self.today, self.closes, self.at_counter) = (self.today.tomorrow().unwrap(), CLOSES, [None; 2]);
        self.holders.iter_mut().for_each(|holder| holder.is_owed = false);
        self.bookings.clear();
        self.served_aloud.clear();
        self.pass_to(1);
        self.check_screens();
    }

    /// Each person counts once, and each ticket is found under any date on its slip.
    fn check_reports(&self) {
        let report = self.branch.page(&format!("/report?from={FIRST_DAY}&to={}", self.today.saturating_add(7.days())));
        let came = report.between("<td>Came</td>", "</tr>");
        let by_class =
            came.split("\">").skip(1).take(2).map(|cell| cell.split('<').next().unwrap().parse::<usize>().unwrap());
        assert_eq!(by_class.sum::<usize>(), self.holders.len() + self.refused);
        for holder in self.holders.iter().filter(|it| it.dates.len() > 1 || it.id % 8 == 0) {
            for day in &holder.dates {
                self.branch
                    .page(&format!("/records?day={day}&ticket={}", holder.label))
                    .says(if holder.label.len() > 4 { "gave offline" } else { "Issued for" });
            }
        }
    }
}

#[test]
fn every_screen_tells_the_truth_through_whole_weeks() {
    let seeds = std::env::var("WEEKS").map_or(0..2, |count| 0..count.parse().unwrap());
    let mut seen = BTreeSet::new();
    for seed in seeds {
        println!("seed {seed}");
        let mut week = Week::new(seed);
        (0..DAYS).for_each(|_| week.day());
        week.check_reports();
        week.branch.app.assert_sound();
        seen.append(&mut week.seen);
    }
    assert_eq!(Vec::from_iter(seen), ["another day", "appointment", "first", "outage", "reserved", "transferred"]);
}
