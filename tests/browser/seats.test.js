import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, look, start } from "./support.js";

const press = (page, name) => page.getByRole("button", { name }).first().click();
const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();
const see = (page, text) => page.getByText(text).first().waitFor();

/** Presses a key once the page's script is there to hear it. */
async function key(page, name) {
  await page.waitForLoadState("load");
  await page.keyboard.press(name);
}

test("a student files on a phone, and follows the request while an officer serves it by keyboard", async (t) => {
  const { visitor, enter } = await start(t);
  const student = await visitor({ viewport: PHONE });

  await student.goto("/seats/idiomas");
  await look(student, "form");
  await student.getByLabel("Asignatura").selectOption("1000047");
  await student.getByLabel("Documento").fill("1.020.304.050");
  await student.getByLabel("Créditos").fill("16");
  await student.getByLabel("Suma ponderada").fill("795");
  await student.getByLabel("Motivo").fill("Es <b>requisito</b> de grado");
  await press(student, "Enviar la solicitud");
  await see(student, "Escriba un número de 0 a 80");
  await look(student, "form-refused");
  await student.getByLabel("Suma ponderada").fill("79,5");
  await press(student, "Enviar la solicitud");
  await see(student, "Esta página es su comprobante");
  assert.equal(await student.textContent("#position"), "1");
  await look(student, "receipt");

  const officer = await enter("seats-languages");
  await follow(officer, "Atender una por una");
  await look(officer, "serve-unverified");
  await key(officer, "n");
  await see(officer, "Es <b>requisito</b> de grado");
  await see(student, "La oficina está revisando su solicitud");
  await look(officer, "request-unverified");
  await key(officer, "c");
  await see(officer, "Aprobar el cupo");
  await key(officer, "a");
  await see(officer, "Se aprobó la solicitud");
  await see(student, "El cupo es suyo");

  await key(officer, "n");
  await officer.getByLabel("Motivo").fill("No ha aprobado el nivel anterior.");
  await press(officer, "Negar");
  await see(officer, "Se negó la solicitud");

  await follow(officer, "Asignaturas");
  await follow(officer, "1000044 · Inglés I");
  await look(officer, "course");
  await press(officer, "Vista previa");
  await officer.getByLabel("Ya revisé las cifras").check();
  await look(officer, "step");
  await press(officer, "Confirmar e informar");
  await see(officer, "Cada estudiante ya puede ver su resultado");

  await follow(officer, "Asignación");
  await follow(officer, "Inscripción");
  await officer.getByLabel("Marcar las filas de esta página").check();
  await look(officer, "registrar");
  await press(officer, "Marcar como hechos");
  await see(officer, "No hay nada por hacer");
  await press(student, "Renunciar al cupo");
  await see(student, "Esta solicitud fue retirada");
  await officer.reload();
  await see(officer, "Retirar");

  await follow(officer, "Solicitudes");
  await follow(officer, "Historial");
  await see(officer, "No ha aprobado el nivel anterior.");
  await look(officer, "history");
});

test("a student ranks groups and sees clashes, and the office allocates the round", async (t) => {
  const { enter } = await start(t);
  const student = await enter("seats-student", { viewport: PHONE });

  await student.getByLabel("Asignatura").selectOption("1000019");
  await press(student, "Continuar");
  await see(student, "se cruza con su horario");
  await student.getByLabel("Opción 1").selectOption("1");
  await student.getByLabel("aval del docente").selectOption("Sí");
  await look(student, "student-groups");
  await press(student, "Enviar la solicitud");
  await follow(student, "Mis solicitudes");
  await student.getByRole("button", { name: "Poner antes Física" }).click();
  await see(student, "Se guardó el orden");
  await follow(student, "Física Mecánica");

  const officer = await enter("seats-office");
  await look(officer, "office");
  await follow(officer, "Atender una por una");
  await key(officer, "n");
  await see(officer, "Aprobar el cupo");
  await look(officer, "request");
  await press(officer, "Devolver a la fila");
  await follow(officer, "Asignaturas");
  await look(officer, "demand");
  await follow(officer, "Asignación");
  await follow(officer, "Cupos que faltan");
  await press(officer, "Ver quién entraría");
  await see(officer, "Cambiaría el resultado");
  await look(officer, "allocation");
  await press(officer, "Agregar estos cupos");
  await see(officer, "Cambios guardados");
  await follow(officer, "Resultados");
  await press(officer, "Publicar la asignación");
  await see(officer, "La asignación quedó publicada");

  await see(student, /El cupo es suyo|Por ahora no hay cupo/);
  await look(student, "result");
  await officer.setViewportSize(PHONE);
  for (const page of ["office", "serve", "requests", "requests/1", "courses", "courses/0"]) {
    await officer.goto(`/seats/ingenieria/${page}`);
    await look(officer, `phone-${page.replace("/", "-")}`);
  }
});

test("an administrator sets up a round in English, and a student files in it with no JavaScript", async (t) => {
  const { enter, visitor } = await start(t);
  const admin = await enter("admin", { locale: "en-GB" });

  await follow(admin, "New round");
  await admin.getByLabel("Name", { exact: true }).fill("Sciences");

  await look(admin, "new");
  await press(admin, "Create the round");
  await see(admin, "Gather the requests");
  await look(admin, "office-empty");
  await follow(admin, "Preparation");
  await follow(admin, "Settings");
  await look(admin, "settings");
  await follow(admin, "Student's form");
  await look(admin, "questions");
  await follow(admin, "Files");
  await look(admin, "uploads");
  await admin.getByLabel("Groups file").setInputFiles("examples/groups.csv");
  await admin.click('form[action$="/groups"] button');
  await see(admin, "New rows (5)");
  await look(admin, "upload-preview");
  await press(admin, "Apply");
  await see(admin, "The groups are in place");

  const student = await visitor({ locale: "en-GB", javaScriptEnabled: false });
  await student.goto("/seats/sciences");
  await student.getByLabel("Course").selectOption("1000004");
  await press(student, "Continue");
  await student.getByLabel("Identity document").fill("B45781");
  await student.getByLabel("This is the first term").check();
  await press(student, "Send the request");
  await see(student, "Your request is in line");
  await press(student, "Remember me on this device");
  await follow(student, "Ask for another course");
  await student.getByLabel("Course").selectOption("1000019");
  await press(student, "Continue");
  await see(student, "which you also asked for");
  assert.equal(await student.getByLabel("Identity document").inputValue(), "B45781");
  assert.ok(await student.getByLabel("This is the first term").isChecked());

  await follow(admin, "Requests");
  await see(admin, "B45781");
  await look(admin, "requests");
});

test("a faculty's three files go from upload to a published, eligible allocation, unedited", async (t) => {
  const { enter, visitor } = await start(t);
  const office = await enter("admin");
  const counts = () => Promise.all(["new", "unchanged", "faulty"].map((kind) => office.textContent(`#${kind}`)));
  const upload = async (topic) => {
    await office.setInputFiles(`#${topic}`, `tests/rounds/faculty-${topic}.xlsx`);
    await office.click(`form[action$="/uploads/${topic}"] button`);
  };

  await office.goto("/new/seats");
  await office.fill("#name", "Facultad");
  await press(office, "Crear la convocatoria");
  await follow(office, "Empezar");
  for (const [topic, rows] of Object.entries({ groups: "240", roster: "1300" })) {
    await upload(topic);
    assert.deepEqual(await counts(), [rows, "0", "0"]);
    await press(office, "Aplicar");
  }
  await upload("requests");
  assert.deepEqual(await counts(), ["1995", "0", "5"]);
  await office.getByText("Cómo se leyó cada columna").click();
  await look(office, "faculty-preview");
  await office.getByLabel("Usarla tal como está").first().check();
  await press(office, "Revisar de nuevo");
  await press(office, "Aplicar, y apartar 4 filas");
  await see(office, "1996 solicitudes");
  await look(office, "faculty-files");
  await upload("requests");
  assert.deepEqual(await counts(), ["0", "1996", "4"]);

  await follow(office, "Resumen");
  await follow(office, "Revisar los requisitos");
  await office.getByLabel(/^\s*Sí/).check();
  await press(office, "Exigirlo");
  await see(office, "Ver las que no cumplen");
  await look(office, "faculty-requirements");
  await press(office, "Continuar");
  await look(office, "faculty-overview");
  await follow(office, "Ver y decidir");
  await see(office, "Hay 4 filas apartadas");
  for (const tick of await office.getByLabel("Ya revisé las cifras").all()) await tick.check();
  await press(office, "Publicar la asignación");
  await see(office, "Inscriba los cupos");

  const seats = await (await office.request.get("/seats/facultad/export.csv?all=true&status=granted")).text();
  const [header, ...rows] = seats.trim().split(/\r?\n/);
  assert.match(header, /aval del docente\?$/);
  assert.ok(rows.length > 300 && rows.every((row) => row.endsWith(",Sí")));

  await office.goto("/seats/facultad/teachers");
  const teacher = await visitor({ viewport: PHONE });
  await teacher.goto(await office.getAttribute("[data-text]", "data-text"));
  await teacher.getByLabel("Estudiantes que recibe").fill("5");
  await look(teacher, "teacher");
  await press(teacher, "Enviar mi respuesta");
  await see(teacher, "Su respuesta quedó registrada");

  await office.setViewportSize(PHONE);
  for (const page of [
    "facultad/set-aside",
    "facultad/requests/3",
    "facultad/groups/0",
    "ingenieria/teachers?all=true",
  ]) {
    await office.goto(`/seats/${page}`);
    await look(office, `phone-${page.split(/[/?]/)[1]}-of-faculty`);
  }
});
