import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { TABLET, newBranch, press } from "./branch.js";
import { PHONE, WALL, look, start } from "./support.js";

/** The words on the page that lie on two lines. */
function brokenWords() {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const broken = [];
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
      const range = document.createRange();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (range.getClientRects().length > 1) broken.push(word);
    }
  }
  return broken;
}

test("a ticket goes from the kiosk to a phone, the wall and a counter worked by keyboard", async (t) => {
  const { admin: clerk, api, pair, visitor } = await newBranch(t);
  const [kiosk, wall] = [await pair("kiosk", TABLET), await pair("display", WALL)];
  await look(wall, "line-wall-empty");
  for (let count = 0; count < 7; count++) await api("/centro/tickets", { class: "ordinary" });

  await kiosk.click("#ordinary");
  await kiosk.getByText("Vuelva a las").waitFor();
  await kiosk.waitForFunction(() => window.heard.includes("print"));
  const phone = await visitor({ viewport: PHONE });
  await phone.goto(await kiosk.getAttribute(".slip-code", "href"));
  const slip = await kiosk.pdf({ preferCSSPageSize: true });
  assert.equal(slip.toString("latin1").match(/\/Type \/Page\b/g).length, 1, "the slip is one piece of paper");
  assert.equal(
    Math.round((Number(slip.toString("latin1").match(/MediaBox \[0 0 [\d.]+ ([\d.]+)/)[1]) * 25.4) / 72),
    100,
  );
  const [onTicket, onButton] = [await kiosk.textContent(".standing-time"), await kiosk.textContent("#errand")];
  assert.ok(onButton.includes(onTicket), `${onButton} beside ${onTicket}`);
  await look(kiosk, "line-slip");

  await phone.getByText("Hay 7 personas antes que usted").waitFor();
  await look(phone, "line-phone");
  await phone.getByRole("button", { name: "Voy a salir" }).click();
  await wall.getByText("Conserva su turno: 8").waitFor();

  await clerk.goto("/line/centro/counters/1");
  await press(clerk, "n");
  await api("/centro/counters/2/next", {});
  await wall.waitForFunction(() => window.heard.length === 4);
  const spoken = ["Turno 1, pase a la ventanilla 1.", "end", "Turno 2, pase a la ventanilla 2.", "end"];
  assert.deepEqual(await wall.evaluate(() => window.heard), spoken);

  await press(clerk, "n");
  await press(clerk, "z");
  assert.equal(await clerk.textContent(".counter-ticket .standing-number"), "1");

  await kiosk.goto("/line/centro/kiosk/holder");
  await kiosk.getByRole("button", { name: "8" }).click();
  await look(kiosk, "line-keypad");
  await kiosk.getByRole("button", { name: "Buscar" }).click();
  await kiosk.getByRole("button", { name: "Ya volví" }).click();
  await phone.getByRole("button", { name: "Voy a salir" }).waitFor();

  await clerk.keyboard.type("f8");
  await press(clerk, "Enter");
  await look(clerk, "line-lookup");
  await press(clerk, "c");
  await press(clerk, "n");
  await phone.waitForFunction(() => document.title === "Es su turno: ventanilla 1.");
  await look(phone, "line-phone-called");
  await press(clerk, "d");
  await phone.waitForFunction(() => document.title.startsWith("Su turno"));
  await wall.locator(".wall-current").getByText("Le damos la bienvenida").waitFor();

  await press(clerk, "1");
  assert.equal(await clerk.textContent(".standing-number"), "9");
  await press(clerk, "Escape");
  await clerk.getByRole("heading", { name: "Ventanilla 1" }).waitFor();
});

test("the screens say that they are offline, and recover by themselves from a restart", async (t) => {
  const { admin, api, pair, stop, resume } = await newBranch(t);
  const [kiosk, wall] = [await pair("kiosk", TABLET), await pair("display", WALL)];

  await stop();
  await wall.getByText("Sin conexión").waitFor();
  await look(wall, "line-wall-offline");
  await kiosk.locator('[data-class="senior"]').click();
  await resume();

  await kiosk.locator("[data-finish]").click();
  await kiosk.locator("#senior:visible").waitFor();
  await api("/centro/counters/2/next", {});
  await wall.locator(".wall-current").getByText("Ventanilla 2").waitFor();
  assert.ok(await wall.getByText("Sin conexión").isHidden());

  await admin.goto("/line/centro/settings");
  await admin.getByText("Quiosco, pantalla y página pública").click();
  await admin.selectOption("#paper_mm", "58");
  await admin.getByRole("button", { name: "Guardar" }).click();
  await admin.getByRole("link", { name: "Ahora" }).click();
  await admin.getByRole("button", { name: "Suspender la entrega" }).click();
  await admin.getByText("está suspendida").waitFor();
  await kiosk.goto("/line/centro/kiosk");
  await kiosk.click("#ordinary");
  await kiosk.getByText("Mil disculpas, regrese mañana").waitFor();
  await look(kiosk, "line-apology");
  await kiosk.getByRole("button", { name: "Quiero un turno" }).click();
  await kiosk.getByText(/Vuelva el .* a las/).waitFor();
  const path = process.env.SCREENSHOTS && join(process.env.SCREENSHOTS, "line-slip-58.pdf");
  const slip = (await kiosk.pdf({ preferCSSPageSize: true, path })).toString("latin1");
  assert.equal(slip.match(/\/Type \/Page\b/g).length, 1);
  assert.equal(Math.round((Number(slip.match(/MediaBox \[0 0 ([\d.]+)/)[1]) * 25.4) / 72), 58);
});

test("a manager adds a service, the kiosk asks for it, and a clerk transfers a ticket with one key", async (t) => {
  const { admin, pair } = await newBranch(t);
  const [kiosk, wall] = [await pair("kiosk", TABLET), await pair("display", WALL)];
  await admin.goto("/line/centro/services");
  const field = (row, name) => admin.locator(`[name="services[${row}].${name}"]`);
  await field(0, "name").fill("Caja");
  await field(0, "code").fill("C");
  await field(1, "name").fill("Pensiones");
  await field(1, "code").fill("P");
  await field(1, "service_minutes").fill("8");
  await field(1, "counters").last().check();
  await admin.getByRole("button", { name: "Guardar" }).click();
  await admin.getByText("Quitar este servicio").first().waitFor();

  await kiosk.getByRole("link", { name: "Caja" }).click();
  await kiosk.locator("#ordinary").waitFor();
  await look(kiosk, "line-kiosk-class");
  await kiosk.click("#ordinary");
  assert.equal(await kiosk.textContent(".standing-number"), "C1");

  await admin.goto("/line/centro/counters/1");
  await press(admin, "n");
  await wall.waitForFunction(() => window.heard.includes("Turno C 1, pase a la ventanilla 1."));
  await look(wall, "line-wall-service");
  await press(admin, "4");
  await admin.getByText("pasó a otro servicio").waitFor();
  await press(admin, "p");
  await look(admin, "line-counter-paused");
  await admin.goto("/line/centro/counters/2");
  await press(admin, "n");
  assert.equal(await admin.textContent(".counter-ticket .standing-number"), "C1");
});

test("a counter survives a double press, Esc and a dropped network, and a page that is shut out says so", async (t) => {
  const { admin: clerk, api, pair } = await newBranch(t);
  const wall = await pair("display", WALL);
  await wall.goto("/");
  await wall.waitForURL("**/display");
  for (let count = 0; count < 3; count++) await api("/centro/tickets", { class: "ordinary" });

  await clerk.goto("/line/centro/counters/1");
  await clerk.clock.setFixedTime(Date.now());
  await press(clerk, "n");
  await clerk.keyboard.press("n");
  await clerk.keyboard.press("f");
  await clerk.keyboard.press("Escape");
  await press(clerk, "a");
  assert.equal(await clerk.textContent(".counter-ticket .standing-number"), "1");

  await clerk.context().setOffline(true);
  await clerk.keyboard.press("d");
  await clerk.getByText("Llame en voz alta").waitFor();
  await clerk.context().setOffline(false);

  await clerk.goto("/line/centro/screens");
  await clerk.check('[name="screen"]');
  await clerk.click('form[action$="/revoke"] button');
  await wall.getByText("no está vinculada").waitFor({ timeout: 40_000 });
});

test("the kiosk breaks no word in a wide font, tells no wait for priority, and prints a test", async (t) => {
  const { admin, pair } = await newBranch(t);
  const names = ["Caja", "Otorrinolaringología", "Reclamaciones y desenrolamientos", "Préstamos", "Certificados"];
  const services = names.map((name, at) => ({ code: "ABCDE"[at], name, service_minutes: 5, counters: [1] }));
  await admin.request.put("/api/v1/branches/centro/services", { data: { services } });
  const kiosk = await pair("kiosk", TABLET);

  for (const viewport of [PHONE, { width: 600, height: 1024 }, TABLET]) {
    await kiosk.setViewportSize(viewport);
    for (const query of ["", "?service=1"]) {
      await kiosk.goto(`/line/centro/kiosk${query}`);
      await kiosk.evaluate(() => (document.body.style.fontFamily = '"DejaVu Sans", Verdana'));
      assert.deepEqual(await kiosk.evaluate(brokenWords), []);
      const height = await kiosk.evaluate(() => document.documentElement.scrollHeight);
      assert.ok(viewport === PHONE || height <= viewport.height, `${height} px at ${viewport.width}`);
      await look(kiosk, `line-kiosk-${viewport.width}${query && "-class"}`);
    }
  }
  assert.doesNotMatch(await kiosk.textContent("#senior"), /espera/i);
  assert.match(await kiosk.textContent("#ordinary"), /Sin espera/);

  await kiosk.getByRole("link", { name: "Probar la impresora" }).click();
  await kiosk.getByRole("button", { name: "Imprimir" }).click();
  assert.deepEqual(await kiosk.evaluate(() => window.heard), ["print"]);
  await look(kiosk, "line-test-print");
  await kiosk.goto("/line/centro/kiosk?service=0");
  await kiosk.click("#ordinary");
  assert.equal(await kiosk.textContent(".standing-number"), "A1");
});

test("a display says that it has no voice and speaks after a touch, and a phone outlives a failed notification", async (t) => {
  const { admin, api, pair, visitor } = await newBranch(t);
  const wall = await pair("display", WALL);
  await wall.getByText("no tiene voz en español").waitFor();
  await look(wall, "line-wall-mute");

  // As an iPad with a voice presents itself.
  await wall.addInitScript(() => {
    Object.defineProperties(navigator, { userAgent: { value: "Macintosh" }, maxTouchPoints: { value: 5 } });
    window.speechSynthesis.getVoices = () => [{ lang: "es-MX", localService: true }];
  });
  await wall.reload();
  await wall.getByRole("button", { name: "Activar el sonido" }).click();
  assert.equal(await wall.evaluate(() => window.heard[0]), " ");
  await wall.evaluate(() => window.speechSynthesis.onvoiceschanged());
  assert.ok(await wall.getByText("no tiene voz en español").isHidden());
  await wall.close();

  const phone = await visitor({ viewport: PHONE });
  await phone.addInitScript(() => {
    window.rings = 0;
    navigator.vibrate = () => window.rings++;
    window.Notification = Object.assign(
      function () {
        throw new TypeError("Illegal constructor");
      },
      { permission: "granted" },
    );
  });
  const kiosk = await pair("kiosk", TABLET);
  await kiosk.click("#ordinary");
  await phone.goto(await kiosk.getAttribute(".slip-code", "href"));
  await api("/centro/counters/1/next", {});
  await phone.waitForFunction(() => window.rings === 1);
  await admin.goto("/line/centro/counters/1");
  await press(admin, "a");
  await phone.waitForFunction(() => window.rings === 2);
});

test("the demo's pages are accessible at every size", async (t) => {
  const { enter } = await start(t);
  await look(await enter("line-kiosk", { viewport: TABLET }), "line-kiosk");
  await look(await enter("line-display", { viewport: WALL }), "line-wall");
  await look(await enter("line-display", { viewport: { width: 1024, height: 768 } }), "line-wall-square");

  const manager = await enter("line-manager");
  for (const page of ["office", "counters/2", "report", "settings", "services"]) {
    await manager.goto(`/line/caja/${page}`);
    await look(manager, `line-${page.replace("/", "-")}`);
  }
  await manager.setViewportSize(PHONE);
  for (const page of ["office", "counters", "counters/2", "settings", "services", "kiosk"]) {
    await manager.goto(`/line/caja/${page}`);
    await look(manager, `line-${page.replace("/", "-")}-phone`);
  }

  const admin = await enter("admin");
  await admin.getByRole("link", { name: "Nueva sucursal" }).click();
  await admin.fill("#name", "Peñón de Oriente");

  await look(admin, "line-new");
  await admin.getByRole("button", { name: "Crear la sucursal" }).click();
  await admin.waitForURL("**/line/penon-de-oriente/**");
});
