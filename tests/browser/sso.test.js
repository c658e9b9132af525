// Single sign-on, against a real OpenID Connect provider on loopback.

import assert from "node:assert/strict";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import Provider from "oidc-provider";

import { PHONE, look, start } from "./support.js";

const SECRET = "a made-up client secret";
const PEOPLE = {
  officer: { email: "gloria@uni.example", email_verified: true },
  heir: { email: "gloria@uni.example", email_verified: true },
  ana: { email: "Ana@uni.example", email_verified: true },
  luis: { email: "luis@uni.example", email_verified: true, student_id: "2.002.002" },
  outsider: { email: "ana@elsewhere.example", email_verified: true },
  impostor: { email: "ana@uni.example", email_verified: false },
  stranger: { email: "typed@uni.example", email_verified: true },
};

function newKey() {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  return { ...privateKey.export({ format: "jwk" }), kid: randomUUID() };
}

/** A provider that signs in whoever `next` names, with no page of its own. `open` starts it anew, with a new key. */
async function provider(t) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  const self = { issuer: `http://127.0.0.1:${server.address().port}`, next: "", open };

  /** With `publishes`, it signs with one key and publishes another. */
  function open(url, { tokenSeconds = 600, publishes, postsSecret } = {}) {
    const oidc = new Provider(self.issuer, {
      clients: [{ client_id: "ventanilla", client_secret: SECRET, redirect_uris: [`${url}/sso/callback`] }],
      jwks: { keys: [newKey()] },
      cookies: { keys: [SECRET] },
      claims: { email: ["email", "email_verified"], profile: ["student_id"] },
      features: { devInteractions: { enabled: false } },
      pkce: { required: () => true },
      ttl: { IdToken: () => tokenSeconds, AccessToken: 600, Grant: 600, Interaction: 600, Session: 600 },
      findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId, ...PEOPLE[accountId] }) }),
    });
    server.removeAllListeners("request").on("request", async (request, response) => {
      if (publishes && request.url === "/jwks") return response.end(JSON.stringify({ keys: [publishes] }));
      if (postsSecret && request.url === "/token" && request.headers.authorization) {
        return response.writeHead(401).end(JSON.stringify({ error: "invalid_client" }));
      }
      if (!request.url.startsWith("/interaction/")) return oidc.callback()(request, response);
      const grant = new oidc.Grant({ accountId: self.next, clientId: "ventanilla" });
      grant.addOIDCScope("openid email profile");
      const result = { login: { accountId: self.next }, consent: { grantId: await grant.save() } };
      return oidc.interactionFinished(request, response, result);
    });
  }
  return self;
}

test("staff and students sign in through the provider, and nobody else does", async (t) => {
  const idp = await provider(t);
  process.env.VENTANILLA_OIDC_CLIENT_SECRET = SECRET;
  const flags = `--oidc-issuer ${idp.issuer} --oidc-client-id ventanilla --oidc-domains uni.example
    --oidc-claim student_id --no-passwords`.split(/\s+/);
  const { url, visitor, run } = await start(t, { empty: true, flags });
  idp.open(url);

  const headers = { authorization: `Bearer ${run("token", "create", "--role", "admin")}` };
  async function post(path, body) {
    const json = body instanceof FormData ? body : JSON.stringify(body);
    const reply = await fetch(url + path, { method: "POST", headers, body: json });
    assert.ok(reply.ok, `${path}: ${await reply.clone().text()}`);
    return reply.json();
  }
  for (const [slug, rows] of Object.entries({
    fisica: "1,ana@uni.example\n2002002,",
    quimica: "77,ana@uni.example",
    arte: "1,another@uni.example",
  })) {
    await post("/api/v1/courses", { slug, name: slug, term: "1" });
    const form = new FormData();
    form.set("file", new Blob([`id,email\n${rows}\n`]), "roster.csv");
    await post(`/api/v1/courses/${slug}/roster`, form);
  }
  await post("/api/v1/rounds", { slug: "r", name: "Sobrecupos" });
  const request = { document: "9", course: "1", first_term: true, email: "typed@uni.example" };
  await post("/api/v1/rounds/r/requests", request);
  const { link } = await post("/api/v1/rounds/r/team", {
    name: "Gloria",
    email: "gloria@uni.example",
    role: "officer",
  });

  async function signIn(who, from = "/") {
    idp.next = who;
    const page = await visitor({ viewport: PHONE });
    await page.goto(from);
    await Promise.all([page.waitForEvent("load"), page.click("text=Entrar con su cuenta institucional")]);
    return page;
  }
  const refusal = async (who) => (await signIn(who)).textContent("main [role=alert]");
  const own = (page) => page.locator(".entries li:has(.badge) a").allTextContents();

  await t.test("an invitation is matched once, by email, and then by the provider's id", async () => {
    const invited = await visitor({ viewport: PHONE });
    await invited.goto(link);
    await look(invited, "sso-invitation");
    assert.equal((await invited.request.post(link, { form: { password: "a long password" } })).status(), 403);

    const officer = await signIn("officer", "/seats/r/team");
    assert.equal(officer.url(), `${url}/seats/r/team`);
    await look(officer, "sso-team");
    assert.equal((await officer.goto("/admin")).status(), 403);
    assert.equal((await invited.goto(link)).status(), 410);
    assert.match(await refusal("heir"), /no tiene invitación/);
  });

  await t.test("a student gets each place whose own list has them", async () => {
    const ana = await signIn("ana");
    assert.deepEqual((await own(ana)).sort(), ["fisica, 1", "quimica, 1"]);
    await look(ana, "sso-home");
    await ana.goto("/grades/arte");
    assert.equal(ana.url(), `${url}/grades/arte/sign-in`);
    await look(ana, "sso-student");
    assert.deepEqual(await own(await signIn("luis")), ["fisica, 1"]);
  });

  await t.test("another domain, an unverified email and a typed address open nothing", async () => {
    assert.match(await refusal("outsider"), /no es de esta institución/);
    assert.match(await refusal("impostor"), /no ha verificado/);
    assert.match(await refusal("stranger"), /no tiene invitación/);
  });

  await t.test("an answer works once, and only in the browser that asked", async () => {
    idp.next = "ana";
    const [page, other] = [await visitor(), await visitor()];
    const answered = page.waitForRequest(/\/sso\/callback/);
    await page.goto("/sso/start");
    const answer = await answered;
    const { cookie } = await answer.allHeaders();
    assert.equal((await other.goto(answer.url())).status(), 403);
    assert.equal((await fetch(answer.url(), { headers: { cookie }, redirect: "manual" })).status, 403);
  });

  await t.test("a place that does not list someone says so, and lets them choose another account", async () => {
    const page = await signIn("luis", "/grades/quimica/sign-in");
    assert.match(await page.textContent("main [role=alert]"), /no está en la lista de quimica/);
    await look(page, "sso-not-listed");
    const other = await page.getAttribute("text=Entrar eligiendo la cuenta", "href");
    assert.match((await page.request.get(other, { maxRedirects: 0 })).headers().location, /prompt=login/);
  });

  await t.test("two tabs can each begin, with a client that must post its secret", async () => {
    idp.open(url, { postsSecret: true });
    idp.next = "ana";
    const page = await visitor();
    const begin = async (next) => (await page.request.get(`/sso/start?next=${next}`, { maxRedirects: 0 })).headers();
    const [first, second] = [await begin("/grades/fisica"), await begin("/grades/quimica")];
    assert.equal((await page.goto(first.location)).url(), `${url}/grades/fisica`);
    assert.equal((await page.goto(second.location)).url(), `${url}/grades/quimica`);
  });

  await t.test("a rotated key is fetched, and an unpublished key or an expired token is refused", async () => {
    idp.open(url);
    assert.equal((await own(await signIn("ana"))).length, 2);
    idp.open(url, { publishes: newKey() });
    assert.match(await refusal("ana"), /No se pudo confirmar/);
    idp.open(url, { tokenSeconds: -120 });
    assert.match(await refusal("ana"), /No se pudo confirmar/);
  });

  await t.test("with passwords off, the command line still lets someone in", async () => {
    const page = await visitor();
    await page.goto(run("password", "reset", "gloria@uni.example"));
    await page.fill("#password", "a long password");
    await Promise.all([page.waitForEvent("load"), page.press("#password", "Enter")]);
    assert.equal((await page.goto("/seats/r/team")).url(), `${url}/seats/r/team`);
    const form = { email: "gloria@uni.example", password: "a long password" };
    assert.equal((await page.request.post("/sign-in", { form })).status(), 403);
  });
});
