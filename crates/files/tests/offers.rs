//! Random offers, written in each way that registrars have, and read back.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

use fastrand::Rng;
use ventanilla_files::seats::allocation::{Catalog, OfferedGroup, meetings, read_groups};
use ventanilla_rules::seats::allocation::{Dates, Day, Meeting, Timetable};
use ventanilla_sheets::table::{Limits, Table};
use ventanilla_sheets::words::Lang;

/// Days from 0, and the first and last minute.
type Slot = (Vec<usize>, u16, u16);

#[derive(Debug)]
struct Offered {
    course: String,
    group: usize,
    activity: usize,
    seats: u32,
    slots: Vec<Slot>,
    months: (u32, u32),
}

impl Offered {
    fn timetable(&self, has_dates: bool) -> Timetable {
        let dates = Dates::new(Some(20_270_001 + self.months.0 * 100), Some(20_270_026 + self.months.1 * 100))
            .filter(|_| has_dates);
        let meetings = self
            .slots
            .iter()
            .flat_map(|(days, start, end)| days.iter().map(|day| Meeting::new(Day::ALL[*day], *start, *end).unwrap()));
        Timetable::from_iter(meetings).during(dates.unwrap_or_default())
    }
}

fn offer(rng: &mut Rng) -> Vec<Offered> {
    // As in any real offer, some group meets on every day and on the half hour.
    let everyday = Offered {
        course: "ING100".into(),
        group: 1,
        activity: 0,
        seats: 1,
        slots: vec![((0..6).collect(), 510, 600)],
        months: (2, 3),
    };
    let mut groups = vec![everyday];
    for course in 1..rng.usize(2..6) {
        for (activity, group) in (0..rng.usize(1..=3)).flat_map(|activity| [(activity, 1), (activity, 2)]) {
            let mut days: Vec<usize> = (0..6).collect();
            rng.shuffle(&mut days);
            let slot = |days: &mut [usize]| {
                days.sort_unstable();
                let start = rng.u16(28..80) * 15;
                (days.to_vec(), start, start + rng.u16(3..10) * 15)
            };
            let slots =
                days[..[0, 1, 2, 3, 4][(course * 7 + activity * 3 + group * 2) % 5]].chunks_mut(2).map(slot).collect();
            let first = rng.u32(1..5);
            groups.push(Offered {
                course: format!("MAT{course}00"),
                group,
                activity,
                seats: rng.u32(..9),
                slots,
                months: (first, first + 2),
            });
        }
    }
    groups
}

const WEEKS: [(&str, &str); 9] = [
    ("Lunes Martes Miércoles Jueves Viernes Sábado", " y "),
    ("MON TUE WED THU FRI SAT", ", "),
    ("Lu Ma Mi Ju Vi Sa", "/"),
    ("L M X J V S", " "),
    ("L A M J V S", ","),
    ("L M Mi J V S", ""),
    ("M T W R F S", ""),
    ("M T W Th F S", ""),
    ("L M I J V S", "grid"),
];

/// One way to write an offer.
#[derive(Debug)]
struct Style {
    week: usize,
    clock: usize,
    layout: usize,
    dates: usize,
    room: &'static str,
    none: &'static str,
}

impl Style {
    fn days(&self, days: &[usize]) -> String {
        let (names, between) = WEEKS[self.week];
        let names = names.split(' ').enumerate();
        match between {
            "grid" => Vec::from_iter(names.map(|(day, name)| if days.contains(&day) { name } else { "." })).join(" "),
            _ => Vec::from_iter(names.filter(|(day, _)| days.contains(day)).map(|(_, name)| name)).join(between),
        }
    }

    fn time(&self, minute: u16) -> String {
        let (hour, past) = (minute / 60, minute % 60);
        match self.clock {
            0 => format!("{hour}:{past:02}"),
            1 => format!("{hour:02}{past:02}"),
            2 => format!("{hour}:{past:02}:00"),
            3 => format!("{}:{past:02} {}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "p. m." }),
            _ => (f64::from(minute) / 60.0).to_string(),
        }
    }

    fn hours(&self, (_, start, end): &Slot) -> String {
        [*start, *end].map(|it| self.time(it)).join(["-", " a ", " - "][self.clock % 3])
    }

    fn titles(&self) -> String {
        let when = [
            "Horario",
            "Horario",
            "Días;Hora",
            "Día;Hora inicio;Hora fin",
            "Lun;Mar;Mié;Jue;Vie;Sáb",
            "Inicio;Fin;Lunes;Martes;Miércoles;Jueves;Viernes;Sábado",
        ];
        format!(
            "Clave;Sección;Actividad;Cupos;{}{}",
            when[self.layout],
            ["", ";Fecha", ";Fecha de inicio;Fecha de fin", ""][self.dates]
        )
    }

    /// The cells that say when, for each of a group's rows.
    fn when(&self, Offered { slots, .. }: &Offered, range: &str) -> Vec<String> {
        let whole = |slot: &Slot| format!("{} {}{}", self.days(&slot.0), self.hours(slot), self.room);
        let dated = |text: String| match (self.dates, self.clock % 2) {
            (3, 0) => format!("Del {range}: {text}"),
            (3, _) => format!("{text} ({range})"),
            _ => text,
        };
        let lines = |of: &dyn Fn(&Slot) -> String| format!("\"{}\"", Vec::from_iter(slots.iter().map(of)).join("\n"));
        let week = |of: &dyn Fn(usize) -> Option<String>| {
            Vec::from_iter((0..6).map(|day| of(day).unwrap_or_default())).join(";")
        };
        match self.layout {
            _ if slots.is_empty() => vec![
                [self.none, self.none, &format!(";{}", self.none), ";;", ";;;;;", ";;;;;;;"][self.layout].to_owned(),
            ],
            0 => vec![format!("\"{}\"", dated(Vec::from_iter(slots.iter().map(whole)).join("; ")))],
            1 => slots.iter().map(|slot| dated(whole(slot))).collect(),
            2 => vec![format!("{};{}", lines(&|slot| self.days(&slot.0)), lines(&|slot| self.hours(slot)))],
            3 => slots
                .iter()
                .map(|(days, start, end)| format!("{};{};{}", self.days(days), self.time(*start), self.time(*end)))
                .collect(),
            4 => vec![week(&|day| slots.iter().find(|slot| slot.0.contains(&day)).map(|slot| self.hours(slot)))],
            _ => slots
                .iter()
                .map(|(days, start, end)| {
                    format!(
                        "{};{};{}",
                        self.time(*start),
                        self.time(*end),
                        week(&|day| days.contains(&day).then(|| "R-10".into()))
                    )
                })
                .collect(),
        }
    }

    fn write(&self, offer: &[Offered]) -> String {
        let mut rows = vec![self.titles()];
        for group in offer {
            let (first, last) = group.months;
            let [first, last] = if self.week.is_multiple_of(2) {
                [format!("01/{first:02}/2027"), format!("26/{last:02}/2027")]
            } else {
                [format!("2027-{first:02}-01"), format!("2027-{last:02}-26")]
            };
            let dates = ["", &format!(";{first} - {last}"), &format!(";{first};{last}"), ""][self.dates].to_owned();
            let (activity, Offered { course, seats, .. }) =
                (["Teoría", "Laboratorio", "Taller"][group.activity], group);
            let when = self.when(group, &format!("{first} al {last}"));
            rows.extend(when.iter().map(|when| format!("{course};{};{activity};{seats};{when}{dates}", group.group)));
        }
        rows.join("\n")
    }
}

fn read(text: &str) -> Result<Catalog, Vec<String>> {
    let table = Table::from_bytes("offer.csv", text.as_bytes(), Limits::FILE).unwrap();
    let reading = read_groups((&table).into());
    let catalog = Catalog::of_groups(&OfferedGroup::all(&reading.rows));
    let problems =
        Vec::from_iter(reading.findings.into_problems().iter().map(|it| it.summary(ventanilla_files::words(Lang::En))));
    if problems.is_empty() { Ok(catalog) } else { Err(problems) }
}

#[test]
fn an_offer_reads_back_in_every_spelling() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1500 {
        let (offer, layout) = (offer(&mut rng), rng.usize(..6));
        let style = Style {
            week: rng.usize(..WEEKS.len()),
            clock: rng.usize(..5),
            layout,
            dates: rng.usize(..if layout < 2 { 4 } else { 3 }),
            room: ["", "", " Aula 12", " (Edificio B, salón 453-201)"][rng.usize(..4)],
            none: ["", "No informado", "TBA", "0:00:00 - 0:00:00"][rng.usize(..4)],
        };
        let text = style.write(&offer);
        let catalog = read(&text).unwrap_or_else(|problems| panic!("{problems:?}\n{text}"));
        assert_eq!(catalog.groups.len(), offer.len(), "{text}");
        for (group, offered) in catalog.groups.iter().zip(&offer) {
            let expected = (&offered.course, offered.activity, offered.seats, offered.timetable(style.dates > 0));
            assert_eq!(
                (&catalog.courses[group.course].code, group.activity.into(), group.seats, group.timetable.clone()),
                expected,
                "{text}"
            );
            assert_eq!(
                meetings::parse(&meetings::describe(&group.timetable, ventanilla_files::words(Lang::Es))).unwrap(),
                group.timetable
            );
        }
    }
}

#[test]
fn a_cell_that_could_mean_two_things_is_refused_by_name() {
    for (titles, rows, cell) in [
        ("días;hora", "L M;7-9", "E2"),
        ("días;hora", "L M J V;7-9", "E2"),
        ("días;hora", "LMIV;7-9", "E2"),
        ("días;hora", "Lun y Mié;7-9, 9-11", "E2"),
        ("días;hora", "\"Lun\nMar\nJue\";\"7-9\n9-11\"", "E2"),
        ("día;horario", "Lunes;Mar 7-9", "E2"),
        ("día;hora inicio;hora fin", "Lunes;7:00;", "E2"),
        ("horario", "Lun 8.5-10\nA;2;1;Mar 8.30-10", "D3"),
        ("horario", "Lun 7-9 (15/03/2027)", "D2"),
        ("horario", "Lun 7-9 (Jan 13 - May 5)", "D2"),
        ("horario", "Lun 7-9 semanas 1-8", "D2"),
        ("horario;fecha", "Lun 7-9;01/02/2027 - 05/03/2027", "E2"),
        ("horario;fecha", "Lun 7-9;01/02/2027 - 25/03/2027\nA;2;1;Lun 7-9;primer ciclo", "E3"),
        ("horario", "Lun 7-9\nA;1;2;Mar 7-9", "B3"),
        ("horario;nrc", "Lun 7-9;501\nA;1;1;Mar 7-9;502", "B3"),
        ("horario;actividad", "Lun 7-9;Lab\nA;2;1;;Teoría\nA;3;1;;", "E4"),
        ("horario", "\nMAT101;1;1;\nMAT101 / MAT201;2;1;", "A4"),
    ] {
        let problems = read(&format!("curso;grupo;cupos;{titles}\nA;1;1;{rows}")).map(|it| it.groups).expect_err(rows);
        assert!(problems.len() == 1 && problems[0].contains(&format!("cell {cell}:")), "{rows}: {problems:?}");
    }
}
