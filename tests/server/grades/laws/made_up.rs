//! Seeded courses, the ways in which teachers lay them out, and a naive model of their grades.

use std::collections::BTreeMap;

use fastrand::Rng;
use rust_xlsxwriter::{Formula, Workbook, utility::column_number_to_name};

const TITLES: [[&str; 4]; 3] =
    [["Lab", "Quiz", "Examen", "Tarea"], ["Taller", "Control", "Parcial", "Informe"], ["HW", "Q", "Test", "Project"]];
const NAMES: [&str; 6] = ["Ana", "Luis", "Eva", "Raúl", "Inés", "Olga"];
const SURNAMES: [&str; 6] = ["Mora", "Paz", "Ruiz", "Soto", "Vega", "Gil"];

#[derive(Clone, Debug)]
pub(super) struct Category {
    items: usize,
    percent: i64,
    drops: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mistake {
    /// This many steps were added to the grade by hand.
    TypedOver(i64),
    /// The formula lacks the first category.
    LeftOut,
    NoDrop,
}

#[derive(Clone, Debug)]
pub(super) struct Course {
    /// Marks and grades are in tenths, up to this many.
    top: i64,
    categories: Vec<Category>,
    /// By student, category and item.
    marks: Vec<Vec<Vec<i64>>>,
    pub(super) mistakes: BTreeMap<usize, Mistake>,
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    /// The empty rows and columns before the table.
    margin: (u32, u16),
    pub(super) titles: usize,
    order: Vec<usize>,
    has_subtotals: bool,
    /// How a drop is written.
    spelling: usize,
    /// A column for an item that nobody has handed in, and that counts for nothing yet.
    has_new_lab: bool,
    has_footer: bool,
    has_scratch_sheet: bool,
}

impl Layout {
    pub(super) fn new(course: &Course, rng: &mut Rng) -> Self {
        let mut order: Vec<_> = (0..course.categories.len()).collect();
        rng.shuffle(&mut order);
        Self {
            margin: (rng.u32(..7), rng.u16(..4)),
            titles: rng.usize(..TITLES.len()),
            order,
            has_subtotals: rng.bool(),
            spelling: rng.usize(..3),
            has_new_lab: rng.bool(),
            has_footer: rng.bool(),
            has_scratch_sheet: rng.bool(),
        }
    }
}

pub(super) fn id(student: usize) -> String {
    format!("C{}", 20_117 + 31 * student)
}

impl Course {
    /// It has no mistakes, and its first category has a drop.
    pub(super) fn new(rng: &mut Rng) -> Self {
        let weights: &[i64] = rng.choice([&[40, 60][..], &[30, 20, 50], &[25, 35, 40], &[15, 20, 35, 30]]).unwrap();
        let category = |(at, &percent): (usize, &i64)| {
            let items = if at == 0 { rng.usize(3..7) } else { rng.usize(1..6) };
            Category { items, percent, drops: at == 0 || (items > 2 && rng.bool()) }
        };
        let categories: Vec<_> = weights.iter().enumerate().map(category).collect();
        let (top, students) = (rng.choice([50, 100, 200, 1000]).unwrap(), rng.usize(14..30));
        let mut row = || categories.iter().map(|it| (0..it.items).map(|_| rng.i64(top / 5..=top)).collect()).collect();
        Self { top, marks: (0..students).map(|_| row()).collect(), categories, mistakes: BTreeMap::new() }
    }

    pub(super) fn with_two_mistakes(mut self, rng: &mut Rng) -> Self {
        for mistake in [Mistake::TypedOver(self.top / 12), Mistake::LeftOut] {
            self.mistakes.insert(rng.usize(..self.marks.len()), mistake);
        }
        self
    }

    pub(super) fn with_no_drop(mut self) -> Self {
        self.mistakes = (0..self.marks.len()).map(|student| (student, Mistake::NoDrop)).collect();
        self
    }

    /// The sum of the marks that count, and how many they are.
    fn kept(&self, student: usize, category: usize, mistake: Option<Mistake>) -> (i64, i64) {
        let mut marks = self.marks[student][category].clone();
        marks.sort_unstable();
        let kept = &marks[usize::from(self.drops(category, mistake))..];
        (kept.iter().sum(), kept.len() as i64)
    }

    fn drops(&self, category: usize, mistake: Option<Mistake>) -> bool {
        self.categories[category].drops && mistake != Some(Mistake::NoDrop)
    }

    /// In tenths. 60 is a multiple of every count of marks.
    fn grade(&self, student: usize, mistake: Option<Mistake>) -> i64 {
        let part = |category: usize| {
            let (sum, count) = self.kept(student, category, mistake);
            self.categories[category].percent * sum * (60 / count)
        };
        let exact: i64 = (usize::from(mistake == Some(Mistake::LeftOut))..self.categories.len()).map(part).sum();
        let grade = (exact + 3000) / 6000;
        if let Some(Mistake::TypedOver(steps)) = mistake { grade - steps } else { grade }
    }

    /// The right grade, in tenths, of each student whose reported one differs.
    pub(super) fn wrong(&self) -> BTreeMap<String, i64> {
        let differs = |(student, mistake): &(&usize, &Mistake)| {
            self.grade(**student, Some(**mistake)) != self.grade(**student, None)
        };
        self.mistakes.iter().filter(differs).map(|(&student, _)| (id(student), self.grade(student, None))).collect()
    }

    pub(super) fn workbook(&self, layout: &Layout) -> Vec<u8> {
        let mut book = Workbook::new();
        if layout.has_scratch_sheet {
            let scratch = book.add_worksheet().set_name("Hoja2").unwrap();
            for row in 0..5 {
                scratch.write_row(row, 1, [3.5 + f64::from(row), 2.0]).unwrap();
                let product = Formula::new(format!("B{0}*C{0}", row + 1)).set_result((7 + 2 * row).to_string());
                scratch.write(row, 3, product).unwrap();
            }
        }
        let (sheet, (top, left)) = (book.add_worksheet().set_name("Notas").unwrap(), layout.margin);
        let (titles, tenths) = (TITLES[layout.titles], |tenths: i64| tenths as f64 / 10.0);
        sheet
            .write_row(top, left, [["Carné", "Nombre"], ["Código", "Estudiante"], ["ID", "Name"]][layout.titles])
            .unwrap();
        let mut column = left;
        for (student, row) in (0..self.marks.len()).zip(top + 1..) {
            let (name, mistake) =
                (format!("{} {}", NAMES[student % 6], SURNAMES[student / 6]), self.mistakes.get(&student).copied());
            sheet.write_row(row, left, [id(student), name]).unwrap();
            let cell = |column: u16| format!("{}{}", column_number_to_name(column), row + 1);
            let mut parts = Vec::new();
            column = left + 2;
            for &category in &layout.order {
                let Category { items, percent, .. } = self.categories[category];
                let range = format!("{}:{}", cell(column), cell(column + items as u16 - 1));
                for (number, mark) in (1..).zip(&self.marks[student][category]) {
                    sheet.write(top, column, format!("{} {number}", titles[category])).unwrap();
                    sheet.write(row, column, tenths(*mark)).unwrap();
                    column += 1;
                }
                if category == 0 && layout.has_new_lab {
                    sheet.write(top, column, format!("{} {}", titles[0], items + 1)).unwrap();
                    column += 1;
                }
                let mut mean = mean(&range, items, self.drops(category, mistake), layout.spelling);
                if layout.has_subtotals {
                    let (sum, count) = self.kept(student, category, mistake);
                    sheet.write(top, column, format!("Prom. {}", titles[category])).unwrap();
                    sheet
                        .write(row, column, Formula::new(&mean).set_result((tenths(sum) / count as f64).to_string()))
                        .unwrap();
                    (mean, column) = (cell(column), column + 1);
                }
                let counts = category > 0 || mistake != Some(Mistake::LeftOut);
                parts.extend(counts.then(|| format!("{mean}*{percent}%")));
            }
            sheet.write(top, column, ["Nota final", "Definitiva", "Final grade"][layout.titles]).unwrap();
            let grade = tenths(self.grade(student, mistake));
            match mistake {
                Some(Mistake::TypedOver(_)) => sheet.write(row, column, grade),
                _ => sheet.write(
                    row,
                    column,
                    Formula::new(format!("ROUND({},1)", parts.join("+"))).set_result(grade.to_string()),
                ),
            }
            .unwrap();
        }
        if layout.has_footer {
            let (last, letter) = (top + self.marks.len() as u32, column_number_to_name(column));
            let grades = (0..self.marks.len()).map(|it| tenths(self.grade(it, self.mistakes.get(&it).copied())));
            let mean = (grades.sum::<f64>() / self.marks.len() as f64).to_string();
            sheet.write(last + 1, left + 1, "Promedio del grupo").unwrap();
            let formula = Formula::new(format!("AVERAGE({letter}{}:{letter}{})", top + 2, last + 1));
            sheet.write(last + 1, column, formula.set_result(mean)).unwrap();
            sheet.write(last + 4, left, "Firma del docente").unwrap();
        }
        book.save_to_buffer().unwrap()
    }
}

fn mean(range: &str, items: usize, drops: bool, spelling: usize) -> String {
    let best: Vec<_> = (1..items).map(|nth| nth.to_string()).collect();
    match (drops, spelling) {
        (false, 0) => format!("SUM({range})/{items}"),
        (false, _) => format!("AVERAGE({range})"),
        (true, 0) => format!("(SUM({range})-MIN({range}))/{}", items - 1),
        (true, 1) => format!("(SUM({range})-SMALL({range},1))/(COUNT({range})-1)"),
        (true, _) => format!("AVERAGE(LARGE({range},{{{}}}))", best.join(",")),
    }
}
