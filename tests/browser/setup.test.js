import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, look, start } from "./support.js";

test("a new installation is set up, and a colleague accepts an invitation on a phone", async (t) => {
  const { setupLink, visitor } = await start(t, { empty: true });
  const admin = await visitor({ timezoneId: "America/Costa_Rica" });

  await admin.goto(setupLink);
  assert.equal(await admin.inputValue("#time_zone"), "America/Costa_Rica");
  await admin.getByLabel("Nombre de la institución").fill("Colegio <b>Mayor</b>");
  assert.equal(await admin.inputValue("#country"), "cr");
  await admin.getByLabel("Notas").check();
  await admin.getByLabel("Su nombre").fill("Ana Solís");
  await admin.getByLabel("Correo electrónico").fill("ana@example.org");
  await admin.getByLabel("Contraseña nueva").fill("una frase bien larga");
  await look(admin, "setup");
  // The second click comes while the password is still being hashed.
  await admin.getByRole("button", { name: "Crear la cuenta" }).evaluate((button) => {
    button.click();
    setTimeout(() => button.click(), 20);
  });
  await admin.getByText("Todo listo").waitFor();
  assert.equal(await admin.textContent(".brand"), "Colegio <b>Mayor</b>");
  await look(admin, "home-empty");

  for (const page of ["", "/look", "/tokens", "/places", "/privacy", "/staff"]) {
    await admin.goto(`/admin${page}`);
    await look(admin, `admin${page.replace("/", "-")}`);
  }
  await admin.getByLabel("Nombre").fill("Luis Mora");
  await admin.getByLabel("Correo electrónico").fill("luis@example.org");
  await admin.getByRole("button", { name: "Invitar" }).click();
  const invitation = await admin.textContent("#secret");
  await look(admin, "admin-invited");

  const colleague = await visitor({ viewport: PHONE });
  await colleague.goto(invitation);
  await colleague.getByLabel("Contraseña nueva").fill("otra frase bien larga");
  await look(colleague, "invitation");
  await colleague.getByRole("button", { name: "Guardar y entrar" }).click();
  await colleague.getByRole("link", { name: "Administración" }).click();
  await colleague.getByRole("link", { name: "Personal", exact: true }).click();
  await look(colleague, "admin-staff-phone");

  await colleague.getByRole("button", { name: "Salir" }).click();
  await colleague.getByRole("link", { name: "English" }).click();
  await colleague.getByRole("link", { name: "Staff sign-in" }).click();
  await colleague.getByLabel("Email").fill("luis@example.org");
  await colleague.getByLabel("Password").fill("not the password");
  await colleague.getByRole("button", { name: "Sign in" }).click();
  await colleague.getByText("The email or the password is not right.").waitFor();
  assert.equal(await colleague.inputValue("#email"), "luis@example.org");
  await look(colleague, "sign-in-refused");

  await colleague.goto(invitation);
  await colleague.getByText("This link was already used").waitFor();
  await look(colleague, "link-spent");
});
