// Every page of a middling institution: 12 branches, 500 students in 14 groups, and 240 requests.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, look, start } from "./support.js";

const FIRST_NAMES = ["María José", "Juan Sebastián", "Valentina", "Andrés Felipe", "Lucía", "Mateo", "Camila"];
const SURNAMES = ["Rodríguez", "Peña", "Castañeda", "Ruiz", "Villalobos", "Gómez", "Echeverría", "Mora", "Quispe"];
const TOWNS = "Centro,Norte,Sur,El Prado,San Rafael,La Candelaria,Aeropuerto,Los Álamos,Puerto,Mercado,Lago,Colina";

const range = (count) => [...Array(count).keys()];
const id = (student) => 1020300000 + student;
const name = (student) => `${FIRST_NAMES[student % 7]} ${SURNAMES[student % 9]} ${SURNAMES[(student >> 3) % 9]}`;
const csv = (file, rows) => ({ name: file, mimeType: "text/csv", buffer: Buffer.from(rows.join("\n")) });
const press = (page, label) =>
  Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: label }).click()]);

/** Every seventh grade is off, and one mark is a spreadsheet's error. */
function gradebook(group) {
  const rows = range(500)
    .filter((student) => student % 14 === group)
    .map((student) => {
      const marks = [7, 11, 13].map((step) => 1.5 + ((student * step + (student >> 2)) % 35) / 10);
      const grade =
        0.3 * marks[0] + 0.3 * marks[1] + 0.4 * marks[2] + (student % 13 === 5 ? (student % 3) * 0.3 - 0.4 : 0);
      const cells = [...marks, Math.min(5, grade + 1e-9)].map((figure) => figure.toFixed(1).replace(".", ","));
      if (student === 40) cells[0] = "#VALUE!";
      if (student === 41) cells[1] = "NP";
      return [id(student), name(student), ...cells].join(";");
    });
  return csv(`Notas grupo ${group + 1}.csv`, ["Código;Nombre;Talleres 30%;Parcial 30%;Examen 40%;Definitiva", ...rows]);
}

async function setUp(admin, setupLink) {
  await admin.goto(setupLink);
  await admin.fill("#institution", "Universidad de la Cordillera");
  for (const desk of ["seats", "grades", "line"]) await admin.check(`#${desk}`);
  await admin.selectOption("#country", "co");
  await admin.fill("#name", "Ana Solís");
  await admin.fill("#email", "ana@example.org");
  await admin.fill("#password", "una frase bien larga");
  await press(admin, "Crear la cuenta");

  await admin.goto("/admin/look");
  const logo = await admin.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 120, height: 100 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "#2fbf71" }).fill(
      new Path2D("M0 100L45 10l25 50 15-25 35 65z"),
    );
    return canvas.toDataURL().split(",")[1];
  });
  await admin.setInputFiles("#logo", { name: "logo.png", mimeType: "image/png", buffer: Buffer.from(logo, "base64") });
  await admin.fill("#colour", "#2fbf71");
  await admin.fill("#address", "Carrera 9 # 45-10, bloque B");
  await admin.fill("#telephone", "601 555 0142");
  await press(admin, "Guardar");
}

async function addBranches(admin) {
  const hoursPastNoon = new Date().getUTCHours() - 12;
  const time_zone = `Etc/GMT${hoursPastNoon < 0 ? "" : "+"}${hoursPastNoon}`;
  const post = (path, data) => admin.request.post(`/api/v1/branches${path}`, { data });
  for (const [at, town] of TOWNS.split(",").entries()) {
    const hours = { time_zone, opens: "08:00", closes: "20:00", counters: 3, service_minutes: 5 };
    const { slug } = await (await post("", { name: town, ...hours })).json();
    for (const ticket of range(at ? 2 * at : 45))
      await post(`/${slug}/tickets`, { class: ticket % 5 ? "ordinary" : "senior" });
    for (const call of range(at ? 1 : 20)) await post(`/${slug}/counters/${1 + (call % 3)}/next`, {});
  }
}

async function addRound(admin) {
  await admin.request.post("/api/v1/rounds", { data: { name: "Ingeniería" } });
  const groups = range(48).map(
    (at) =>
      `${2016600 + (at >> 1)};Cálculo aplicado ${at >> 1};${1 + (at % 2)};${at % 5};lun ${7 + (at % 9)}-${9 + (at % 9)};Prof. ${name(at)}`,
  );
  const files = {
    groups: ["asignatura;nombre;grupo;cupos;horario;docente", ...groups],
    roster: ["documento;nombre;pappi", ...range(500).map((at) => `${id(at)};${name(at)};${3 + (at % 2)},${at % 97}`)],
    requests: [
      "documento;asignatura",
      ...range(240).map((at) => `${id(at % 170)};${2016600 + ((at * at + (at >> 4)) % 24)}`),
    ],
  };
  for (const [topic, rows] of Object.entries(files)) {
    const sent = await admin.request.post(`/api/v1/rounds/ingenieria/files/${topic}`, {
      multipart: { file: csv("a.csv", rows) },
    });
    assert.equal(sent.status(), 200, await sent.text());
  }
}

/** What is wrong with the page that is shown, at the present size. */
function faults() {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const screens = document.documentElement.scrollHeight / window.innerHeight;
  const cut = shown(".list").filter((list) => list.scrollWidth > list.clientWidth + 1);
  const figures = [document.body.innerText, ...shown("input[inputmode]").map((input) => input.value)].join(" ");
  return [
    screens > 3 && `${screens.toFixed(1)} screens long`,
    shown(".button:not(.secondary, .danger)").length > 1 && "several primary buttons",
    shown(".tabs a").length > 5 && "over five tabs",
    cut.length > 0 && "a table is cut off",
    figures.match(/(?<![\d.])\d+\.\d{1,2}(?![\d.])/)?.[0],
  ].filter(Boolean);
}

test("no page is longer than three screens, or has two primary buttons, six tabs or a decimal point", async (t) => {
  const { setupLink, visitor } = await start(t, { empty: true });
  const admin = await visitor();
  const browser = await admin.context().newCDPSession(admin);
  const found = [];

  async function inspect(label) {
    for (const viewport of [PHONE, DESKTOP]) {
      await admin.setViewportSize(viewport);
      await browser.send("Network.setUserAgentOverride", { userAgent: viewport === PHONE ? "Mobile" : "Desktop" });
      if (!label.startsWith("/new/")) await admin.goto(label);
      await look(admin, `size${label.replaceAll("/", "-")}-${viewport.width}`);
      found.push(...(await admin.evaluate(faults)).map((fault) => `${label} at ${viewport.width}: ${fault}`));
    }
  }

  await setUp(admin, setupLink);
  await addBranches(admin);
  await addRound(admin);

  await admin.goto("/new/grades");
  await admin.setInputFiles("#file", range(14).map(gradebook));
  await inspect("/new/files");
  await press(admin, "Continuar");
  assert.equal(await admin.inputValue("#pass"), "3");
  await admin.getByLabel("¿Cómo cuenta «NP»?").selectOption("Vale cero");
  await inspect("/new/weights");
  await press(admin, "Continuar");
  await admin.getByText("No pudimos leer estas celdas").waitFor();
  await admin.fill("#name", "Cálculo");
  await admin.fill("#term", "1");
  await inspect("/new/confirm");
  await press(admin, "Crear el curso");

  const paths = new Set(["/", "/places", "/admin", "/branches", "/line/centro/office", "/seats/ingenieria/office"]);
  for (const page of ["office", "audits/1"]) paths.add(`/grades/calculo-1/${page}`);
  paths.add("/seats/ingenieria/courses/0").add("/seats/ingenieria/requests/1").add("/line/centro/counters/1");
  for (const path of paths) {
    await inspect(path);
    const links = await admin.locator(".tabs a, .tab-pages a").evaluateAll((all) => all.map((link) => link.pathname));
    links.forEach((link) => paths.add(link));
  }
  assert.ok(paths.size > 50, `only ${paths.size} pages were reached`);
  assert.deepEqual(found, []);
});
