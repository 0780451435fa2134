// /desk: an instructor's lists, classes and progress. What follows the # picks the view.

import { classView } from "../desk/class.js";
import { openDeskLink, openOwnDesk } from "../desk/keeping.js";
import { overview } from "../desk/overview.js";
import { sharedListView } from "../desk/sharing.js";
import { fill, show, toast } from "../dom.js";
import { say, t } from "../i18n.js";
import { payloadPanel } from "../parts/payload-panel.js";

// A view takes the address, fetches what it needs, and resolves to a refusal or to `{ok, draw}`.
const views = { class: classView(refresh), share: sharedListView(), overview: overview(refresh) };
let latestVisit = 0;
let showing = null;

function troubleWith(view, refusal) {
  if (view === "share" && refusal.error === "not_found") {
    const advice = t("It was withdrawn, or the list was deleted. Ask for a new link.");
    return { title: t("This link no longer works"), advice };
  }
  if (["not_found", "bad_token"].includes(refusal.error)) {
    const advice = t("It was deleted, or it is on a desk that this browser does not have.");
    return { title: t("There is no such class"), advice };
  }
  return { title: t("The desk could not be opened"), advice: say(refusal), mayPass: true };
}

function switchTo(view) {
  for (const each of $("[data-view]")) show($(each), each.dataset.view === view);
  $("html").addClass("is-live");
}

async function refresh() {
  const visit = ++latestVisit;
  const address = new URLSearchParams(location.hash.slice(1));
  const view = Object.keys(views).find((name) => address.has(name)) ?? "overview";
  const place = `${view}/${address.get(view)}`;
  const reply = await views[view](address);
  if (visit !== latestVisit) return;

  const isNew = place !== showing;
  const trouble = !reply.ok && troubleWith(view, reply);
  if (trouble.mayPass && !isNew) return toast(trouble.advice);
  if (trouble) {
    fill($("[data-view=trouble]"), trouble);
    show($("#try-again"), trouble.mayPass);
  } else reply.draw();
  switchTo(trouble ? "trouble" : view);
  showing = trouble ? null : place;
  if (isNew) {
    $("[data-view]:visible h1")[0].focus();
    scrollTo({ top: 0, behavior: "instant" });
  }
}

async function arrive() {
  const address = new URLSearchParams(location.hash.slice(1));
  if (["key", "ticket", "way-back"].some((name) => address.has(name))) {
    history.replaceState(null, "", location.pathname + location.search);
    $("html").addClass("is-live");
    if (address.has("key")) await openDeskLink(address.get("key"));
    if (address.has("ticket")) await openOwnDesk(address.get("ticket"));
  }
  // Changing the language loads the page again, and should come back to the same view.
  for (const link of $("#languages a")) link.hash = location.hash;
  await refresh();
  if (address.has("way-back")) $("#way-back")[0].showModal();
}

payloadPanel();
$("#try-again").on("click", refresh);
$(window).on("hashchange", () => {
  for (const dialog of $("dialog[open]")) dialog.close();
  arrive();
});
// A match, or another tab, may have changed the desk while this page was out of sight.
$(document).on("visibilitychange", () => document.hidden || refresh());
arrive();
