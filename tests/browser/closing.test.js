import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { DESKTOP, PHONE, look, start } from "./support.js";

const COURSE = "/grades/fisica-1";

async function press(page, name) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name, exact: true }).click()]);
}

async function follow(page, name) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("link", { name, exact: true }).first().click()]);
}

/** A real JPEG of noise, which is as large as a phone's photograph. */
async function photograph(page) {
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2000, height: 1500 });
    const noise = new ImageData(canvas.width, canvas.height);
    for (let at = 0; at < noise.data.length; at++) noise.data[at] = at % 4 === 3 ? 255 : Math.random() * 256;
    canvas.getContext("2d").putImageData(noise, 0, 0);
    return canvas.toDataURL("image/jpeg", 0.95);
  });
  return { name: "IMG_2041.jpg", mimeType: "image/jpeg", buffer: Buffer.from(url.split(",")[1], "base64") };
}

test("from an appeal with a photograph to a signed list whose code a stranger checks", async (t) => {
  const { enter, visitor } = await start(t);
  const student = await enter("grades-student", { viewport: PHONE });
  const photo = await photograph(student);
  assert.ok(photo.buffer.length > 2 ** 21);
  await student.getByLabel("¿Sobre qué es su reclamo?").selectOption("Parcial 1");
  await student.getByLabel("¿Qué cree que está mal?").fill("El punto 3 está bien resuelto.");
  await student.setInputFiles("#attachment", photo);
  await look(student, "mark-student");
  await press(student, "Enviar el reclamo");
  await look(student, "mark-filed");

  const coordinator = await enter("grades-coordinator");
  await coordinator.goto(`${COURSE}/appeals/2`);
  await coordinator.getByText("Pedir una segunda calificación").click();
  await coordinator.fill("#grader", "Nora Salas");
  await coordinator.getByRole("checkbox", { name: photo.name }).check();
  await look(coordinator, "mark-ask");
  await press(coordinator, "Crear el enlace");

  const grader = await visitor({ viewport: PHONE });
  await grader.goto(await coordinator.getAttribute("#second-link a", "href"));
  const download = grader.waitForEvent("download");
  await grader.getByRole("link", { name: "Archivo 1" }).click();
  assert.ok(readFileSync(await (await download).path()).equals(photo.buffer));
  await grader.fill("#mark", "5,0");
  await look(grader, "mark-second");
  await press(grader, "Enviar la calificación");

  await coordinator.reload();
  await coordinator.getByText("Nora Salas asignó 5,0 sobre 5").waitFor();
  await coordinator.fill("#mark", "5,0");
  await Promise.all([coordinator.waitForEvent("load"), coordinator.press("#mark", "Enter")]);
  const grade = (await coordinator.textContent("#effect")).match(/la nota cambia de \S+ a (\d,\d)/)[1];
  await coordinator.getByLabel("Motivo").fill("Se acoge la segunda calificación.");
  await look(coordinator, "mark-decide");
  await press(coordinator, "Aceptar el reclamo");
  await student.goto(`${COURSE}/appeals/2/resolution`);
  await look(student, "mark-resolution");
  await student.goto(COURSE);
  assert.equal(await student.textContent(".own-grade strong"), grade);

  await coordinator.goto(`${COURSE}/final-list`);
  await follow(coordinator, "Comparar con la lista de matrícula");
  const enrolled = "Código;Apellidos;Nombre;Grupo\nC11204;Osorio;Valeria;1\nC49999;Paz;Noé;4\n";
  await coordinator.setInputFiles("#file", {
    name: "matrícula.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(enrolled),
  });
  await Promise.all([coordinator.waitForEvent("load"), coordinator.locator("main .button").first().click()]);
  await Promise.all([coordinator.waitForEvent("load"), coordinator.click("button[value=apply]")]);
  await coordinator.getByText("Noé Paz").waitFor();
  await look(coordinator, "enrolled");
  await press(coordinator, "Quitar la lista");
  await follow(coordinator, "Lista final");
  await look(coordinator, "final-list");
  await coordinator.setViewportSize(PHONE);
  await look(coordinator, "final-list-phone");
  await coordinator.setViewportSize(DESKTOP);

  await follow(coordinator, "Cerrar y firmar");
  await coordinator.getByLabel("Motivo").fill("El grupo 4 se reporta aparte.");
  await look(coordinator, "closing");
  await press(coordinator, "Cerrar el curso");
  assert.match(await coordinator.textContent(".table-wrap tr:has-text('Reclamo 2')"), new RegExp(grade));
  await look(coordinator, "sheets");
  const path = process.env.SCREENSHOTS && `${process.env.SCREENSHOTS}/sheets.pdf`;
  const printed = await coordinator.pdf({ format: "Letter", margin: { top: "1cm", bottom: "1cm" }, path });
  assert.equal(printed.toString("latin1").match(/\/Type \/Page\b/g)?.length, 4);

  const stranger = await visitor({ viewport: PHONE });
  await stranger.goto("/");
  await follow(stranger, "Verificar un documento");
  await stranger.fill("#code", (await coordinator.textContent(".letterhead code")).toLowerCase());
  await press(stranger, "Verificar");
  await stranger.getByText("Este documento está vigente.").waitFor();
  assert.doesNotMatch(await stranger.textContent("main"), /C2\d{4}|Reclamo|\d,\d/);
  await look(stranger, "record-check");

  await coordinator.goto(`${COURSE}/closing`);
  await look(coordinator, "closed");
  await follow(coordinator, "Preparar el próximo período");
  await coordinator.fill("#term", "2099-1");
  await look(coordinator, "next-term");
  await press(coordinator, "Crear el curso");
  await coordinator.getByText("Beatriz Cárdenas").waitFor();
});
