// @ts-check
// The devices and links that open a desk, and the ways back to one that a browser has lost.

import { accepted, confirmed, drawList, fieldError, fill, onSubmit, show } from "../dom.js";
import { t } from "../i18n.js";
import { isSharedComputer } from "../seats.js";
import { deskApi, deskKey, lock, locksWhenIdle, recallDesk, useDesk } from "./key.js";
import { acceptedIn, copyLink, day, deskUrl, details, onPress, openDialog, tell } from "./parts.js";

/** @typedef {{id: string, browser: string | null, made_at: number, used_at: number, is_this: boolean}} Key */

// A little over the server's hour, so that asking again does not count as using the desk.
const LOCKED_AFTER_MS = 62 * 60 * 1000;

/** @param {JQuery} $dialog */
async function drawKeys($dialog) {
  const reply = await deskApi("/keys");
  if (!reply.ok) return acceptedIn($dialog, reply);
  drawList($("#desk-keys"), reply.keys, {
    template: "key-row",
    key: (/** @type {Key} */ { id }) => id,
    draw(/** @type {JQuery} */ $row, /** @type {Key} */ key) {
      const name = key.browser ?? t("A link made on {day}", { day: day(key.made_at) });
      const used = t("last used on {day}", { day: day(key.used_at) });
      fill($row, { name, details: details(key.is_this && t("this browser"), used) });
      show($row.find("button"), !key.is_this).attr("aria-label", t("Withdraw: {name}", { name }));
    },
  });
}

function linkDialog() {
  const $dialog = $("#desk-link");
  const $shown = $("#shown-desk-link");
  let link = "";

  /** One link for as long as the dialog is open. */
  async function makeLink() {
    if (link) return link;
    const reply = await deskApi("/keys", { body: {} });
    if (acceptedIn($dialog, reply)) link = `${deskUrl}#key=${reply.key}`;
    await drawKeys($dialog);
    return link;
  }

  function forgetLink() {
    link = "";
    show($shown.val(""), false);
  }

  $("#open-desk-link").on("click", () => {
    openDialog($dialog);
    drawKeys($dialog);
  });
  $dialog.on("close", forgetLink);
  onPress($dialog, "#show-desk-link", async () => {
    if (await makeLink()) show($shown.val(link), true)[0].select();
  });
  onPress($dialog, "#copy-desk-link", async () => {
    if (!(await makeLink())) return;
    await copyLink($dialog, link);
    // Safari will not copy what took a request to fetch, so then it is there to be selected.
    if ($dialog.find(".dialog-status").attr("data-kind") === "bad") show($shown.val(link), true);
  });
  onPress($dialog, "#desk-keys button", async (/** @type {JQuery} */ $button) => {
    if (!(await confirmed(t("It will no longer open this desk."), t("Withdraw")))) return;
    const path = `/keys/${$button.closest("li").attr("data-key")}`;
    if (!acceptedIn($dialog, await deskApi(path, { method: "DELETE" }))) return;
    forgetLink();
    tell($dialog, t("It is withdrawn."));
    await drawKeys($dialog);
  });
}

/** A desk that locks must not stay on the screen either. */
function lockWhenIdle() {
  let touchedAt = Date.now();
  let askedAt = touchedAt;
  $(document).on("pointerdown keydown", () => {
    touchedAt = Date.now();
    // A long edit sends nothing, but is no idleness.
    if (!locksWhenIdle() || touchedAt - askedAt < LOCKED_AFTER_MS / 10) return;
    askedAt = touchedAt;
    deskApi("/keys");
  });
  setInterval(async () => {
    if (!locksWhenIdle() || Date.now() - touchedAt < LOCKED_AFTER_MS) return;
    touchedAt = Date.now();
    if ((await deskApi("/keys")).field === "locked") location.reload();
  }, LOCKED_AFTER_MS / 100);
}

/**
 * @param {() => Promise<void>} refresh
 * @param {(key: string) => Promise<void>} openLink
 */
export function devices(refresh, openLink) {
  const $wayBack = $("#way-back");

  linkDialog();
  lockWhenIdle();
  onPress($("main"), "#own-device", async () => {
    accepted(await useDesk(deskKey(), { is_own: true }));
    await refresh();
  });
  onPress($("main"), "#unlock-desk", async () => {
    const { askForPassword } = await import("./password.js");
    await askForPassword(recallDesk);
    await refresh();
  });
  onSubmit($wayBack.find("#pasted-link"), async (/** @type {{link: string}} */ { link }) => {
    const key = link.trim().split("#key=")[1];
    if (!key) return fieldError($("#desk-link-field"), t("That is not a link to a desk."));
    $wayBack.find("#pasted-link").trigger("reset");
    $wayBack[0].close();
    await openLink(key);
    await refresh();
  });

  return () => {
    show($("#whose-device"), deskKey() && locksWhenIdle() && !isSharedComputer());
    fill(show($("#desk-locked"), lock), { desk: lock?.desk });
    show($("#unlock-desk"), lock?.has_password);
  };
}
