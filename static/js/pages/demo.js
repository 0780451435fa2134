// /demo: two real players' pages side by side, and the messages between them and the server.

import { api, roomUrl } from "../api.js";
import { accepted } from "../dom.js";
import { addTraffic, payloadPanel, showPayloads } from "../parts/payload-panel.js";
import { tabSeat, tabValue } from "../seats.js";

// A presenter talks between moves, so turns are long and the match is short.
const SETTINGS = { rounds: 2, turn_seconds: 60 };

const frames = $(".device").get();
const lastRoom = tabValue("demo");

function showRoom(code) {
  for (const frame of frames) frame.contentWindow.location.replace(roomUrl(code));
}

async function newRoom() {
  const [host, guest] = frames;
  const created = await api("rooms", { body: { name: host.name, settings: SETTINGS } });
  if (!accepted(created)) return;
  const { code } = created;
  const joined = await api(`rooms/${code}/join`, { body: { name: guest.name } });
  if (!accepted(joined)) return;
  tabSeat(code, host.name).set({ token: created.token });
  tabSeat(code, guest.name).set({ token: joined.token });
  lastRoom.set(code);
  showRoom(code);
}

addEventListener("message", ({ source, origin, data }) => {
  const index = frames.findIndex((frame) => frame.contentWindow === source);
  if (origin !== location.origin || index < 0) return;
  // Both players get the very same updates, so the panel shows them once.
  if (data.kind === "command" || data.kind === "reply") addTraffic(data);
  else if (index === 0) addTraffic({ ...data, source: "everyone" });
});

payloadPanel();
showPayloads(true);
$("#new-demo").on("click", newRoom);
$("html").addClass("is-live");

const code = lastRoom.get();
if (code && (await api(`rooms/${code}`)).ok) showRoom(code);
else await newRoom();
