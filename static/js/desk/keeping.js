// Keeping the desk itself: its link, its file, and being rid of it.

import { api } from "../api.js";
import { accepted, confirmed, show, toast } from "../dom.js";
import { listOf, t, tn } from "../i18n.js";
import { download, fetchFile, fetchPrivate, sendFile } from "../report/fetching.js";
import { forgetHost, isSharedComputer, setSharedComputer, tabValue } from "../seats.js";
import { forgetUnsaved } from "../words/unsaved.js";
import { devices } from "./devices.js";
import {
  deskApi,
  deskKey,
  ensureDesk,
  forgetDesk,
  keyIsSettled,
  locksWhenIdle,
  useDesk,
} from "./key.js";
import { onPress } from "./parts.js";

const farewell = tabValue("farewell");

/** Resolves to "bring", to "leave", or to "" for staying with the desk that the browser has. */
async function askAboutPresentDesk() {
  const present = await deskApi();
  const { lists, classes, reports, rooms } = present;
  const isEmpty = present.ok && ![lists, classes, reports, rooms].flat().length;
  if (isEmpty || present.error === "bad_token") return "leave";
  const dialog = document.getElementById("other-desk");
  show($("#rooms-stay"), rooms?.length > 0);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => $(dialog).one("close", () => resolve(dialog.returnValue)));
}

/** Take up the desk of a link, without losing one that this browser has already. */
export async function openDeskLink(sent, wishes = {}) {
  const key = encodeURIComponent(sent);
  const linked = await fetchPrivate("desk", key);
  if (linked.error === "bad_token") {
    return toast(t("That link no longer works. It was withdrawn, or its desk was deleted."));
  }
  await keyIsSettled();
  // A key starts with its desk's id.
  const isSameDesk = key.split(".")[0] === deskKey()?.split(".")[0];
  const choice = accepted(linked) && (isSameDesk ? "leave" : await askAboutPresentDesk());
  if (!choice) return;
  if (choice === "bring") {
    const exported = await fetchFile("desk/export", deskKey());
    if (!accepted(exported) || !accepted(await sendFile("desk/import", key, exported.file))) return;
  }
  const earlier = isSameDesk && !locksWhenIdle() && { is_own: true };
  if (isSameDesk && key !== deskKey()) await forgetDesk();
  accepted(await useDesk(key, { ...earlier, ...wishes }));
}

/** Whoever can start Wordroom here can always open this desk, so there is no use in locking it. */
export async function openOwnDesk(ticket) {
  const reply = await api("desk/ticket", { body: { ticket }, token: deskKey() });
  if (accepted(reply)) await openDeskLink(reply.key, { is_own: true, spends_link: true });
}

async function exportDesk() {
  const name = `wordroom-desk-${new Date().toISOString().slice(0, 10)}.wordroom`;
  accepted(await download("desk/export", deskKey(), name));
}

async function importDesk(file) {
  const desk = await ensureDesk();
  if (!accepted(desk)) return;
  toast(t("Importing…"), "good");
  const reply = await sendFile("desk/import", desk.key, file);
  if (!accepted(reply)) return;
  const added = [
    reply.lists && tn("{count} list", "{count} lists", reply.lists),
    reply.classes && tn("{count} class", "{count} classes", reply.classes),
    reply.reports && tn("{count} match", "{count} matches", reply.reports),
  ].filter(Boolean);
  const news = [
    added.length && t("Imported {things}.", { things: listOf(added) }),
    reply.deleted && t("What was deleted on the other desk has been deleted here too."),
    reply.left_out && t("Lists and classes that were deleted here have been left out."),
  ].filter(Boolean);
  toast(news.join(" ") || t("This desk already has everything in that file."), "good");
}

async function forget() {
  const question = t(
    "This browser will forget your desk and your rooms. They stay on the server, but you will need a link or another device to open them again.",
  );
  if (!(await confirmed(question, t("Forget me here")))) return;
  leave(t("This browser has forgotten your desk."));
}

async function deleteEverything() {
  const question = t(
    "Every list, class, result and open room of this desk will be deleted from the server. This cannot be undone.",
  );
  if (!(await confirmed(question, t("Delete everything"), { deletes: true }))) return;
  if (accepted(await deskApi("", { method: "DELETE" }))) leave(t("Your desk is deleted."));
}

/** Loading the page afresh leaves no list or name in it for the next person. */
async function leave(message) {
  if (!accepted(await forgetDesk())) return;
  forgetHost();
  forgetUnsaved();
  farewell.set(message);
  location.reload();
}

export function keeping(refresh) {
  const $panel = $("#keeping");

  if (farewell.get()) toast(farewell.get(), "good");
  farewell.set(null);
  const drawDevices = devices(refresh, openDeskLink);
  onPress($panel, "#export-desk", exportDesk);
  onPress($panel, "#forget-desk", forget);
  onPress($panel, "#delete-desk", deleteEverything);
  $("#import-desk").on("click", () => $("#desk-file")[0].click());
  $("#desk-file").on("change", async ({ target }) => {
    if (target.files.length) await importDesk(target.files[0]);
    target.value = "";
    await refresh();
  });
  $("#shared-computer").on("change", async ({ target }) => {
    setSharedComputer(target.checked);
    if (deskKey()) accepted(await useDesk(deskKey(), target.checked ? { is_own: false } : {}));
    drawDevices();
  });

  return () => {
    show($("[data-if-desk]"), deskKey());
    drawDevices();
    $("#shared-computer").prop("checked", isSharedComputer());
  };
}
