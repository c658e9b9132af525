// The real binary, a real Chromium, and what every browser test checks on the way.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1280, height: 800 };
export const WALL = { width: 1920, height: 1080 };

const BINARY = process.env.VENTANILLA_BINARY ?? "target/debug/ventanilla";
const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];

async function serve(args, linkCount, env) {
  const options = { stdio: ["ignore", "pipe", "inherit"], env: { ...process.env, ...env } };
  const child = spawn(BINARY, ["serve", "--log", "error", ...args], options);
  const links = [];
  for await (const line of createInterface({ input: child.stdout })) {
    links.push(...(line.match(/http\S+/) ?? []));
    if (links.length === linkCount) return { child, links };
  }
  throw new Error("the server stopped before it was ready");
}

/**
 * Starts a server and a browser, and stops both when test `t` ends. The server is the demo, or with `empty` a new
 * installation whose `setupLink` is returned. The test fails if a script throws or the content policy blocks anything.
 */
export async function start(t, { empty = false, keepsPages = false, flags = [], env = {} } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "ventanilla-"));
  const database = `sqlite://${join(folder, "test.db")}`;
  const args = [...(empty ? ["--database", database] : ["--demo"]), ...flags];
  let server = await serve([...args, "--listen", "127.0.0.1:0"], empty ? 2 : 1, env);
  const [url, setupLink] = server.links;
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
    ignoreDefaultArgs: keepsPages ? ["--disable-back-forward-cache"] : [],
  });
  const errors = [];

  async function stop() {
    if (server.child.kill()) await once(server.child, "exit");
  }

  t.after(async () => {
    await browser.close();
    await stop();
    rmSync(folder, { recursive: true });
    assert.deepEqual(errors, []);
  });

  /** A new visitor, with no cookies. Confirmations are accepted. */
  async function visitor({ viewport = DESKTOP, locale = "es-CO", ...options } = {}) {
    const page = await (await browser.newContext({ baseURL: url, viewport, locale, ...options })).newPage();
    page.setDefaultTimeout(60_000);
    page.on("dialog", (dialog) => dialog.accept());
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
    return page;
  }

  /** A new visitor who has come in by one of the demo's doors. */
  async function enter(door, options) {
    const page = await visitor(options);
    await page.goto("/");
    await Promise.all([page.waitForEvent("load"), page.click(`form[action="/demo/${door}"] button`)]);
    return page;
  }

  /** Starts a stopped server again on the same port and database. Not for the demo, whose data is gone. */
  async function resume() {
    server = await serve([...args, "--listen", new URL(url).host], 1, env);
  }

  /** What a command prints, run on the same database. Not for the demo. */
  function run(...command) {
    return execFileSync(BINARY, [...command, "--database", database], { encoding: "utf8", stdio: "pipe" }).trim();
  }

  return { url, setupLink, visitor, enter, stop, resume, run };
}

/** The page has no axe-core violation and does not scroll sideways. With `SCREENSHOTS=folder` it is also saved. */
export async function look(page, name) {
  await page.waitForLoadState("load");
  if (process.env.SCREENSHOTS) {
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
  }
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((values) => window.axe.run({ runOnly: { type: "tag", values } }), WCAG);
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  assert.deepEqual(found, [], `accessibility of ${name}`);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
  assert.ok(overflow <= 0, `${name} is ${overflow} px too wide`);
}
