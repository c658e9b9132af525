// A branch to try the line desk at.

import assert from "node:assert/strict";

import { look, start } from "./support.js";

export const TABLET = { width: 1024, height: 768 };

/** Presses a key that sends a form, and waits for the page that answers. */
export async function press(page, key) {
  // A second N within a moment of the first is taken for a slip.
  if (key === "n") await page.waitForTimeout(750);
  await Promise.all([page.waitForEvent("load"), page.keyboard.press(key)]);
}

/** Stands in for the printer and the voice, which a test cannot hear. */
function listen() {
  window.heard = [];
  window.print = () => window.heard.push("print");
  window.speechSynthesis.speak = (speech) => {
    window.heard.push(speech.text);
    setTimeout(() => {
      window.heard.push("end");
      speech.onend?.({ type: "end" });
    }, 300);
  };
}

/** A new installation with a branch that is open now, its administrator, and a way to pair screens. */
export async function newBranch(t, env) {
  const site = await start(t, { empty: true, env });
  const admin = await site.visitor();
  await admin.goto(site.setupLink);
  await admin.getByLabel("Nombre de la institución").fill("Banco del Valle");
  await admin.getByLabel("Turnos").check();
  await admin.selectOption("#country", "co");
  await admin.getByLabel("Su nombre").fill("Ana Solís");
  await admin.getByLabel("Correo electrónico").fill("ana@example.org");
  await admin.getByLabel("Contraseña nueva").fill("una frase bien larga");
  await admin.getByRole("button", { name: "Crear la cuenta" }).click();
  await admin.getByText("Todo listo").waitFor();

  const hoursPastNoon = new Date().getUTCHours() - 12;
  const time_zone = `Etc/GMT${hoursPastNoon < 0 ? "" : "+"}${hoursPastNoon}`;
  const hours = { time_zone, opens: "00:00", closes: "24:00", counters: 2, service_minutes: 10 };
  const api = (path, data) => admin.request.post(`/api/v1/branches${path}`, { data });
  assert.equal((await api("", { slug: "centro", name: "Sucursal Centro", ...hours })).status(), 201);

  async function pair(role, viewport) {
    await admin.goto("/line/centro/screens");
    await admin.fill("#name", role);
    await admin.selectOption("#role", role);
    await admin.click("main form.card button");
    await admin.getByText("Sin vincular").waitFor();
    await look(admin, "line-screens");
    const screen = await site.visitor({ viewport });
    await screen.addInitScript(listen);
    await screen.goto(await admin.textContent("#secret"));
    await screen.click("main form button");
    await screen.waitForURL(`**/${role}`);
    return screen;
  }
  return { ...site, admin, api, pair };
}
