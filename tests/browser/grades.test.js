import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { PHONE, look, start } from "./support.js";

const COURSE = "/grades/fisica-1";

/** An example gradebook under another name, with each of `edits` made. */
function gradebook(example, name, ...edits) {
  const text = readFileSync(`examples/gradebooks/${example}`, "utf8");
  const edited = edits.reduce((text, [from, to]) => text.replace(from, to), text);
  return { name, mimeType: "text/csv", buffer: Buffer.from(edited) };
}

async function press(page, name) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name }).click()]);
}

async function follow(page, name) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("link", { name, exact: true }).first().click()]);
}

test("a gradebook is handed in, a student appeals, and reads the resolution", async (t) => {
  const { enter, visitor } = await start(t);
  const coordinator = await enter("grades-coordinator");
  await look(coordinator, "overview");

  await follow(coordinator, "Entregar registros");
  await coordinator.setInputFiles("#file", gradebook("grupo3.csv", "grupo4.csv", ["Lab 10", "Informe"]));
  await press(coordinator, "Entregar y revisar");
  await look(coordinator, "unknown-column");
  await coordinator.getByLabel("Qué es la columna Informe").selectOption("→ Laboratorios");
  await press(coordinator, "Entregar y revisar");
  await look(coordinator, "receipt");
  await follow(coordinator, "Ver la revisión");
  assert.match(await coordinator.textContent(".audit-verdict"), /Error solo para algunos/);

  await coordinator.goto(`${COURSE}/codes?q=C35322`);
  const code = await coordinator.textContent(".access-code");
  const student = await visitor({ viewport: PHONE });
  await student.goto(COURSE);
  await student.fill("#document", "c35322");
  await student.fill("#code", code.trim());
  await Promise.all([student.waitForEvent("load"), student.press("#code", "Enter")]);
  assert.equal(await student.textContent(".own-grade strong"), "67,39");
  await look(student, "student");
  await student.getByLabel("¿Qué cree que está mal?").fill("No me eliminaron <la nota> más baja.");
  await press(student, "Enviar el reclamo");
  await look(student, "student-appeal");

  await coordinator.goto(`${COURSE}/appeals`);
  await look(coordinator, "appeals");
  await coordinator.getByRole("link", { name: "Valeria Araya" }).last().click();
  await coordinator.getByText("No se trató igual a sus compañeros").waitFor();
  await coordinator.getByLabel("Motivo").fill("El programa elimina el laboratorio y el quiz más bajos.");
  await look(coordinator, "appeal");
  await press(coordinator, "Aceptar el reclamo");

  await student.reload();
  await follow(student, "Ver la resolución");
  await student.getByText("La nota cambia de 67,39 a 68,97").waitFor();
  await look(student, "resolution");
  const printed = await student.pdf({ format: "Letter", margin: { top: "1cm", bottom: "1cm" } });
  assert.equal(printed.toString("latin1").match(/\/Type \/Page\b/g)?.length, 1);

  await follow(coordinator, "Correcciones");
  await look(coordinator, "corrections");
  const boxes = await coordinator.getByRole("checkbox").all();
  assert.ok((await coordinator.getByRole("checkbox", { checked: false }).count()) > 0);
  for (const box of boxes) await box.check();
  await press(coordinator, "Corregir las notas marcadas");
  await coordinator.emulateMedia({ media: "print" });
  assert.equal(await coordinator.locator(".paper tbody tr").count(), 14);
  await coordinator.emulateMedia({ media: "screen" });
  await coordinator.getByText("Anular el acta").click();
  await coordinator.getByLabel("Motivo").fill("Las reglas estaban mal.");
  await look(coordinator, "change-form");
  await press(coordinator, "Anular");
  await coordinator.locator(".void-stamp").first().waitFor();
  await look(coordinator, "change-form-void");

  await follow(coordinator, "Correcciones");
  await coordinator.getByRole("link", { name: "Revisar:" }).first().click();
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
  assert.equal(await professor.locator(".groups > section").count(), 1);
  await look(professor, "overview-phone");

  await professor.goto(`${COURSE}/appeals/1`);
  await professor.getByLabel("Su respuesta").fill("Revisé la fórmula de esa fila.");
  await press(professor, "Agregar la respuesta");
  await look(professor, "appeal-phone");

  for (const edits of [[], [[/(Valeria Araya),\d+/, "$1,101"]], [[/(Valeria Araya),\d+/, "$1,30"]]]) {
    await professor.goto(`${COURSE}/gradebooks`);
    await professor.setInputFiles("#file", gradebook("grupo3.csv", "notas.csv", ...edits));
    await press(professor, "Entregar y revisar");
    if (edits[0]?.[1].endsWith("101")) await professor.locator("td.marked").waitFor();
  }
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
  assert.equal(await coordinator.locator("#example .dropped").count(), 2);
  await coordinator.fill("#drop-0", "2");
  await coordinator.locator("#example .dropped").nth(2).waitFor();
  await press(coordinator, "Guardar las reglas");
  await coordinator.setViewportSize(PHONE);
  for (const page of ["policy", "settings", "corrections", "appeals"]) {
    await coordinator.goto(`${COURSE}/${page}`);
    await look(coordinator, `${page}-phone`);
  }
});
