import assert from "node:assert/strict";
import { test } from "node:test";

import { TABLET, newBranch, press } from "./branch.js";
import { PHONE, WALL, look } from "./support.js";

/** Waits until a page can be reloaded with no server. */
async function isKept(page) {
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.waitForTimeout(1500);
}

async function take(kiosk, service, kind) {
  await kiosk.locator(`.outage [data-service="${service}"]`).click();
  await kiosk.locator(`.outage [data-class="${kind}"]`).click();
  return finish(kiosk);
}

async function finish(kiosk) {
  const label = await kiosk.locator(".outage .standing-number:visible").textContent();
  await kiosk.locator('[data-step="slip"] [data-finish]').click();
  return label;
}

/** Presses a key at a counter that is cut off, and gives the ticket that it then has. */
async function aloud(clerk, key) {
  await clerk.waitForTimeout(key === "n" ? 750 : 0);
  await clerk.keyboard.press(key);
  return clerk.textContent("[data-current]");
}

test("a branch works through a morning's outage, and its line is right afterwards", async (t) => {
  const { admin, api, pair, stop, resume, visitor, run } = await newBranch(t);
  const services = [
    { code: "C", name: "Caja", service_minutes: 10, counters: [1, 2] },
    { code: "P", name: "Pensiones", service_minutes: 10, counters: [2] },
  ];
  await admin.request.put("/api/v1/branches/centro/services", { data: { services } });
  const [one, two, wall] = [await pair("kiosk", TABLET), await pair("kiosk", TABLET), await pair("display", WALL)];
  const tickets = [];
  for (let count = 0; count < 5; count++)
    tickets.push(await (await api("/centro/tickets", { class: "ordinary" })).json());
  const phone = await visitor({ viewport: PHONE });
  await phone.goto(tickets[4].link);
  const other = await visitor({ storageState: await admin.context().storageState() });
  await other.goto("/line/centro/counters/2");
  await admin.goto("/line/centro/counters/1");
  await press(admin, "n");
  await two.clock.setSystemTime(new Date("2001-01-01"));
  await two.reload();
  await one.getByRole("link", { name: "Caja" }).click();
  await one.locator("#ordinary").waitFor();
  await Promise.all([one, two, wall, phone, admin, other].map(isKept));

  await stop();
  await one.evaluate(() => document.getElementById("ordinary").click());
  assert.equal(await finish(one), "C9001");
  await look(one, "outage-kiosk");
  assert.equal(await take(two, "C", "ordinary"), "C8001");
  await two.clock.setSystemTime(new Date("1999-01-01"));
  await Promise.all([one, two, wall, phone, admin].map((page) => page.reload()));
  assert.equal(await take(one, "P", "senior"), "P9002");
  await two.locator('.outage [data-service="C"]').dblclick({ delay: 50 });
  await two.locator('.outage [data-class="ordinary"]').click();
  await look(two, "outage-slip");
  const slip = (await two.pdf({ preferCSSPageSize: true })).toString("latin1");
  assert.equal(slip.match(/\/Type \/Page\b/g).length, 1);
  assert.deepEqual(await two.evaluate(() => window.heard), ["print"]);
  assert.equal(await finish(two), "C8002");

  await wall.getByText("le llamaremos en voz alta").waitFor();
  await look(wall, "outage-wall");
  await phone.getByText("Su turno sigue vigente").waitFor();
  assert.equal(await phone.textContent(".standing-number"), "C5");
  await phone.click("#give-up");
  await look(phone, "outage-phone");

  assert.equal(await admin.textContent("[data-current]"), "C1");
  assert.deepEqual([await aloud(admin, "n"), await aloud(admin, "x"), await aloud(admin, "n")], ["C2", "–", "C3"]);
  await other.getByText("Llame en voz alta").waitFor();
  // A page knows the server's time only to within how long it took to load, and this call must be the later one.
  await other.waitForTimeout(2000);
  await other.getByRole("button", { name: "C3" }).dblclick({ delay: 50 });
  assert.equal(await other.textContent("[data-current]"), "C3");
  await other.keyboard.type("fp9002");
  assert.equal(await aloud(other, "Enter"), "P9002");
  assert.equal(await aloud(other, "d"), "–");
  await admin.reload();
  assert.deepEqual([await aloud(admin, "n"), await aloud(admin, "n"), await aloud(admin, "z")], ["C4", "C5", "C4"]);
  await look(admin, "outage-counter");

  await other.goto("about:blank");
  await resume();
  await other.goto(new URL("/line/centro/office", admin.url()).href);
  await admin.getByText("las ventanillas 1 y 2 anotaron el turno C3").waitFor();
  assert.equal(await admin.textContent(".counter-ticket .standing-number"), "C4");
  await look(admin, "outage-counter-after");
  await Promise.all([one, two].map((kiosk) => kiosk.getByRole("link", { name: "Pensiones" }).waitFor()));
  await wall.locator(".wall-current").getByText("C4").waitFor();
  await phone.getByText("Su turno sigue vigente").waitFor({ state: "hidden" });

  const calls = [];
  for (let call; (call = await api("/centro/counters/2/next", {})).status() === 200;)
    calls.push((await call.json()).label);
  assert.deepEqual(calls, ["C2", "C5", "C9001", "C8001", "C8002"]);
  await admin.goto("/line/centro/report");
  await admin.getByText("Hubo un corte").waitFor();
  run("verify");
});
