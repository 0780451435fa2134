// Asks for the password of a server that runs with --host-password. Any page may need it.

import { fieldError, onSubmit } from "../dom.js";
import { say, t } from "../i18n.js";

const MARKUP = `
<dialog class="sheet" aria-labelledby="password-title">
  <h2 id="password-title" class="mt-2"></h2>
  <p></p>
  <form novalidate>
    <label class="form-label" for="password"></label>
    <input class="form-control" id="password" name="password" type="password"
      autocomplete="current-password" aria-describedby="password-error" autofocus>
    <p class="form-error" id="password-error" role="alert"></p>
    <div class="actions">
      <button class="btn btn-primary"></button>
      <button class="btn btn-soft" type="button"></button>
    </div>
  </form>
</dialog>`;

/** Resolves to the first reply of `send(password)` that is accepted, or to a `cancelled` one. */
export function askForPassword(send) {
  const $dialog = $(MARKUP).appendTo("body");
  const dialog = $dialog[0];
  let result = { ok: false, error: "cancelled", message: t("This server needs its password.") };

  $dialog.find("h2").text(t("The teachers’ password"));
  $dialog.children("p").text(t("Ask whoever runs this server for it. Students never need it."));
  $dialog.find("label").text(t("Password"));
  $dialog.find(".btn-primary").text(t("Continue"));
  $dialog
    .find(".btn-soft")
    .text(t("Cancel"))
    .on("click", () => dialog.close());
  onSubmit($dialog.find("form"), async ({ password }) => {
    const reply = await send(password);
    if (!reply.ok) return fieldError($dialog.find("input"), say(reply));
    result = reply;
    dialog.close();
  });

  dialog.showModal();
  return new Promise((resolve) => {
    $dialog.one("close", () => {
      $dialog.remove();
      resolve(result);
    });
  });
}
