//! Where a student lands: their requests if they have signed in, and the form to file one.

use askama::Template;
use serde::Deserialize;
use ventanilla_files::words::Message;
use ventanilla_rules::Decimal;
use ventanilla_rules::seats::round::{Command, Figures, Filer, RequestId, Settings};
use ventanilla_store::accounts::Role;

use super::form::{self, Chosen, RequestForm};
use super::trail::{self, After};
use crate::http::{Access, Form, Page, Query, Routes, Trouble, Visit, Zone};
use crate::seats::card::{self, Card};
use crate::seats::rounds::Profile;
use crate::seats::{clerk, filing, notes, read, refusals};

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("/seats/{slug}", Access::Public, show).post("/seats/{slug}", Access::Public, submit).post(
        "/seats/{slug}/move-up",
        Access::Roles(&[Role::Student]),
        move_up,
    )
}

#[derive(Template)]
#[template(path = "seats/student.html")]
struct Landing<'a> {
    v: &'a Visit,
    zone: Zone,
    settings: Settings,
    me: Option<Me>,
    /// Why no request can be filed now.
    closed: Option<Message>,
    request_form: RequestForm<'a>,
}

struct Me {
    name: String,
    figures: Figures,
    pappi: Option<Decimal>,
    /// Most important first.
    in_line: Vec<Card>,
    decided: Vec<Card>,
}

/// With a roster, only those who are on it may file.
fn filer(visit: &Visit) -> Result<Filer, Trouble> {
    match (Profile::of(visit).roster, visit.student()) {
        (false, _) => Ok(Filer::Visitor),
        (true, Some(_)) => Ok(Filer::Student),
        (true, None) => Err(Trouble::go_to(visit.path("/sign-in"))),
    }
}

async fn page(visit: &Visit, form: &Form) -> Page {
    let filer = filer(visit)?;
    let member = match visit.student() {
        Some(document) if filer == Filer::Student => filing::member(visit, document).await?,
        _ => None,
    };
    let figures = member.as_ref().map(|member| member.facts::<Figures>()).transpose()?;
    let landing = read(visit, |round, now| {
        let me = member.zip(figures).map(|(member, figures)| {
            let mine = round.requests_of(notes::student_key(visit, &member.document));
            let (in_line, decided) =
                mine.map(|request| Card::of(round, request)).partition(|card| card.status.is_in_line());
            Me { name: member.name, figures, pappi: card::pappi(round, figures), in_line, decided }
        });
        Ok(Landing {
            v: visit,
            zone: Profile::of(visit).time_zone,
            settings: round.settings().clone(),
            me,
            closed: round.filing_is_open(now).err().map(|refusal| refusals::message(visit, round, refusal)),
            request_form: RequestForm::new(visit, form, round, filer),
        })
    });
    visit.form_page(&landing.await?, form)
}

async fn show(visit: Visit, Query(chosen): Query<Chosen>, Query(After { after }): Query<After>) -> Page {
    let form = form::blank(&visit, chosen);
    let form = if after.is_empty() { form } else { filled_in(&visit, form, &after).await? };
    page(&visit, &form).await
}

/// The form with what a visitor's receipt shows of them, so that they type it only once.
async fn filled_in(visit: &Visit, form: Form, after: &str) -> Result<Form, Trouble> {
    let earlier =
        read(visit, |round, _| Ok(trail::follow(visit, round, after).first().map(|it| (it.id(), it.figures))));
    let Some((id, figures)) = earlier.await? else { return Ok(form) };
    let document = notes::applicant(visit, id).await?.document;
    Ok(form::with_figures(visit, form.with("after", after).with("document", document), figures))
}

async fn submit(visit: Visit, form: Form) -> Page {
    match form::submit(&visit, &form, filer(&visit)?).await {
        Ok(id) => visit.done(&visit.path(card::receipt(&visit, id, 0)), "seats-filed"),
        Err(trouble) => page(&visit, &form.refused(trouble)?).await,
    }
}

#[derive(Deserialize)]
struct Move {
    request: RequestId,
}

async fn move_up(visit: Visit, form: Form) -> Page {
    let Move { request } = form.parse()?;
    let student = visit.student().map(|document| notes::student_key(&visit, document));
    clerk::write(&visit, form.origin, move |clerk| {
        clerk.round().request(request).filter(|found| Some(found.student) == student).ok_or_else(Trouble::not_found)?;
        clerk.run(Command::MoveUp(request)).map(drop)
    })
    .await?;
    visit.done(&visit.path(""), "seats-moved")
}
