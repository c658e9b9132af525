//! Two made-up rounds: one with a roster and groups, and one that anyone may file in.

use fastrand::Rng;
use ventanilla_files::seats::allocation::meetings;
use ventanilla_rules::seats::Standing;
use ventanilla_rules::seats::round::{Class, Command, Figures, Filer, GroupPlan, Resolution, Settings, Step};
use ventanilla_store::people::accounts::{Grant, Role};
use ventanilla_store::people::members::Member;
use ventanilla_store::{Actor, WriteContext};

use super::DemoLogin;
use crate::edits::Seen;
use crate::seats::filing::Application;
use crate::seats::notes::{self, Applicant};
use crate::seats::requirements::{self, NewRequirement};
use crate::seats::setup::rounds::{self, NewRound};
use crate::seats::setup::teachers::Teacher;
use crate::seats::writer::{self, RoundWriter};
use crate::seats::{actions, uploads};
use crate::{AppError, AppResult, Context};

const HOUR: i64 = 3600;

/// A code, a title, and each group's name, seats and meetings.
type MadeUpCourse = (&'static str, &'static str, &'static [(&'static str, u32, &'static str)]);

const ENGINEERING: [MadeUpCourse; 5] = [
    ("1000004", "Cálculo Diferencial", &[("1", 3, "Mon Wed 7:00-9:00"), ("2", 2, "Tue Thu 9:00-11:00")]),
    ("1000019", "Física Mecánica", &[("1", 2, "Mon Wed 7:00-9:00"), ("2", 2, "Tue Thu 14:00-16:00")]),
    ("2016699", "Estructuras de Datos", &[("1", 3, "Tue Thu 9:00-11:00"), ("2", 3, "Wed Fri 11:00-13:00")]),
    ("1000013", "Probabilidad y Estadística", &[("1", 9, "Mon Wed 14:00-16:00")]),
    ("2015703", "Ingeniería Económica", &[("1", 3, "Fri 7:00-10:00")]),
];

const LANGUAGES: [MadeUpCourse; 3] = [
    ("1000044", "Inglés I", &[("", 4, "")]),
    ("1000047", "Inglés IV", &[("", 2, "")]),
    ("2026181", "Portugués I", &[("", 3, "")]),
];

const GIVEN_NAMES: [&str; 11] =
    ["Valentina", "Santiago", "Camila", "Andrés", "Mariana", "Julián", "Daniela", "Mateo", "Laura", "Nicolás", "Sara"];

const SURNAMES: [&str; 13] = [
    "Rojas",
    "Cárdenas",
    "Muñoz",
    "Peña",
    "Ospina",
    "Quintero",
    "Vargas",
    "Beltrán",
    "Salazar",
    "Mejía",
    "Duarte",
    "Acosta",
    "Lozano",
];

const CONSENT: &str = "¿Cuenta con el aval del docente?";

const PRIVACY_NOTICE: &str = "Sus datos se usan solo para decidir esta solicitud. Este aviso es un ejemplo inventado.";

const REASONS: [&str; 6] = [
    "Es la única materia que me falta para graduarme.",
    "Es prerrequisito de tres asignaturas del próximo semestre.",
    "Mi cita de inscripción fue el último día y ya no había cupos.",
    "Trabajo en las tardes y solo me sirve este horario.",
    "La necesito para completar la carga mínima de la beca.",
    "",
];

pub(super) async fn demo(system: &Context) -> AppResult<Vec<DemoLogin>> {
    let mut random = Rng::with_seed(27);
    let mut logins = engineering(system, &mut random).await?;
    logins.push(languages(system, &mut random).await?);
    Ok(logins)
}

async fn engineering(system: &Context, random: &mut Rng) -> AppResult<Vec<DemoLogin>> {
    let name = "Facultad de Ingeniería";
    let (office, login) = open(system, ("ingenieria", name), ("seats-office", "Gloria Restrepo"), &ENGINEERING).await?;
    let roster = (0..40).map(|index| student(index, random)).collect::<Result<Vec<_>, _>>()?;
    uploads::replace_roster(&office, roster.clone()).await?;

    // The first student is the one whom visitors become: busy on Tuesday afternoons, and with courses left to ask for.
    let student = notes::student_key(&office, &roster[0].document);
    let timetable = meetings::parse("Tue 14:00-16:00").map_err(AppError::internal)?;
    writer::run(&office, office.write_ctx(), Command::SetTimetable { student, timetable, classes: Vec::new() }).await?;
    // The second already has Cálculo, so their request for it is a group change.
    let (student, timetable) = (notes::student_key(&office, &roster[1].document), Default::default());
    let class = meetings::parse(ENGINEERING[0].2[0].2).map_err(AppError::internal)?;
    let classes = vec![Class { course: ENGINEERING[0].0.to_owned(), group: "1".to_owned(), timetable: class }];
    writer::run(&office, office.write_ctx(), Command::SetTimetable { student, timetable, classes }).await?;
    let mut applications = Vec::new();
    for (index, member) in roster.iter().enumerate() {
        let mut courses = ENGINEERING.to_vec();
        if index > 1 {
            random.shuffle(&mut courses);
        } else {
            courses.swap(1, 2);
        }
        for (course, _, groups) in &courses[..if index % 3 == 0 { 2 } else { 1 }] {
            let mut application = application(member, course, random)?;
            application.groups = groups.iter().take(random.usize(..3)).map(|(name, ..)| name.to_string()).collect();
            application.groups.retain(|_| index != 1);
            application.applicant.answers =
                vec![(CONSENT.to_owned(), if index % 8 == 5 { "No" } else { "Sí" }.to_owned())];
            applications.push(application);
        }
    }
    random.shuffle(&mut applications);
    file(system, &office, applications, Filer::Student).await?;

    let questions = vec![(CONSENT.to_owned(), "Sí\nNo".to_owned(), Default::default())];
    rounds::set_form(&office, office.write_ctx(), Seen::default(), questions, PRIVACY_NOTICE).await?;
    let consent = NewRequirement { column: CONSENT.to_owned(), value: vec!["Sí".to_owned()], ..Default::default() };
    requirements::require(&office, office.write_ctx(), Seen::default(), consent).await?;
    writer::write(&office, office.write_ctx(), name_teachers).await?;
    writer::write(&office, office.write_ctx(), serve_some).await?;
    Ok(vec![login, DemoLogin::student(&office, "seats-student", roster[0].document.clone())])
}

/// Every group has a teacher, and those of the first course have answered.
fn name_teachers(writer: &mut RoundWriter<'_, '_>) -> AppResult<()> {
    for group in 0..writer.round().groups().len() {
        let name = format!("{} {}", GIVEN_NAMES[(group * 3 + 1) % 11], SURNAMES[(group * 2) % 13]);
        let teacher = Teacher { name, email: format!("docente{group}@example.org"), ..Teacher::default() };
        writer.tx.put_detail(notes::TEACHER, group as i64, None, &teacher);
    }
    let mut answers = ENGINEERING[0].2.iter().enumerate();
    answers.try_for_each(|(group, &(_, seats, _))| writer.run(Command::Answer { group, seats }).map(drop))
}

/// One course is settled, and one request waits for a paper.
fn serve_some(writer: &mut RoundWriter<'_, '_>) -> AppResult<()> {
    let (course, officer) = (ENGINEERING[4].0.to_owned(), actions::officer(writer.ctx));
    for step in [Step::GrantTop(3), Step::DenyRest] {
        let previewed = writer.round().preview(&course, step).map_or(0, |preview| preview.fingerprint());
        writer.run(Command::Bulk { course: course.clone(), step, previewed, confirm_figures: false })?;
    }
    let taken = writer.run(Command::TakeNext { officer, course: Some(ENGINEERING[3].0.to_owned()) })?;
    for request in taken.iter().filter_map(|event| event.request()) {
        let hold = Command::Resolve { officer, request, resolution: Resolution::Hold };
        writer.run_because(hold, "Falta el certificado de homologación.", None)?;
    }
    Ok(())
}

async fn languages(system: &Context, random: &mut Rng) -> AppResult<DemoLogin> {
    let round = ("idiomas", "Centro de Idiomas");
    let (office, login) = open(system, round, ("seats-languages", "Hernán Pardo"), &LANGUAGES).await?;
    let mut applications = Vec::new();
    for index in 40..54 {
        let member = student(index, random)?;
        // One student sends the form twice.
        for _ in 0..if index == 44 { 2 } else { 1 } {
            let mut application = application(&member, LANGUAGES[index % 3].0, random)?;
            application.figures.unverified = true;
            applications.push(application);
        }
    }
    file(system, &office, applications, Filer::Visitor).await?;
    Ok(login)
}

/// Creates a round two days ago, and gives its officer's context and login.
async fn open(
    system: &Context,
    (slug, name): (&str, &str),
    (login, officer): (&'static str, &str),
    courses: &'static [MadeUpCourse],
) -> AppResult<(Context, DemoLogin)> {
    set_back(system, 48 * HOUR);
    let round =
        NewRound { slug: Some(slug.to_owned()), name: name.to_owned(), time_zone: None, average: None, scale: None };
    let mut office = system.at(rounds::create(system, system.write_ctx(), round).await?).await?;
    let login = DemoLogin::account(&office, login, officer, Grant::at(office.place().id, Role::Officer)).await?;
    office.actor = login.actor();

    writer::write(&office, office.write_ctx(), move |writer| {
        let zone = &writer.ctx.institution.time_zone;
        let last_day = zone.local(writer.tx.now().plus_seconds(7 * 24 * HOUR)).date();
        let filing_closes = zone.read(&format!("{last_day}T17:00")).map_err(AppError::internal)?;
        writer.run(Command::Configure(Settings { listed_only: true, filing_closes, ..Settings::default() }))?;
        for (course, title, groups) in courses {
            let plan = |(name, seats, times): &(&str, u32, &str)| {
                let timetable = meetings::parse(times).map_err(AppError::internal)?;
                Ok(GroupPlan { name: name.to_string(), seats: Some(*seats), timetable, ..GroupPlan::default() })
            };
            let groups = groups.iter().map(plan).collect::<AppResult<_>>()?;
            writer.run(Command::SetCourse { course: course.to_string(), title: title.to_string(), groups })?;
        }
        Ok(())
    })
    .await?;
    Ok((office, login))
}

/// A few at a time, up to an hour ago.
async fn file(system: &Context, office: &Context, mut applications: Vec<Application>, filer: Filer) -> AppResult<()> {
    let write_ctx = WriteContext::by(Actor::Public);
    while !applications.is_empty() {
        set_back(system, HOUR + applications.len() as i64 * 2111);
        let some = applications.split_off(applications.len().saturating_sub(6));
        let file = move |writer: &mut RoundWriter<'_, '_>| {
            some.into_iter().try_for_each(|one| writer.file(one, filer).map(drop))
        };
        writer::write(office, write_ctx, file).await?;
    }
    set_back(system, HOUR / 2);
    Ok(())
}

fn set_back(system: &Context, seconds: i64) {
    let clock = system.app.store.clock();
    clock.reset();
    clock.set(clock.now().plus_seconds(-seconds));
}

fn student(index: usize, random: &mut Rng) -> AppResult<Member> {
    let name = format!("{} {} {}", GIVEN_NAMES[index % 11], SURNAMES[index % 13], SURNAMES[(index * 5 + 3) % 13]);
    let credits = random.u16(12..=21);
    let tenths = u32::from(credits) * if index == 0 { 41 } else { random.u32(30..47) } + random.u32(..12);
    let standing = Standing::try_from((credits, tenths * 10)).ok().filter(|_| index % 19 != 7);
    let (document, email) = (random.u32(1_000_000_000..1_100_000_000), format!("estudiante{index}@example.org"));
    Ok(Member::new(document.to_string().into(), name, Some(email), &Figures { standing, ..Figures::default() })?)
}

fn application(member: &Member, course: &str, random: &mut Rng) -> AppResult<Application> {
    let reason = REASONS[random.usize(..REASONS.len())].to_owned();
    Ok(Application {
        applicant: Applicant {
            document: member.document.clone(),
            name: member.name.clone(),
            reason,
            ..Applicant::default()
        },
        course: course.to_owned(),
        figures: member.facts()?,
        ..Application::default()
    })
}
