import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, look, start } from "./support.js";

const ROUND = "/seats/ciencias";
const see = (page, text) => page.getByText(text).first().waitFor();
const press = (page, name) =>
  Promise.all([page.waitForEvent("load"), page.getByRole("button", { name }).first().click()]);

const FILES = {
  groups: `Sigla;Asignatura;Sección;Actividad;Día;Hora inicio;Hora fin;Sobrecupos;Requisitos
QIM100;Química;1M;Cátedra;Lunes;8:30;10:00;3;(MAT100 o MAT101) y FIS100
QIM100;Química;1M;Cátedra;Miércoles;8:30;10:00;3;(MAT100 o MAT101) y FIS100
QIM100;Química;1;Laboratorio;Martes;14:00;17:00;1;
QIM100;Química;2;Laboratorio;Jueves;14:00;17:00;1;
MAT200;Cálculo II;1;;Viernes;10:00;12:00;1;MAT100`,
  requests: `Marca temporal;RUT;Nombre;Asignatura;Promedio;Avance (%);Grupo que le sirve
20/01/2027 9:00;11.111.111-1;Ana Rojas;QIM100;6,5;80;1
20/01/2027 9:05;22.222.222-2;Luis Soto;MAT200;5,8;45;1
20/01/2027 9:07;33.333.333-3;Eva Pino;MAT200;6,1;92;1
20/01/2027 9:09;44.444.444-4;Raúl Díaz;MAT200;4,9;10;1`,
};

async function lookAtBothSizes(page, name) {
  await page.setViewportSize(PHONE);
  await look(page, `${name}-phone`);
  await page.setViewportSize(DESKTOP);
  await look(page, name);
}

test("a Chilean faculty takes lectures and labs, a document and a council, from an empty database", async (t) => {
  const { setupLink, visitor } = await start(t, { empty: true });
  const office = await visitor({ timezoneId: "America/Santiago" });
  await office.goto(setupLink);
  await office.getByLabel("Nombre de la institución").fill("Universidad del Sur");
  await office.getByLabel("Sobrecupos").check();
  await office.getByLabel("Su nombre").fill("Marta Vidal");
  await office.getByLabel("Correo electrónico").fill("marta@example.org");
  await office.getByLabel("Contraseña nueva").fill("una frase bien larga");
  await press(office, "Crear la cuenta");
  await office.goto("/new/seats");
  await office.fill("#name", "Ciencias");
  await press(office, "Crear la convocatoria");

  for (const [topic, text] of Object.entries(FILES)) {
    await office.goto(`${ROUND}/uploads`);
    await office.setInputFiles(`#${topic}`, { name: `${topic}.csv`, mimeType: "text/csv", buffer: Buffer.from(text) });
    await office.click(`form[action$="/uploads/${topic}"] button`);
    await see(office, topic === "groups" ? "Cómo se entendieron los prerrequisitos" : "Grupo que le sirve");
    await lookAtBothSizes(office, `offer-${topic}`);
    await press(office, "Aplicar");
  }
  await look(office, "offer-undo");

  await office.goto(`${ROUND}/eligibility`);
  await office.getByText("Otra condición").click();
  await office.selectOption("select#column", "Avance (%)");
  await office.selectOption("select#comparison", ">=");
  await office.fill("input#value", "40");
  await Promise.all([office.waitForEvent("load"), office.click("details button[value=require]")]);
  await lookAtBothSizes(office, "conditions");

  await office.goto(`${ROUND}/questions`);
  await office.getByLabel("Pregunta").first().fill("Certificado de notas");
  await office.getByLabel("Cómo se responde").first().selectOption({ index: 1 });
  await press(office, "Guardar");

  const student = await visitor({ viewport: PHONE });
  await student.goto(ROUND);
  await student.getByLabel("Asignatura").selectOption("QIM100");
  await press(student, "Continuar");
  await student.getByLabel("Documento").first().fill("55.555.555-5");
  await student.getByLabel("Promedio").first().fill("6,9");
  const pdf = { name: "notas.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF-1.4\n%%EOF\n") };
  await student.setInputFiles("input[type=file]", pdf);
  await look(student, "activities-form");
  await press(student, "Enviar la solicitud");
  await look(student, "supply");

  await office.goto(`${ROUND}/requests/5`);
  await lookAtBothSizes(office, "document");
  await press(office, "Aceptar el documento");
  await office.goto(`${ROUND}/new-group`);
  await see(office, "MAT200");
  await lookAtBothSizes(office, "new-group");
  await office.goto(`${ROUND}/links`);
  await lookAtBothSizes(office, "links");

  await office.goto(`${ROUND}/allocation`);
  await look(office, "before-council");
  await office.goto(`${ROUND}/council`);
  await office.fill("#number", "7");
  await office.getByLabel("Ya revisé las cifras").check();
  await lookAtBothSizes(office, "council");
  await press(office, "Congelar");
  await lookAtBothSizes(office, "frozen");
  await office.getByRole("link", { name: "Ver e imprimir el acta" }).click();
  await see(office, "Cupos por asignatura");
  await look(office, "council-record");
  await office.goto(`${ROUND}/council`);
  await press(office, "Publicar lo aprobado");
  const seats = await (await office.request.get(`${ROUND}/export.csv?all=true&status=granted`)).text();
  assert.match(seats, /Ana Rojas.*1M \+ 1/);
  assert.match(seats, /Eva Pino/);
  assert.doesNotMatch(seats, /Luis Soto|Raúl Díaz/);
});
