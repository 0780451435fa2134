// The panel that shows commands and payloads as they fly, for teaching how sockets work.

import { appendToLog, fill, fromTemplate, show } from "../dom.js";
import { onTraffic } from "../traffic.js";

const MOST_ENTRIES = 200;
const HEARTBEATS = ["sync", "loading", "pulse"];
const ARROWS = { command: "↑", reply: "↓", payload: "↓", event: "↓" };

const $panel = $("#payloads");
const $button = $("#show-payloads");
/** What arrived while the panel was shut, and is not worth drawing until it opens. */
let waiting = [];

function rowFor({ kind, name, source, gist, json, refused }) {
  const fields = { kind: `${ARROWS[kind]} ${kind}`, name, source, gist, json };
  return fill(fromTemplate("traffic-row"), fields).attr("data-kind", refused ? "refusal" : kind);
}

function flush() {
  if ($panel.prop("hidden")) return;
  appendToLog($("#traffic"), waiting.splice(0).map(rowFor), MOST_ENTRIES);
  show($("#no-traffic"), $("#traffic").is(":empty"));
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
  $("#clear-payloads").on("click", () => {
    $("#traffic").empty();
    flush();
  });
}
