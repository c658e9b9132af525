// Retakes the pictures in the docs, from the demo: `npm run screenshots`.

import { test } from "node:test";

import { PHONE, start } from "./support.js";

const FRAME = { width: 1100, height: PHONE.height };

/** Saves a wide page and a phone side by side. */
async function picture(visitor, name, ...pages) {
  const images = [];
  for (const page of pages) {
    await page.waitForLoadState("load");
    images.push(`<img src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`);
  }
  const sheet = await visitor({ viewport: { width: FRAME.width + PHONE.width + 52, height: FRAME.height + 34 } });
  await sheet.setContent(`<style>
    body { display: flex; gap: 16px; margin: 16px; }
    img { border: 1px solid #c9c7bf; border-radius: 12px; }
  </style>${images.join("")}`);
  await sheet.screenshot({ path: `docs/images/${name}.png`, omitBackground: true });
}

test("the docs' pictures", async (t) => {
  const { enter, visitor } = await start(t);
  const wide = (door) => enter(door, { viewport: FRAME });
  const phone = (door) => enter(door, { viewport: PHONE });

  const ticket = await phone("line-kiosk");
  await ticket.getByRole("link", { name: "Pago de pensiones" }).click();
  await ticket.click("#ordinary");
  await ticket.goto(await ticket.getAttribute(".slip-code", "href"));
  const wall = await wide("line-display");
  // A browser with no screen has no voice either, and the display would say so.
  await wall.locator("[data-no-voice]").evaluate((notice) => (notice.style.display = "none"));
  await picture(visitor, "line", wall, ticket);

  await picture(visitor, "seats", await wide("seats-office"), await phone("seats-student"));
  await picture(visitor, "grades", await wide("grades-coordinator"), await phone("grades-student"));
});
