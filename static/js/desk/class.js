// One class: its progress, its marks, and its students.

import { setText, show } from "../dom.js";
import { marksTab } from "../marks/gradebook.js";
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
  const tabs = { progress: (id) => progress.fetch(id), marks: marksTab(), students: () => null };

  return async (address) => {
    const id = encodeURIComponent(address.get("class"));
    const tab = Object.keys(tabs).find((name) => name === address.get("tab")) ?? "progress";
    const [about, drawWaiting, drawTab] = await Promise.all([
      deskApi(`/classes/${id}`),
      sittings.fetchWaiting(id),
      tabs[tab](id),
    ]);
    function draw() {
      drawTabs(id, tab);
      shown = about;
      drawRoster(about);
      drawWaiting();
      drawTab?.();
    }
    return { ...about, draw };
  };
}
