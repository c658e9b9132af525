import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { TABLET, newBranch } from "./branch.js";
import { PHONE, look } from "./support.js";

test("a number is typed at the kiosk, its holder is told to come back, and then says how it was", async (t) => {
  const gateway = createServer((request, response) => {
    gateway.emit("sms", Object.fromEntries(new URL(request.url, "http://localhost").searchParams));
    response.end();
  }).listen(0, "127.0.0.1");
  await once(gateway, "listening");
  t.after(() => gateway.close());
  const url = `http://127.0.0.1:${gateway.address().port}`;
  const whatsapp = {
    NUMBER: "+576015550100",
    PHONE_ID: "1",
    TOKEN: "t",
    APP_SECRET: "s",
    VERIFY_TOKEN: "v",
    API_URL: url,
  };
  const env = Object.fromEntries(
    Object.entries(whatsapp).map(([name, value]) => [`VENTANILLA_WHATSAPP_${name}`, value]),
  );
  const { admin, api, pair, visitor } = await newBranch(t, {
    ...env,
    VENTANILLA_SMS_URL: `${url}/?to={to}&text={text}`,
  });
  await admin.request.put("/api/v1/branches/centro/settings", { data: { asks_rating: true } });
  const kiosk = await pair("kiosk", TABLET);
  for (let count = 0; count < 8; count++) await api("/centro/tickets", { class: "ordinary" });

  await kiosk.click("#ordinary");
  await kiosk.locator("#sms").waitFor();
  await look(kiosk, "messages-slip");
  assert.ok((await kiosk.evaluate(() => document.documentElement.scrollHeight)) <= TABLET.height);
  assert.equal((await kiosk.pdf({ preferCSSPageSize: true })).toString("latin1").match(/\/Type \/Page\b/g).length, 1);
  const phone = await visitor({ viewport: PHONE });
  await phone.goto(await kiosk.getAttribute("a.slip-code", "href"));
  await look(phone, "messages-phone");

  await kiosk.click("#sms");
  for (const digits of ["300123456", "3001234567"]) {
    for (const digit of digits) await kiosk.click(`[data-digit="${digit}"]`);
    await kiosk.getByRole("button", { name: "Listo" }).click();
    await kiosk.getByText(digits.length < 10 ? "Revise el número" : "termina en 4567").waitFor();
    await look(kiosk, `messages-keypad-${digits.length}`);
  }
  assert.deepEqual(await kiosk.evaluate(() => window.heard), []);

  const sent = once(gateway, "sms");
  for (let count = 0; count < 8; count++) await api(`/centro/counters/${1 + (count % 2)}/next`, {});
  assert.deepEqual(await sent, [
    { to: "+573001234567", text: "Banco del Valle: Su turno 9 se acerca. Vuelva ya a Sucursal Centro." },
  ]);
  for (let count = 0; count < 2; count++) await api("/centro/counters/1/next", {});
  await phone.getByLabel("Regular").check();
  await phone.fill("#comment", "Muy amable, pero hacía calor.");
  await look(phone, "messages-rating");
  await phone.getByRole("button", { name: "Enviar" }).click();
  await phone.getByText("Gracias por su opinión").waitFor();

  await admin.goto("/line/centro/ratings");
  await admin.getByText("hacía calor").waitFor();
  await look(admin, "messages-ratings");
  await admin.goto("/admin/messages");
  await admin.getByRole("button", { name: "Probar las credenciales" }).click();
  await admin.getByText("aceptó la prueba").waitFor();
  await look(admin, "messages-admin");
});
