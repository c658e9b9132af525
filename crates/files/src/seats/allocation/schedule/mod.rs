//! When a row's group meets, from whichever columns its table has for that.

pub mod dates;
mod days;
mod decimal_hours;
pub mod meetings;
mod rooms;

use std::collections::{HashMap, HashSet};

use ventanilla_rules::seats::allocation::{Dates, Day, Meeting, Timetable};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{Cell, Column};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{ClockTime, fold};

use self::meetings::{Notation, says_none};
use super::reading::Reading;

const MEETINGS: Column = Column::optional(&[
    "meetings",
    "horario",
    "schedule",
    "timetable",
    "time",
    "horarios",
    "sesiones",
    "hora",
    "horas de clase",
    "times",
])
.or_else(&["*horario", "*horarios", "*schedule"]);
/// It counts only if it holds ranges, since `fecha` and `periodo` head many other things.
const DATES: Column = Column::extra(&["dates", "fechas", "date range", "rango de fechas", "vigencia", "meeting dates"])
    .or_else(&["fecha", "date", "periodo", "ciclo"]);

/// These head dates in some tables and hours in others, and each row shows which.
const FROM: &[&str] = &["inicio", "inicia", "desde", "start", "begin", "from"];
const UNTIL: &[&str] = &["fin", "termina", "término", "hasta", "end", "to"];

pub(super) const WIDTH: usize = 14;
#[rustfmt::skip]
const COLUMNS: [Column; WIDTH] = [
    MEETINGS,
    Column::optional(&["days", "días", "day", "día", "days of week", "día de la semana", "días de clase", "meeting days"]),
    Column::extra(&["starts", "fecha de inicio", "start date", "fecha inicio", "fecha inicial"])
        .or_else(FROM),
    Column::extra(&["ends", "fecha de fin", "end date", "fecha fin", "fecha final", "fecha de finalización", "fecha de término"])
        .or_else(UNTIL),
    Column::optional(&[
        "start time", "hora de inicio", "hora inicio", "hora inicial", "hora desde", "horario inicio", "horario de inicio",
        "hora de entrada", "hora ini", "begin time",
    ]).or_else(FROM),
    Column::optional(&[
        "end time", "hora de fin", "hora fin", "hora final", "hora hasta", "horario fin", "horario de fin", "hora de salida",
        "hora de término", "hora término", "hora de finalización",
    ]).or_else(UNTIL),
    DATES,
    Column::optional(&["monday", "lunes", "mon", "lun", "lu"]),
    Column::optional(&["tuesday", "martes", "tue", "mar", "ma"]),
    Column::optional(&["wednesday", "miércoles", "wed", "mié", "mi"]),
    Column::optional(&["thursday", "jueves", "thu", "jue", "ju"]),
    Column::optional(&["friday", "viernes", "fri", "vie", "vi"]),
    Column::optional(&["saturday", "sábado", "sat", "sáb", "sa"]),
    Column::optional(&["sunday", "domingo", "sun", "dom"]),
];
/// What a day's column may hold for a day on which there is no class.
const NOT_THAT_DAY: [&str; 6] = ["", "0", "n", "no", "false", "falso"];

/// A table's own columns, followed by those of a schedule.
pub(super) const fn after<const OWN: usize, const ALL: usize>(own: [Column; OWN]) -> [Column; ALL] {
    assert!(ALL == OWN + WIDTH);
    let (mut all, mut at) = ([MEETINGS; ALL], 0);
    while at < ALL {
        all[at] = if at < OWN { own[at] } else { COLUMNS[at - OWN] };
        at += 1;
    }
    all
}

/// How one table writes its meetings.
#[derive(Default)]
pub(super) struct Schedule<'a> {
    notation: Notation,
    has_ranges: bool,
    /// Whether what was taken for the meetings is only a remark on them, as `Schedule Information` is.
    has_remarks: bool,
    /// A table has few different schedules, however many rows.
    read: HashMap<[&'a str; WIDTH], Option<Timetable>>,
}

impl<'a> Schedule<'a> {
    /// Learns from every row of a table whose `N` columns came from [`after`].
    pub(super) fn of<T, const N: usize>(reading: &mut Reading<'a, T>) -> Self {
        let (mut schedule, mut seen) = (Self::default(), HashSet::new());
        for cells in reading.peek::<N>() {
            let texts = cells[N - WIDTH..].iter().map(|cell| cell.text());
            schedule.has_ranges |= !schedule.has_ranges && dates::has_range(cells[N - WIDTH + 6].text());
            for (at, text) in texts.enumerate().filter(|(at, text)| !text.is_empty() && seen.insert((*at, *text))) {
                match at {
                    0 | 1 => schedule.notation.learn(text),
                    _ => schedule.notation.learn_figures(text),
                }
            }
        }
        let is_vague =
            reading.titles().any(|title| title.field == Some(MEETINGS.field()) && fold(&title.name).contains(' '));
        schedule.has_remarks =
            is_vague && reading.has("days") && reading.has("start time") && reading.disown(&MEETINGS);
        schedule.has_ranges = schedule.has_ranges || !reading.disown(&DATES);
        schedule
    }

    /// Refuses a table that has no column for meetings.
    pub(super) fn require<T>(reading: &mut Reading<'_, T>) {
        let [meetings, days, .., monday, tuesday, wednesday, thursday, friday, _, _] = COLUMNS;
        if ![meetings, days, monday, tuesday, wednesday, thursday, friday].iter().any(|it| reading.has(it.field())) {
            reading.lacks(MEETINGS.missing());
        }
    }

    /// `None` if the row says nothing of meetings.
    pub(super) fn read(&mut self, mut cells: [Cell<'a>; WIDTH]) -> Result<Option<Timetable>, Problem> {
        if self.has_remarks {
            cells[0] = cells[0].sheet().row(cells[0].row()).cell(0);
        }
        cells.iter().try_for_each(|cell| cell.free_text().map(drop))?;
        let texts = cells.map(Cell::text);
        if let Some(known) = self.read.get(&texts) {
            return Ok(known.clone());
        }
        let timetable = self.read_anew(cells)?;
        self.read.insert(texts, timetable.clone());
        Ok(timetable)
    }

    fn read_anew(&self, cells: [Cell<'a>; WIDTH]) -> Result<Option<Timetable>, Problem> {
        let [meetings, days, starts, ends, from, until, range, week @ ..] = cells;
        let are_hours = from.is_empty() && until.is_empty() && [starts, ends].iter().any(|cell| is_hour(cell.text()));
        let [from, until] = if are_hours { [starts, ends] } else { [from, until] };
        let dates = match () {
            () if self.has_ranges && !says_none(range.text()) => self.notation.dates.range(range)?,
            () if are_hours => Dates::ALWAYS,
            () => self.notation.dates.between([starts, ends])?,
        };
        if [meetings, days, from, until].iter().chain(&week).all(|cell| cell.is_empty()) {
            return Ok(None);
        }
        let place =
            [meetings, from, days, until].into_iter().chain(week).find(|cell| !cell.is_empty()).unwrap_or(meetings);
        let blame = |cell: Cell<'_>, cause| cell.problem(cause).fix(Message::new("allocation-meetings-fix"));

        let span = span(from.text(), until.text());
        let has_own_hours = meetings.text().contains(|c: char| c.is_ascii_digit());
        let hours = if has_own_hours || says_none(&span) && !meetings.is_empty() { meetings.text() } else { &span };
        let mut days = match has_own_hours || span.is_empty() || says_none(meetings.text()) {
            true => days.text().to_owned(),
            false => format!("{} {}", days.text(), meetings.text()),
        };
        let mut timetable = Timetable::default();
        for (day, cell) in Day::ALL.into_iter().zip(week) {
            let name = days::name(day);
            match cell.text() {
                text if says_none(text) || NOT_THAT_DAY.contains(&fold(text).as_str()) => {}
                text if hours.is_empty() => {
                    let wants_hours = |_| cell.unexpected(Message::new("allocation-want-hours"));
                    timetable = timetable.and(&self.on_days(name, text).map_err(wants_hours)?);
                }
                // It holds a mark or a room.
                _ => days.extend([" ", name]),
            }
        }
        let timetable = timetable.and(&self.on_days(days.trim(), hours).map_err(|cause| blame(place, cause))?);
        let dated = |meeting: &Meeting| if meeting.dates() == Dates::ALWAYS { meeting.during(dates) } else { *meeting };
        Ok(Some(timetable.meetings().iter().map(dated).collect()))
    }

    /// Where both cells have as many lines, each line of days goes with its line of hours.
    fn on_days(&self, days: &str, hours: &str) -> Result<Timetable, Message> {
        if says_none(hours) && (!hours.is_empty() || says_none(days)) {
            return Ok(Timetable::default());
        }
        if says_none(days) {
            let has_no_day = |_: &Message| self.notation.parse(&format!("Mon {hours}")).is_ok();
            let no_day = || Message::new("allocation-meetings-no-day").with("found", Problem::quote(hours));
            return self.notation.parse(hours).map_err(|why| if has_no_day(&why) { no_day() } else { why });
        }
        let failed = |id| Message::new(id).with("found", Problem::quote(&format!("{days} {hours}").replace('\n', " ")));
        let [day_lines, hour_lines] =
            [days, hours].map(|text| Vec::from_iter(text.lines().filter(|it| !it.trim().is_empty())));
        if day_lines.len() > 1 && hour_lines.len() > 1 {
            let mut lines = (day_lines.len() == hour_lines.len()).then(|| day_lines.iter().zip(hour_lines));
            let lines = lines.as_mut().ok_or_else(|| failed("allocation-meetings-unpaired"))?;
            return lines.try_fold(Timetable::default(), |all, (days, hours)| Ok(all.and(&self.on_days(days, hours)?)));
        }
        let timetable = self.notation.parse(&format!("{days} {hours}"))?;
        let days_of = |timetable: &Timetable| HashSet::<Day>::from_iter(timetable.meetings().iter().map(|it| it.day()));
        let spans = HashSet::<_>::from_iter(timetable.meetings().iter().map(|it| (it.start(), it.end()))).len();
        match self.notation.parse(hours) {
            // The hours name their days too, and both cells must agree.
            Ok(alone)
                if self.notation.parse(&format!("{days} 7-8")).is_ok_and(|it| days_of(&it) == days_of(&alone)) =>
            {
                Ok(alone)
            }
            Ok(_) => Err(failed("allocation-meetings-other-days")),
            Err(_) if spans > 1 && spans == days_of(&timetable).len() => Err(failed("allocation-meetings-unpaired")),
            Err(_) => Ok(timetable),
        }
    }
}

fn is_hour(text: &str) -> bool {
    text.lines()
        .next()
        .is_some_and(|line| decimal_hours::on_the_clock(line, true).is_some_and(|it| it.parse::<ClockTime>().is_ok()))
}

/// `7 - 9`, with a line for each that the cells have.
fn span(from: &str, until: &str) -> String {
    match (from.lines().count(), until.lines().count()) {
        _ if says_none(from) && says_none(until) => from.to_owned(),
        (starts, ends) if starts == ends => {
            Vec::from_iter(from.lines().zip(until.lines()).map(|(from, until)| format!("{from} - {until}"))).join("\n")
        }
        _ => format!("{from} - {until}"),
    }
}
