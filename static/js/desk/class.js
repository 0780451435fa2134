// One class: its progress, and its students.

import { setText, show } from "../dom.js";
import { deskApi } from "./key.js";
import { Progress } from "./progress.js";
import { rosterTab } from "./roster.js";
import { sittingTools } from "./sittings.js";

function drawClassName(name) {
  setText($("#class-name"), name);
  document.title = `${name} · Wordroom`;
}

function drawTabs(id, tab) {
  for (const each of $("[data-tab]")) show($(each), each.dataset.tab === tab);
  for (const link of $("[data-tab-link]")) {
    const name = link.dataset.tabLink;
    $(link).attr({ href: `#class=${id}&tab=${name}`, "aria-current": name === tab && "page" });
  }
}

export function classView(refresh) {
  let shown;
  const sittings = sittingTools(() => shown, refresh);
  const drawRoster = rosterTab(drawClassName, sittings.drawWorkOf);
  const progress = new Progress();

  return async (address) => {
    const id = encodeURIComponent(address.get("class"));
    const tab = address.get("tab") === "students" ? "students" : "progress";
    const [about, drawWaiting, drawProgress] = await Promise.all([
      deskApi(`/classes/${id}`),
      sittings.fetchWaiting(id),
      tab === "progress" ? progress.fetch(id) : null,
    ]);
    function draw() {
      drawTabs(id, tab);
      shown = about;
      drawRoster(about);
      drawWaiting();
      drawProgress?.();
    }
    return { ...about, draw };
  };
}
