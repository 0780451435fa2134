// The panel that shows commands and payloads as they fly, for teaching how sockets work.

import { appendToLog, fill, fromTemplate, show } from "../dom.js";
import { onTraffic } from "../traffic.js";

const MOST_ENTRIES = 200;
const NEAR_THE_END_PX = 24;
const HEARTBEATS = ["sync", "here", "loading", "pulse", "standings", "voters"];
const ARROWS = { command: "↑", reply: "↓", payload: "↓", event: "↓" };

const $panel = $("#payloads");
const $list = $("#traffic");
const $button = $("#show-payloads");
/** What arrived while the panel was shut, and is not worth drawing until it opens. */
let waiting = [];

function rowFor({ kind, name, source, gist, json, refused }) {
  const fields = { kind: `${ARROWS[kind]} ${kind}`, name, source, gist, json };
  return fill(fromTemplate("traffic-row"), fields).attr("data-kind", refused ? "refusal" : kind);
}

function flush() {
  if ($panel.prop("hidden")) return;
  // It follows new lines, unless someone is reading an old one.
  const feed = $list.parent()[0];
  const isAtEnd = feed.scrollHeight - feed.scrollTop - feed.clientHeight < NEAR_THE_END_PX;
  appendToLog($list, waiting.splice(0).map(rowFor), MOST_ENTRIES);
  if (isAtEnd) feed.scrollTop = feed.scrollHeight;
  show($("#no-traffic"), $list.is(":empty"));
}

export function clearTraffic() {
  waiting = [];
  $list.empty();
  flush();
}

export function addTraffic(entry) {
  const isHeartbeat = entry.kind !== "payload" && HEARTBEATS.includes(entry.name);
  if (isHeartbeat && !$("#show-heartbeats").prop("checked")) return;
  waiting = [...waiting.slice(1 - MOST_ENTRIES), entry];
  flush();
}

export function showPayloads(open) {
  show($panel, open);
  $button.attr("aria-expanded", open);
  $("html").toggleClass("has-payloads", open);
  flush();
}

function toggle(open) {
  showPayloads(open);
  (open ? $("#payloads-title") : $button).trigger("focus");
}

export function payloadPanel() {
  onTraffic(addTraffic);
  $button.on("click", () => toggle($panel.prop("hidden")));
  $("#hide-payloads").on("click", () => toggle(false));
  $panel.on("keydown", ({ key }) => {
    if (key === "Escape") toggle(false);
  });
  $("#clear-payloads").on("click", clearTraffic);
}
