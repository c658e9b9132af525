import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { DESKTOP, PHONE, look, start } from "./support.js";

const COURSE = "/grades/fisica-1";
const WORKBOOKS = "tests/cases/course";

/** A gradebook of the demo's first group, in which Sofía's first mark is `mark`. */
function gradebook(mark) {
  const rows = [
    "Código,Nombre,Taller 1,Taller 2,Taller 3,Informe,Parcial 1,Parcial 2,Examen final,Definitiva",
    `C11204,Sofía Mora,${mark},3.5,NP,3.6,2.9,3.1,2.8,3.1`,
    "C11521,Diego Rojas,4.0,4.0,4.0,1.0,4.0,4.0,4.0,4.0",
  ];
  return { name: "grupo1.csv", mimeType: "text/csv", buffer: Buffer.from(rows.join("\n")) };
}

async function press(page, name) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name }).click()]);
}

async function follow(page, name) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("link", { name, exact: true }).first().click()]);
}

test("going back after signing out shows nothing of the student", async (t) => {
  const { enter, visitor } = await start(t, { keepsPages: true });
  const coordinator = await enter("admin");
  await coordinator.goto(`${COURSE}/codes?q=C11204`);
  const code = await coordinator.textContent(".access-code");
  const student = await visitor();
  await student.goto(COURSE);
  await student.fill("#document", "C11204");
  await student.fill("#code", code.trim());
  await Promise.all([student.waitForEvent("load"), student.press("#code", "Enter")]);
  await student.waitForSelector(".own-grade");
  await press(student, "Salir");

  for (let step = 0; step < 2; step++) {
    await Promise.all([student.waitForEvent("load"), student.evaluate(() => setTimeout(() => history.back()))]);
    assert.equal(await student.locator(".own-grade").count(), 0);
    assert.equal(await student.inputValue("#code"), "");
  }
});

test("four workbooks become a course, with a resolution, a voided correction and a justified finding", async (t) => {
  const { enter, visitor } = await start(t);
  const coordinator = await enter("admin");
  const course = "/grades/algebra-lineal-2026-2";
  await coordinator.goto("/new/grades");
  await look(coordinator, "new-course");
  await coordinator.setInputFiles(
    "#file",
    readdirSync(WORKBOOKS).map((name) => `${WORKBOOKS}/${name}`),
  );
  await press(coordinator, "Continuar");
  await look(coordinator, "weights");
  await press(coordinator, "Comparar los métodos");
  await look(coordinator, "methods");
  await coordinator.setViewportSize(PHONE);
  await look(coordinator, "methods-phone");
  await coordinator.setViewportSize(DESKTOP);
  await press(coordinator, /Adoptar este método.*Grupo 1/);
  await coordinator.getByText("Más reglas").click();
  await look(coordinator, "adopted");
  await press(coordinator, "Continuar");
  await coordinator.fill("#name", "Álgebra lineal");
  await coordinator.fill("#term", "2026-2");
  await look(coordinator, "confirm");
  await press(coordinator, "Crear el curso");
  assert.equal(await coordinator.locator("#list tbody tr").count(), 4);
  await look(coordinator, "overview");

  await coordinator.goto(`${course}/publication`);
  await coordinator.fill("#appeals_until", "2099-01-01T00:00");
  await press(coordinator, "Publicar las notas");
  await coordinator.goto(`${course}/codes?q=1000002021`);
  const code = await coordinator.textContent(".access-code");
  const student = await visitor({ viewport: PHONE });
  await student.goto(course);
  await student.fill("#document", "1.000.002.021");
  await student.fill("#code", code.trim());
  await Promise.all([student.waitForEvent("load"), student.press("#code", "Enter")]);
  assert.equal(await student.textContent(".own-grade strong"), "3,4");
  await look(student, "student");
  await student.getByLabel("¿Qué cree que está mal?").fill("No me eliminaron <la nota> más baja.");
  await press(student, "Enviar el reclamo");
  await look(student, "student-appeal");

  await coordinator.goto(`${course}/appeals`);
  await look(coordinator, "appeals");
  await coordinator.goto(`${course}/appeals/1`);
  await coordinator.getByLabel("Motivo").fill("El programa elimina la tarea más baja.");
  await look(coordinator, "appeal");
  await press(coordinator, "Aceptar el reclamo");

  await student.reload();
  await follow(student, "Ver la resolución");
  await student.getByText("La nota cambia de 3,4 a 3,5").waitFor();
  await look(student, "resolution");
  const printed = await student.pdf({ format: "Letter", margin: { top: "1cm", bottom: "1cm" } });
  assert.equal(printed.toString("latin1").match(/\/Type \/Page\b/g)?.length, 1);

  await follow(coordinator, "Correcciones");
  await look(coordinator, "corrections");
  const boxes = await coordinator.getByRole("checkbox").all();
  for (const box of boxes) await box.check();
  await press(coordinator, "Corregir las notas marcadas");
  await coordinator.emulateMedia({ media: "print" });
  assert.equal(await coordinator.locator(".paper .table-wrap tbody tr").count(), boxes.length);
  await coordinator.emulateMedia({ media: "screen" });
  await coordinator.getByText("Anular el acta").click();
  await coordinator.getByLabel("Motivo").fill("Las reglas estaban mal.");
  await look(coordinator, "change-form");
  await press(coordinator, "Anular");
  await coordinator.locator(".void-stamp").first().waitFor();
  await look(coordinator, "change-form-void");

  await follow(coordinator, "Correcciones");
  await coordinator.locator("tr:has([type=checkbox]) a").first().click();
  await coordinator.getByLabel("Motivo").fill("El consejo aprobó no eliminar notas en su caso.");
  await look(coordinator, "finding");
  await press(coordinator, "Aceptar como justificada");
  await follow(coordinator, "Correcciones");
  assert.equal(await coordinator.getByRole("checkbox").count(), boxes.length - 1);
  await look(coordinator, "corrections-justified");
});

test("a professor's altered mark shows, on a phone, and they reply to an appeal", async (t) => {
  const { enter } = await start(t);
  const professor = await enter("grades-professor", { viewport: PHONE });
  assert.equal(await professor.locator("#list tbody tr").count(), 1);
  await look(professor, "overview-phone");

  await professor.goto(`${COURSE}/appeals/1`);
  await professor.getByLabel("Su respuesta").fill("Revisé la fórmula de esa fila.");
  await press(professor, "Agregar la respuesta");
  await look(professor, "appeal-phone");

  const handIn = async (mark) => {
    await professor.goto(`${COURSE}/gradebooks`);
    await professor.setInputFiles("#file", gradebook(mark));
    await press(professor, "Revisar");
  };
  await handIn("3.8");
  await look(professor, "questions-phone");
  await professor.getByLabel("Qué es la columna Informe").selectOption("→ Talleres");
  await professor.getByLabel("¿Cómo cuenta «NP»?").selectOption("Vale cero");
  await press(professor, "Revisar");
  await look(professor, "preview-phone");
  await press(professor, "Entregar");
  await look(professor, "receipt-phone");
  await handIn("38");
  await professor.locator("td.marked").waitFor();
  await handIn("3.0");
  await press(professor, "Entregar");
  await follow(professor, "Ver la revisión");
  await professor.getByRole("heading", { name: "1 calificación cambiada" }).waitFor();
  await look(professor, "audit-phone");
  await professor.setViewportSize({ width: 1280, height: 800 });
  await look(professor, "audit");
});

test("the quick check reports and downloads, and the policy's example is live", async (t) => {
  const { enter } = await start(t);
  const coordinator = await enter("grades-coordinator");
  await coordinator.goto("/check");
  await look(coordinator, "check");
  await coordinator.setInputFiles(
    "#file",
    [1, 2, 3].map((group) => `examples/gradebooks/grupo${group}.csv`),
  );
  await press(coordinator, "Revisar las notas");
  assert.equal(await coordinator.locator(".audit-group").count(), 3);
  await look(coordinator, "check-report");
  const download = coordinator.waitForEvent("download");
  await coordinator.getByRole("button", { name: "Informe (HTML)" }).click();
  assert.match(readFileSync(await (await download).path(), "utf8"), /Valeria Araya/);

  await coordinator.goto(`${COURSE}/policy`);
  await look(coordinator, "policy");
  assert.equal(await coordinator.locator("#example .dropped").count(), 1);
  await coordinator.fill("#drop-0", "2");
  await coordinator.locator("#example .dropped").nth(1).waitFor();
  await coordinator.getByText("Más reglas").click();
  await coordinator.locator("summary", { hasText: "Escala" }).click();
  await coordinator.selectOption("#scale", "ucr");
  await coordinator.waitForFunction(() => document.getElementById("out_of").value === "100");
  await coordinator.selectOption("#scale", "colombia");
  await coordinator.waitForFunction(() => document.getElementById("out_of").value === "5");
  await press(coordinator, "Guardar las reglas");
  await coordinator.setViewportSize(PHONE);
  for (const page of ["policy", "settings", "corrections", "appeals"]) {
    await coordinator.goto(`${COURSE}/${page}`);
    await look(coordinator, `${page}-phone`);
  }
});
