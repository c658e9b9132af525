//! The heavy jobs of a course.

use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};
use ventanilla_files::export::workbook;

use crate::support::Client;
use crate::{Office, Work, at_once, gradebooks};

const GRADEBOOKS: &str = "/api/v1/courses/course/gradebooks";
const GROUP_SIZE: usize = 100;

/// Each such workbook is a large body, of which a server holds only so many bytes.
const PROFESSORS_GROUP_SIZE: usize = 1_000;

type Workbook = (String, Vec<u8>);

/// A file of 300 columns whose rows are nearly empty, sent wherever a table is taken.
pub(crate) fn wide_csv(office: &Office<'_>, rows: usize) -> Work {
    open_course(office);
    office.admin.open_round();
    let items: String = (1..=298).map(|item| format!("Quiz {item},")).collect();
    let rows: String = (0..rows).map(|row| format!("C{row:07},80,7\n")).collect();
    let file = format!("ID,{items}Final grade\n{rows}");
    Box::new(move |office| {
        for path in ["/api/v1/audits", GRADEBOOKS, "/api/v1/rounds/round/files/requests"] {
            office.admin.upload(path, &[], &[("file", "wide.csv", file.as_bytes())]).expect(422);
        }
        None
    })
}

/// One workbook with a sheet for each group.
pub(crate) fn hand_in_together(office: &Office<'_>, groups: usize) -> Work {
    open_course(office);
    let mut rng = Rng::with_seed(6);
    let sheets: Vec<_> = (1..=groups).map(|group| gradebooks::sheet(&mut rng, group, GROUP_SIZE)).collect();
    let book = ("course.xlsx".to_owned(), workbook(&sheets).unwrap());
    Box::new(move |office| {
        assert_eq!(hand_in(&office.admin, &book), groups);
        None
    })
}

pub(crate) fn hand_in_one_by_one(office: &Office<'_>, groups: usize) -> Work {
    open_course(office);
    let books = workbooks(6, groups, GROUP_SIZE);
    Box::new(move |office| {
        books.iter().for_each(|book| assert_eq!(hand_in(&office.admin, book), 1));
        None
    })
}

/// Each sends a new version of their gradebook, with every other group's already in.
pub(crate) fn professors_at_once(office: &Office<'_>, professors: usize) -> Work {
    open_course(office);
    for book in workbooks(5, professors, PROFESSORS_GROUP_SIZE) {
        hand_in(&office.admin, &book);
    }
    let books = workbooks(6, professors, PROFESSORS_GROUP_SIZE);
    let token = |group: usize| {
        let group = group.to_string();
        office.database.run(&["token", "create", "--role", "professor", "--place", "course", "--group", &group])
    };
    let tokens: Vec<_> = (1..=professors).map(token).collect();
    Box::new(move |office| {
        let url = &office.server.url;
        at_once(tokens.iter().zip(&books), |(token, book)| {
            assert_eq!(hand_in(&Client::new(url).token(token), book), 1);
        });
        None
    })
}

fn open_course(office: &Office<'_>) {
    office.admin.post("/api/v1/courses", json!({"slug": "course", "name": "Made up", "term": "1"})).expect(201);
}

fn workbooks(seed: u64, groups: usize, size: usize) -> Vec<Workbook> {
    let mut rng = Rng::with_seed(seed);
    let book = |group| (format!("grupo{group}.xlsx"), gradebooks::spreadsheet(&mut rng, group, size).unwrap());
    (1..=groups).map(book).collect()
}

/// Says how many groups got a new version.
fn hand_in(client: &Client, (name, bytes): &Workbook) -> usize {
    client.upload(GRADEBOOKS, &[], &[("file", name, bytes)]).expect(201).text().matches("\"is_new\":true").count()
}

/// Students all appeal at once, each with a photograph of 5 MiB. One who finds the server busy tries again.
pub(crate) fn photographs(office: &Office<'_>, students: usize) -> Work {
    open_course(office);
    workbooks(6, students.div_ceil(GROUP_SIZE), GROUP_SIZE)
        .iter()
        .for_each(|book| assert_eq!(hand_in(&office.admin, book), 1));
    office
        .admin
        .json("PUT", "/api/v1/courses/course/publication", json!({"appeals_until": "2999-01-01T00:00"}))
        .expect(200);
    let codes = office.admin.get("/api/v1/courses/course/codes").expect(200).json()["codes"].take();
    let sign_in = |it: &Value| {
        let student = Client::with_patience(&office.server.url, Duration::from_secs(600));
        let [document, code] = ["document", "code"].map(|field| it[field].as_str().unwrap());
        student.form("/grades/course/sign-in", &[("document", document), ("code", code)]).expect(303);
        student
    };
    let students = Vec::from_iter(codes.as_array().unwrap()[..students].iter().map(sign_in));
    let photo =
        Vec::from_iter([0xFF, 0xD8, 0xFF].into_iter().chain(std::iter::repeat_with(|| fastrand::u8(..)).take(5 << 20)));
    // They share one body, so that making it takes no core from the server.
    let (content_type, body) = Client::multipart(&[("text", "Look")], &[("attachment", "a.jpg", &photo)]);
    Box::new(move |office| {
        at_once(students, |student| {
            let send =
                || student.at(&office.server.url).send("POST", "/grades/course", &content_type, &body[..]).unwrap();
            let mut statuses = (0..120).map(|_| send().status).inspect(|status| {
                std::thread::sleep(Duration::from_secs((*status == 503).into()));
            });
            assert_eq!(statuses.find(|status| *status != 503), Some(303));
        });
        None
    })
}

pub(crate) fn closing(office: &Office<'_>, groups: usize) -> Work {
    hand_in_together(office, groups)(office);
    Box::new(|office| {
        office.admin.post("/api/v1/courses/course/closing", json!({"reason": "The term is over"})).expect(201);
        office.admin.get("/grades/course/final-list.xlsx").expect(200);
        None
    })
}
