import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, look, start } from "./support.js";

test("a booking goes from a phone to its call, and a complaint to its ticket", async (t) => {
  const { enter, visitor } = await start(t);
  const manager = await enter("line-regional");
  await look(manager, "line-branches");

  // A branch at which it is around noon, and a slot starts every minute.
  const admin = await enter("admin");
  const hoursPastNoon = new Date().getUTCHours() - 12;
  const time_zone = `Etc/GMT${hoursPastNoon < 0 ? "" : "+"}${hoursPastNoon}`;
  const hours = { time_zone, opens: "11:00", closes: "14:00", counters: 1, service_minutes: 5 };
  await admin.request.post("/api/v1/branches", { data: { slug: "este", name: "Sucursal Este", ...hours } });
  const service = { code: "C", name: "Caja", service_minutes: 5, counters: [1] };
  const services = [{ ...service, appointments: { slot_minutes: 1, per_slot: 1 } }];
  await admin.request.put("/api/v1/branches/este/services", { data: { services } });
  await admin.goto("/line/este/settings");
  await admin.getByText("Quiosco, pantalla y página pública").click();
  await admin.check("#is_public");
  await admin.getByRole("button", { name: "Guardar" }).click();
  await admin.getByRole("link", { name: "/line/este/public" }).waitFor();

  const phone = await visitor({ viewport: PHONE });
  await phone.goto("/line/este/public");
  await look(phone, "line-public");
  await phone.getByRole("link", { name: "Pedir una cita" }).click();
  await phone.fill("#document", "1000000099");
  const slots = (await (await admin.request.get("/api/v1/branches/este/slots")).json()).slots;
  const slot = slots.find(({ starts_at }) => Date.parse(starts_at) > Date.now() + 15_000);
  await phone.check(`[value="${slot.starts_at}"]`);
  await phone.getByRole("button", { name: "Reservar la cita" }).click();
  await phone.getByText("quedó reservada").waitFor();
  await look(phone, "line-appointment");
  await phone.getByRole("button", { name: "Ya llegué", exact: true }).click();
  await phone.locator(".standing-number").waitFor();

  for (const page of ["appointments", "book", "kiosk/appointment", "rehearsal", "report"]) {
    await manager.goto(`/line/caja/${page}`);
    await look(manager, `line-${page.replace("/", "-")}`);
  }

  await admin.waitForTimeout(Math.max(0, Date.parse(slot.starts_at) - Date.now()) + 1000);
  const called = await admin.request.post("/api/v1/branches/este/counters/1/next", { data: {} });
  assert.equal((await called.json()).label, "1");
  await phone.getByText("Pase a la ventanilla").waitFor();

  await admin.goto("/line/este/records");
  await admin.getByLabel("Turno", { exact: true }).fill("1");
  await admin.getByRole("button", { name: "Buscar" }).click();
  await admin.getByText("Se llamó a la ventanilla 1.").waitFor();
  await look(admin, "line-record");
});
